"""A player's line, read once. Search, rolls, checkers and the table all start from it."""

from collections.abc import Collection
from functools import cache, cached_property
from typing import TYPE_CHECKING

import tomli
from msgspec import Struct

from referee.shipped import INDEXES
from referee.text.gazetteer import Gazetteer, listed
from referee.text.language import STOP_WORDS, language_of
from referee.text.tokens import Token, tokenise
from referee.text.words import Language

if TYPE_CHECKING:
    from referee.text.question_kinds import QuestionKind

ME, THEM = "me", "them"
ARTICLES = ("un", "une", "a", "an")
COMMON_WORDS = INDEXES / "common-words.txt"

_EDGE = Token("")
_SENTENCE_END, _CLAUSE_END = ".!?", ".!?;,()"
_JOINING = ("mais", "but", "alors", "while", "whereas", "tandis")
# Words that the grammar knows from the other language: "il a" has no number in it.
_FALSE_FRIENDS = {"fr": ("a", "an", "t"), "en": ("son", "m", "on")}
# Objects and possessives, with the number of further tokens that they own.
_NOT_SUBJECTS = dict.fromkeys(("me", "m", "him", "them"), 0) | dict.fromkeys(
    ("mon", "ma", "mes", "my", "son", "sa", "ses", "his", "their"), 2
)
_NEGATION_REACH = 6  # tokens


class Quantity(Struct, frozen=True):
    """A number that was typed: in "she has 3 boats", 3, of the unit "boats", owned by THEM."""

    at: int  # its token
    value: float
    unit: str  # the word that it counts, or ""
    owner: str


class Utterance:
    """`text` must be composed (NFC), as `typed_text` leaves it, for the tokens' spans to hold."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.language: Language | None = language_of(text)
        self.tokens = tokenise(text)
        self._annotate(common_words())

    def token(self, at: int) -> Token:
        """An empty token beyond either end."""
        return self.tokens[at] if 0 <= at < len(self.tokens) else _EDGE

    @cached_property
    def words(self) -> list[str]:
        """The tokens' words, without the punctuation."""
        return [token.word for token in self.tokens if token.form or token.word.isalnum()]

    @cached_property
    def quantities(self) -> list[Quantity]:
        """The "un" of "un 5" is no number, while that of "un bateau" or "un 2e bateau" is."""
        return [
            Quantity(at, token.value, self._unit(at), token.owner)
            for at, token in enumerate(self.tokens)
            if token.value is not None
            and (token.word not in ARTICLES or self.token(at + 1).form in ("", "ordinal"))
        ]

    @cached_property
    def kinds(self) -> "frozenset[QuestionKind]":
        from referee.text.question_kinds import question_kinds  # its patterns are slow to compile

        return question_kinds([token.word for token in self.tokens])

    @cached_property
    def marks(self) -> frozenset[str]:
        return frozenset().union(*(token.marks for token in self.tokens))

    def is_negated(self, at: int) -> bool:
        """Whether a negation stands shortly before this token, in its clause."""
        before = self.tokens[max(0, at - _NEGATION_REACH) : at]
        return any("not" in each.marks and each.clause == self.tokens[at].clause for each in before)

    def _unit(self, at: int) -> str:
        after = self.token(at + 1 + (self.token(at + 1).word in ("de", "d", "of")))
        is_small = after.word in STOP_WORDS[self.language or "en"]
        return after.word if after.word.isalpha() and not (after.form or is_small) else ""

    def _annotate(self, common: Collection[str]) -> None:
        """Fill in the tokens' marks, names, clauses and owners. `common` words are no names."""
        said = [token.word for token in self.tokens]
        for places, marks in grammar().find(said):
            if len(places) > 1 or said[places.start] not in _FALSE_FRIENDS[self.language or "fr"]:
                self.tokens[places.start].opens |= {f"@{each}" for each in marks}
                for place in places:
                    self.tokens[place].marks |= marks
        for token in self.tokens:
            is_known = token.things or token.marks or token.form or token.word in common
            token.is_name = token.is_capital and not is_known and token.word.isalpha()
        _assign_owners(self.tokens)


@cache
def grammar() -> Gazetteer:
    marks = tomli.loads((INDEXES / "grammar.toml").read_text("utf-8"))
    return Gazetteer({mark: listed(phrases) for mark, phrases in marks.items()}, by_stem=False)


@cache
def common_words() -> frozenset[str]:
    """Words that players use, so that they are neither typos nor names. `make train` lists them."""
    return frozenset(COMMON_WORDS.read_text("utf-8").split())


def _assign_owners(tokens: list[Token]) -> None:
    """Number the clauses, and give each token to whoever was last spoken of."""
    clause = sentence = 0
    owner, third, subject = "", THEM, ""
    held = 0  # tokens for which an object or a possessive still holds
    for place, token in enumerate(tokens):
        around = tokens[max(0, place - 1) : place + 2 : 2]
        in_list = token.word == "," and len(around) == 2 and all(each.form for each in around)
        if token.is_name:
            third = token.word
        named = ME if ME in token.marks else third if token.is_name or THEM in token.marks else ""
        follows_and = bool(place) and "plus" in tokens[place - 1].marks
        is_new_subject = named not in ("", owner) and follows_and
        if (token.word in _CLAUSE_END and not in_list) or token.word in _JOINING or is_new_subject:
            clause, subject = clause + 1, ""
        if named and subject and token.word in _NOT_SUBJECTS:
            # "She attacks me with a 5": the 5 is still hers.
            owner, held = named, _NOT_SUBJECTS[token.word]
        elif named:
            owner, held = named, 0
            subject = "" if token.word in _NOT_SUBJECTS else named
        elif subject and held:
            held -= 1
        elif subject:
            owner = subject
        sentence += token.word in _SENTENCE_END
        token.clause, token.sentence, token.owner = clause, sentence, owner
