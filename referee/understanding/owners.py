"""Tell whose a word or a number is, and whom a line asks about."""

from functools import cached_property

from referee.text.tokens import Token
from referee.text.utterance import ME, THEM, Utterance
from referee.understanding import cues
from referee.understanding.asked import OTHERS, asked

POSSESSIVES = ("my", "mon", "ma", "mes", "his", "her", "their", "son", "sa", "ses")
SUBJECTS = ("i", "je", "j", "he", "she", "il", "elle", "they", "ils", "elles")
ARTICLES = ("the", "le", "la", "l", "du", "an", "a", "un", "une")
_OBJECTS = ("me", "him", "her", "moi", "lui", "elle")
_VERBS = ("has", "holds", "owns", "is", "rolls", "rolled", "says", "a", "fait", "tient", "dit", "s")
_JOINTS = (",", ".", ";", ":", "!", "?", "(", ")", "but", "mais", "while", "whereas", "tandis")
_AND = ("and", "et", "if", "si")
_LINKS = ("for", "pour", "chez", "de", "d", "to", "à")
_OWN = ("mine", "his", "hers", "mien", "mienne", "sien", "sienne")


class Owners:
    """An owner is ME, THEM, a folded name, or "" where nobody was spoken of."""

    def __init__(self, line: Utterance) -> None:
        self.line = line
        self.people: dict[int, str] = {}  # by token
        for at in range(len(line.tokens)):
            who, named = self._person(at), {*self.people.values()} - {ME, THEM}
            if who:  # after one name, "she" is that player
                self.people[at] = named.pop() if who == THEM and len(named) == 1 else who

    def _person(self, at: int) -> str:
        line = self.line
        token, before, after = line.tokens[at], line.token(at - 1), line.token(at + 1)
        if ME in token.marks or token.word in ("i", "je", "moi"):
            is_not_me = after.word in OTHERS or (token.word, before.word) == ("m", "i")
            return "" if is_not_me else ME  # "my son" is not me
        if token.word in OTHERS - {"attacker", "target", "cible", "opponent", "adversaire"}:
            return token.word if before.word not in ARTICLES and THEM not in token.marks else THEM
        if THEM in token.marks:
            return THEM
        # A name that is also a word, such as Rose or Mark.
        is_plain = token.is_capital and not (token.things or token.marks or token.form)
        is_name = is_plain and (after.word in _VERBS or before.word.isalpha())
        return token.word if token.is_name or (is_name and len(token.word) > 2) else ""

    @cached_property
    def stretches(self) -> list[range]:
        """The parts of the line that each have one subject."""
        line, starts = self.line, [0]
        for at, token in enumerate(line.tokens[1:], 1):
            in_list = token.word == "," and line.token(at - 1).form and line.token(at + 1).form
            is_joint = token.word in _JOINTS or (token.word in _AND and self._has_subject(at + 1))
            if (is_joint and not in_list) or (token.word in SUBJECTS and at > starts[-1] + 1):
                starts.append(at)
        return [range(a, b) for a, b in zip(starts, [*starts[1:], len(line.tokens)], strict=True)]

    def _has_subject(self, at: int) -> bool:
        """As after the "and" of "and Ann", "and my son" or "and the defender has"."""
        first, second, third = (self.line.token(at + far) for far in range(3))
        if first.word in ARTICLES:
            return bool(second.things) and third.word in _VERBS
        return second.word in OTHERS or (at in self.people and first.word not in POSSESSIVES)

    def stretch_of(self, at: int) -> range:
        return next(each for each in self.stretches if at in each)

    def before(self, at: int) -> list[Token]:
        """The tokens of its stretch that come before this one."""
        return self.line.tokens[self.stretch_of(at).start : at]

    def of(self, at: int) -> str:
        """Whose it is said to be, or else the subject of its stretch."""
        return self.named_with(at) or self.subject(at)

    def named_with(self, at: int) -> str:
        """The owner in "her 5", "Ann's 5", "5 for Ann" or "the laser is mine"."""
        line, people, stretch = self.line, self.people, self.stretch_of(at)
        for back in range(at - 1, max(at - 4, stretch.start - 1), -1):
            word = line.tokens[back].word
            if word in POSSESSIVES and back in people:
                return people[back]
            if word == "s" and line.token(back - 1).is_capital and back - 1 in people:
                return people[back - 1]
            if word in (*ARTICLES, "with", "avec", "and", "et", "against", "contre"):
                break
        for link in range(at + 1, min(at + 8, stretch.stop)):
            if line.tokens[link].form == "digits" or line.tokens[link].word in _AND:
                break
            if owner := self._linked(link, is_near=link <= at + 3):
                return owner
        return ""

    def _linked(self, link: int, is_near: bool) -> str:
        """The player after "for", "belongs to" or "is"."""
        line, token = self.line, self.line.tokens[link]
        word = line.text[token.start : token.end].lower()
        at = link + 1 + (line.token(link + 2).word in OTHERS)
        after, before = line.token(at), line.token(link - 1).word
        if word in ("is", "are") and (after.word in _OWN or line.token(at + 1).word == "s"):
            return self.people.get(at, "") if not line.token(at + 1).things else ""
        is_person = after.is_capital or after.word in (*_OBJECTS, *OTHERS)
        is_owning = before in ("belongs", "appartient", "celui", "celle", "est")
        return (
            self.people.get(at, "")
            if word in _LINKS and is_person and (is_near or is_owning)
            else ""
        )

    def subject(self, at: int) -> str:
        """Of the stretch up to this place. One that has none goes on from the last."""
        line, stretch, people = self.line, self.stretch_of(at), self.people
        for place in range(at - 1, stretch.start - 1, -1):
            if line.tokens[place].word in ("who", "qui"):
                return people.get(place - 1) or people.get(place - 2, "")
        if own := [place for place in stretch if place <= at and place in people]:
            return people[own[0]]
        is_noun = any(each.word in _VERBS for each in self.before(at)[2:])  # "the defender has"
        return self.subject(stretch.start - 1) if stretch.start and not is_noun else ""

    def is_told(self, at: int) -> bool:
        """Whether its own stretch says whose it is."""
        return bool(self.named_with(at)) or any(
            n in self.people for n in self.stretch_of(at) if n < at
        )

    def is_had(self, at: int) -> bool:
        """Whether its owner is said to have it, and not to face it: "against a shield"."""
        before = self.before(at)
        if [each.word for each in before[:2]] == ["but", "me"]:  # "everyone but me has it"
            return False
        if any("versus" in each.marks or each.word in ("despite", "malgre") for each in before):
            return False
        verbs = [each for each in before if each.word != "a" or self.line.language == "fr"]
        return bool(self.named_with(at)) or cues.has(verbs, "has")

    @cached_property
    def player(self) -> str:
        """Whom the line asks about: the subject of its question, or else the speaker."""
        question, tokens = asked(self.line), self.line.tokens
        starts = {each.start for each in question.clause} if question else set()
        inside = [who for at, who in self.people.items() if tokens[at].start in starts]
        return inside[0] if inside else ME if ME in self.people.values() else ""
