"""Find the tables that were read as text: cells set apart by spaces, or lines of figures."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile
from statistics import median

from referee.ingest.document import (
    Block,
    Document,
    Heading,
    Item,
    Line,
    Paragraph,
    Row,
    Table,
    split_line,
)
from referee.ingest.grouping import cut_at, grouped
from referee.ingest.tables.recutting import with_rows
from referee.text.row_keys import cell_key

_Cells = tuple[str, ...]
_CELL = re.compile(r"[^\s|]+(?: [^\s|]+)*")
_VALUE = re.compile(
    r"(?<!\S)[-−+x×≤≥<>]?\d[\w+–%/-]*"
    r"(?: (?:(?:[-–à]|to|or|ou) \d+|(?:or|and|ou|et) (?:more|less|plus|moins|\+))(?!\S))?(?!\S)"
)
_FEWEST = 3  # lines of a table that runs down, or values of one that runs across
_LONGEST_LABEL = 30  # characters
_LONGEST_LINE = 600
_ALIGNED = 20  # ten-thousandths of the page


def find_typed_tables(document: Document) -> Document:
    rows: dict[int, Row] = {}
    for lines in _neighbouring_lines(document):
        at = 0
        while at < len(lines) - 1:
            found = _across(lines, at) or _spaced(lines, at)
            for line, cells in zip(lines[at : at + len(found)], found, strict=True):
                rows[id(line)] = Row([line], split_line(line, cells))
            at += len(found) or 1
    return document.with_blocks(_joined(with_rows(document, rows), rows)) if rows else document


def _neighbouring_lines(document: Document) -> Iterator[list[Line]]:
    def is_text(block: Block) -> bool:
        return isinstance(block, Paragraph | Heading | Item)

    def goes_on(run: list[Block], block: Block) -> bool:
        if isinstance(block, Heading) and len(_CELL.findall(block.text)) < 2:
            return is_text(run[0]) and bool(_figures(block.text))
        return is_text(run[0]) and is_text(block)

    for blocks in grouped(document.blocks(), goes_on):
        lines = (line for block in blocks if not isinstance(block, Table) for line in block.lines)
        yield from grouped(lines, _is_next) if is_text(blocks[0]) else ()


def _is_next(lines: list[Line], line: Line) -> bool:
    above = lines[-1]
    is_near = above.page == line.page and (line.number or 0) - (above.number or 0) <= 2
    return is_near and len(line.text) <= _LONGEST_LINE >= len(above.text)


def _joined(document: Document, rows: dict[int, Row]) -> Iterator[Block]:
    """Join the new rows that were in different blocks."""
    new = set(map(id, rows.values()))

    def goes_on(run: list[Block], block: Block) -> bool:
        ends = [each.rows[0] for each in (run[0], block) if isinstance(each, Table)]
        return (
            len(ends) == 2 and set(map(id, ends)) <= new and len({len(r.cells) for r in ends}) == 1
        )

    for run in grouped(document.blocks(), goes_on):
        tables = [block for block in run if isinstance(block, Table)]
        yield Table([row for table in tables for row in table.rows]) if run[1:] else run[0]


def _across(lines: list[Line], at: int) -> list[_Cells]:
    """A line of rising keys, and the lines that have a value for each: `Sacks: 1 3 6`."""
    label, *values = _figures(lines[at].text) or ("",)
    keys = [key.first for value in values if (key := cell_key(value.lstrip("x×")))]
    if not _FEWEST <= len(keys) == len(values) or any(a >= b for a, b in pairwise(keys)):
        return []
    has_ranges = not all(map(str.isdecimal, values))
    count = len(values) + bool(label)

    def cells(line: Line) -> _Cells:
        figures, words = _figures(line.text), tuple(line.text.split())
        choices = (
            figures[not label :] if figures and bool(figures[0]) == bool(label) else (),
            tuple(_CELL.findall(line.text)),
            _under((label, *values)[not label :], lines[at], line),
            words if has_ranges or "d" in label.lower()[:2] else (),
        )
        return next((choice for choice in choices if len(choice) == count), ())

    below = list(takewhile(bool, map(cells, lines[at + 1 : at + 12])))
    return [(label, *values)[not label :], *below] if below else []


def _figures(text: str) -> _Cells:
    """A line's label and its values, if it ends in several figures."""
    if len(found := list(_VALUE.finditer(text))) < _FEWEST or text[found[-1].end() :].strip(" |"):
        return ()
    run = grouped(found, lambda run, value: not text[run[-1].end() : value.start()].strip(" |\t"))[
        -1
    ]
    run = run[bool(re.match(r"\d[dD]\d", run[0][0])) :]  # "2d6" is a label
    label = text[: run[0].start()].strip(" |\t") if run else ""
    return (label, *(value[0] for value in run)) if len(label) <= _LONGEST_LABEL else ()


def _under(cells: _Cells, top: Line, line: Line) -> _Cells:
    """Cut a printed line where the cells of the line above start, or else at its widest gaps."""
    count, words = len(cells), line.words
    if len(words) <= count or not top.words:
        return ()
    starts = [
        cell.lines[0].words[0].box[0] for cell in split_line(top, cells)[1:] if cell.lines[0].words
    ]
    cuts = [
        at for at, w in enumerate(words) if at and any(abs(w.box[0] - x) < _ALIGNED for x in starts)
    ]
    if len(cuts) != count - 1:
        gaps = [b.box[0] - a.box[2] for a, b in pairwise(words)]
        narrowest, next_one = sorted(gaps, reverse=True)[count - 2 : count]
        cuts = [at for at, gap in enumerate(gaps, 1) if gap >= narrowest > 1.5 * next_one]
    return tuple(" ".join(word.text for word in part) for part in cut_at(words, cuts))


def _spaced(lines: list[Line], at: int) -> list[_Cells]:
    """Lines whose cells are set apart by bars, or by spaces that line them up."""
    first = list(_CELL.finditer(lines[at].text))
    if len(first) < 2 or not any(map(str.isalnum, first[0][0])):
        return []
    rows = [tuple(cell[0] for cell in first)]
    for index in range(at + 1, len(lines)):
        cells = list(_CELL.finditer(text := lines[index].text))
        if len(cells) != len(first) or not (
            "|" in text or all(map(_are_in_line, first[1:], cells[1:]))
        ):
            break
        rows.append(tuple(cell[0] for cell in cells))
    is_table = len(rows) >= _FEWEST and median(len(row[0]) for row in rows) <= _LONGEST_LABEL
    return rows if is_table else []


def _are_in_line(top: re.Match[str], cell: re.Match[str]) -> bool:
    is_short = min(len(top[0]), len(cell[0])) < 10
    is_under = top.start() < cell.end() and cell.start() < top.end()
    return top.start() == cell.start() or (is_short and is_under)
