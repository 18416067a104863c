"""One sheet's blocks."""

import sys
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from referee.ingest import prose
from referee.ingest.document import (
    Block,
    Card,
    Cell,
    Heading,
    Item,
    Line,
    Margin,
    Paragraph,
    Table,
    row_of,
)
from referee.ingest.layout import margins
from referee.ingest.layout.cards import MAX_CARD_WORDS, cards_in
from referee.ingest.layout.headings import Look, heading_look
from referee.ingest.layout.paragraphs import Part, paragraphs_of
from referee.ingest.layout.regions import in_order
from referee.ingest.layout.rows import Grid
from referee.ingest.layout.spans import Span, body_size, joined, lines_of, spans_of
from referee.ingest.page import Page
from referee.library.source import Word

_MAX_WORDS = 8000  # more than a newspaper page: it keeps its reader's lines, which takes no time
_SMALL_PRINT = 0.62  # of the body text's size
_COORDINATES = tuple(range(10_001))


class Laid(NamedTuple):
    """A block, with what the document needs to know of how it was set."""

    block: Block
    size: float = 0  # against the page's body text
    look: Look | None = None  # of a heading
    on_top: bool | None = None  # None unless it stands at the page's top or bottom edge
    aside: bool = False  # read after the page's text, which may run on past it


def lay_out(sheet: Page) -> Iterator[Laid]:
    if len(sheet.words) > _MAX_WORDS:
        for _, words in groupby(sheet.words, lambda placed: (placed.paragraph, placed.line)):
            yield Laid(Paragraph(_lines([Span(list(words))])))
        return
    spans = spans_of(sheet.words)
    debris = set(filter(_is_debris, spans))
    text = [span for span in spans if span not in debris]
    edge = margins.outermost(text, sheet.height)
    numbers = margins.set_aside(edge, text)
    text = [span for span in text if span not in numbers]
    cards = cards_in(text) or cards_in([span for span in text if span not in edge])
    on_cards = {span for card in cards for span in card}
    text = [span for span in text if span not in on_cards]
    small = _small_print(text, sheet.by_ocr)
    yield from _flow([span for span in text if span not in small], edge, sheet)
    for card in cards + [spans_of(words) for words in sheet.cards if words]:
        if sum(len(span.words) for span in card) > MAX_CARD_WORDS:
            yield from _flow(card, set(), sheet)  # a leaflet's panel, which only looks like a card
        else:
            yield Laid(Card(_lines(map(joined, lines_of(card)))))
    for laid in _flow([span for span in text if span in small], edge, sheet):
        # A heading in small print must not head the next page's text.
        block = Paragraph(laid.block.lines) if isinstance(laid.block, Heading) else laid.block
        yield laid._replace(block=block, look=None, aside=True)
    for line in lines_of(span for span in spans if span in debris):
        yield Laid(Paragraph(_lines([joined(line)])), aside=True)
    for line in lines_of(span for span in spans if span in numbers):
        yield Laid(Margin(_lines([joined(line)])), aside=True)


def _small_print(spans: list[Span], by_ocr: bool) -> set[Span]:
    """The text in a picture of a card or a board, which is no part of the columns around it."""
    weighted = [span for span in spans if prose.is_wordy(span.text) for _ in span.words]
    if len(weighted) < 30:
        return set()
    body = sorted(weighted, key=lambda span: span.size)[2 * len(weighted) // 3]
    # OCR may misjudge a line's height, but not its length.
    letter = 0.75 * (body.right - body.left) / len(body.text)

    def is_misjudged(span: Span) -> bool:
        return by_ocr and len(span.words) > 2 and span.right - span.left > letter * len(span.text)

    return {s for s in spans if s.size < _SMALL_PRINT * body.size and not is_misjudged(s)}


def _is_debris(span: Span) -> bool:
    """What OCR made of a picture or a rule. Left in place, it would block gutters."""
    sure = max(placed.word.confidence for placed in span.words)
    if not any(map(str.isalnum, span.text)):
        return sure < 100 or len(span.text) > 2 or span.text in prose.SURE_BULLETS
    longest = max(len(placed.word.text) for placed in span.words)
    return sure < (70 if longest < 4 else 30) and not (
        prose.is_number(span.text) or prose.is_wordy(span.text)
    )


def _flow(spans: list[Span], edge: set[Span], sheet: Page) -> Iterator[Laid]:
    body = body_size(spans)
    at_edge = {id(span.words[0]) for span in edge}
    parts = paragraphs_of(in_order(spans), sheet.by_ocr)
    indents: list[float] = []
    worded = [index for index, part in enumerate(parts) if _has_words(part)]
    for index, part in enumerate(parts):
        if isinstance(part, Grid):
            yield Laid(_table(part))
            continue
        block: Paragraph | Heading | Item = Paragraph(_lines(part))
        at = bisect_right(worded, index)
        before = parts[worded[at - 2]] if at > 1 else None
        after = parts[worded[at]] if at < len(worded) else None
        look = heading_look(part, before, after, body, sheet.by_ocr)
        if look:
            block = Heading(block.lines)
            # A scan's pixels say nothing from one page to the next: take its body for 10 points.
            look = look._replace(size=10 * look.size / body, bold=True) if sheet.by_ocr else look
        elif prose.opens_item(part[0].text):
            indents = _indents(indents, part[0])
            block = Item(block.lines, len(indents))
        if not isinstance(block, Item):
            indents = []
        outside = all(id(line.words[0]) in at_edge for line in part)
        on_top = part[0].middle < sheet.height / 2 if outside else None
        yield Laid(block, body_size(part) / body, look, on_top)


def _has_words(part: Part) -> bool:
    """Unlike the signs and figures that lie about in a diagram."""
    return isinstance(part, Grid) or any(c.isalpha() for line in part for c in line.text)


def _indents(outer: list[float], item: Span) -> list[float]:
    """Where the lists that hold an item start, its own last. Far off is another column."""
    held = [left for left in outer if 0.8 * item.size < item.left - left < 8 * item.size]
    return [*held, item.left]


def _table(grid: Grid) -> Table:
    rows = ([Cell(_lines(cell)) for cell in row] for row in grid.rows)
    return Table([row_of(cells, grid.has_header and not at) for at, cells in enumerate(rows)])


def _lines(spans: Iterable[Span]) -> list[Line]:
    return list(map(_line, spans))


def _line(span: Span) -> Line:
    words = tuple(_kept(placed.word) for placed in span.words)
    return Line(span.text, page=words[0].page, words=words)


def _kept(word: Word) -> Word:
    """The word, sharing its text and numbers with its like: that halves a long book's memory."""
    left, top, right, bottom = (_COORDINATES[min(10_000, max(0, side))] for side in word.box)
    return Word(sys.intern(word.text), word.page, (left, top, right, bottom), word.confidence)
