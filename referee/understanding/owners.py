"""Tell whose a word or a number is, and who attacks whom."""

from collections.abc import Sequence
from functools import cached_property

from referee.text.tokens import Token
from referee.text.utterance import ME, THEM, Utterance
from referee.understanding.asked import OTHERS

_POSSESSIVES = ("my", "mon", "ma", "mes", "his", "her", "their", "son", "sa", "ses")
_SUBJECTS = ("i", "je", "j", "he", "she", "il", "elle", "they", "ils", "elles")
_ARTICLES = ("the", "le", "la", "l", "du", "an", "a", "un", "une")
_VERBS = ("has", "holds", "owns", "is", "rolls", "rolled", "says", "a", "fait", "tient", "dit", "s")
_BEING = (
    "am",
    "m",
    "is",
    "was",
    "being",
    "get",
    "gets",
    "got",
    "suis",
    "est",
    "ete",
    "fais",
    "fait",
)
_SMALL = (*_BEING, "the", "one", "who", "qui", "me", "se", "l", "ai", "a", "en", "in", "s", "moi")
_JOINTS = (",", ".", ";", ":", "!", "?", "(", ")", "but", "mais", "while", "whereas", "tandis")
_NOUN_ENDINGS = ("cker", "nder", "eur", "ant")
_AND = ("and", "et", "if", "si")


