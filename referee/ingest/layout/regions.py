"""Find the reading order: cut a page along its gutters until only tables and columns remain."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from math import inf
from statistics import fmean
from typing import NamedTuple

import numpy as np

from referee.ingest import prose
from referee.ingest.grouping import grouped
from referee.ingest.layout.keys import keys_with_text
from referee.ingest.layout.rows import Grid, text_of
from referee.ingest.layout.ruled import TableLine, with_ruled_rows
from referee.ingest.layout.spans import Span, body_size, joined, lines_of
from referee.ingest.layout.tables import tables_in
from referee.ingest.page import Page
from referee.ingest.titles import looks_like_title

_PROBES = 200  # places across a region where a gutter is looked for
_MAX_DEPTH = 40


class _Cut(NamedTuple):
    """A region, split around a white channel that runs down part of it."""

    above: list[Span]
    left: list[Span]
    right: list[Span]
    below: list[Span]


def reading_order(spans: list[Span], page: Page) -> Iterator[Span | Grid]:
    """Yield the lines and tables of a region in the order in which they are read."""
    keys = keys_with_text([span for span in spans if not isinstance(span, TableLine)])
    for part in _in_order(spans, keys, 0):
        if isinstance(part, Grid):
            yield with_ruled_rows(part, page)
        elif not isinstance(part, TableLine):
            yield part
        elif part.grid:
            yield part.grid


def _in_order(spans: list[Span], keys: dict[Span, Span], depth: int) -> Iterator[Span | Grid]:
    cut = _cut_between_tables(spans, keys) if depth < _MAX_DEPTH else None
    is_keyed = depth < _MAX_DEPTH and any(span in keys for span in spans)
    free = [span for span in spans if not isinstance(span, TableLine)]
    found = tables_in(free) if cut or is_keyed else ()
    tables = [each for each in found if not cut or _crosses_cut(*each, cut, keys)]
    if tables:
        rest = spans
        for table, used in tables:
            top, taken = min(span.middle for span in used), set(used)
            yield from _in_order([span for span in rest if span.middle < top], keys, depth + 1)
            yield table
            rest = [span for span in rest if span.middle >= top and span not in taken]
        yield from _in_order(rest, keys, depth + 1)
    elif cut:
        for part in _in_turn(cut) or _join_figures(cut) or _sections(cut):
            yield from _in_order(part, keys, depth + 1)
    else:
        for line in lines_of(spans):
            yield from map(joined, grouped(line, _goes_on))


def _cut_between_tables(spans: list[Span], keys: dict[Span, Span]) -> _Cut | None:
    """The best cut that parts no key from its text."""
    here = set(spans)
    bound = {text: key for key, text in keys.items() if key in here and text in here}
    pairs = {joined([key, text]): (key, text) for text, key in bound.items()}
    paired = {span for pair in pairs.values() for span in pair}
    cut = _best_cut([*(span for span in spans if span not in paired), *pairs])
    return cut and _Cut(*([s for span in part for s in pairs.get(span, [span])] for part in cut))


def _goes_on(spans: list[Span], span: Span) -> bool:
    """Whether a span goes on with those to its left, where no gutter was found."""
    if isinstance(span, TableLine) or isinstance(spans[0], TableLine):
        return False
    line = joined(spans)
    return span.left - line.right < 2.5 * span.size or prose.is_number(line.text) or _is_value(span)


def _best_cut(spans: list[Span]) -> _Cut | None:
    """Cut at the channel with the most text on its weaker side."""
    if len(spans) < 3:
        return None
    spans = sorted(spans, key=lambda span: span.middle)
    for x, start, end in _channels(spans):
        left = [span for span in spans[start:end] if span.right < x]
        right = [span for span in spans[start:end] if span.right >= x]
        if end - start > 2 and right[-1].bottom > left[0].top:
            return _Cut(spans[:start], left, right, spans[end:])
    return None


def _channels(spans: list[Span]) -> Iterator[tuple[float, int, int]]:
    """Yield white channels, best first: the x of each, and the slice of the spans beside it."""
    left, right, letters = np.array([(s.left, s.right, len(s.text)) for s in spans]).T
    margin = 0.15 * body_size(spans)
    edges = sorted({*(right + 1.01 * margin).tolist(), *(left - 1.01 * margin).tolist()})
    places = np.array(edges[:: 1 + len(edges) // _PROBES])
    # From here on, a row for each place and a column for each span.
    on_left, on_right = right <= places[:, None] - margin, left >= places[:, None] + margin
    beside = on_left | on_right
    stretch = np.cumsum(~beside, axis=1)  # a new one after each span that crosses
    most = len(spans) + 1
    numbered = (stretch + most * np.arange(len(places))[:, None]).ravel()
    sides = [
        np.bincount(numbered, (letters * side).ravel(), most * len(places)).reshape(-1, most)
        for side in (on_left, on_right)
    ]
    scores = np.minimum(*sides) * (1 + sum(sides) / letters.sum() / 10)  # the longer of equals
    best = scores.max(axis=1)
    for place in np.argsort(-best, kind="stable")[: np.count_nonzero(best)]:
        inside = np.flatnonzero(beside[place] & (stretch[place] == scores[place].argmax()))
        yield places[place], inside[0], inside[-1] + 1


def _crosses_cut(table: Grid, used: list[Span], cut: _Cut, keys: dict[Span, Span]) -> bool:
    """Whether the channel runs between a table's columns, and so is no gutter."""
    taken = set(used)
    if taken.isdisjoint(cut.left) or taken.isdisjoint(cut.right):
        return False
    if _is_among_titles(table, used, cut):
        return False
    edge = min(span.right for span in cut.right if span in taken)
    is_keyed_anew = sum(span in keys and span.left < edge for span in cut.right) > 2
    if is_keyed_anew and (
        not table.has_header or any(s in keys for s in cut.left) or not all(table.rows[0])
    ):
        return False  # another table stands beside it, or goes on there
    prose_around = min(
        sum(prose.is_prose(span.text) for span in side if span not in taken)
        for side in (cut.left, cut.right)
    )
    filled = fmean(bool(cell) for row in table.rows for cell in row)
    return prose_around < 3 or (len(table.rows) >= 4 and table.has_header and filled > 0.85)


