"""Cut a table's columns into rows, whose cells may wrap over several lines."""

import re
from bisect import bisect_left, bisect_right
from functools import partial
from itertools import pairwise, takewhile
from statistics import median
from typing import NamedTuple

from referee.ingest import prose
from referee.ingest.grouping import grouped
from referee.ingest.layout.spans import Span, SpanIndex, joined, lines_of
from referee.text.dice import DICE
from referee.text.row_keys import cell_key

OPEN_KEY = re.compile(r"\d (?:et|ou|à|and|or|to)$")  # the rest of it is on the next line

GridCell = list[Span]  # its lines
GridRow = list[GridCell]


class Grid(NamedTuple):
    """A table on the page, whose cells are still spans."""

    rows: list[GridRow]
    has_header: bool


def text_of(cell: GridCell) -> str:
    return " ".join(span.text for span in cell)


def rows_of(columns: list[list[Span]]) -> list[GridRow]:
    """Make one row for each entry of the first column."""
    first, *others = ([joined(line) for line in lines_of(column)] for column in columns)
    keys = _key_cells(first, SpanIndex(span for column in others for span in column))
    # The corner above the first column is often blank.
    corner = [[s for s in column if s.middle + s.size / 4 < keys[0][0].top] for column in others]
    if len(others) > 1 and all(corner) and not any(prose.is_prose(c[0].text) for c in corner):
        rest = [_cells(c[len(top) :], keys) for c, top in zip(others, corner, strict=True)]
        return [[[], *corner], *map(list, zip(keys, *rest, strict=True))]
    rows = [list(row) for row in zip(keys, *(_cells(c, keys) for c in others), strict=True)]
    return [part for row in _split_keyless_rows(rows) for part in _by_second_key(row)]


def _by_second_key(row: GridRow) -> list[GridRow]:
    """Divide a row whose second column has keys of its own. Its first cell then stands once."""
    if len(row) < 3 or len(row[1]) < 2 or len(row[2]) < len(row[1]):
        return [row]
    keys = [cell_key(line.text) for line in row[1][bool(DICE.fullmatch(row[1][0].text)) :]]
    if not all(a and b and a.last < b.first for a, b in pairwise(keys)):
        return [row]
    return [[[] if at else row[0], *part] for at, part in enumerate(rows_of(row[1:]))]


def _split_keyless_rows(rows: list[GridRow]) -> list[GridRow]:
    """Where rows take one line each, give a row of its own to a line whose key OCR missed."""
    single = [all(len(cell) <= 1 for cell in row) for row in rows]
    steps = [b[0][0].middle - a[0][0].middle for a, b in pairwise(rows)]
    if sum(single) < max(3, 0.7 * len(rows)):
        return rows
    found = []
    for row in rows:
        lines = lines_of(span for cell in row for span in cell)
        apart = all(
            below[0].middle - above[0].middle > 0.95 * median(steps)
            and not prose.runs_on(above[-1].text, below[-1].text)
            and not prose.is_prose(above[-1].text)
            for above, below in pairwise(lines)
        )
        if apart and len(row[0]) == 1:
            found += [[[span for span in cell if span in line] for cell in row] for line in lines]
        else:
            found.append(row)
    return found


def has_header(rows: list[GridRow]) -> bool:
    head, *body = rows
    labels = [text_of(cell) for cell in head]
    if not labels[0] or DICE.fullmatch(labels[0]):
        return True
    if _is_bold(head) and not any(map(_is_bold, body)) and not prose.is_number(labels[0]):
        return True
    if prose.is_number(labels[0]) or any(len(label.split()) > 8 for label in labels):
        return False
    if all(map(prose.is_capitals, labels)) and not prose.is_capitals(text_of(body[0][-1])):
        return True
    over_figures = [
        label
        for index, label in enumerate(labels)
        if sum(any(map(str.isdigit, text_of(row[index])[:3])) for row in body) > 0.6 * len(body)
    ]
    if over_figures:
        is_row = len(labels[0]) < 2 and any(map(str.isdigit, over_figures[-1]))  # its key misread
        return not is_row and not any(map(str.isdigit, DICE.sub("", over_figures[0])))
    return len(labels) > 2 and not any(map(prose.is_closed, labels))


