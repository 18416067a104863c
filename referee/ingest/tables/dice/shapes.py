"""Try each block as a dice table of another shape, and keep the shapes that turn out to be one."""

from collections.abc import Iterator
from itertools import takewhile

from referee.ingest.document import Block, Document, Heading, Item, Paragraph, Table, Text, texts_of
from referee.ingest.grouping import cut_at
from referee.ingest.tables.dice import lists
from referee.ingest.tables.dice.lines import block_lines
from referee.ingest.tables.dice.rearrange import rearranged
from referee.ingest.tables.dice.search import search_tables
from referee.ingest.tables.dice.squares import as_pairs
from referee.ingest.tables.headers import is_spanning
from referee.text.row_keys import leading_key

_Trial = tuple[list[Block], list[Block]]  # blocks as they are, and reshaped if they can be


def rearrange_dice_tables(document: Document) -> Document:
    """Give each dice table one entry a row, with its key first. Other blocks keep their shape."""
    trials = list(_trials(document.blocks()))
    if any(new and isinstance(old[0], Paragraph | Item) for old, new in trials):
        # Results that are listed within an entry stay in it.
        taken = _lines_of_entries(document)
        trials = [
            (old, [] if isinstance(old[0], Text) and _is_within(old[0], new, taken) else new)
            for old, new in trials
        ]
    if not any(new for _, new in trials):
        return document
    taken = _lines_of_entries(document.with_blocks(b for old, new in trials for b in new or old))
    return document.with_blocks(
        block for old, new in trials for block in (new if _are_entries(new, taken) else old)
    )


def _lines_of_entries(document: Document) -> dict[int, bool]:
    """By the `id` of each line of an entry, whether the entry is the last of its table."""
    lines = block_lines(document)
    return {
        id(lines[at].line): keyed is table.run[-1]
        for table in search_tables(lines)
        for keyed, span in table.entries
        for at in span
    }


def _is_within(text: Text, new: list[Block], taken: dict[int, bool]) -> bool:
    return bool(new) and isinstance(new[0], Paragraph) and id(text.lines[0]) in taken


def _are_entries(blocks: list[Block], taken: dict[int, bool]) -> bool:
    rows = [row for block in blocks if isinstance(block, Table) for row in block.body if row.lines]
    return sum(id(row.lines[0]) in taken for row in rows) > len(rows) / 2


def _trials(blocks: list[Block]) -> Iterator[_Trial]:
    at = 0
    while at < len(blocks):
        old, new = _trial(blocks, at)
        yield old, new
        at += len(old)


def _trial(blocks: list[Block], at: int) -> _Trial:
    block, above = blocks[at], list(texts_of(blocks[max(0, at - 2) : at]))[-2:]
    if isinstance(block, Table):
        grid = [row.cells for row in block.rows if row.lines]
        told = " ".join(text.text[-300:] for text in above)
        for half in blocks[at + 1 : at + 2]:
            rest = [row.cells for row in half.rows if row.lines] if isinstance(half, Table) else []
            if len(grid) == len(rest) and (both := as_pairs(grid + rest, told)):
                return [block, half], list(both)
        pairs = as_pairs(grid, told)
        if tables := pairs or _whole(rearranged(block), block):
            return [block], list(tables)
        if new := lists.from_cells(block) or _stacked(block):
            return [block], new
    if isinstance(block, Item) and above and isinstance(above[-1], Heading | Paragraph):
        items = [
            b
            for b in takewhile(lambda b: isinstance(b, Item), blocks[at : at + 101])
            if isinstance(b, Item)
        ]
        if new := lists.from_bullets(items, above[-1]):
            return list(items), new
    if isinstance(block, Paragraph | Item) and (new := lists.from_columns(block.lines)):
        return [block], new
    # The lines of a list in columns may have been read as a heading, items or rows.
    run = list(takewhile(_is_keyed, blocks[at : at + 60]))
    new = lists.from_columns([lists.as_line(text) for text in texts_of(run) if text.lines])
    if new and isinstance(new[-1], Table):
        return run, new
    return [block], lists.from_paragraph(block.lines) if isinstance(block, Paragraph | Item) else []


def _stacked(grid: Table) -> list[Block]:
    """Part the tables that share a grid, each under a title that spans its columns."""
    titles = [at for at, row in enumerate(grid.rows) if at and is_spanning(row) and row.lines]
    parts = cut_at(grid.rows, titles)
    tables = [Table(list(part[bool(at) :])) for at, part in enumerate(parts)]
    if not titles or not all(table.body for table in tables):
        return []
    shaped = [lists.from_cells(table) or [*rearranged(table)] or [table] for table in tables]
    firsts = {key.first if (key := leading_key(table.body[0].text)) else None for table in tables}
    if len(firsts) > 1 or None in firsts:
        return []  # the titles only divide one table
    blocks = shaped[0]
    for part, own in zip(parts[1:], shaped[1:], strict=True):
        blocks += [Heading(part[0].lines), *own]
    return blocks


def _whole(tables: list[Table], grid: Table) -> list[Table]:
    """The tables, unless the grid's borders were misread and its lines hold more entries."""
    listed = (
        lists.from_columns([lists.as_line(row) for row in grid.body if row.lines]) if tables else []
    )
    entries = sum(len(block.body) for block in listed if isinstance(block, Table))
    return tables if sum(len(table.body) for table in tables) >= entries else []


def _is_keyed(block: Block) -> bool:
    if isinstance(block, Table):
        return any(leading_key(row.text) for row in block.rows[:2])
    return isinstance(block, Heading | Item | Paragraph) and bool(leading_key(block.text))
