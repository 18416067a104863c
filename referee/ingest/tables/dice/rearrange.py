"""Rearrange a grid into tables that each have one entry a row, with its key first.

Its keys may run across, stand in parts side by side, come last, or fill several columns.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from referee.ingest.document import Cell, HeaderRow, Row, Table, row_of
from referee.ingest.grouping import grouped
from referee.ingest.tables.dice.context import speaks_of_rolling
from referee.ingest.tables.dice.runs import are_consecutive, is_next, is_one_run
from referee.text.row_keys import Key, cell_key, leading_key

_Grid = list[list[Cell]]
_WIDEST = 120  # cells: a d100 with its titles
_LAST_FACES = (6, 8, 10, 12, 20, 66, 100)


class _Column:
    def __init__(self, header: Cell, cells: Sequence[Cell]) -> None:
        self.header, self.cells = header, cells
        self.by_row = [cell_key(cell.text) for cell in cells]
        self.keys = [key for key in self.by_row if key]
        filled = sum(any(map(str.isalnum, cell.text)) for cell in cells)
        self.is_numeric = len(self.keys) > 0.7 * filled

    def is_followed_by(self, other: "_Column") -> bool:
        """Whether the keys go on there: down this column and then that one, or row by row."""
        by_row = [key for row in zip(self.by_row, other.by_row, strict=True) for key in row]
        is_alternating = is_next(self.keys[0], other.keys[0]) and is_one_run(by_row, gaps=True)
        return is_alternating or (
            is_next(self.keys[-1], other.keys[0]) and is_one_run(other.keys, short=True)
        )


def rearranged(table: Table) -> list[Table]:
    """Return the tables that a grid holds, or nothing if it needs no change."""
    width = max(len(row.cells) for row in table.rows)
    if not 2 <= width <= _WIDEST or not table.body:
        return []
    grid = [row.cells + [Cell([])] * (width - len(row.cells)) for row in table.rows]
    top = len(table.rows) - len(table.body)
    if rows := _across(grid[max(0, top - 1) :]):
        return [Table([*table.rows[: max(0, top - 1)], *rows])]
    names = [_stacked(column[:top]) for column in zip(*grid, strict=True)]
    columns = list(map(_Column, names, zip(*grid[top:], strict=True)))
    keyed = _key_columns(columns)
    if not keyed or keyed == columns[:1]:
        return []
    tables = list(_tables(columns, keyed))
    if top and tables:  # the words of the header are kept once
        tables[0].rows[0].lines = [line for row in table.rows[:top] for line in row.lines]
    return tables


def _stacked(headers: Sequence[Cell]) -> Cell:
    return Cell([line for cell in {c.text: c for c in headers}.values() for line in cell.lines])


def _key_columns(columns: list[_Column]) -> list[_Column]:
    keyed: list[_Column] = []
    for at, column in enumerate(columns):
        if column.is_numeric and (
            not at
            or _holds_rolls(column)
            or (keyed and _is_like(keyed, column, columns[at - 1], columns[at + 1 :]))
        ):
            keyed.append(column)
    return keyed


def _holds_rolls(column: _Column) -> bool:
    keys = column.keys
    has_ranges = any(key.low != key.high for key in keys)
    covers_dice = has_ranges and keys[0].first <= 2 and keys[-1].last in _LAST_FACES
    return are_consecutive(keys) and (covers_dice or speaks_of_rolling(column.header.text))


def _is_like(keyed: list[_Column], column: _Column, left: _Column, right: list[_Column]) -> bool:
    """Whether numbers are keys as the first column's are, and no results."""
    if left in keyed:
        return _starts_again(column) and not is_one_run(left.keys) and len(keyed) == 1
    names = {re.sub(r"\d", "", each.header.text).lower() for each in (keyed[0], column)}
    if len(names) > 1 or not right:
        return False
    return keyed[-1].is_followed_by(column) or (is_one_run(column.keys) and not right[0].is_numeric)


def _starts_again(column: _Column) -> bool:
    firsts = [key.first for key in column.keys]
    return are_consecutive(column.keys) and firsts.count(firsts[0]) > 1


