"""Lay a table's cells out in columns. A merged cell repeats in each row and column it covers."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from referee.ingest.document import Cell, HeaderRow, Line, Row
from referee.ingest.readers import limits
from referee.ingest.readers.elements.lines import lines_of
from referee.ingest.readers.elements.tree import Element

_LONGEST_CELL = 2000
_WIDEST_SPAN = 50

_Spans = dict[int, tuple[Element, int]]  # by column: a cell above, and how many more rows it covers


def rows_of(table: Element) -> Iterator[Row | Element]:
    """Yield its rows. What is no row of data, such as a caption, stays an element."""
    spans: _Spans = {}
    is_first, size = True, 0
    for part in table.parts():
        if part.tag != "tr":
            yield part
            continue
        own = part.elements()
        if _is_layout(own) or (len(own) < 2 and not spans):
            spans.clear()
            yield part
        elif row := _row(_columns(own, spans), own, is_first):
            size += sum(len(value) + 1 for value in row.values)
            limits.check_size(size, limits.TEXT_BYTES, "a table with its merged cells repeated")
            yield row
            is_first = False


def _is_layout(cells: list[Element]) -> bool:
    """Whether a row only lays out a page."""
    return any(
        cell.contains("table", "h1", "h2") or sum(len(r.text) for r in cell.runs()) > _LONGEST_CELL
        for cell in cells
    )


def _columns(own: list[Element], spans: _Spans) -> list[Element]:
    """Return the cell in each column of a row, and bring `spans` up to date."""
    placed = {column: cell for column, (cell, _) in spans.items()}
    for column, (cell, left) in list(spans.items()):
        spans[column] = cell, left - 1
        if left == 1:
            del spans[column]
    column = 0
    for cell in own:
        while column in placed:
            column += 1
        for _ in range(max(1, min(cell.columns, _WIDEST_SPAN - column))):
            placed[column] = cell
            if cell.rows > 1 and column < _WIDEST_SPAN:
                spans[column] = cell, cell.rows - 1
            column += 1
    return [placed.get(at) or Element("td") for at in range(max(placed, default=-1) + 1)]


def _row(columns: list[Element], own: list[Element], is_first: bool) -> Row | None:
    texts = {id(cell): lines_of(cell.runs()) for cell in columns}
    filled = [cell for cell in own if texts.get(id(cell))]
    if not filled:
        return None
    # A cell from above takes this row's line, or the row's citation would span all those between.
    start = texts[id(filled[0])][0].number
    for above in texts.keys() - {id(cell) for cell in own}:
        texts[above] = [replace(line, number=start) for line in texts[above]]
    is_header = all(cell.tag == "th" for cell in filled) or (
        is_first and all(cell.is_bold() for cell in filled)
    )
    by_number = groupby((line for lines in texts.values() for line in lines), lambda x: x.number)
    lines = [Line(Cell(list(same)).text, number) for number, same in by_number]
    cells = [Cell(list(texts[id(cell)])) for cell in columns]
    return HeaderRow(lines, cells) if is_header else Row(lines, cells)
