"""Complete the tables that a reader found: join their parts, and find the dice tables."""

from referee.ingest.document import Document
from referee.ingest.tables.dice import find_dice_tables, rearrange_dice_tables
from referee.ingest.tables.parts import join_parts


def complete_tables(document: Document) -> Document:
    document = rearrange_dice_tables(join_parts(document))
    return join_parts(find_dice_tables(document))
