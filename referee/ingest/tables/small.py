"""Tell which tables are cited whole, because a row such as "3 | 35" says nothing by itself."""

import re

from referee.ingest import prose
from referee.ingest.document import Line, Table
from referee.text.words import words

_MOST_ROWS, MOST_LINES = 12, 30
_LONGEST_TABLE, _LONGEST_VALUE = 330, 20  # characters


def is_small(table: Table) -> bool:
    """Whether it is short, mostly figures, and no dice table."""
    rows, body = [row for row in table.rows if row.lines], table.body
    if not 2 <= len(rows) <= _MOST_ROWS or table.dice_name:
        return False
    if (rows[-1].lines[-1].number or 0) - (rows[0].lines[0].number or 0) > MOST_LINES:
        return False
    values = [value for row in body for value in row.values[1:]]
    figures = sum(bool(re.search(r"\d", " ".join(row.values[1:]))) for row in body)
    return (
        sum(len(row.text) for row in rows) <= _LONGEST_TABLE
        and all(len(value) <= _LONGEST_VALUE for value in values)
        and figures >= len(body) / 2
    )


def as_lines(table: Table) -> list[Line]:
    """Write each row as one line, with bars between its cells."""
    return [
        Line(
            " | ".join(row.values).strip(" |"),
            row.lines[-1 if at else 0].number,
            row.lines[0].page,
            tuple(word for line in row.lines for word in line.words),
        )
        for at, row in enumerate(table.rows)
        if row.lines
    ]


def introduces(text: str, table: Table) -> bool:
    """Whether a paragraph announces a table, or speaks of what its header names."""

    def subjects(text: str) -> set[str]:
        return {
            word.rstrip("s")
            for word in words(text)
            if word not in prose.STOP_WORDS and word.isalpha()
        }

    return ":" in text[-4:] or bool(subjects(text) & subjects(table.rows[0].text))
