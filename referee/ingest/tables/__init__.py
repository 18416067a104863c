"""Complete a document's tables: recover those typed as text, join their parts, and find the dice.

Readers give the tables that markup or layout shows. After this stage every table is a `Table`.
"""

from referee.ingest.document import Document
from referee.ingest.tables.dice import find_dice_tables, rearrange_dice_tables
from referee.ingest.tables.parts import join_parts
from referee.ingest.tables.typed import recover_typed_tables


def complete_tables(document: Document) -> Document:
    if document.plain:
        document = recover_typed_tables(document)
    document = rearrange_dice_tables(join_parts(document))
    return join_parts(find_dice_tables(document))
