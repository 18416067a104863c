"""Keep a row's cells in step with its text, which words them with their headers."""

from collections.abc import Sequence

from referee.library.anchoring import occurrences
from referee.library.source import Passage


def cell_spans(
    text: str, columns: Sequence[str], cells: Sequence[str]
) -> list[tuple[int, int] | None]:
    """Where each cell stands in the row's text. One that is empty or a repeat stands nowhere."""
    for header in filter(None, columns):  # it may hold a cell's words, as "2 players" does
        for written in (f"{header}:", f"({header})"):
            if not any(written in cell for cell in cells):
                text = text.replace(written, " " * len(written))
    spans: list[tuple[int, int] | None] = []
    done = 0
    for cell in cells:
        start = next((at for at in occurrences(cell, text) if at >= done), None) if cell else None
        spans.append(None if start is None else (start, done := start + len(cell)))
    return spans


def cells_after(row: Passage, start: int, end: int, new: str) -> tuple[str, ...]:
    """Its cells once this span of its text is replaced; none if that cannot be told."""
    spans, cells = cell_spans(row.text, row.columns, row.cells), list(row.cells)
    for at, span in enumerate(spans):
        if span and span[0] < end and start < span[1]:
            # A change takes whole words, with the colon that follows a cell.
            before, after = row.text[start : span[0]], row.text[span[1] : end]
            if not (new.startswith(before) and new.endswith(after)):
                return ()
            inner = new.removeprefix(before).removesuffix(after)
            was, cells[at] = cells[at], row.text[span[0] : start] + inner + row.text[end : span[1]]
            merged = at + 1
            while merged < len(cells) and not spans[merged] and cells[merged] == was:
                cells[merged], merged = cells[at], merged + 1
            return tuple(cell.strip() for cell in cells)
    is_unplaced = (cell and not span for cell, span in zip(cells, spans, strict=True))
    return () if any(is_unplaced) else row.cells
