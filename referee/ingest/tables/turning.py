"""Turn a table that runs across, and stack one that is folded, so that each row is one fact."""

import re
from dataclasses import replace
from itertools import pairwise

from referee.ingest.document import Cell, HeaderRow, Row, Table, row_of

_KEY = re.compile(r"(?:[^\W\d]{2,12}\.? |[x×≤≥<>] ?)?(\d{1,4})(?!\d).{0,18}")
_MOST_TURNED = 8  # rows: more would make each column too long to read as a row
_PLAYERS = re.compile(r"player|joueu", re.IGNORECASE)


def one_fact_a_row(table: Table) -> Table:
    if table.dice_name:
        return table
    return replace(table, rows=_turned(table) or _stacked(table) or table.rows)


def _turned(table: Table) -> list[Row]:
    """Transpose a table with rising numbers in its first row, and labels in its first column."""
    *above, top = [row for row in table.rows if isinstance(row, HeaderRow)] or table.rows[:1]
    grid = [row.cells for row in table.rows[len(above) :]]
    most = _MOST_TURNED * (2 if _PLAYERS.search(top.text) else 1)
    if not 2 <= len(grid) <= most or any(len(cells) != len(top.cells) for cells in grid):
        return []
    first, *others = (list(column) for column in zip(*grid, strict=True))
    if len(others) < 2 or not top.lines:
        return []
    if len(grid) == 2 and not above and _rise(top.cells) and _KEY.fullmatch(first[1].text):
        return list(map(row_of, [first, *others]))
    if not _rise(top.cells[1:]) or any(cell.text[:1].isdigit() for cell in first):
        return []
    # A header over all the keys, "Players", says what they count.
    counted = next((row.cells[-1] for row in above if row.cells and row.cells[-1].lines), first[0])
    lines = [line for row in above for line in row.lines] + row_of(first).lines
    return [HeaderRow(lines, [counted, *first[1:]]), *map(row_of, others)]


def _rise(cells: list[Cell]) -> bool:
    keys = [int(found[1]) for cell in cells if (found := _KEY.fullmatch(cell.text))]
    return len(keys) == len(cells) and all(a < b for a, b in pairwise(keys))


def _stacked(table: Table) -> list[Row]:
    """Put one under the other the parts that stand side by side, each under the same header."""
    names, header = table.columns, table.header
    size = next((n for n in range(2, len(names)) if names == names[:n] * (len(names) // n)), 0)
    if not (size and header and all(names)) or len(table.rows) > len(table.body) + 1:
        return []
    starts = range(0, len(names), size)
    parts = (row_of(row.cells[start : start + size]) for start in starts for row in table.body)
    return [HeaderRow(header.lines, header.cells[:size]), *(row for row in parts if row.lines)]
