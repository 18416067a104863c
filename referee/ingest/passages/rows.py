"""Label each row of a table, and give it the text by which it is cited."""

import re
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from referee.ingest.cleanup.cleaner import Cleaner
from referee.ingest.document import HeaderRow, Row, Table, Text
from referee.ingest.tables.wording import worded
from referee.ingest.titles import label_of
from referee.library.source import LONGEST_PASSAGE, Passage

_Name = Callable[[str], str]  # cleans a heading, a label or a column's name


def row_units(
    table: Table, labels: Passage, name: _Name, cleaner: Cleaner
) -> Iterator[tuple[Text, Passage]]:
    """Yield the text of each row, with the fields of its passage."""
    columns = tuple(map(name, table.columns))
    heading = name(table.name) or labels.heading
    above: dict[int, str] = {}
    for row in table.rows:
        if isinstance(row, HeaderRow):
            if row.lines:
                yield row, replace(labels, kind="heading")
            continue
        own = row.entry.table if row.entry else _row_label(row, above, name)
        cells = [cleaner.of(cell.lines).clean(_text(cell)).text for cell in row.cells]
        cells += [""] * (len(columns) - len(cells))
        fields = replace(
            labels,
            kind="table_row",
            heading=own or heading,
            columns=columns and (*columns, *[""] * (len(cells) - len(columns))),
            cells=tuple(cells),
            entry=row.entry,
        )
        yield Text(worded(row, columns)), fields


def _text(cell: Text) -> str:
    return "\n".join(line.text for line in cell.lines)[:LONGEST_PASSAGE]


def _row_label(row: Row, above: dict[int, str], name: _Name) -> str | None:
    """Return a row's own label, or that of the row above whose first cells it leaves empty.

    `above` holds the labels in force, by column, and is brought up to date.
    """
    values = row.values
    column, label = label_of(values)
    for ended in [at for at in above if at >= column]:
        del above[ended]
    inherited = above[max(above)] if above else None
    if label:
        above[column] = name(label)
        return above[column]
    if column == 0 and len(values) > 1 and re.fullmatch(r"\D{3,40}", values[0]):
        above[0] = name(values[0])
    return inherited
