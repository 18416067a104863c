"""Read a question for a derived rule: its numbers with their units, and what it asks of them."""

from collections.abc import Iterator
from functools import cache

import tomli
from msgspec import Struct

from referee.rules.derived.relations import Role
from referee.shipped import INDEXES
from referee.text.gazetteer import Gazetteer, listed
from referee.text.nouns import PLAYERS, SERIES, noun_phrase
from referee.text.utterance import ARTICLES, Utterance
from referee.text.words import Language, word_set
from referee.understanding.asked import Asked, asked, clauses, read

_AMOUNTS = {"gain", "cost", "loss", "total"}
_NO_NOUN = {"left", "each", "total", "needed", "of_us", "tie", "may", "must"}
_NONE = ("none", "aucune", "aucun")
_HOW_MANY = ("combien", "many", "much", "quel", "quelle", "number", "nombre")
_DETERMINERS = {
    "fr": word_set(
        """le la les l un une des du de mon ma mes son sa ses notre nos leur leurs ce cet cette
        ces au aux avec sur dans en par chaque"""
    ),
    "en": word_set("a an the my his her their our your with of on in per each every"),
}
_OR_PRONOUNS = ("le", "la", "les", "l", "de", "en")
_BEFORE_FACE = {
    "fr": ("un", "une", "le", "la", "mon", "ma", "son", "sa"),
    "en": ("a", "an", "the", "my", "his", "her", "their"),
}
_ROLLED = word_set("came comes rolled thrown shows showed lands landed sort sorti tombe arrive")
_MOST_PLAYERS = 20


class Told(Struct, frozen=True):
    """A number of the question."""

    at: int  # its token
    value: int
    role: Role
    nouns: range  # the tokens that say what it counts
    holder: range  # and those of what has it: the "route" of "a route of 6"
    owner: str
    is_article: bool
    is_face: bool = False  # it names a card or a roll, as in "my 5" and "a 7"


