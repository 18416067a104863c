"""A document as one run of lines: a table's entries seldom respect the blocks it came in."""

from dataclasses import dataclass

from referee.ingest.document import Block, Line

_LONGEST_TITLE = 70


@dataclass(frozen=True, slots=True)
class Place:
    """A line, and the block that it is in."""

    line: Line
    block: Block
    opens: bool  # its block

    @property
    def text(self) -> str:
        return self.line.text.replace("**", "").strip()

    @property
    def closes(self) -> bool:
        return self.line is self.block.lines[-1]

    @property
    def is_title(self) -> bool:
        """Whether a heading starts here, marked as one or in capitals on a line of its own."""
        if self.block.role == "heading":
            return self.opens and not any(line.text[:1].isdigit() for line in self.block.lines[1:])
        alone = self.opens and self.closes and self.block.role == "text"
        return alone and 6 < len(self.text) <= _LONGEST_TITLE and self.text.isupper()


def places(blocks: list[Block]) -> list[Place]:
    return [
        Place(line, block, index == 0)
        for block in blocks
        if block.role != "margin"
        for index, line in enumerate(block.lines)
    ]


def flat(block: Block) -> str:
    return " ".join(block.text.replace("**", "").split())
