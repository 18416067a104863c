"""Find the tables whose keys are dice rolls, and give each of their rows its `DiceEntry`.

Such a table may be printed as a grid, a list, paragraphs or sub-headings. All become a `Table`.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, zip_longest

from msgspec import structs

from referee.ingest.document import Cell, Document, HeaderRow, Heading, Row, split_line
from referee.ingest.tables.dice.gaps import gap_warnings
from referee.ingest.tables.dice.lines import BlockLine, block_lines
from referee.ingest.tables.dice.names import table_names
from referee.ingest.tables.dice.runs import are_consecutive
from referee.ingest.tables.dice.search import FoundTable, search_tables
from referee.ingest.tables.recutting import with_rows
from referee.library.source import DiceEntry
from referee.text.dice import dice_named
from referee.text.row_keys import Key, cell_key

_LONGEST_ABOUT = 200  # characters


def find_dice_tables(document: Document) -> Document:
    """Make a row of each entry of a dice table, and warn of the table's gaps and overlaps."""
    lines = block_lines(document)
    found = [table for table in search_tables(lines) if table.entries]
    rows: list[Row] = []
    headers: list[Row] = []
    warnings = list(document.warnings)
    for table, name in zip(found, table_names(found, lines), strict=True):
        first = table.run[0].at
        headers += _header(lines[table.context.start : first], table.context.header)
        own = list(_rows(table, name, lines))
        warnings += gap_warnings([row.entry for row in own if row.entry], lines[first].line)
        rows += own
    by_line = {id(line): row for row in rows for line in row.lines}
    for header in headers:
        if not any(id(line) in by_line for line in header.lines):  # of another table's entry
            by_line |= {id(line): header for line in header.lines}
    return replace(with_rows(document, by_line), warnings=warnings)


def _header(lines: list[BlockLine], names: tuple[str, ...]) -> list[Row]:
    """The header row, where it was read as an ordinary row or as a line of text."""
    if not lines or lines[0].is_title or isinstance(lines[0].block, HeaderRow | Heading):
        return []
    block = lines[0].block
    if isinstance(block, Row):
        return [HeaderRow(block.lines, block.cells)]
    return [HeaderRow([lines[0].line], split_line(lines[0].line, names))]


def _rows(table: FoundTable, name: str, lines: list[BlockLine]) -> Iterator[Row]:
    about = table.context.about[-_LONGEST_ABOUT:]
    for keyed, span in table.entries:
        key, own = keyed.key, lines[span.start : span.stop]
        first_die = own[0].table.first_die if own[0].table else ""
        entry = DiceEntry(name, table.dice, key.low, key.high, key.also, None, about, first_die)
        yield from _by_second_roll(own, entry, table.context.header) or [_row(own, key, entry)]
        about = ""


def _by_second_roll(lines: list[BlockLine], entry: DiceEntry, header: tuple[str, ...]) -> list[Row]:
    """The rows that share a key, if another die chooses among them in the second column."""
    rows = [here.block for here in lines if here.is_first]
    keys = [
        cell_key(row.values[1]) if isinstance(row, Row) and row.cells[2:] else None for row in rows
    ]
    if not all(keys) or not are_consecutive(keys):
        return []
    dice = next(iter(dice_named(" ".join(header[1:2]))), "total")
    return [
        replace(
            row, entry=structs.replace(entry, then=DiceEntry("", dice, key.low, key.high, key.also))
        )
        for row, key in zip(rows, keys, strict=True)
        if key and isinstance(row, Row)
    ]


def _row(lines: list[BlockLine], key: Key, entry: DiceEntry) -> Row:
    """An entry keeps the cells of its row. Any other has two: its key and its result."""
    first = lines[0]
    taken = [each.line for each in lines]
    if not (isinstance(first.block, Row) and first.is_first and len(first.cells) > 1):
        key_cell, result = split_line(first.line, (key.written, key.rest))
        return Row(taken, [key_cell, Cell(result.lines + taken[1:])], entry)
    left_out = set(map(id, first.block.lines[len(taken) :]))
    cells = [Cell([x for x in cell.lines if id(x) not in left_out]) for cell in first.block.cells]
    for _, group in groupby(lines[len(first.block.lines) :], lambda here: id(here.block)):
        more = list(group)
        if isinstance(row := more[0].block, Row) and len(more) == len(row.lines):
            _add_cells(cells, row)
        else:
            cells[-1].lines += (here.line for here in more)
    return Row(taken, cells, entry)


def _add_cells(cells: list[Cell], row: Row) -> None:
    """Add a further row of an entry. A cell that is merged over both is not repeated."""
    for cell, more in zip_longest(cells, row.cells):
        if more and not (cell and cell.text.endswith(more.text)):
            (cell or cells[-1]).lines += more.lines
