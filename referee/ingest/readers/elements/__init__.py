"""Turn markup into a document. Every format that has no pages is read into these elements."""

from collections.abc import Iterator

from referee.ingest.document import (
    Block,
    Cell,
    Document,
    Heading,
    Item,
    Line,
    Margin,
    Paragraph,
    Row,
    Table,
    nest,
    row_of,
    tabulate,
)
from referee.ingest.heading_levels import with_levels
from referee.ingest.readers.elements.lines import lines_of
from referee.ingest.readers.elements.notes import check_notes, place_notes
from referee.ingest.readers.elements.pictures import name_icons
from referee.ingest.readers.elements.tables import rows_of
from referee.ingest.readers.elements.tree import HEADINGS, Element
from referee.text.encoding import printable

_LONGEST_TITLE = 80


def to_document(body: Element) -> Document:
    check_notes(body)
    name_icons(body, {})
    place_notes(body)
    blocks = list(_blocks(body))
    has_levels = any(isinstance(block, Heading) and block.level for block in blocks)
    return Document(nest(blocks if has_levels else with_levels(blocks)))


def _blocks(element: Element, depth: int = 0) -> Iterator[Block]:
    """Yield an element's blocks in reading order. `depth` counts the lists around it."""
    if element.tag in HEADINGS or element.tag == "caption":
        if lines := lines_of(element.runs()):
            yield Heading(lines, HEADINGS.get(element.tag, 0))
    elif element.tag == "margin":
        if lines := lines_of(element.runs()):
            yield Margin(lines)
    elif element.tag == "dl":
        yield from tabulate(_definitions(element))
    elif element.tag == "table":
        yield from tabulate(_table(element))
    elif element.tag == "li":
        inside = _contents(element, depth + 1)
        if first := next(inside, None):
            has_level = isinstance(first, Heading | Item) and first.level
            if isinstance(first, Table) or has_level:
                yield first
            else:
                yield Item(first.lines, depth + 1, lead=first.lead)
        yield from inside
    else:
        yield from _contents(element, depth)


def _contents(element: Element, depth: int) -> Iterator[Block]:
    for part in _parts(element):
        if part.tag:
            yield from _blocks(part, depth)
            continue
        # Authors often make a heading by setting a short paragraph in bold.
        text, lines = part.text(), lines_of(part.runs())
        is_title = len(text) <= _LONGEST_TITLE and not text.endswith((".", ",", ";"))
        yield Heading(lines) if is_title and part.is_bold() else Paragraph(lines, lead=part.lead())


def _parts(element: Element) -> Iterator[Element]:
    return (part for part in element.parts() if part.tag or printable(part.text()).strip())


def _definitions(listing: Element) -> Iterator[Block]:
    """A term with a definition of one paragraph is a row; with a longer one, its heading."""
    term: list[Line] = []
    for part in _parts(listing):
        inside = list(_blocks(part))
        if part.tag == "dd" and term and len(inside) == 1 and not isinstance(inside[0], Table):
            yield row_of([Cell(term), Cell(inside[0].lines)])
            term = []
            continue
        if term:
            is_title = part.tag == "dd" and len(term[0].text) <= _LONGEST_TITLE
            yield Heading(term) if is_title else Paragraph(term)
        term = lines_of(part.runs()) if part.tag == "dt" else []
        yield from () if term else inside
    if term:
        yield Paragraph(term)


def _table(table: Element) -> Iterator[Block]:
    for part in rows_of(table):
        yield from [part] if isinstance(part, Row) else _blocks(part)
