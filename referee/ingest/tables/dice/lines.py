"""View a document as one sequence of lines, since a dice table's entries often cross blocks."""

from dataclasses import dataclass

from referee.ingest import prose
from referee.ingest.document import (
    Document,
    Heading,
    Line,
    Margin,
    Paragraph,
    Row,
    Table,
    Text,
    texts_of,
)
from referee.text.row_keys import leading_key

_LONGEST_TITLE = 70


@dataclass(frozen=True, slots=True)
class Title:
    """A heading, or a paragraph of one line in capitals."""

    at: int  # the index of its line
    path: tuple[str, ...]  # its text, then that of each heading above it


@dataclass(frozen=True, slots=True)
class BlockLine:
    """A line, with the block or row that it is in."""

    line: Line
    text: str  # without marks of bold
    block: Text
    is_first: bool  # of its block
    is_title: bool  # a title starts here
    title: Title  # the last one, up to this line
    cells: tuple[str, ...]  # of its row, if it is in a table
    table: Table | None

    @property
    def level(self) -> int:
        """That of its heading or list item, or else 0."""
        return getattr(self.block, "level", 0)


def block_lines(document: Document) -> list[BlockLine]:
    lines: list[BlockLine] = []
    title = Title(-1, ())
    names: dict[int, str] = {}  # of each title, by the id of its block
    for headings, node in document.walk():
        table = node if isinstance(node, Table) else None
        for block in () if isinstance(node, Margin) else texts_of([node]):
            if _is_title(block):
                names[id(block)] = " ".join(_unbold(block.text).split())
                path = (names.get(id(each)) for each in (block, *reversed(headings)))
                title = Title(len(lines), tuple(filter(None, path)))
            cells = block.values if isinstance(block, Row) else ()
            for index, line in enumerate(block.lines):
                text, is_title = _unbold(line.text), title.at == len(lines)
                lines.append(
                    BlockLine(line, text, block, index == 0, is_title, title, cells, table)
                )
    return lines


def _unbold(text: str) -> str:
    return text.replace("**", "").strip()


def _is_title(block: Text) -> bool:
    if isinstance(block, Heading):
        return not any(leading_key(line.text) for line in block.lines[1:])
    text = _unbold(block.text) if isinstance(block, Paragraph) and len(block.lines) == 1 else ""
    return 2 < len(text) <= _LONGEST_TITLE and prose.is_capitals(text) and text.isupper()
