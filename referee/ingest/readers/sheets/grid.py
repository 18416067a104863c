"""Find the titles, notes and tables on a sheet."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import PurePosixPath

from referee.ingest.readers import limits
from referee.ingest.readers.elements.tree import Element, Run

GridRow = dict[int, Element]  # its filled cells by column. A merged cell is in each that it covers

_UNNAMED = re.compile(r"(?:sheet|feuil(?:le)?|tabelle|hoja|foglio|blad|table(?:au)?) ?\d*", re.I)
_FIGURE = re.compile(r"[^\w\s]* ?\d[\d\s\W]*")
_LONGEST_TITLE = 80
_LONGEST_HEADER = 40
_LONGEST_UNIT = 10
_MOST_ABREAST = 20  # tables
_PREAMBLE = 6  # rows at most above a header


def sheet_elements(name: str, rows: list[GridRow]) -> list[Element | Run]:
    """A sheet's content, under its name if someone gave it one. A blank row is empty."""
    size = sum(len(run.text) for row in rows for cell in row.values() for run in cell.runs())
    limits.check_size(size, limits.TEXT_BYTES, "the text of a sheet")
    rows = [{at: cell for at, cell in sorted(row.items()) if _is_filled(cell)} for row in rows]
    rows = [row for row in rows if not row or any(map(_is_more_than_dashes, row.values()))]
    columns = {at for row in rows for at in row}
    limits.check_count(sum(map(bool, rows)) * len(columns), limits.PIECES, "cells")
    content = [each for part in _side_by_side(rows) for each in _stacked(part)]
    is_titled = content and content[0].tag == "h2" and content[0].text().lower() == name.lower()
    if content and name and not is_titled and not _UNNAMED.fullmatch(name):
        return [Element("h1", [Run(name)]), *content]
    return list(content)


def name_for(rows: list[GridRow], file: str) -> str:
    """The name of a file, if all it holds is a table with figures for keys and no title."""
    filled = [_cells(row) for row in rows if row]
    is_keyed = len(filled) > 2 and all(_FIGURE.match(row[0].text()) for row in filled[1:])
    name = " ".join(re.split(r"[\s_-]+", PurePosixPath(file).stem)).strip()
    return name[:1].upper() + name[1:] if is_keyed and len(filled[0]) > 1 else ""


def _is_filled(cell: Element) -> bool:
    return any(run.is_shown for run in cell.runs())


def _is_more_than_dashes(cell: Element) -> bool:
    return not re.fullmatch(r"[-=_]+", cell.text())


def _side_by_side(rows: list[GridRow]) -> list[list[GridRow]]:
    """Cut a sheet at its empty columns, if they part tables and not one table's columns."""
    columns = sorted({at for row in rows for at in row})
    groups = [
        {at for _, at in same} for _, same in groupby(enumerate(columns), lambda x: x[1] - x[0])
    ]
    if not 1 < len(groups) <= _MOST_ABREAST or min(map(len, groups)) < 2:
        return [rows]
    parts = [[{at: row[at] for at in row if at in group} for row in rows] for group in groups]
    tops = [next(_cells(row) for row in part if row) for part in parts]
    are_titled = all(len(top) == 1 for top in tops)
    start_alike = len({re.sub(r"\d+", "", top[0].text().lower()) for top in tops}) == 1
    have_own_rows = len({tuple(map(bool, part)) for part in parts}) > 1 and all(
        _FIGURE.fullmatch(next(_cells(row) for row in reversed(part) if row)[0].text())
        for part in parts
    )
    return parts if are_titled or start_alike or have_own_rows else [rows]


def _stacked(rows: list[GridRow]) -> Iterator[Element]:
    """Yield the tables that are one below the other, and the text between them."""
    table: list[GridRow] = []
    after_gap, after_title = True, False
    for at, row in enumerate(rows):
        if not row:
            after_gap, after_title = True, False
            continue
        cells = _cells(row)
        is_alone = len(cells) == 1 and not _FIGURE.fullmatch(cells[0].text())
        below = next((each for each in rows[at + 1 : at + 3] if each), {})
        if is_alone and (not table or len(row) > 1 or after_gap or _is_new_header(below, table)):
            yield from _table(table)
            text, table = cells[0].text(), []
            is_title = (
                not text.startswith("#")
                and len(text) <= _LONGEST_TITLE
                and not text.endswith((".", ",", ";", "!"))
            )
            heads = (
                is_title
                and not after_title
                and any(len(_cells(each)) > 1 for each in rows[at + 1 : at + _PREAMBLE])
            )
            yield Element("h2" if heads else "p", cells[0].children)
            after_title |= heads
        elif after_gap and table and _is_new_header(row, table):
            yield from _table(table)
            table = [row]
        else:
            table.append(row)
            after_title = False
        after_gap = False
    yield from _table(table)


def _cells(row: GridRow) -> list[Element]:
    return list({id(cell): cell for cell in row.values()}.values())


def _is_header(row: GridRow) -> bool:
    texts = [cell.text() for cell in _cells(row)]
    return len(texts) > 1 and not any(
        _FIGURE.fullmatch(text) or len(text) > _LONGEST_HEADER or re.search(r"\s.*\s.*[.!]$", text)
        for text in texts
    )


def _is_new_header(row: GridRow, table: list[GridRow]) -> bool:
    """Whether a row heads another table: it has words where the rows above have figures."""
    last = table[-2:]
    return _is_header(row) and (
        all(cell.is_bold() for cell in row.values())
        or _cells(row)[0].text() == _cells(table[0])[0].text()
        or any(
            all(at in each and _FIGURE.fullmatch(each[at].text()) for each in last) for at in row
        )
    )


def _table(rows: list[GridRow]) -> Iterator[Element]:
    if not rows:
        return
    columns = sorted({at for row in rows for at in row})
    full = (at for at, row in enumerate(rows[:_PREAMBLE]) if columns[-1] in row)
    start = next(full, 0)
    # Short lines above the header, such as "Version: 2", are no part of the table.
    start = start if _is_header(rows[start]) and not _is_header(rows[0]) else 0
    start = 0 if any(_FIGURE.fullmatch(_cells(row)[0].text()) for row in rows[:start]) else start
    for row in rows[:start]:
        yield Element("p", [run for cell in _cells(row) for run in (*cell.children, Run(" "))])
    rows = rows[start:]
    headers = _header_count(rows)
    yield Element(
        "table", [_row(row, columns, "th" if at < headers else "td") for at, row in enumerate(rows)]
    )


def _header_count(rows: list[GridRow]) -> int:
    """A header has two rows if the first only groups the columns that the second names.

    It has two as well if the second only gives the units of the figures below.
    """
    if len(rows) < 2 or not _is_header(rows[0]):
        return 0
    if len(rows) > 2 and all(
        len(cell.text()) <= _LONGEST_UNIT
        and not any(map(str.isdigit, cell.text()))
        and at != min(rows[0])
        and at in rows[2]
        and _FIGURE.fullmatch(rows[2][at].text())
        for at, cell in rows[1].items()
    ):
        return 2
    is_grouped = len(rows) > 2 and len(_cells(rows[0])) < len(_cells(rows[1]))
    return 2 if is_grouped and _is_header(rows[1]) and not _is_header(rows[2]) else 1


def _row(row: GridRow, columns: list[int], tag: str = "td") -> Element:
    cells: list[Element | Run] = []
    for _, same in groupby(columns, lambda at: id(row[at]) if at in row else -at - 1):
        first, *others = same
        cells.append(
            Element(tag, list(row[first].children) if first in row else [], 1 + len(others))
        )
    return Element("tr", cells)
