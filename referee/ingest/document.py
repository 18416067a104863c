"""What every reader makes of a file: blocks of raw text, in reading order."""

from dataclasses import dataclass, field
from typing import Literal

from referee.ingest.options import ReadOptions
from referee.library.source import DiceEntry, Word

# What the file's own markup or layout says of a block. "text" says nothing, and a "margin" is
# a running head or a page number.
Role = Literal["text", "heading", "item", "header_row", "row", "card", "margin"]


@dataclass(slots=True)
class Line:
    text: str
    number: int | None = None  # 1-based, in a text file as it was given
    page: int | None = None
    words: tuple[Word, ...] = ()  # where the line comes from a page


@dataclass(slots=True)
class Block:
    lines: list[Line]
    role: Role = "text"
    level: int = 0  # of a heading or a list item, from 1; 0 if not known
    cells: tuple[str, ...] = ()  # of a row: the text of `lines`, column by column
    entry: DiceEntry | None = None  # set on a row of a dice table

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)


@dataclass(slots=True)
class Document:
    blocks: list[Block]
    pages: int | None = None
    language: str | None = None  # where the reader had to find it out
    # Plain text has only its blank lines to show its shape, and OCR scatters those.
    plain: bool = False
    warnings: list[str] = field(default_factory=list)  # each with its cause and its remedy


Reading = ReadOptions  # former name
