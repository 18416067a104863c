"""The tree that every reader makes of a file, and that later stages refine.

A `Document` holds a `Section`, which holds blocks, lists and further sections. A reader or a stage
gives its blocks in reading order, and `nest` arranges them under their headings.
"""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from referee.library.source import DiceEntry, Word

_NO_LEVEL = 99  # a heading of unknown level goes under any that has one


@dataclass(slots=True)
class Line:
    """A line of raw text, with its place in the file."""

    text: str
    number: int | None = None  # from 1, in a text file
    page: int | None = None
    words: tuple[Word, ...] = ()  # on a page: its words, with their boxes
    language: str | None = None  # where it is not the document's


@dataclass(frozen=True, slots=True)
class Look:
    """How a paragraph is printed on its page, against the running text around it."""

    style: Hashable  # equal for paragraphs that are set alike
    is_body: bool  # set as the running text is
    size: float  # 1 for that of the running text
    italic: bool
    gap: float  # in ems, below the block before it; infinite if that is elsewhere
    in_picture: bool  # small print, as on a picture of a card


@dataclass(slots=True)
class Text:
    """Lines that belong together. Each subclass says what they are."""

    lines: list[Line]
    lead: str = field(default="", kw_only=True, compare=False)  # its first words, if stressed
    look: Look | None = field(default=None, kw_only=True, compare=False)

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)


class Paragraph(Text):
    """Running text."""


class Card(Text):
    """The whole text of one playing card."""


class Margin(Text):
    """Text beside the rules, such as a running head or a page number."""


@dataclass(slots=True)
class Heading(Text):
    level: int = 0  # from 1; 0 if it is not known
    run_in: bool = False  # it shared its line with its first paragraph


@dataclass(slots=True)
class Item(Text):
    """An item of a list."""

    level: int = 1  # how many lists it is in


class Cell(Text):
    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


@dataclass(slots=True)
class Row(Text):
    """A table's row. Its `lines` are what is cited, and its `cells` divide them into columns."""

    cells: list[Cell]
    entry: DiceEntry | None = None  # in a dice table: the rolls that select it

    @property
    def values(self) -> tuple[str, ...]:
        return tuple(cell.text for cell in self.cells)


class HeaderRow(Row):
    """The names of the columns. It has no `lines` if it is repeated from an earlier part."""


@dataclass(slots=True)
class Table:
    rows: list[Row]  # the header rows first
    name: str = ""  # its caption, or the sentence that announces it
    first_die: str = ""  # as in `DiceEntry`, if it was made from a grid of six by six

    @property
    def header(self) -> HeaderRow | None:
        """The header row just above the body."""
        return next((row for row in reversed(self.rows) if isinstance(row, HeaderRow)), None)

    @property
    def columns(self) -> tuple[str, ...]:
        """Each column's name. Headers on several levels are read from the top down."""
        headers = [row.values for row in self.rows if isinstance(row, HeaderRow)]
        levels = zip_longest(*headers, fillvalue="")
        return tuple(" ".join(dict.fromkeys(filter(None, names))) for names in levels)

    @property
    def body(self) -> list[Row]:
        return [row for row in self.rows if not isinstance(row, HeaderRow)]

    @property
    def dice_name(self) -> str | None:
        """Its name if it is a dice table, that is if rolls select its rows."""
        return next((row.entry.table for row in self.rows if row.entry), None)


Block = Text | Table


@dataclass(slots=True)
class List:
    children: list["Item | List"] = field(default_factory=list)  # a sub-list follows its item


@dataclass(slots=True)
class Section:
    heading: Heading | None = None  # None at the root
    children: list["Block | List | Section"] = field(default_factory=list)


