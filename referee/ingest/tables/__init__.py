"""Complete the tables that a reader found: their parts, headers, dice, direction and names."""

from collections.abc import Iterator
from dataclasses import replace

from referee.ingest.document import Block, Document, Margin, Table
from referee.ingest.tables.dice import find_dice_tables
from referee.ingest.tables.dice.shapes import rearrange_dice_tables
from referee.ingest.tables.floats import after_lead_ins
from referee.ingest.tables.headers import is_legend, name_from, with_header
from referee.ingest.tables.lists import as_items
from referee.ingest.tables.parts import join_parts
from referee.ingest.tables.turning import one_fact_a_row
from referee.ingest.tables.typed import find_typed_tables


def complete_tables(document: Document) -> Document:
    document = find_typed_tables(document)
    document = join_parts(document.with_blocks(_with_headers(document.blocks())))
    document = document.with_blocks(after_lead_ins(document.blocks()))
    document = join_parts(find_dice_tables(rearrange_dice_tables(document)))
    return document.with_blocks(_turned_and_named(document.blocks()))


def _with_headers(blocks: list[Block]) -> Iterator[Block]:
    for block in blocks:
        yield from with_header(block) if isinstance(block, Table) else [block]


def _turned_and_named(blocks: list[Block]) -> Iterator[Block]:
    above: Block | None = None
    for block in blocks:
        if isinstance(block, Table) and (items := as_items(block)):
            yield from items
            above = items[-1]
            continue
        if isinstance(block, Table):
            block = replace(one_fact_a_row(block), name=block.name or name_from(above))
        yield block
        above = above if isinstance(block, Margin) or is_legend(block) else block
