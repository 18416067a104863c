"""Plain text: its lines as they are."""

import re
from itertools import groupby

from referee.ingest.document import Block, Document, Line
from referee.ingest.readers import limits

_PIECE = re.compile(r"\n|(?<=\S)\t")


def read(text: str) -> Document:
    limits.check_pieces(text, _PIECE, "lines and cells")
    lines = (Line(line, number) for number, line in enumerate(text.split("\n"), 1))
    runs = groupby(lines, key=lambda line: bool(line.text.strip()))
    return Document([Block(list(run)) for filled, run in runs if filled], plain=True)
