"""Short ways to build a document, to look into it, and to get its passages."""

from referee.ingest.document import (
    Card,
    Document,
    HeaderRow,
    Heading,
    Item,
    Margin,
    Paragraph,
    Row,
    nest,
    split_line,
    tabulate,
    texts_of,
)
from referee.ingest.passages import passages_of
from referee.ingest.readers import plain
from referee.ingest.tables import complete_tables

KINDS = {
    "text": Paragraph,
    "heading": Heading,
    "item": Item,
    "header_row": HeaderRow,
    "row": Row,
    "card": Card,
    "margin": Margin,
}


def block_of(kind, lines, cells=(), **fields):
    if "row" in kind:
        fields["cells"] = split_line(lines[0], cells)
    return KINDS[kind](lines, **fields)


def document_of(blocks, language="en", **fields):
    return Document(nest(tabulate(blocks)), language, **fields)


def kind_of(block):
    return next(name for name, kind in KINDS.items() if type(block) is kind)


def texts_in(document):
    """Its blocks, with each table's rows in its place."""
    return list(texts_of(document.blocks()))


def passages_of_text(reader, text, language):
    document = plain.read(text, language) if reader is plain else reader.read(text)
    document.language = language
    return passages_of(complete_tables(document))


def passages_of_line(line, language, is_row=False):
    return passages_of(document_of([block_of("row" if is_row else "text", [line])], language))
