"""Tables keyed by dice rolls, found in the blocks of any format."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from referee.ingest.dice_tables import grids
from referee.ingest.dice_tables.names import names
from referee.ingest.dice_tables.preamble import Outline
from referee.ingest.dice_tables.tables import tables
from referee.ingest.dice_tables.text import Place, places
from referee.ingest.document import Block
from referee.library.source import DiceEntry

__all__ = ["find"]

_CONTEXT = 4  # blocks above a grid that may say to roll on it


def find(blocks: list[Block]) -> tuple[list[Block], list[str]]:
    """The blocks with each entry of a dice table as one row, and the tables' gaps and overlaps."""
    blocks = _running_down(blocks)
    text = places(blocks)
    outline = Outline(text)
    found = [table for table in tables(text, outline) if table.entries]
    rows: dict[int, Block] = {}  # by the id of each line that they take
    warnings: list[str] = []
    for table, name in zip(found, names(found, outline), strict=True):
        entries = []
        for mark, span in table.entries:
            entries.append(DiceEntry(name, table.dice, mark.key.low, mark.key.high, mark.key.also))
            row = _row(text[span.start : span.stop], entries[-1])
            rows |= dict.fromkeys(map(id, row.lines), row)
        warnings += _faults(entries, text[table.run[0].at])
    return [new for block in blocks for new in _recut(block, rows)], warnings


def _running_down(blocks: list[Block]) -> list[Block]:
    """Only a dice table is rearranged: any other keeps its shape."""
    done: list[Block] = []
    for stretch, down in grids.stretches(blocks):
        if down:
            context = places(done[-_CONTEXT:])
            text = context + places(down)
            if any(table.run[0].at >= len(context) for table in tables(text, Outline(text))):
                stretch = down
        done += stretch
    return done


def _row(text: list[Place], entry: DiceEntry) -> Block:
    first = text[0]
    is_whole = first.opens and len(text) == len(first.block.lines)
    cells = first.block.cells if is_whole else ()
    return Block([place.line for place in text], "row", cells=cells, entry=entry)


def _recut(block: Block, rows: dict[int, Block]) -> Iterator[Block]:
    """What is left of a block, and the entries that start in it."""
    if not any(id(line) in rows for line in block.lines):
        yield block
        return
    for _, group in groupby(block.lines, lambda line: id(rows.get(id(line)))):
        lines = list(group)
        if (row := rows.get(id(lines[0]))) is None:
            yield replace(block, lines=lines, cells=(), role="text" if block.cells else block.role)
        elif row.lines[0] is lines[0]:
            yield row


def _faults(entries: list[DiceEntry], first: Place) -> Iterator[str]:
    name, dice = entries[0].table, entries[0].dice
    faces = DiceEntry.faces(dice, from_zero=any(entry.low == 0 for entry in entries))
    counts = {face: sum(entry.covers(face) for entry in entries) for face in faces}
    line = first.line
    where = (
        f" on page {line.page}" if line.page else f" at line {line.number}" if line.number else ""
    )
    for fault, rolls in (
        ("no entry", [face for face in faces if counts[face] == 0]),
        ("several entries", [face for face in faces if counts[face] > 1]),
    ):
        if rolls:
            yield (
                f'The table "{name}"{where} has {fault} for {_listed(rolls, faces, dice)}. '
                "Such a roll gets no ruling: check the table against the original."
            )


def _listed(rolls: list[int], faces: list[int], dice: str) -> str:
    stretches = []
    for is_listed, group in groupby(faces, set(rolls).__contains__):
        written = ["-".join(str(face)) if dice == "pair" else str(face) for face in group]
        if is_listed:
            stretches.append(" to ".join(dict.fromkeys((written[0], written[-1]))))
    return ", ".join(stretches)
