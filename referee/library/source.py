"""The stored format of an ingested file: its passages, with their words, edits and doubts."""

import re
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from referee.text.dice import parts_of
from referee.text.words import LANGUAGES, Language

FORMAT = 2
READING = 2  # raised whenever `ingest` comes to read files better, so that `games` can say so
LONGEST_PASSAGE = 900  # characters
MOST_LINES = 34  # of its source, in one passage

# Format 1 told a failed page only by its warning.
_FAILED = re.compile(r"Page (\d{1,9}): (?:Tesseract|It was not read|It is damaged|The image is)")

Kind = Literal[
    "rule",
    "card",
    "table_row",
    "example",
    "story",
    "caption",
    "components",
    "heading",
    "boilerplate",
    "noise",
]
NON_RULE_KINDS = ("boilerplate", "noise")  # the kinds that are no part of the rules
BY_HAND, NAMED = "by hand", "icon named"  # the reasons of the edits that are the user's
Scope = Literal["optional", "solo"]
Role = Literal["rulebook", "errata", "faq", "note"]
# Left, top, right, bottom, in ten-thousandths of the page as a viewer shows the original.
Box = tuple[int, int, int, int]


class Word(Struct, frozen=True, array_like=True, gc=False):
    """A word as it was read from a page, before any clean-up."""

    text: str
    page: int
    box: Box
    confidence: int  # 0-100; 100 from a text layer


class Edit(Struct, frozen=True):
    """One repair made to the raw text."""

    old: str
    new: str
    reason: str


class Doubt(Struct, frozen=True):
    """A span that could not be read with confidence: `passage.text[start:end]`."""

    text: str
    start: int
    end: int
    reason: Literal["digit", "word", "unreadable", "cut_short", "icon"]
    candidates: tuple[str, ...] = ()


class DiceEntry(Struct, frozen=True, omit_defaults=True):
    """The rolls that lead to one row of a dice table."""

    table: str  # its name, unique within the source
    # "d6", "2d6", "d6-2", "d66", "pair" for two dice read in order, or "total" if it names none
    dice: str
    low: int | None  # None: "or less". A pair counts as two digits: 3-4 is 34
    high: int | None  # None: "or more"
    also: tuple[int, ...] = ()  # rolls outside that range, as in "2 or 12"
    then: "DiceEntry | None" = None  # a second roll, where several rows share the first
    about: str = ""  # in a table's first row: the sentence that says when to roll on it
    first_die: str = ""  # in a grid of six by six: whether it gives the "row" or the "column"

    def covers(self, roll: int) -> bool:
        above = self.low is None or self.low <= roll
        return (above and (self.high is None or roll <= self.high)) or roll in self.also

    @staticmethod
    def faces(dice: str, from_zero: bool = False) -> list[int]:
        """Every roll that these dice can make, in order; none for a "total"."""
        if dice in ("d66", "pair"):
            return [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]
        if from_zero and dice in ("d10", "d100"):  # some tables number these as the dice are
            return list(range(int(dice[1:])))
        count, sides, added = parts_of(dice)
        return list(range(count + added, count * sides + added + 1)) if sides else []


class Passage(Struct, kw_only=True, omit_defaults=True):
    """One rule, card or table row: what an answer cites."""

    id: str = ""
    former_ids: tuple[str, ...] = ()  # of the passages that had its words in earlier readings
    kind: Kind
    heading: str | None = None
    text: str
    raw: str
    page: int | None = None
    lines: tuple[int, int] | None = None
    section: tuple[str, ...] = ()  # the headings above it, outermost first
    scope: Scope | None = None
    columns: tuple[str, ...] = ()  # the header of the table that it is a row of
    cells: tuple[str, ...] = ()  # that row's cleaned cells, matching `columns`
    language: str | None = None  # where it differs from its source's
    entry: DiceEntry | None = None
    rules: tuple[str, ...] = ()  # the digest rules that it states
    about: tuple[str, ...] = ()  # the rules and passages that it amends, if it is no rulebook's
    role: Role = "rulebook"  # in an index, its source's
    edits: tuple[Edit, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    words: tuple[Word, ...] = ()

    @property
    def answers(self) -> bool:
        """Whether it may be offered as an answer."""
        return self.kind != "heading" and self.kind not in NON_RULE_KINDS

    def put(self, start: int, end: int, new: str) -> None:
        """Replace a span of the text. A doubt in it ends, and those after it move."""
        shift = len(new) - (end - start)
        self.text = self.text[:start] + new + self.text[end:]
        before = (doubt for doubt in self.doubts if doubt.end <= start)
        after = (doubt for doubt in self.doubts if doubt.start >= end)
        moved = (replace(each, start=each.start + shift, end=each.end + shift) for each in after)
        self.doubts = (*before, *moved)


class Source(Struct, kw_only=True):
    format: int = FORMAT
    file: str  # its name when it was ingested
    sha256: str
    role: Role = "rulebook"
    language: str  # "fr", "en", or the Tesseract language that it was read in
    pages: int | None
    reading: int = 0  # the `READING` of the release that ingested it
    warnings: tuple[str, ...] = ()
    failed_pages: tuple[int, ...] = ()  # whose text may be missing
    passages: list[Passage]

    def __post_init__(self) -> None:
        if self.format == 1:
            failed = filter(None, map(_FAILED.match, self.warnings))
            self.failed_pages = tuple(int(each[1]) for each in failed)

    def language_of(self, passage: Passage) -> Language | None:
        """The language of one of its passages, if it is one that we have stems for."""
        return _stemmable(passage.language or self.language)


def _stemmable(language: str) -> Language | None:
    return next((each for each in LANGUAGES if each == language), None)
