"""Rearrange a table that runs across, or in parts side by side, so that its keys run down."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise, takewhile

from referee.ingest.document import (
    Block,
    Cell,
    HeaderRow,
    Line,
    Paragraph,
    Row,
    Table,
    Text,
    row_of,
    split_line,
    tabulate,
)
from referee.ingest.tables.dice import runs
from referee.ingest.tables.dice.context import speaks_of_rolling
from referee.ingest.tables.dice.squares import as_pairs
from referee.text.row_keys import Key, cell_key

_Grid = list[list[Cell]]
_Keys = list[list[Key | None]]  # for each cell of a grid, its key if it is one
_GAP = re.compile(r"[\t|]| {2,}")
_LONGEST_ROW = 600
_LONGEST_SIDE = 120  # cells: a d100 with its titles


def rearranged(block: Block, above: Sequence[Text]) -> list[Block]:
    """Return the block with its keys down the first column, or nothing if that is no change."""
    if isinstance(block, Table):
        grid = [row.cells for row in block.rows if row.lines]
        intro = " ".join(text.text[-300:] for text in above[-2:])
        return tabulate(as_pairs(grid, intro) or _keys_down(grid))
    return _from_lines(block.lines) if isinstance(block, Paragraph) else []


def _from_lines(lines: list[Line]) -> list[Block]:
    """Try each way of cutting a paragraph's lines into cells, from the first with several keys."""
    start = next((i for i, line in enumerate(lines) if len(_numbers(line)) > 1), len(lines))
    if start >= len(lines) - 1 or any(len(line.text) > _LONGEST_ROW for line in lines):
        return []
    for split in (_at_gaps, _at_keys, _at_spaces):
        grid = list(map(split_line, lines[start:], split(lines[start:])))
        if rows := _keys_down(grid):
            parts = [Paragraph(lines[:start]), *rows, Paragraph(lines[start + len(grid) :])]
            return tabulate(part for part in parts if part.lines)
    return []


def _numbers(line: Line) -> list[str]:
    return [word for word in line.text.split() if word[0].isdecimal() and cell_key(word)]


def _at_gaps(lines: list[Line]) -> list[tuple[str, ...]]:
    rows = [tuple(filter(None, map(str.strip, _GAP.split(line.text)))) for line in lines]
    return list(takewhile(lambda row: len(row) > 1, rows))


def _at_keys(lines: list[Line]) -> list[tuple[str, ...]]:
    """Split lines around their keys: `1 Rain 4 Snow` is four cells."""
    rows = []
    for line in lines:
        numbers = set(_numbers(line))
        row = tuple(" ".join(run) for _, run in groupby(line.text.split(), numbers.__contains__))
        if len(row) % 2 or not row or row[0] not in numbers:
            break
        rows.append(row)
    return rows


def _at_spaces(lines: list[Line]) -> list[tuple[str, ...]]:
    """Split lines into words, for as long as each has as many as the line of keys."""
    rows = [tuple(line.text.split()) for line in lines]
    return list(takewhile(lambda row: len(row) == len(rows[0]), rows))


def _keys_down(grid: _Grid) -> list[Row]:
    width = max(map(len, grid), default=0)
    if len(grid) < 2 or max(len(grid), width) > _LONGEST_SIDE:
        return []
    grid = [row + [Cell([])] * (width - len(row)) for row in grid]
    keys = [[cell_key(cell.text) for cell in row] for row in grid]
    rows = _side_by_side(grid, keys) or _across(grid, keys) or _keys_last(grid, keys)
    return [row for row in rows if row.lines]


def _are_consecutive(keys: list[Key | None]) -> bool:
    """Whether most keys are the very next after the one before."""
    present = [key for key in keys if key]
    steps = [_is_next(before, key) for before, key in pairwise(present)]
    return bool(steps) and sum(steps) >= 0.6 * len(steps)