def _is_among_titles(table: Grid, used: list[Span], cut: _Cut) -> bool:
    """Whether each side is a column with titles of its own. A wide table may stand below both."""
    size = body_size(cut.left + cut.right)
    sides = [
        lines_of(s for s in side if s.size > 1.12 * size and looks_like_title(s.text))
        for side in (cut.left, cut.right)
    ]
    if any(len(titles) < 2 for titles in sides):
        return False
    is_below = max(titles[-1][0].middle for titles in sides) < min(span.top for span in used)
    is_headed = table.has_header and not any(prose.is_prose(text_of(c)) for c in table.rows[0])
    return not (is_below and is_headed and len(table.rows) > 3)


def _in_turn(cut: _Cut) -> list[list[Span]]:
    """Read from the top down if the sides are never level, as titles and centred tables."""
    left = set(cut.left)
    spans = sorted(cut.left + cut.right, key=lambda span: span.middle)
    turns = [list(turn) for _, turn in groupby(spans, left.__contains__)]
    are_apart = all(
        above[-1].bottom + above[-1].size / 4 < below[0].top for above, below in pairwise(turns)
    )
    return [cut.above, *turns, cut.below] if are_apart and len(turns) > 2 else []


def _join_figures(cut: _Cut) -> list[list[Span]]:
    """Join each figure to its line, if one side has little but keys or values."""
    left = set(cut.left)
    pairs = [
        (a, b)
        for line in lines_of(cut.left + cut.right)
        for a, b in pairwise(line)
        if a in left and b not in left and (prose.is_number(a.text) or _is_value(b))
        if not isinstance(a, TableLine) and not isinstance(b, TableLine)
    ]
    if 3 * len(pairs) < 2 * min(len(cut.left), len(cut.right)):
        return []
    tied = {span for pair in pairs for span in pair}
    return [[span for part in cut for span in part if span not in tied] + list(map(joined, pairs))]