class Owners:
    """An owner is ME, THEM, a folded name, or "" where nobody was spoken of."""

    def __init__(self, line: Utterance) -> None:
        self.line = line
        self.people = {at: who for at in range(len(line.tokens)) if (who := self._person(at))}

    def _person(self, at: int) -> str:
        line = self.line
        token, before, after = line.tokens[at], line.token(at - 1), line.token(at + 1)
        if ME in token.marks or token.word in ("i", "je", "moi"):
            if after.word in OTHERS:  # "my son" is not me
                return ""
            return "" if token.word == "m" and before.word == "i" else ME
        if token.word in OTHERS - {"attacker", "target", "cible"} and ME in before.marks:
            return token.word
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
        for at, token in enumerate(line.tokens):
            in_list = token.word == "," and line.token(at - 1).form and line.token(at + 1).form
            has_subject = at + 1 in self.people and line.token(at + 1).word not in _POSSESSIVES
            has_subject |= at + 2 in self.people and line.token(at + 2).word in OTHERS
            has_subject |= line.token(at + 1).word in _ARTICLES and bool(line.token(at + 2).things)
            has_subject &= (
                line.token(at + 1).word not in _ARTICLES or line.token(at + 3).word in _VERBS
            )
            is_joint = token.word in _JOINTS or (token.word in _AND and has_subject)
            is_run_on = token.word in _SUBJECTS and at > starts[-1] + 1
            if at and ((is_joint and not in_list) or is_run_on):
                starts.append(at)
        return [range(a, b) for a, b in zip(starts, [*starts[1:], len(line.tokens)], strict=True)]

    def stretch_of(self, at: int) -> range:
        return next(each for each in self.stretches if at in each)

    def of(self, at: int) -> str:
        """By "her 5", "Ann's 5" or "5 for Ann"; or else by the subject of its stretch."""
        line, people, stretch = self.line, self.people, self.stretch_of(at)
        for back in range(at - 1, max(at - 4, stretch.start - 1), -1):
            word = line.tokens[back].word
            if word in _POSSESSIVES and back in people:
                return people[back]
            if word == "s" and line.token(back - 1).is_capital and back - 1 in people:
                return people[back - 1]
            if word in (*_ARTICLES, "with", "avec", "and", "et", "against", "contre"):
                break
        for link in (at + 1, at + 2):
            after = line.token(link + 1)
            is_person = after.is_capital or after.word in ("me", "him", "her", "moi", "lui", "elle")
            is_link = line.token(link).word in ("for", "pour", "chez", "de", "d", "to")
            if is_link and is_person and link + 1 in people and link in stretch:
                return people[link + 1]
        return self.subject(at)

    def subject(self, at: int) -> str:
        """Of the stretch up to this place. One that has none goes on from the last."""
        line, stretch = self.line, self.stretch_of(at)
        for place in range(at - 1, stretch.start - 1, -1):
            if line.tokens[place].word in ("who", "qui"):
                return next(
                    (self.people[n] for n in (place - 1, place - 2) if n in self.people), ""
                )
        own = [place for place in stretch if place <= at and place in self.people]
        if own:
            return self.people[own[0]]
        before = line.tokens[stretch.start : at]
        is_noun = any(each.word in _VERBS for each in before[2:])  # "the defender has"
        return self.subject(stretch.start - 1) if stretch.start and not is_noun else ""

    def is_told(self, at: int) -> bool:
        """Whether its own stretch says whose it is."""
        return any(place in self.people for place in self.stretch_of(at) if place <= at + 3)

    def sides(self, things: Sequence[set[str]]) -> dict[str, int]:
        """Who is on side 1 and 2, which these things name. Empty if the verbs disagree."""
        found: set[tuple[str, int]] = set()
        for at, token in enumerate(self.line.tokens):
            if (side := side_of(token, things)) and token.opens & things[side - 1]:
                found |= self._around_verb(at, side)
        sides = dict(found)
        is_clear = len(found) == len(sides) and (
            ME not in sides or [*sides.values()].count(sides[ME]) == 1
        )
        return sides if is_clear else {}

    def _around_verb(self, at: int, side: int) -> set[tuple[str, int]]:
        """Its subject and its object. "The attacker rolls" has neither."""
        line, people, token = self.line, self.people, self.line.tokens[at]
        start, found = at, set()
        while line.token(start - 1).word in _SMALL or line.token(start - 1).word == ",":
            if line.token(start - 1).word == "," and line.token(start).word not in ("who", "qui"):
                break
            start -= 1
        small = [each.word for each in line.tokens[start:at]]
        if line.token(start - 1).word in ("not", "t", "pas"):
            return set()
        mine = next((n for n in (at - 1, at - 2) if line.token(n).word in _POSSESSIVES), None)
        if mine in people and token.word.endswith(_NOUN_ENDINGS) and side == 2:
            return {(people[mine], side)}  # "my lone defender"; but "my attacker" attacks me
        if small[-1:] in (["en"], ["in"]):  # "je fais 6 en défense"
            return {(who, side)} if (who := self.subject(at)) else set()
        if line.token(at - 1).word in _ARTICLES and {*small}.isdisjoint(_BEING):
            return set()
        end = at + 1
        if token.word.endswith(_NOUN_ENDINGS) and end in people and line.token(end).is_capital:
            return {(people[end], side)}  # "defender Ruth"
        while line.token(end).things & token.things and not line.token(end).opens & token.things:
            end += 1
        is_passive = side == 1 and (
            line.token(end).word in ("by", "par") or _is_passive(small, token)
        )
        side = 2 if is_passive else side
        subject = people.get(start - 1) or (ME if "moi" in small else "")
        if {"m", "me"} & {*small} and subject != ME and side == 1:  # "elle m'attaque"
            found.add((ME, 2))
        if subject:
            found.add((subject, side))
        end += line.token(end).word in ("by", "par", "against", "contre", "on", "at")
        end += line.token(end + 1).word in OTHERS
        if end in people and line.token(end).word not in _SUBJECTS:
            found.add((people[end], 3 - side))
        return found


def _is_passive(before: list[str], verb: Token) -> bool:
    return (
        bool(before) and before[-1] in _BEING and verb.word.endswith(("ed", "quer", "quee", "shot"))
    )


def side_of(token: Token, sides: Sequence[set[str]]) -> int | None:
    named = [side for side, things in enumerate(sides, 1) if token.things & things]
    return named[0] if len(named) == 1 else None


def place_of(person: str, places: dict[str, int], is_duel: bool) -> int | None:
    """In a duel, whoever is not on one side is on the other."""
    if person in places or not person:
        return places.get(person)
    others = {place for each, place in places.items() if each != ME}
    if person != ME and len(others) == 1 and ME in places and (person == THEM or THEM in places):
        return others.pop()
    if not is_duel or len({*places.values()}) != 1:
        return None
    is_another = (person == ME) != (ME in places) or THEM not in (person, *places)
    return 3 - next(iter(places.values())) if is_another else None
