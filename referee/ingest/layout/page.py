"""Lay out one page as blocks in reading order."""

import sys
from collections.abc import Iterable, Iterator
from itertools import groupby

from referee.ingest import prose
from referee.ingest.document import (
    Card,
    Cell,
    Item,
    Line,
    Margin,
    Paragraph,
    Table,
    row_of,
)
from referee.ingest.layout import margins
from referee.ingest.layout.cards import MAX_CARD_WORDS, cards_in
from referee.ingest.layout.centred import centred_tables
from referee.ingest.layout.paragraphs import paragraphs_of
from referee.ingest.layout.placed import PlacedBlock, frame_of
from referee.ingest.layout.regions import reading_order
from referee.ingest.layout.rows import Grid
from referee.ingest.layout.ruled import ruled_tables
from referee.ingest.layout.spans import Span, body_size, joined, lines_of, spans_of
from referee.ingest.layout.styles import run_in_title, style_of
from referee.ingest.page import Page, as_box
from referee.library.source import Word

_MAX_WORDS = 8000  # more than a newspaper page: it keeps its reader's lines, which takes no time
_SMALL_PRINT = 0.62  # of the body text's size
_COORDINATES = tuple(range(10_001))


def lay_out_page(page: Page) -> Iterator[PlacedBlock]:
    """Yield the page's text in reading order, then its cards, small print, noise and number."""
    if len(page.words) > _MAX_WORDS:
        for _, words in groupby(page.words, lambda placed: (placed.paragraph, placed.line)):
            yield PlacedBlock(Paragraph(_lines([Span(list(words))])), page.number, aside=True)
        return
    tables, unruled = ruled_tables(page)
    centred, spans = centred_tables(spans_of(unruled))
    tables += centred
    noise = set(filter(_is_noise, spans))
    slugs = [span for span in spans if span not in noise and prose.is_slug(span.text)]
    text = [span for span in spans if span not in noise and span not in slugs]
    edge = margins.edge_spans(text, page.height)
    numbers = margins.page_numbers(edge, text)
    text = [span for span in text if span not in numbers]
    cards = [] if tables else cards_in(text) or cards_in([s for s in text if s not in edge])
    on_cards = {span for card in cards for span in card}
    text = [span for span in text if span not in on_cards]
    small = _small_print(text, page.by_ocr)
    yield from _blocks(tables + [span for span in text if span not in small], edge, page)
    for card in cards + [spans_of(words) for words in page.cards if words]:
        if sum(len(span.words) for span in card) > MAX_CARD_WORDS:
            yield from _blocks(card, set(), page)  # a leaflet's panel, which only looks like a card
        else:
            yield PlacedBlock(Card(_lines(map(joined, lines_of(card)))), page.number)
    for placed in _blocks([span for span in text if span in small], edge, page):
        placed.aside = True
        yield placed
    for line in lines_of(span for span in spans if span in noise):
        yield PlacedBlock(Paragraph(_lines([joined(line)])), page.number, aside=True)
    for line in lines_of(span for span in spans if span in numbers):
        yield PlacedBlock(Margin(_lines([joined(line)])), page.number, aside=True)
    for span in slugs:
        yield PlacedBlock(Margin(_lines([span])), page.number, aside=True)


def _small_print(spans: list[Span], by_ocr: bool) -> set[Span]:
    """Find the text inside pictures of cards or boards, which belongs to no column."""
    weighted = [span for span in spans if prose.is_prose(span.text) for _ in span.words]
    if len(weighted) < 30:
        return set()
    body = sorted(weighted, key=lambda span: span.size)[2 * len(weighted) // 3]
    # OCR may misjudge a line's height, but not its length.
    letter = 0.75 * (body.right - body.left) / len(body.text)

    def is_misjudged(span: Span) -> bool:
        return by_ocr and len(span.words) > 2 and span.right - span.left > letter * len(span.text)

    return {s for s in spans if s.size < _SMALL_PRINT * body.size and not is_misjudged(s)}


def _is_noise(span: Span) -> bool:
    """Whether it is what OCR made of a picture or a drawn line. It would block the gutters."""
    sure = max(placed.word.confidence for placed in span.words)
    if not any(map(str.isalnum, span.text)):
        return sure < 100 or len(span.text) > 2 or span.text in prose.SURE_BULLETS
    longest = max(len(placed.word.text) for placed in span.words)
    return sure < (70 if longest < 4 else 30) and not (
        prose.is_number(span.text) or prose.is_prose(span.text)
    )


def _blocks(spans: list[Span], edge: set[Span], page: Page) -> Iterator[PlacedBlock]:
    body = body_size(spans)
    at_edge = {id(span.words[0]) for span in edge}
    indents: list[float] = []
    for part in paragraphs_of(reading_order(spans, page), page.by_ocr):
        if isinstance(part, Grid):
            frame = frame_of([span for row in part.rows for cell in row for span in cell])
            yield PlacedBlock(_table(part), page.number, frame=frame, em=body)
            continue
        indents = _indents(indents, part[0]) if prose.starts_item(part[0].text) else []
        block = Item(_lines(part), len(indents)) if indents else Paragraph(_lines(part))
        words = [placed for line in part for placed in line.words]
        style, frame = style_of(words), frame_of(part)
        placed = PlacedBlock(block, page.number, style, frame, style.size)
        placed.title = run_in_title(words, style_of(words[len(words) // 2 :]))
        placed.ends = style_of(part[0].words), style_of(part[-1].words)
        placed.is_full = len(part) > 1 and frame.right - part[-1].right < 0.15 * frame.width
        placed.is_underlined = len(part) == 1 and _is_underlined(part[0], page)
        if all(id(line.words[0]) in at_edge for line in part):
            placed.on_top = part[0].middle < page.height / 2
        if page.by_ocr:
            # A scan's pixels say nothing from one page to the next: take its body for 10 points.
            placed.style = style._replace(size=round(10 * style.size / body, 1), by_ocr=True)
        yield placed


def _is_underlined(line: Span, page: Page) -> bool:
    return any(
        line.middle < top == bottom < line.bottom + 0.5 * line.size
        and abs(left - line.left) + abs(right - line.right) < 2 * line.size
        for left, top, right, bottom in page.lines
    )


def _indents(outer: list[float], item: Span) -> list[float]:
    """Return the left edges of the lists that hold an item, its own last."""
    held = [left for left in outer if 0.8 * item.size < item.left - left < 8 * item.size]
    return [*held, item.left]


def _table(grid: Grid) -> Table:
    rows = []
    for at, row in enumerate(grid.rows):
        cells = {id(cell): Cell(_lines(cell)) for cell in row}  # a merged one is made once
        rows.append(row_of([cells[id(cell)] for cell in row], grid.has_header and not at))
    return Table(rows)


def _lines(spans: Iterable[Span]) -> list[Line]:
    return list(map(_line, spans))


def _line(span: Span) -> Line:
    words = tuple(_interned(placed.word) for placed in span.words)
    return Line(span.text, page=words[0].page, words=words)


def _interned(word: Word) -> Word:
    """Copy a word with shared strings and numbers, which halves a long book's memory."""
    left, top, right, bottom = map(_COORDINATES.__getitem__, as_box(word.box))
    return Word(sys.intern(word.text), word.page, (left, top, right, bottom), word.confidence)