def _is_value(span: Span) -> bool:
    short = len(span.words) <= 3 and not prose.starts_item(span.text)
    return short and any(map(str.isdigit, span.text))


def _sections(cut: _Cut) -> list[list[Span]]:
    """Order the parts: left before right, unless a title across the page restarts the columns."""
    size = body_size(cut.left + cut.right)
    lines = lines_of(cut.left + cut.right)
    right = set(cut.right)
    everything = [span for part in cut for span in part]
    for title, *beside in lines:
        if not beside and title.size > 1.3 * size and _is_banner(title, everything):
            higher = [span for span in everything if span.middle < title.middle]
            return [higher, [title], [span for span in everything if span.middle > title.middle]]
    if titles := _side_titles(cut, size):
        tops = [-inf, *(title.top - 0.5 * size for title in titles), inf]
        return [[s for s in everything if a <= s.middle < b] for a, b in pairwise(tops)]
    for above, (title, *beside) in pairwise(lines):
        if beside or title.size < 1.3 * size or title.top - above[0].bottom < size:
            continue
        before = [span for span in cut.right if span.middle < title.middle]
        after = [span for span in cut.right if span.middle > title.middle]
        if title in right or not (before and after):
            continue
        if _restarts_columns(title, before[-1], after[0], cut.left, size):
            return [
                [span for span in everything if span.middle < title.middle],
                [span for span in everything if span.middle >= title.middle],
            ]
    end = _end_of_left(cut, size)
    return [cut.above, cut.left[:end], cut.right, cut.left[end:] + cut.below]


def _side_titles(cut: _Cut, size: float) -> list[Span]:
    """The titles on the left that each start a new text on the right, if no text is under them."""
    if any(len(span.words) > 5 or prose.is_closed(span.text) for span in cut.left):
        return []
    titles = []
    for title in cut.left:
        is_stressed = title.bold or title.size > 1.15 * size or prose.is_capitals(title.text)
        at = sum(span.bottom < title.top + 0.5 * size for span in cut.right)
        if is_stressed and prose.initial(title.text).isupper() and 0 < at < len(cut.right):
            before, after = cut.right[at - 1], cut.right[at]
            is_break = prose.is_closed(before.text) and after.top - before.bottom > 0.6 * size
            if is_break and prose.is_prose(after.text) and after.top - title.bottom < 2 * size:
                titles.append(title)
    return titles


def _is_banner(title: Span, spans: list[Span]) -> bool:
    """Whether a title is centred on the region, with nothing near its height on either side."""
    left, right = min(span.left for span in spans), max(span.right for span in spans)
    is_centred = abs(title.left + title.right - left - right) < 0.12 * (right - left)
    is_clear = sum(abs(span.middle - title.middle) < 1.5 * title.size for span in spans) == 1
    return is_centred and is_clear and sum(map(str.isalpha, title.text)) > 3


def _end_of_left(cut: _Cut, size: float) -> int:
    """Where the left column ends: a title at its foot goes with the text below."""
    end = sum(span.top < cut.right[-1].bottom for span in cut.left)
    if not cut.below or cut.below[0].top - cut.left[-1].bottom > 2 * size:
        return len(cut.left)
    if sum(prose.is_prose(span.text) for span in cut.right) < 3:
        return end  # only captions are on the right
    last = len(cut.left) - 1
    apart = last >= max(1, end) and cut.left[last].top - cut.left[last - 1].bottom > size
    return last if apart else len(cut.left)


def _restarts_columns(
    title: Span, before: Span, after: Span, left: list[Span], size: float
) -> bool:
    """Whether the right column stops above a title, to start again level with the left one."""
    under = next((span for span in left if span.middle > title.bottom), None)
    return (
        under is not None
        and under.level_with(after)
        and after.top - before.bottom > title.size + 2 * size
        and after.size < 0.9 * title.size
    )
