"""Read OpenDocument's tables and sheets, where one node may stand for many rows or cells."""

from bisect import bisect
from collections.abc import Callable, Iterator
from dataclasses import replace

from lxml.etree import _Element as Xml

from referee.ingest.readers import limits
from referee.ingest.readers.elements.tree import Element, Run, small_number
from referee.ingest.readers.opendocument.styles import Format, Styles, attributes
from referee.ingest.readers.package import children, local_name
from referee.ingest.readers.sheets.grid import GridRow, sheet_elements

_LAST_COLUMN = 16_384
_GROUPS = ("header-rows", "rows", "row-group", "header-columns", "columns", "column-group")


class TableReader:
    def __init__(self, styles: Styles, blocks: Callable[[Xml, Format], Element]) -> None:
        self._styles, self._blocks = styles, blocks
        self._cell_count = self._size = 0

    def table(self, table: Xml) -> Element:
        """A table in a text."""
        result = Element("table")
        for row in _within(table, "table-row"):
            parent = row.getparent()
            is_header = parent is not None and local_name(parent) == "table-header-rows"
            cells = [
                replace(self._cell(node, ""), tag="th" if is_header else "td")
                for node in row.iterchildren("{*}table-cell")
                for _ in range(self._counted(_repeats(node, "columns")))
            ]
            for _ in range(0 if is_folded(attributes(row)) else _repeats(row, "rows")):
                self._counted(len(cells) or 1)
                self._measure(cells)
                result.children.append(Element("tr", list(cells)))
        return result

    def sheet(self, table: Xml) -> list[Element | Run]:
        given = attributes(table)
        if self._styles.of("table", given.get("style-name", "")).get("display") == "false":
            return []
        columns: list[Format] = []
        for column in _within(table, "table-column"):
            count = min(_repeats(column, "columns"), _LAST_COLUMN - len(columns))
            columns += [attributes(column)] * count
        hidden = [at for at, column in enumerate(columns) if is_folded(column)]
        rows: list[GridRow] = []
        reaching: list[tuple[int, Element, int]] = []  # a cell, with its column and its rows left
        for row in _within(table, "table-row"):
            cells = list(self._filled(row, columns))
            for _ in range(_repeats(row, "rows") if cells else 1):
                reaching += [(at, cell, cell.rows) for at, cell in cells]
                self._counted(sum(cell.columns for _, cell, _ in reaching))
                covered = {at + n: cell for at, cell, _ in reaching for n in range(cell.columns)}
                self._measure(list(covered.values()))
                if not is_folded(attributes(row)):
                    shown = covered.keys() - hidden
                    rows.append({at - bisect(hidden, at): covered[at] for at in shown})
                reaching = [(at, cell, left - 1) for at, cell, left in reaching if left > 1]
        return sheet_elements(given.get("name", ""), rows)

    def _filled(self, row: Xml, columns: list[Format]) -> Iterator[tuple[int, Element]]:
        at = 0
        for node in children(row):
            count = _repeats(node, "columns")
            is_filled = local_name(node) == "table-cell" and len(node) > 0
            for column in range(at, min(at + count, _LAST_COLUMN)) if is_filled else ():
                usual = columns[column] if column < len(columns) else {}
                self._counted(1)
                yield column, self._cell(node, usual.get("default-cell-style-name", ""))
            at += count

    def _cell(self, node: Xml, usual_style: str) -> Element:
        given = attributes(node)
        look = self._styles.of("table-cell", given.get("style-name", usual_style))
        columns, rows = (
            small_number(given.get(f"number-{each}-spanned"), 1) or 1
            for each in ("columns", "rows")
        )
        return Element("td", self._blocks(node, look).children, columns, rows)

    def _counted(self, cells: int) -> int:
        """Refuse a file whose repeats come to too many cells, before they are made."""
        self._cell_count += cells
        limits.check_count(self._cell_count // 2, limits.PIECES, "cells")  # read, then placed
        return cells

    def _measure(self, cells: list[Element]) -> None:
        self._size += 1 + sum(1 + len(run.text) for cell in cells for run in cell.runs())
        limits.check_size(self._size, limits.TEXT_BYTES, "tables with their cells repeated")


def is_folded(given: Format) -> bool:
    """Whether a section, a row or a column is hidden."""
    is_off = given.get("display") == "condition" and given.get("is-hidden") == "true"
    return (
        is_off or given.get("display") == "none" or given.get("visibility", "visible") != "visible"
    )


def _within(table: Xml, name: str) -> Iterator[Xml]:
    for node in children(table):
        if local_name(node) == name:
            yield node
        elif local_name(node).removeprefix("table-") in _GROUPS:
            yield from _within(node, name)


def _repeats(node: Xml, kind: str) -> int:
    count = attributes(node).get(f"number-{kind}-repeated", "1")
    return int(count) if count.isdecimal() and len(count) < 12 else 1
