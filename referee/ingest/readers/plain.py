"""Plain text: its lines as they are."""

from itertools import groupby

from referee.ingest.document import Block, Document, Line


def read(text: str) -> Document:
    lines = (Line(line, number) for number, line in enumerate(text.split("\n"), 1))
    runs = groupby(lines, key=lambda line: bool(line.text.strip()))
    return Document([Block(list(run)) for filled, run in runs if filled], plain=True)
