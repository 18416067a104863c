"""Replace lines of a document with the table rows that were made from them."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby

from referee.ingest.document import Block, Document, Paragraph, Row, Text, tabulate, texts_of


def with_rows(document: Document, rows: Mapping[int, Row]) -> Document:
    """`rows` maps the `id` of each line that is taken to its row."""
    blocks: list[Block] = []
    placed: set[int] = set()
    for block in document.blocks():
        texts = list(texts_of([block]))
        if any(id(line) in rows for text in texts for line in text.lines):
            blocks += tabulate(part for text in texts for part in _recut(text, rows, placed))
        else:
            blocks.append(block)
    return document.with_blocks(blocks)


def _recut(block: Text, rows: Mapping[int, Row], placed: set[int]) -> Iterator[Text]:
    """Yield what is left of a block, and the new rows that start in it."""
    if not any(id(line) in rows for line in block.lines):
        yield block
        return
    for _, group in groupby(block.lines, lambda line: id(rows.get(id(line)))):
        lines = list(group)
        if (row := rows.get(id(lines[0]))) is None:
            yield Paragraph(lines) if isinstance(block, Row) else replace(block, lines=lines)
        elif id(row) not in placed:
            placed.add(id(row))
            yield row
