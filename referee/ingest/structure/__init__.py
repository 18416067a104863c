"""From a document's blocks to its passages."""

from referee.ingest.document import Block, Document
from referee.library.source import Kind, Passage

__all__ = ["cut", "shape"]


def shape(document: Document) -> list[Block]:
    return document.blocks


def cut(
    blocks: list[Block], language: str, vocabulary: frozenset[str] = frozenset()
) -> list[Passage]:
    kinds: dict[str, Kind] = {"heading": "heading", "row": "table_row", "margin": "boilerplate"}
    passages, heading = [], None
    for block in blocks:
        text = " ".join(block.text.replace("**", "").split())
        first, last = block.lines[0], block.lines[-1]
        heading = text if block.role == "heading" else heading
        passages.append(
            Passage(
                kind="table_row" if block.entry else kinds.get(block.role, "rule"),
                heading=block.entry.table if block.entry else heading,
                text=text,
                raw=block.text,
                page=first.page,
                lines=(first.number, last.number) if first.number and last.number else None,
                entry=block.entry,
            )
        )
    return passages
