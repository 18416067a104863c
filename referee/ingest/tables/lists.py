"""Turn a false table back into a list: steps, or components, that were set in columns."""

import re
from dataclasses import replace
from itertools import pairwise

from referee.ingest import prose
from referee.ingest.document import Item, Line, Row, Table
from referee.ingest.grouping import grouped

_COUNT = re.compile(r"(\d{1,3})(?: ?[x×](?: \d+)?)? ([^\W\d]\S*)")


def as_items(table: Table) -> list[Item]:
    """The table's items, or none if it is a true table."""
    rows = [_as_one(group) for group in grouped(table.rows, lambda _, row: _is_remark(row))]
    if table.header or table.dice_name or len(rows) < 3 or not rows[0].lines[0].words:
        return []
    counts = [[_COUNT.match(value) for value in row.values if value] for row in rows]
    things = {found[2] for row in counts for found in row if found}
    if all(map(all, counts)) and len(things) > len(rows):  # two lists side by side
        columns = range(max(len(row.cells) for row in rows))
        cells = (cell for at in columns for row in rows for cell in row.cells[at : at + 1])
        return [Item(cell.lines) for cell in cells if cell.lines]
    if any(len(row.cells) != 2 or not row.values[0].rstrip(".").isdecimal() for row in rows):
        return []
    numbers = [int(row.values[0].rstrip(".")) for row in rows]
    texts = [row.values[1] for row in rows]
    are_steps = numbers == list(range(1, len(rows) + 1)) and all(map(prose.is_prose, texts))
    are_counts = len(set(numbers)) < len(numbers) or (
        any(a < b for a, b in pairwise(numbers)) and any(a > b for a, b in pairwise(numbers))
    )
    if are_steps or (are_counts and not any(text[:1].isdigit() for text in texts)):
        return [Item(_on_one_line(row.lines)) for row in rows]
    return []


def _is_remark(row: Row) -> bool:
    """Whether it is only a note in brackets on the row above."""
    return row.text.startswith("(") and sum(map(bool, row.values)) == 1


def _as_one(rows: list[Row]) -> Row:
    return replace(rows[0], lines=[line for row in rows for line in row.lines])


def _on_one_line(lines: list[Line]) -> list[Line]:
    """Put the number on the first line of its text."""
    if len(lines) < 2:
        return lines
    key, first, *others = lines
    return [replace(key, text=f"{key.text} {first.text}", words=key.words + first.words), *others]