def _tables(columns: list[_Column], keyed: list[_Column]) -> Iterator[Table]:
    """Each run of key columns goes with the results on its right, or else with those before."""
    runs = [list(run) for _, run in groupby(columns, keyed.__contains__)]
    lead = [] if runs[0][0] in keyed else runs.pop(0)
    if len(runs) % 2:  # keys come last
        if len(runs) > 1 and not lead:
            return
        runs = [run for pair in zip(runs[::2], [lead, *runs[1::2]], strict=True) for run in pair]
        lead = []
    parts: list[list[_Column]] = []
    for keys, results in zip(runs[::2], runs[1::2], strict=True):
        if len(keys) == 2 and _starts_again(keys[1]) and not _starts_again(keys[0]):
            parts.append([_filled_down(keys[0]), keys[1], *results])
        else:
            parts += [[key, *results] for key in keys]
    for chain in grouped(parts, _goes_on):
        if lead and _starts_again(chain[0][0]):
            yield from _by_label(chain[0], _filled_down(lead[0]), lead[1:])
        else:
            yield _table([[part[0], *lead, *part[1:]] for part in chain])


def _goes_on(chain: list[list[_Column]], part: list[_Column]) -> bool:
    last = chain[-1]
    return last[-1] is not part[-1] and len(last) == len(part) and last[0].is_followed_by(part[0])


def _filled_down(column: _Column) -> _Column:
    """Give each empty cell the text of the one above."""
    cells = [column.cells[0]]
    for cell in column.cells[1:]:
        cells.append(cell if cell.lines else cells[-1])
    return _Column(column.header, cells)


def _by_label(part: list[_Column], label: _Column, others: list[_Column]) -> Iterator[Table]:
    """Make a table for each label, where the keys start again beside each."""
    for text, group in groupby(range(len(label.cells)), lambda at: label.cells[at].text):
        rows = list(group)
        own = [_Column(c.header, c.cells[rows[0] : rows[-1] + 1]) for c in (*part, label, *others)]
        yield replace(_table([own]), name=f"{label.header.text} {text}".strip())


def _table(parts: list[list[_Column]]) -> Table:
    """Stack the parts. A row whose key is a dash cannot be rolled in this table."""
    rows = [cells for part in parts for cells in zip(*(c.cells for c in part), strict=True)]
    rows = [cells for cells in rows if any(cell.lines for cell in cells)]
    rows = [cells for cells in rows if not re.fullmatch("[-–—]+", cells[0].text)]
    keys = [cell_key(cells[0].text) for cells in rows]
    if len(parts) > 1 and all(keys) and not is_one_run(keys):
        rows.sort(key=lambda cells: (cell_key(cells[0].text) or Key("", 0, 0)).first)
    names = [column.header for column in parts[0]]
    header = [HeaderRow([], names)] if any(cell.lines for cell in names) else []
    return Table([*header, *(row_of(list(map(_copy, cells))) for cells in rows)])


def _copy(cell: Cell) -> Cell:
    """A cell may go into several rows, and each line must be in one only."""
    return Cell([replace(line) for line in cell.lines])


def _across(grid: _Grid) -> list[Row]:
    """Transpose a table whose keys are in its first row."""
    keys = [[cell_key(cell.text) for cell in row] for row in grid]

    def has_keys(r: int) -> bool:
        past_label = keys[r][1:] if len(keys[r]) > 3 else keys[r]
        filled = [key for key, cell in zip(keys[r][1:], grid[r][1:], strict=True) if cell.lines]
        return sum(map(bool, keys[r])) > 1 and all(filled) and is_one_run(past_label, short=True)

    if (
        len(grid) < 2
        or not has_keys(0)
        or (keys[1][0] and is_one_run([row[0] for row in keys]))
        or are_consecutive([leading_key(row[0].text) for row in grid[1:]])
    ):
        return []  # with keys both ways, a roll gives a row
    # A long table is folded: further rows of keys go on from the first.
    starts = [0]
    for r in range(2, len(grid)):
        if has_keys(r) and is_one_run(keys[starts[-1]] + keys[r]):
            starts.append(r)
    rows: list[Row] = []
    labels: list[Row] = []
    for start, stop in pairwise([*starts, len(grid)]):
        for column, cells in enumerate(zip(*grid[start:stop], strict=True)):
            if column == 0 and not keys[start][0]:
                labels.append(row_of(list(cells), is_header=True))
            else:
                rows.append(row_of(list(map(_copy, cells))))
    return [row for row in labels + rows if row.lines]
