"""A document as one sequence of lines, since a dice table's entries often cross its blocks."""

from collections.abc import Iterable
from dataclasses import dataclass

from referee.ingest.document import Heading, Line, Margin, Paragraph, Row, Text

_LONGEST_TITLE = 70


@dataclass(frozen=True, slots=True)
class BlockLine:
    """A line, with the block or row that it is in."""

    line: Line
    text: str  # without marks of bold
    block: Text
    is_first: bool  # of its block
    cells: tuple[str, ...]  # of its row, if it is in a table

    @property
    def level(self) -> int:
        """That of its heading or list item, or else 0."""
        return getattr(self.block, "level", 0)

    @property
    def is_title(self) -> bool:
        """Whether a title starts here: a heading, or a paragraph of one line in capitals."""
        lines = self.block.lines
        if isinstance(self.block, Heading):
            return self.is_first and not any(line.text[:1].isdigit() for line in lines[1:])
        is_alone = len(lines) == 1 and isinstance(self.block, Paragraph)
        return is_alone and 6 < len(self.text) <= _LONGEST_TITLE and self.text.isupper()


def block_lines(blocks: Iterable[Text]) -> list[BlockLine]:
    return [
        BlockLine(line, line.text.replace("**", "").strip(), block, index == 0, cells)
        for block in blocks
        if not isinstance(block, Margin)
        for cells in [block.values if isinstance(block, Row) else ()]
        for index, line in enumerate(block.lines)
    ]
