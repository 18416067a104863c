"""A page as words with their positions: what OCR and a PDF's text layer give to the layout."""

from collections.abc import Iterable

from msgspec import Struct

from referee.library.source import Box, Word

Rectangle = tuple[float, float, float, float]  # left, top, right, bottom


class Face(Struct, frozen=True, array_like=True, gc=False):
    """The font and colour of a word of a text layer. OCR tells neither."""

    font: str = ""
    italic: bool = False
    colour: tuple[int, int, int] = (0, 0, 0)


class PlacedWord(Struct, frozen=True, array_like=True, gc=False):
    """A word and its box on the upright, deskewed page, in the page's own units."""

    word: Word
    left: float
    top: float
    right: float
    bottom: float
    size: float  # of the font
    bold: bool = False
    # As OCR or the PDF grouped it: a hint that the layout may overrule.
    paragraph: int = 0
    line: int = 0
    face: Face = Face()


class Page(Struct):
    number: int
    width: float
    height: float
    words: list[PlacedWord]
    by_ocr: bool = False
    language: str | None = None  # in which OCR read it
    cards: list[list[PlacedWord]] = []  # cut out and each turned upright; not in `words`
    problem: str | None = None  # why it yields nothing, and what to do
    failed: bool = False  # the problem may hide text, unlike a page that is blank
    # What is drawn, in the units of the words. A line is level (top == bottom) or upright.
    lines: list[Rectangle] = []
    fills: list[Rectangle] = []  # filled boxes, such as a table's shaded cells


def as_box(sides: Iterable[float]) -> Box:
    """Round a word's sides, given in ten-thousandths of its page, and keep them on the page."""
    left, top, right, bottom = box = tuple(map(round, sides))
    if min(box) < 0 or max(box) > 10_000:
        left, top, right, bottom = (min(10_000, max(0, side)) for side in box)
    return left, top, right, bottom
