"""Turn markup into a document. HTML, Markdown, reST and Word are all read into these elements."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from referee.ingest.document import (
    Block,
    Cell,
    Document,
    HeaderRow,
    Heading,
    Item,
    Line,
    Paragraph,
    Row,
    Table,
    nest,
    row_of,
    tabulate,
)
from referee.ingest.heading_levels import with_levels
from referee.text.encoding import printable

HEADINGS = {f"h{level}": level for level in range(1, 7)}
_LONGEST_TITLE = 80
_LONGEST_CELL = 2000
_WIDEST_SPAN = 50


@dataclass(slots=True)
class Run:
    """Text in one style."""

    text: str
    line: int | None = None  # where it starts in the file
    bold: bool = False
    raised: bool = False


@dataclass(slots=True)
class Element:
    tag: str  # as in HTML
    children: list["Element | Run"] = field(default_factory=list)
    columns: int = 1  # that a cell spans
    rows: int = 1

    def elements(self) -> list["Element"]:
        return [child for child in self.children if isinstance(child, Element)]

    def runs(self) -> Iterator[Run]:
        """Yield all its text, with a line break around each inner element."""
        for child in self.children:
            yield from [child] if isinstance(child, Run) else [Run("\n"), *child.runs(), Run("\n")]

    def prefix(self, marker: str) -> None:
        """Put a list item's number before its first word."""
        if first := next((run for run in self.runs() if run.text.strip()), None):
            words = first.text.lstrip()
            first.text = first.text.removesuffix(words) + marker + words

    def contains(self, *tags: str) -> bool:
        return any(inner.tag in tags or inner.contains(*tags) for inner in self.elements())


def small_number(attribute: str | None, default: int) -> int:
    """Read an attribute as a whole number of at most six digits."""
    return int(attribute) if attribute and attribute.isdecimal() and len(attribute) < 7 else default


def to_document(body: Element) -> Document:
    blocks = list(_blocks(body))
    has_levels = any(isinstance(block, Heading) and block.level for block in blocks)
    return Document(nest(blocks if has_levels else with_levels(blocks)))


def _blocks(element: Element, depth: int = 0) -> Iterator[Block]:
    """Yield an element's blocks in reading order. `depth` counts the lists around it."""
    if element.tag in HEADINGS or element.tag == "caption":
        if lines := _lines(element.runs()):
            yield Heading(lines, HEADINGS.get(element.tag, 0))
    elif element.tag == "dl":
        yield from tabulate(_definitions(element))
    elif element.tag == "table":
        yield from tabulate(_table(element))
    elif element.tag == "li":
        inside = _contents(element, depth + 1)
        if first := next(inside, None):
            has_level = isinstance(first, Heading | Item) and first.level
            yield first if isinstance(first, Table) or has_level else Item(first.lines, depth + 1)
        yield from inside
    else:
        yield from _contents(element, depth)


def _contents(element: Element, depth: int) -> Iterator[Block]:
    for part in _parts(element):
        if part.tag:
            yield from _blocks(part, depth)
            continue
        # Authors often make a heading by setting a short paragraph in bold.
        runs = list(part.runs())
        text = "".join(run.text for run in runs).strip()
        is_title = len(text) <= _LONGEST_TITLE and not text.endswith((".", ",", ";"))
        yield Heading(_lines(runs)) if is_title and _is_bold(runs) else Paragraph(_lines(runs))


def _parts(element: Element) -> Iterator[Element]:
    """Yield its inner elements, and the text between them as elements without a tag."""
    for is_text, group in groupby(element.children, key=lambda child: isinstance(child, Run)):
        wrapper = Element("", list(group))
        if not is_text:
            yield from wrapper.elements()
        elif any(printable(run.text).strip() for run in wrapper.runs()):
            yield wrapper


def _is_bold(runs: Iterable[Run]) -> bool:
    return {run.bold for run in runs if any(map(str.isalnum, run.text))} == {True}


def _lines(runs: Iterable[Run]) -> list[Line]:
    pieces: list[tuple[list[str], int | None]] = []  # of each line, with its number
    is_open = False
    for run in runs:
        for offset, piece in enumerate(run.text.split("\n")):
            is_open = is_open and offset == 0
            if not is_open and piece.strip():
                pieces.append(([], run.line and run.line + offset))
                is_open = True
            if is_open and piece:
                line = pieces[-1][0]
                # A footnote's mark or a power is no part of the number or word before it.
                is_apart = run.raised and line and line[-1][-1].isalnum() and piece[0].isdigit()
                line.append(f"^{piece}" if is_apart else piece)
    lines = (Line(" ".join(printable("".join(line)).split()), at) for line, at in pieces)
    return [line for line in lines if line.text]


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
        term = _lines(part.runs()) if part.tag == "dt" else []
        yield from () if term else inside
    if term:
        yield Paragraph(term)


def _table(table: Element) -> Iterator[Block]:
    spanned: dict[int, int] = {}  # column: the last row that a cell above reaches
    index = 0
    for part in _parts(table):
        if part.tag != "tr" or _is_layout(part.elements()):
            yield from _blocks(part)
        elif row := _row(part.elements(), index, spanned):
            yield row
            index += 1


def _is_layout(cells: list[Element]) -> bool:
    """Whether a row only lays out a page or draws a box around some text."""
    return len(cells) < 2 or any(
        cell.contains("table", "h1", "h2") or sum(len(r.text) for r in cell.runs()) > _LONGEST_CELL
        for cell in cells
    )


def _row(elements: list[Element], index: int, spanned: dict[int, int]) -> Row | None:
    """A merged cell's text goes to its first row and column, and the others stay empty."""
    cells: list[Cell] = []
    filled = []
    for element in elements:
        while spanned.get(len(cells), -1) >= index:
            cells.append(Cell([]))
        if lines := _lines(element.runs()):
            filled.append(element)
        for column in range(max(1, min(element.columns, _WIDEST_SPAN))):
            if len(cells) < _WIDEST_SPAN:
                spanned[len(cells)] = index + element.rows - 1
            cells.append(Cell([] if column else lines))
    if not filled:
        return None
    is_header = all(element.tag == "th" for element in filled) or (
        index == 0 and all(_is_bold(element.runs()) for element in filled)
    )
    by_number = groupby(row_of(cells).lines, key=lambda line: line.number)
    lines = [Line(Cell(list(same)).text, number) for number, same in by_number]
    return HeaderRow(lines, cells) if is_header else Row(lines, cells)
