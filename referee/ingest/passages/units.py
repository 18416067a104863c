"""Walk the tree, and label each paragraph, card or row with its kind, headings and scope."""

import re
from collections.abc import Callable, Iterator
from functools import cache, partial

from msgspec.structs import replace

from referee.ingest import prose
from referee.ingest.cleanup.cleaner import Cleaner
from referee.ingest.document import (
    Card,
    Document,
    HeaderRow,
    Heading,
    Margin,
    Row,
    Table,
    Text,
    texts_of,
)
from referee.ingest.passages import boilerplate
from referee.ingest.passages.asides import Noise
from referee.ingest.passages.fragments import LONGEST_HEADING, Prose
from referee.ingest.titles import label_of, scope_of
from referee.library.source import Kind, Passage

_Name = Callable[[str], str]  # cleans a heading, a label or a column's name
# What is cited as one passage unless it is too long, and the fields that need none of its text.
Unit = tuple[Text, Passage]
_BLANK = Passage(kind="rule", text="", raw="")


def units(document: Document, cleaner: Cleaner) -> Iterator[Unit]:
    scope = cache(scope_of)
    names: dict[int, str] = {}  # of the headings
    for headings, block in document.walk():
        lines = [line for text in texts_of([block]) for line in text.lines]
        name = cache(partial(_name, cleaner.of(lines)))
        path = tuple(names[id(heading)] for heading in headings)
        title = path[-1] if path else None
        inherited = next(filter(None, map(scope, reversed(path))), None)
        labels = replace(_BLANK, heading=title, section=path, scope=inherited)
        if isinstance(block, Table):
            yield from _rows(block, labels, name)
        elif isinstance(block, Margin):
            kind: Kind = "noise" if isinstance(block, Noise) else "boilerplate"
            yield block, replace(_BLANK, kind=kind)
        elif isinstance(block, Heading):
            own = names[id(block)] = name(block.text)
            labels = replace(labels, heading=own or title, scope=scope(own) or inherited)
            yield block, replace(labels, kind="heading")
        elif isinstance(block, Card):
            yield block, replace(labels, kind="card", heading=name(_title(block)) or title)
        elif isinstance(block, Prose):
            heading = name(block.lead_in) or title
            yield block, replace(labels, kind=_kind(block, title), heading=heading)


def _rows(table: Table, labels: Passage, name: _Name) -> Iterator[Unit]:
    columns = tuple(map(name, table.header.values)) if table.header else ()
    above: dict[int, str] = {}
    for row in table.rows:
        if not isinstance(row, HeaderRow):
            own = row.entry.table if row.entry else _row_label(row, above, name)
            fields = replace(labels, kind="table_row", columns=columns, entry=row.entry)
            yield row, replace(fields, heading=own or labels.heading)
        elif row.lines:
            yield row, replace(labels, kind="heading")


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


def _kind(block: Prose, title: str | None) -> Kind:
    if block.is_bare_lead_in:
        return "heading"
    is_credit = title and boilerplate.is_credits_title(title)
    if boilerplate.is_label(block.plain) or (
        is_credit and not boilerplate.is_about_play(block.plain)
    ):
        return "boilerplate"
    return "example" if block.is_example else "rule"


def _title(card: Card) -> str:
    """Return a card's first line if that is its title, else nothing."""
    first = card.lines[0].text.strip()
    if len(card.lines) == 1 or len(first) > 40:
        return ""
    is_apart = not prose.breaks_off(first) and prose.initial(card.lines[1].text).isupper()
    is_short = not first.endswith((".", ":")) and first.count(" ") < 4
    return first if prose.is_capitals(first) or (is_apart and is_short) else ""


def _name(cleaner: Cleaner, raw: str) -> str:
    text = cleaner.clean(raw[:LONGEST_HEADING]).text
    bullet = prose.BULLET.match(text)
    return text[bullet.end() if bullet else 0 :].rstrip(" :")[: LONGEST_HEADING // 2]
