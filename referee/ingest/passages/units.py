"""Walk the tree, and label each paragraph, card or row with its kind, headings and scope."""

from collections.abc import Iterator
from functools import cache, partial

from msgspec.structs import replace

from referee.ingest import prose
from referee.ingest.cleanup.cleaner import Cleaner
from referee.ingest.document import Card, Document, Heading, Margin, Table, Text, texts_of
from referee.ingest.passages.asides import Noise
from referee.ingest.passages.paragraphs import LONGEST_HEADING, Prose
from referee.ingest.passages.rows import row_units
from referee.ingest.titles import scope_of
from referee.library.source import Kind, Passage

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
            yield from row_units(block, labels, name, cleaner)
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
            labels = replace(labels, kind=block.kind, scope=block.scope or inherited)
            yield block, replace(labels, heading=name(block.lead_in) or title)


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
