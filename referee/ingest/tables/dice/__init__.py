"""Find the tables whose keys are dice rolls, and give each of their rows its `DiceEntry`.

Such a table may be printed as a grid, a list, paragraphs or sub-headings. All become a `Table`.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from referee.ingest.document import (
    Block,
    Cell,
    Document,
    HeaderRow,
    Heading,
    Line,
    Paragraph,
    Row,
    Text,
    split_line,
    tabulate,
    texts_of,
)
from referee.ingest.tables.dice.lines import BlockLine, block_lines
from referee.ingest.tables.dice.names import table_names
from referee.ingest.tables.dice.rearrange import rearranged
from referee.ingest.tables.dice.search import search_tables
from referee.library.source import DiceEntry
from referee.text.row_keys import Key

_CONTEXT = 4  # blocks or rows above a table that may say to roll on it


def rearrange_dice_tables(document: Document) -> Document:
    """Give each dice table one entry a row, with its key first. Other tables keep their shape."""
    blocks: list[Block] = []
    for block in document.blocks():
        above = list(texts_of(blocks[-_CONTEXT:]))[-_CONTEXT:]
        trial = rearranged(block, above)
        lines = block_lines(document.with_blocks([*above, *trial])) if trial else []
        first = len(lines) - sum(len(text.lines) for text in texts_of(trial))
        is_dice_table = any(table.run[0].at >= first for table in search_tables(lines))
        blocks += trial if is_dice_table else [block]
    return document.with_blocks(blocks)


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
        entries = []
        for keyed, span in table.entries:
            key = keyed.key
            entries.append(DiceEntry(name, table.dice, key.low, key.high, key.also))
            rows.append(_row(lines[span.start : span.stop], key, entries[-1]))
        warnings += _warnings(entries, lines[first].line)
    by_line = {id(line): row for row in rows for line in row.lines}
    for header in headers:
        if not any(id(line) in by_line for line in header.lines):  # of another table's entry
            by_line |= {id(line): header for line in header.lines}
    blocks: list[Block] = []
    for block in document.blocks():
        blocks += tabulate(part for text in texts_of([block]) for part in _recut(text, by_line))
    return replace(document.with_blocks(blocks), warnings=warnings)


def _header(lines: list[BlockLine], names: tuple[str, ...]) -> list[Row]:
    """The header row, where it was read as an ordinary row or as a line of text."""
    if not lines or lines[0].is_title or isinstance(lines[0].block, HeaderRow | Heading):
        return []
    block = lines[0].block
    if isinstance(block, Row):
        return [HeaderRow(block.lines, block.cells)]
    return [HeaderRow([lines[0].line], split_line(lines[0].line, names))]


def _row(lines: list[BlockLine], key: Key, entry: DiceEntry) -> Row:
    """An entry keeps the cells of its row. Any other has two: its key and its result."""
    first = lines[0]
    taken = [each.line for each in lines]
    if isinstance(first.block, Row) and first.is_first and len(taken) >= len(first.block.lines):
        cells, rest = first.block.cells, taken[len(first.block.lines) :]
    else:
        cells, rest = split_line(first.line, (key.written, key.rest)), taken[1:]
    return Row(taken, [*cells[:-1], Cell(cells[-1].lines + rest)], entry)


def _recut(block: Text, rows: dict[int, Row]) -> Iterator[Text]:
    """Yield what is left of a block, and the new rows that start in it."""
    if not any(id(line) in rows for line in block.lines):
        yield block
        return
    for _, group in groupby(block.lines, lambda line: id(rows.get(id(line)))):
        lines = list(group)
        if (row := rows.get(id(lines[0]))) is None:
            yield Paragraph(lines) if isinstance(block, Row) else replace(block, lines=lines)
        elif row.lines[0] is lines[0]:
            yield row


def _warnings(entries: list[DiceEntry], line: Line) -> Iterator[str]:
    name, dice = entries[0].table, entries[0].dice
    faces = DiceEntry.faces(dice, from_zero=any(entry.low == 0 for entry in entries))
    counts = {face: sum(entry.covers(face) for entry in entries) for face in faces}
    where = (
        f" on page {line.page}" if line.page else f" at line {line.number}" if line.number else ""
    )
    for fault, rolls in (
        ("no entry", [face for face in faces if counts[face] == 0]),
        ("several entries", [face for face in faces if counts[face] > 1]),
    ):
        if rolls:
            yield (
                f'The table "{name}"{where} has {fault} for {_as_ranges(rolls, faces, dice)}. '
                "Such a roll gets no ruling: check the table against the original."
            )


def _as_ranges(rolls: list[int], faces: list[int], dice: str) -> str:
    ranges = []
    for is_listed, group in groupby(faces, set(rolls).__contains__):
        written = ["-".join(str(face)) if dice == "pair" else str(face) for face in group]
        if is_listed:
            ranges.append(" to ".join(dict.fromkeys((written[0], written[-1]))))
    return ", ".join(ranges)
