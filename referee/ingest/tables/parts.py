"""Join the parts of a table that a column's end, a page's end or a heading has separated."""

from referee.ingest.document import Block, Document, HeaderRow, Margin, Table


def join_parts(document: Document) -> Document:
    """Merge neighbouring parts. One that stays apart is given the header of the part before."""
    blocks: list[Block] = []
    last: Table | None = None  # with nothing but margins after it
    by_name: dict[str, Table] = {}  # the latest part of each dice table
    for block in document.blocks():
        if not isinstance(block, Table):
            blocks.append(block)
            last = last if isinstance(block, Margin) else None
            continue
        name = block.dice_name
        above = last if last and _continues(last, block, document) else None
        earlier = by_name.get(name or "") or above
        if block.header or not earlier:
            blocks.append(last := Table(list(block.rows)))
        elif earlier is blocks[-1] and (not name or earlier.dice_name in (None, name)):
            earlier.rows += block.rows
        else:
            repeated = [HeaderRow([], earlier.header.cells)] if earlier.header else []
            blocks.append(last := Table([*repeated, *block.rows]))
        if name and last:
            by_name[name] = last
    return document.with_blocks(blocks)


def _continues(table: Table, part: Table, document: Document) -> bool:
    """Whether a part with no header stands under that of the table just above it."""
    above, below = table.rows[-1], part.rows[0]
    if isinstance(above, HeaderRow):
        return True
    if below.entry:  # as does a dice table within an entry of another
        return len(above.cells) == len(below.cells)
    return document.plain or bool(document.pages)  # markup says itself where a table ends