def with_cut_row(rows: list[GridRow]) -> list[GridRow]:
    """Take out of a repeated header the end of a row that the page before began."""
    head, *body = rows

    def is_header(line: Span, first: Span) -> bool:
        goes_on = prose.starts_lower(line.text) and len(line.words) > 3 > len(first.words)
        return line is first or not (
            goes_on or (first.bold and not line.bold and line.text[0] != "(")
        )

    own = [
        list(takewhile(partial(is_header, first=cell[0]), cell)) if cell else [] for cell in head
    ]
    rest = [cell[len(kept) :] for cell, kept in zip(head, own, strict=True)]
    return [own, rest, *body] if any(rest) and not rest[0] else rows


def _is_bold(row: GridRow) -> bool:
    return all(span.bold for cell in row for span in cell)


def _key_cells(lines: list[Span], others: SpanIndex) -> list[GridCell]:
    """Group the lines of the first column into cells."""
    usual = median([below.middle - above.middle for above, below in pairwise(lines)] or [0])
    capitalised = sum(prose.starts_lower(line.text) for line in lines) <= len(lines) / 2
    beside = {s: others.between(s.middle - s.size / 3, s.middle + s.size / 3) for s in lines}

    def is_keyed(line: Span) -> bool:  # OCR's boxes are rough
        return bool(others.between(line.middle - 0.7 * line.size, line.middle + 0.7 * line.size))

    def goes_on(cell: GridCell, line: Span) -> bool:
        above = cell[-1]
        pitch = line.middle - above.middle
        if pitch < 1.5 * line.size and OPEN_KEY.search(above.text):
            return True
        wraps = (
            pitch < 1.5 * line.size
            and not (prose.is_number(line.text) and is_keyed(line))
            and not (_are_figures(beside[above]) and _are_figures(beside[line]))
            and (
                not (beside[line] and beside[above])
                or (prose.runs_on(above.text, line.text) and capitalised)
                or (pitch < 0.8 * usual and pitch < 1.3 * line.size and above.bold == line.bold)
            )
        )
        in_header = cell[0] is lines[0] and line.bold and above.bold and not lines[-1].bold
        return wraps or (in_header and pitch < 1.6 * line.size and not line.text[0].isdigit())

    return grouped(lines, goes_on)


def _are_figures(spans: list[Span]) -> bool:
    """Whether they are several cells of one figure each. These do not wrap, so make a row."""
    return len(spans) > 1 and all(prose.is_number(span.text) for span in spans)


def _cells(lines: list[Span], keys: list[GridCell]) -> list[GridCell]:
    """Divide a column's lines among the rows, with cells aligned at top, middle or bottom."""
    middles = [line.middle for line in lines]
    cuts = [0]
    is_centred = any(_is_between_lines(key[0], middles) for key in keys if len(key) == 1)

    def score(cut: int, above: GridCell, key: Span) -> float:
        own = middles[cuts[-1] : cut]
        off = abs(own[0] + own[-1] - above[0].middle - above[-1].middle) if own else key.size
        return _row_start_score(lines, cut, key) + (is_centred and off < 0.3 * key.size)

    for above, key in pairwise(keys):
        first = max(cuts[-1], bisect_right(middles, above[-1].middle + 0.4 * above[-1].size))
        last = max(first, bisect_left(middles, key[0].middle - 0.4 * key[0].size))
        cuts.append(max(range(last, first - 1, -1), key=partial(score, above=above, key=key[0])))
    return [lines[start:end] for start, end in pairwise([*cuts, len(lines)])]


def _is_between_lines(key: Span, middles: list[float]) -> bool:
    """Whether a key stands halfway between two lines, as it does in the middle of its row."""
    at = bisect_left(middles, key.middle)
    if not 0 < at < len(middles):
        return False
    up, down = ((middles[at] - key.middle) / key.size, (key.middle - middles[at - 1]) / key.size)
    return 0.4 < up < 0.75 and abs(up - down) < 0.1


def _row_start_score(lines: list[Span], cut: int, key: Span) -> float:
    """Score how likely it is that the key's row begins with `lines[cut]`."""
    if not 0 < cut < len(lines):
        return 2.0
    above, line = lines[cut - 1], lines[cut]
    return (
        (line.middle - above.middle) / line.size
        + 0.25 * line.level_with(key)
        + 0.2 * prose.is_closed(above.text)
        - 0.4 * prose.runs_on(above.text, line.text)
    )
