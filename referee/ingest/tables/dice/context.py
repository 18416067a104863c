"""Read what stands above a run of keys: its header, its introduction and its titles."""

import re
from bisect import bisect_left
from dataclasses import dataclass

from referee.ingest.document import HeaderRow, Heading, Row
from referee.ingest.tables.dice.lines import BlockLine
from referee.text.dice import DICE, dice_named
from referee.text.row_keys import cell_key, leading_key
from referee.text.words import words

_ROLL_WORDS = """dice roll rolls rolled rolling throw jet jets lancer lancez lance lancent jetez
    jette jeter tirage tirez"""
_ROLL = frozenset(_ROLL_WORDS.split())
CALLED_TABLE = re.compile(r"\b(?:table|tableau|chart)\b", re.IGNORECASE)
_INTRO_LINES = 14
_LONGEST_HEADER = 6  # words
_SENTENCE_END = re.compile(r"(?<=[.!?]) +(?=[A-ZÀ-Ý])")


@dataclass(frozen=True, slots=True)
class Context:
    start: int  # the index of the header's line, or else of the first key's
    header: tuple[str, ...]  # its cells; the first is above the keys
    intro: str  # from the title to the header
    last_paragraph: str  # of the introduction
    titles: tuple[str, ...]  # the nearest, then those above it

    @property
    def title(self) -> str:
        return self.titles[0] if self.titles else ""

    @property
    def last_sentence(self) -> str:
        return _SENTENCE_END.split(self.last_paragraph)[-1]


class Outline:
    """The titles of a document, and the context of any of its lines."""

    def __init__(self, lines: list[BlockLine]) -> None:
        self._lines = lines
        self.starts = [at for at, here in enumerate(lines) if here.is_title]
        self._titles: list[tuple[str, ...]] = []
        above: list[tuple[int, str]] = []
        for at in self.starts:
            level = lines[at].level or 9
            name = " ".join(lines[at].block.text.replace("**", "").split())
            above = [*(title for title in above if title[0] < level), (level, name)]
            self._titles.append(tuple(title for _, title in reversed(above)))

    def titles(self, at: int, back: int = 0) -> tuple[str, ...]:
        """The titles above a line, nearest first; with `back`, as they were that many earlier."""
        index = bisect_left(self.starts, at) - 1 - back
        return self._titles[index] if index >= 0 else ()

    def context(self, first: int) -> Context:
        start, header = self._header(first)
        top = start
        while top > max(0, start - _INTRO_LINES):
            here = self._lines[top - 1]
            if here.is_title or isinstance(here.block, Heading | Row):
                break
            top -= 1
        intro = " ".join(here.text[-500:] for here in self._lines[top:start])
        first_line = next(
            (at for at in range(start - 1, top, -1) if self._starts_paragraph(at)), top
        )
        last_paragraph = " ".join(here.text[-500:] for here in self._lines[first_line:start])
        # A title such as "2d6 Encounters" is the header too.
        titles = self.titles(start + (start < first and self._lines[start].is_title))
        return Context(start, header, intro, last_paragraph, titles)

    def _starts_paragraph(self, at: int) -> bool:
        """Whether a paragraph starts here, or prose resumes after another table's entry."""
        here = self._lines[at]
        is_break = here.is_first or leading_key(self._lines[at - 1].text) is not None
        return is_break and not here.text[:1].islower()

    def _header(self, first: int) -> tuple[int, tuple[str, ...]]:
        """The index and the cells of the header above a first key, or that key's index and none."""
        if first == 0:
            return first, ()
        above = self._lines[first - 1]
        row = above.block
        is_same_table = isinstance(row, HeaderRow) or self._lines[first].cells
        has_names = len(above.cells) > 1 and not cell_key(above.cells[0])
        if is_same_table and has_names and above.line is row.lines[-1]:
            return first - len(row.lines), above.cells
        left, _, right = above.text.partition(" ")
        is_short = 1 < len(above.text.split()) <= _LONGEST_HEADER
        if is_short and (DICE.fullmatch(left) or _is_column_name(left, right)):
            return first - 1, (left, right.strip(" |\t:-"))
        return first, ()


def _is_column_name(left: str, right: str) -> bool:
    """Whether the words name two columns, as "Roll Effect" does."""
    return speaks_of_rolling(left) and right.strip(" |\t")[:1].isupper() and not dice_named(right)


def speaks_of_rolling(text: str) -> bool:
    return bool(DICE.search(text)) or not _ROLL.isdisjoint(words(text))


def orders_a_roll(sentence: str) -> bool:
    """Whether it says to roll: "Roll a d6." and "Weather, 1d6:" do, "Take a d6." does not."""
    return not _ROLL.isdisjoint(set(words(sentence)) - {"dice"}) or (
        speaks_of_rolling(sentence) and not sentence.endswith(".")
    )


def without_dice(title: str) -> str:
    """Cut a title where it names its dice: "Weather (roll 1d6), twice" gives "Weather"."""
    dice = DICE.search(title)
    if not dice:
        return title
    before, after = title[: dice.start()], title[dice.end() :]
    if before.count("(") > before.count(")"):
        before = before.rpartition("(")[0]
    return before if any(map(str.isalpha, before)) else after
