"""A small table of figures is one answer: a row such as "3 | 35" says nothing by itself."""

import re
from collections.abc import Iterator

from referee.ingest import prose
from referee.ingest.document import Block, Line
from referee.text.words import words

_MOST_ROWS, MOST_LINES = 12, 30
_LONGEST_TABLE, _LONGEST_VALUE = 330, 20  # characters


def tables(blocks: list[Block]) -> Iterator[list[Block]]:
    """Each table's rows together, and any other block alone."""
    rows: list[Block] = []
    for block in blocks:
        if rows and block.role != "row":
            yield rows
            rows = []
        if block.role in ("row", "header_row"):
            rows.append(block)
        else:
            yield [block]
    if rows:
        yield rows


def is_small(rows: list[Block]) -> bool:
    if not 2 <= len(rows) <= _MOST_ROWS or any(row.entry or not row.cells for row in rows):
        return False
    if (rows[-1].lines[-1].number or 0) - (rows[0].lines[0].number or 0) > MOST_LINES:
        return False
    body = [row for row in rows if row.role == "row"]
    values = [cell for row in body for cell in row.cells[1:]]
    figures = sum(bool(re.search(r"\d", " ".join(row.cells[1:]))) for row in body)
    return (
        sum(len(row.text) for row in rows) <= _LONGEST_TABLE
        and all(len(value) <= _LONGEST_VALUE for value in values)
        and figures >= len(body) / 2
    )


def whole(rows: list[Block]) -> Block:
    """A line for each row."""
    lines = [
        Line(
            " | ".join(row.cells).strip(" |"),
            row.lines[-1 if at else 0].number,
            row.lines[0].page,
            tuple(word for line in row.lines for word in line.words),
        )
        for at, row in enumerate(rows)
    ]
    return Block(lines)


def introduces(text: str, rows: list[Block]) -> bool:
    """Whether a paragraph announces a table, or speaks of what its header names."""

    def subjects(text: str) -> set[str]:
        return {
            word.rstrip("s") for word in words(text) if word not in prose.SMALL and word.isalpha()
        }

    return ":" in text[-4:] or bool(subjects(text) & subjects(rows[0].text))
