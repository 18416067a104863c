"""One page as words in their places: what OCR and a PDF's text layer both give to the layout."""

from msgspec import Struct

from referee.library.source import Word


class Placed(Struct, frozen=True, array_like=True, gc=False):
    """A word on the page once that is upright and straight, in the page's own units."""

    word: Word
    left: float
    top: float
    right: float
    bottom: float
    size: float  # of its type
    bold: bool = False
    # Where the reader saw it, in the reader's own order: a hint that the layout may overrule.
    paragraph: int = 0
    line: int = 0


class Sheet(Struct):
    number: int
    width: float
    height: float
    words: list[Placed]
    by_ocr: bool = False
    language: str | None = None  # that OCR read it in
    cards: list[list[Placed]] = []  # cut out and each turned upright; not in `words`
    problem: str | None = None  # why it yields nothing, and what to do
