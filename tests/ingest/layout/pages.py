"""Pages of our own, set word by word."""

import textwrap
from itertools import count

from referee.ingest import layout
from referee.ingest.options import ReadOptions
from referee.ingest.page import Face, Page, PlacedWord
from referee.library.source import Word
from tests.ingest.reading import kind_of, texts_in

TIDE = (
    "When the tide turns, every boat that is still at sea drifts one space towards the reef "
    "and its captain throws one crate overboard."
)
MARKET = (
    "At the market you may sell as many crates as you like, but the price of that good drops "
    "by one coin after each sale."
)
STORM = (
    "A storm closes the harbour for a whole round, so that nobody can load a boat or hire "
    "a sailor until it has passed."
)
PLAIN, ITALIC, RED = Face("Serif"), Face("Serif-Italic", True), Face("Serif", False, (200, 0, 0))


class Typeset:
    def __init__(self, number=1, by_ocr=False):
        self.page = Page(number, 600, 800, [], by_ocr)
        self._lines = count()

    def write(self, x, y, text, width=200, size=10, bold=False, leading=1.2, face=PLAIN):
        """Set text from this corner, wrapped at `width` characters."""
        for line in (part for given in text.split("\n") for part in textwrap.wrap(given, width)):
            left, number = x, next(self._lines)
            for word in line.split():
                right = left + len(word) * size / 2
                read = Word(word, self.page.number, (int(left), int(y), int(right), int(y)), 100)
                self.page.words.append(
                    PlacedWord(read, left, y, right, y + size, size, bold, 0, number, face)
                )
                left = right + 0.3 * size
            y += leading * size
        return self

    def row(self, y, lefts, cells, **style):
        for left, cell in zip(lefts, cells, strict=True):
            self.write(left, y, cell, **style)
        return self


def blocks(*pages):
    return texts_in(layout.lay_out([page.page for page in pages], len(pages), ReadOptions()))


def read(*pages):
    """Each block's role, and its cells or its text on one line."""
    return [
        (kind_of(b), getattr(b, "values", ()) or b.text.replace("\n", " ")) for b in blocks(*pages)
    ]
