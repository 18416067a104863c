"""Recognise a page that is a grid of cards."""

from itertools import pairwise
from statistics import fmean, median

from referee.ingest import prose
from referee.ingest.grouping import grouped
from referee.ingest.layout.spans import Span, body_size, lines_of
from referee.ingest.layout.styles import style_of

MAX_CARD_WORDS = 110
_MIN_SIDE = 7  # ems


def cards_in(spans: list[Span]) -> list[list[Span]]:
    """Return the cards, row by row, if the text falls into like boxes at even steps."""
    size = body_size(spans)
    columns = _columns(spans, size)
    if len(columns) < 2:
        return []
    lefts = [min(span.left for span in column) for column in columns]
    centres = [median((span.left + span.right) / 2 for span in column) for column in columns]
    width = _even_step(lefts) or _even_step(centres)
    measures = [max(s.right for s in column) - min(s.left for s in column) for column in columns]
    if width < _MIN_SIDE * size or max(measures) > 2.5 * min(measures):
        return []
    lines = lines_of(spans)
    starts = [lines[0][0].middle]
    starts += [b[0].middle for a, b in pairwise(lines) if b[0].top - a[0].bottom > size]
    depth = lines[-1][0].middle - starts[0]
    heights = [start - starts[0] for start in starts[1:]]
    if len(columns) > 2:  # the last sheet of a deck may hold a single row
        heights.append(max(width, depth + 2 * size))
    for height in heights:
        if max(_MIN_SIDE * size, 0.55 * width) <= height <= 2 * width:
            tops = [starts[0] + row * height - size for row in range(int(depth / height + 1.05))]
            grid = [
                [span for span in column if top <= span.middle < top + height]
                for top in tops
                for column in columns
            ]
            cards = [card for card in grid if card]
            in_step = all(any(abs(top + size - y) < size for y in starts) for top in tops)
            if in_step and len(cards) > 2 and _look_alike(cards, size, len(tops)):
                return cards
    return []


def _columns(spans: list[Span], size: float) -> list[list[Span]]:
    def touches(column: list[Span], span: Span) -> bool:
        return any(span.left <= other.right + 0.5 * size for other in reversed(column))

    return grouped(sorted(spans, key=lambda span: span.left), touches)


def _even_step(places: list[float]) -> float:
    steps = [b - a for a, b in pairwise(places)]
    return fmean(steps) if max(steps) < 1.12 * min(steps) else 0


def _look_alike(cards: list[list[Span]], size: float, rows: int) -> bool:
    """Whether each is a short text and most have a title, unlike a table's cells."""
    if any(sum(len(span.words) for span in card) > MAX_CARD_WORDS for card in cards):
        return False
    if any(_titles_in(card, size) > 2 for card in cards):
        return False  # a column of short entries
    titled = fmean(_is_title(lines_of(card)[0][0], size) for card in cards)
    whole = fmean(
        len(card) > 1
        and not prose.starts_lower(lines_of(card)[0][0].text)
        and any(prose.is_closed(span.text) for span in card)
        for card in cards
    )
    if titled >= 0.9:
        return whole > 0.5 if rows > 1 else whole == 1
    return len(cards) >= 6 and rows > 1 and whole >= 0.9


def _is_title(span: Span, size: float) -> bool:
    return span.bold or span.size > 1.15 * size or prose.is_capitals(span.text)


def _titles_in(card: list[Span], size: float) -> int:
    """How many of its lines stand out, right above one of prose that does not."""
    lines = [line[0] for line in lines_of(card)]
    return sum(
        len(title.words) <= 4
        and (_is_title(title, size) or style_of(title.words).stands_out_from(style_of(text.words)))
        and prose.is_prose(text.text)
        and not (_is_title(text, size) or prose.starts_lower(text.text))
        for title, text in pairwise(lines)
    )