def _is_next(before: Key, key: Key) -> bool:
    return runs.rolls_between(before, key) == 0 or _pair(before) + 1 == _pair(key)


def _pair(key: Key) -> int:
    return pair.first if (pair := key.as_pair()) else 0


def _side_by_side(grid: _Grid, keys: _Keys) -> list[Row]:
    """Stack the parts of a table that are printed side by side."""
    top = 0 if keys[0][0] else 1
    header = [cell.text for cell in grid[0]]
    body = keys[top:]
    for size in range(2, min(6, len(header) // 2 + 1)):
        columns = range(0, len(header) - 1, size)
        if not all(body[0][column] for column in columns):
            continue
        if top and any(header[c] and cell_key(header[c]) for c in columns):
            continue
        by_column = [(r, c) for c in columns for r in range(top, len(grid))]
        by_row = [(r, c) for r in range(top, len(grid)) for c in columns]
        is_one_run = [_is_one_run([keys[r][c] for r, c in order]) for order in (by_column, by_row)]
        # Keys that start again are another table only under a header of their own.
        apart = top and all(
            _are_consecutive([row[c] for row in body]) and _is_same_header(header[c], header[0])
            for c in columns
        )
        if not (any(is_one_run) or apart):
            continue
        rows: list[Row] = []
        if top and any(is_one_run):  # one header, printed over each part
            rows.append(HeaderRow(row_of(grid[0]).lines, grid[0][:size]))
        for r, c in by_row if is_one_run == [False, True] else by_column:
            if r == top and not any(is_one_run):
                rows.append(row_of(grid[0][c : c + size], is_header=True))
            rows.append(row_of(grid[r][c : c + size if c != columns[-1] else None]))
        return rows
    return []


def _is_one_run(keys: list[Key | None]) -> bool:
    """Whether the keys rise, and never start again."""
    present = [key for key in keys if key]
    pairs_rise = all(_pair(a) < _pair(b) for a, b in pairwise(present))
    ranges_rise = all(a.first < b.first for a, b in pairwise(present))
    return (pairs_rise or ranges_rise) and _are_consecutive(keys)


def _is_same_header(header: str, first: str) -> bool:
    return re.sub(r"\d", "", header).lower() == re.sub(r"\d", "", first).lower()


def _across(grid: _Grid, keys: _Keys) -> list[Row]:
    """Transpose a table whose keys are in its first row."""

    def has_keys(r: int) -> bool:
        past_label = keys[r][1:] if len(keys[r]) > 3 else keys[r]
        return sum(map(bool, keys[r])) > 1 and _is_one_run(past_label)

    if (
        not has_keys(0)
        or (keys[1][0] and _is_one_run([row[0] for row in keys]))
        or _are_consecutive([row[0] for row in keys[1:]])
    ):
        return []  # with keys both ways, no one cell answers a roll
    # A long table is folded: further rows of keys go on from the first.
    starts = [0]
    for r in range(2, len(grid)):
        if has_keys(r) and _is_one_run(keys[starts[-1]] + keys[r]):
            starts.append(r)
    rows: list[Row] = []
    labels: list[Row] = []
    for start, stop in pairwise([*starts, len(grid)]):
        for column, cells in enumerate(zip(*grid[start:stop], strict=True)):
            if column == 0 and not keys[start][0]:
                labels.append(row_of(list(cells), is_header=True))
            else:
                rows.append(row_of(list(cells)))
    return labels + rows


def _keys_last(grid: _Grid, keys: _Keys) -> list[Row]:
    """Move the column of rolls to the front."""
    column = next((c for c, cell in enumerate(grid[0]) if speaks_of_rolling(cell.text)), 0)
    if not column or not _is_one_run([row[column] for row in keys[1:]]):
        return []
    header, *rows = ([row[column], *row[:column], *row[column + 1 :]] for row in grid)
    return [row_of(header, is_header=True), *map(row_of, rows)]