@dataclass(slots=True)
class Document:
    root: Section
    language: str | None = None  # `readers.read` always sets it
    pages: int | None = None
    plain: bool = False  # read from plain text, where nothing marks the end of a table
    warnings: list[str] = field(default_factory=list)  # each with its cause and its remedy
    failed_pages: list[int] = field(default_factory=list)  # whose text may be missing

    def walk(self) -> Iterator[tuple[tuple[Heading, ...], Block]]:
        """Yield each block in reading order, with the headings above it, outermost first."""
        return _walk(self.root, ())

    def blocks(self) -> list[Block]:
        return [block for _, block in self.walk()]

    def lines(self) -> list[Line]:
        return [line for text in texts_of(self.blocks()) for line in text.lines]

    def with_blocks(self, blocks: Iterable[Block]) -> "Document":
        return replace(self, root=nest(blocks))


def _walk(
    parent: Section | List, path: tuple[Heading, ...]
) -> Iterator[tuple[tuple[Heading, ...], Block]]:
    if isinstance(parent, Section) and parent.heading:
        yield path, parent.heading
        path = (*path, parent.heading)
    for child in parent.children:
        if isinstance(child, Section | List):
            yield from _walk(child, path)
        else:
            yield path, child


def texts_of(blocks: Iterable[Block]) -> Iterator[Text]:
    """Yield the blocks, with each table's rows in its place."""
    for block in blocks:
        yield from block.rows if isinstance(block, Table) else [block]


def nest(blocks: Iterable[Block]) -> Section:
    """Build the tree: a heading opens a section, and neighbouring items make a list."""
    sections = [(0, Section())]  # those that are open, each with its level
    last: Block | None = None
    captions = 0  # headings in a row that are each followed by a table and nothing else
    for block in blocks:
        if isinstance(block, Heading):
            level = block.level or _NO_LEVEL
            while sections[-1][0] >= level:
                sections.pop()
            sections[-1][1].children.append(section := Section(block))
            sections.append((level, section))
        elif isinstance(block, Table):
            captions += isinstance(last, Heading) and not block.header
        elif not isinstance(block, Margin):
            # Notes below a table in several titled parts are not about its last part.
            if isinstance(last, Table) and captions > 1 and len(sections) > 2:
                sections.pop()
            captions = 0
        if not isinstance(block, Heading):
            _append(sections[-1][1], block)
        last = last if isinstance(block, Margin) else block
    return sections[0][1]


def _append(section: Section, block: Block) -> None:
    if not isinstance(block, Item):
        section.children.append(block)
        return
    parent: Section | List = section
    for _ in range(block.level):
        inner = parent.children[-1] if parent.children else None
        if not isinstance(inner, List):
            parent.children.append(inner := List())
        parent = inner
    parent.children.append(block)


def tabulate(blocks: Iterable[Block]) -> list[Block]:
    """Gather neighbouring rows into tables. A new header or another dice table starts a new one."""
    result: list[Block] = []
    rows: list[Row] = []
    for block in blocks:
        if not isinstance(block, Row):
            result.append(block)
            rows = []
        elif rows and not _starts_table(block, rows[-1]):
            rows.append(block)
        else:
            result.append(Table(rows := [block]))
    return result


def _starts_table(row: Row, above: Row) -> bool:
    if row.entry and above.entry:
        return row.entry.table != above.entry.table
    return isinstance(row, HeaderRow) and not isinstance(above, HeaderRow)


def row_of(cells: list[Cell], is_header: bool = False) -> Row:
    """A row whose lines are those of its cells."""
    lines = {id(line): line for cell in cells for line in cell.lines}  # a merged cell's once
    return (HeaderRow if is_header else Row)(list(lines.values()), cells)


def split_line(line: Line, texts: Iterable[str]) -> list[Cell]:
    """Make a cell of each of these parts of a line. Each keeps its place in the file."""
    cells = []
    at = 0
    for text in texts:
        start = max(at, line.text.find(text, at)) if line.words else 0
        first, at = len(line.text[:start].split()), start + len(text)
        words = line.words[first : first + len(text.split())]
        cells.append(
            Cell([replace(line, text=" ".join(text.split()), words=words)] if text else [])
        )
    return cells
