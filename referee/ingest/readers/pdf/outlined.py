"""Find text that a PDF draws as the outlines of its letters."""

from referee.ingest.readers.pdf.objects import PATH, PageObject


def is_lettering(row: list[list[PageObject]]) -> bool:
    """Whether these groups of objects, side by side, are letters rather than a row of icons."""
    parts = [part for group in row for part in group]
    if len(row) < 3 or any(part.kind != PATH for part in parts):
        return False
    shapes = {part.segment_count() for part in parts}
    return len({part.fill() for part in parts}) == 1 and len(shapes) >= 3