class Question:
    def __init__(self, line: Utterance, asked: Asked, language: Language) -> None:
        self.line, self.asked, self.language = line, asked, language
        starts = {token.start for token in asked.clause if token.end}
        self.clause = {at for at, token in enumerate(line.tokens) if token.start in starts}
        self.cues: list[set[str]] = [set() for _ in line.tokens]
        for places, cues in _cues().find([token.word for token in line.tokens]):
            for at in places:
                self.cues[at] |= cues
        for at, token in enumerate(line.tokens):  # "each colour" is not each player
            if token.word == "each" and self._nouns(at + 1) and not self._cue(at + 1):
                self.cues[at].discard("each")
        self.told = list(self._told())
        self.unit = self._unit()
        self.nouns = {*self.unit, *(at for each in self.told for at in each.nouns)}
        self.nouns |= set(filter(self._follows_determiner, range(len(line.tokens))))

    def says(self, *cues: str) -> bool:
        return any(not each.isdisjoint(cues) for each in self.cues)

    def asks(self, *cues: str) -> bool:
        """Whether one of these cues stands in the clause that asks."""
        return any(not self.cues[at].isdisjoint(cues) for at in self.clause)

    @property
    def wants_amount(self) -> bool:
        kind, asked = self.asked.kind, self.asked
        if kind == "how_many" or self.asks("hand"):
            return True
        if kind not in ("what", "fragment") or self.asks("win", "may", "afford", "end", "what_now"):
            return False
        is_set_up = kind == "fragment" and len(self.told) == 1 and self.players  # "dice for four?"
        is_number = asked.says("number of", "nombre de", "nombre d")
        return bool(is_set_up) or is_number or self.asks(*_AMOUNTS, "left", "each")

    @property
    def wants_yes_or_no(self) -> bool:
        is_closed = self.asked.kind in ("yes_no", "fragment") and not self.wants_amount
        return is_closed and not self.asked.is_negated

    @property
    def wants_winner(self) -> bool:
        return (
            self.asked.kind == "other"
            and self.asked.says("who", "qui")
            and not self.asked.says("c est")
            and self.asks("win")
        )

    @property
    def is_gain(self) -> bool:
        """Whether what is asked for is only called a bonus."""
        return self.said(self.unit) == "bonus"

    def said(self, places: range) -> str:
        return " ".join(self.line.tokens[at].word for at in places)

    @property
    def players(self) -> Told | None:
        return next((each for each in self.told if each.role == "players"), None)

    def _follows_determiner(self, at: int) -> bool:
        word, before = self.line.tokens[at].word, self.line.token(at - 1).word
        is_infinitive = self.language == "fr" and word.endswith(("er", "ir", "dre", "ttre"))
        return before in _DETERMINERS[self.language] and not (
            is_infinitive and before in _OR_PRONOUNS
        )

    def _cue(self, at: int) -> set[str]:
        return self.cues[at] if 0 <= at < len(self.cues) else set()

    def _nouns(self, start: int) -> range:
        def ends(at: int) -> bool:
            is_later = at > start and (self.line.tokens[at].is_name or "cost" in self.cues[at])
            return bool(self.cues[at] & _NO_NOUN) or is_later

        return noun_phrase(self.line.tokens, start, self.language, ends)

    def _told(self) -> Iterator[Told]:
        line = self.line
        for at, token in enumerate(line.tokens):
            if token.word in _NONE and not self._nouns(at + 1):
                yield Told(at, 0, "count", range(0), range(0), token.owner, is_article=False)
            is_article = token.word in (*ARTICLES, "one") and bool(
                token.form or self.language == "en"
            )
            is_part = line.token(at + 1).word in ("of", "des") or line.token(at - 1).word == "dont"
            is_article = is_article and not (is_part and token.value)  # "one of them"
            if (token.value is None and not is_article) or (is_article and line.token(at + 1).form):
                continue
            if self.language == "en" and token.word in ("cent", "cents"):
                continue  # no hundred, but a coin
            if self._cue(at) & {"tie", "another"}:
                continue  # the "deux" of "tous les deux"
            start = at + 1 + (line.token(at + 1).word in ("de", "d", "of", "x", "leftover"))
            nouns, value = self._nouns(start), 1 if token.value is None else token.value
            if self._is_face_before_verb(at) or self._is_only_exact(nouns):
                nouns = range(0)
            whole = value if isinstance(value, int) and token.form != "plural" else -1
            role: Role = "rank" if token.form == "ordinal" else "count"
            if not is_article and self._counts_players(at, nouns):
                role, nouns = "players", range(0)
            elif not nouns and token.form == "digits" and line.token(at - 1).word in SERIES:
                role, nouns = "rank", range(at - 1, at)
            is_face = (
                not nouns
                and role == "count"
                and line.token(at - 1).word in _BEFORE_FACE[self.language]
            )
            yield Told(at, whole, role, nouns, self._holder(at), token.owner, is_article, is_face)

    def _is_face_before_verb(self, at: int) -> bool:
        """As in "un 7 sort" and "a 7 comes up", but not "a 5 tile city"."""
        before, after = (self.line.token(at + step).word for step in (-1, 1))
        return before in _BEFORE_FACE[self.language] and after in _ROLLED

    def _is_only_exact(self, nouns: range) -> bool:
        """As in "100 pile"."""
        return self.language == "fr" and self.said(nouns) in ("pile", "exactement")

    def _counts_players(self, at: int, nouns: range) -> bool:
        line = self.line
        token, before = line.tokens[at], line.token(at - 1).word
        if token.form == "ordinal" or not 0 < (token.value or 0) <= _MOST_PLAYERS:
            return False
        if line.token(at + 1).word in PLAYERS or "of_us" in self._cue(at + 1):
            return not (self._cue(at + 2) | self._cue(at + 3)) & {"left", "tie"}
        if not all("idle" in self.cues[each] for each in nouns):
            return False
        is_first = line.token(at - 2).word in ("", ",", ".", "?") or token.form == "word"
        opens = before == "a" and self.language == "fr" and is_first
        # "How many for three?", where it is the only number.
        is_alone = len([each for each in line.quantities if each.value > 1]) == 1
        is_for = before in ("for", "with", "pour") and is_alone and token.value != 1
        return "we_are" in self._cue(at - 1) or opens or is_for

    def _holder(self, at: int) -> range:
        """The noun just before a number, as in "a route of 6" and "level 6"."""
        end = at - (self.line.token(at - 1).word in ("de", "of", "a"))
        starts = (start for start in range(max(0, end - 2), end) if self._nouns(start).stop >= end)
        return range(next(starts, end), end)

    def _unit(self) -> range:
        """The tokens of what is asked for: "how many cards", "points?"."""
        word = [token.word for token in self.line.tokens] + ["", "", ""]
        for at in (at for at in sorted(self.clause) if word[at] in _HOW_MANY):
            start = at + 1 + (word[at + 1] in ("de", "d", "more", "of"))
            start += word[start - 1] == "of" and word[start] in ("the", "these", "those")
            nouns = self._nouns(start)
            if word[start - 1] in ("de", "d") and not nouns and word[start] not in ("plus", ""):
                nouns = range(start, start + word[start].isalpha())
            is_verb = word[start - 1] == "more" and len(nouns) == 1 and word[start][-1] != "s"
            return range(0) if is_verb or word[start - 1] == "combien" else nouns
        if word[min(self.clause, default=0)] == "what" and (
            nouns := self._nouns(min(self.clause) + 1)
        ):
            return nouns
        is_bare = self.asked.kind == "fragment" and self.clause and not self.asks("hand")
        return self._nouns(min(self.clause)) if is_bare else range(0)


def question_of(line: Utterance, language: Language) -> Question | None:
    """None unless it asks how many, whether, or who wins.

    A last fragment such as "points?" is the question, even after a whole clause.
    """
    clause, is_marked = clauses(line)[-1]
    if last := read(clause, line):
        question = Question(line, last, language)
        is_plain = question.asks("hand") or last.says("number of", "nombre de")
        if question.wants_amount and (is_marked or is_plain):
            return question
    if not (found := asked(line)):
        return None
    question = Question(line, found, language)
    is_wanted = question.wants_amount or question.wants_yes_or_no or question.wants_winner
    return question if is_wanted else None


@cache
def _cues() -> Gazetteer:
    cues = tomli.loads((INDEXES / "question-cues.toml").read_text("utf-8"))
    return Gazetteer({cue: listed(phrases) for cue, phrases in cues.items()}, by_stem=False)
