"""What stands above a run of keys: its header, the text that leads to it, its titles."""

import re
from bisect import bisect_left
from dataclasses import dataclass

from referee.ingest.dice_tables.text import Place, flat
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
class Preamble:
    start: int  # the place of the header, or else of the first key
    header: tuple[str, ...]  # cells, the first above the keys
    intro: str  # from the title to the header
    lead: str  # the last paragraph of that
    titles: tuple[str, ...]  # the nearest, then those that it stands under

    @property
    def title(self) -> str:
        return self.titles[0] if self.titles else ""

    @property
    def last_sentence(self) -> str:
        return _SENTENCE_END.split(self.lead)[-1]


class Outline:
    """The titles of a text, to find those above any line."""

    def __init__(self, text: list[Place]) -> None:
        self._text = text
        self.starts = [at for at, place in enumerate(text) if place.is_title]
        self._titles: list[tuple[str, ...]] = []
        above: list[tuple[int, str]] = []
        for at in self.starts:
            level = text[at].block.level or 9
            above = [*(title for title in above if title[0] < level), (level, flat(text[at].block))]
            self._titles.append(tuple(title for _, title in reversed(above)))

    def titles(self, at: int, back: int = 0) -> tuple[str, ...]:
        """Those above a place; with `back`, as they were that many titles earlier."""
        index = bisect_left(self.starts, at) - 1 - back
        return self._titles[index] if index >= 0 else ()

    def preamble(self, first: int) -> Preamble:
        start, header = self._header(first)
        top = start
        while top > max(0, start - _INTRO_LINES):
            place = self._text[top - 1]
            if place.is_title or place.block.role in ("heading", "row", "header_row"):
                break
            top -= 1
        intro = " ".join(place.text[-500:] for place in self._text[top:start])
        first_line = next((at for at in range(start - 1, top, -1) if self._is_new(at)), top)
        lead = " ".join(place.text[-500:] for place in self._text[first_line:start])
        # A title such as "2d6 Encounters" is the header too.
        titles = self.titles(start + (start < first and self._text[start].is_title))
        return Preamble(start, header, intro, lead, titles)

    def _is_new(self, at: int) -> bool:
        """Whether a paragraph starts here, or prose after the entry of another table."""
        place = self._text[at]
        is_break = place.opens or leading_key(self._text[at - 1].text) is not None
        return is_break and not place.text[:1].islower()

    def _header(self, first: int) -> tuple[int, tuple[str, ...]]:
        if first == 0:
            return first, ()
        above = self._text[first - 1]
        block = above.block
        is_same_table = block.role == "header_row" or bool(self._text[first].block.cells)
        if above.closes and len(block.cells) > 1 and is_same_table and not cell_key(block.cells[0]):
            return first - len(block.lines), block.cells
        left, _, right = above.text.partition(" ")
        is_short = 1 < len(above.text.split()) <= _LONGEST_HEADER
        if is_short and (DICE.fullmatch(left) or _is_column_name(left, right)):
            return first - 1, (left, right.strip(" |\t"))
        return first, ()


def _is_column_name(left: str, right: str) -> bool:
    """As in "Roll Effect", which is no sentence."""
    return speaks_of_rolling(left) and right.strip(" |\t")[:1].isupper() and not dice_named(right)


def speaks_of_rolling(text: str) -> bool:
    return bool(DICE.search(text)) or not _ROLL.isdisjoint(words(text))


def orders_a_roll(sentence: str) -> bool:
    """As "Roll a d6." and "Weather, 1d6:" do, and "Take a d6." does not."""
    return not _ROLL.isdisjoint(set(words(sentence)) - {"dice"}) or (
        speaks_of_rolling(sentence) and not sentence.endswith(".")
    )


def without_dice(title: str) -> str:
    """A title up to where it names its dice: "Weather (roll 1d6), twice" is "Weather"."""
    dice = DICE.search(title)
    if not dice:
        return title
    before, after = title[: dice.start()], title[dice.end() :]
    if before.count("(") > before.count(")"):
        before = before.rpartition("(")[0]
    return before if any(map(str.isalpha, before)) else after
