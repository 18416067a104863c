"""The tree that every markup is read into, with HTML's names, and the blocks that it holds."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from referee.ingest.document import Block, Line, Role
from referee.text.encoding import printable

HEADINGS = {f"h{level}": level for level in range(1, 7)}
_LONGEST_TITLE = 80
_LONGEST_CELL = 2000
_WIDEST_SPAN = 50


@dataclass(slots=True)
class Text:
    text: str  # a line end in it starts a new line of the same number
    line: int | None = None
    bold: bool = False
    raised: bool = False


@dataclass(slots=True)
class Node:
    tag: str
    children: list["Node | Text"] = field(default_factory=list)
    columns: int = 1  # that a cell spans
    rows: int = 1

    def texts(self) -> Iterator[Text]:
        for child in self.children:
            if isinstance(child, Text):
                yield child
            else:
                yield Text("\n")
                yield from child.texts()
                yield Text("\n")

    def prefix(self, marker: str) -> None:
        """Put a list item's number before its first word."""
        if first := next((text for text in self.texts() if text.text.strip()), None):
            first.text = marker + first.text.lstrip()

    def holds(self, *tags: str) -> bool:
        nodes = (child for child in self.children if isinstance(child, Node))
        return any(node.tag in tags or node.holds(*tags) for node in nodes)


def number(attribute: str | None, default: int) -> int:
    """A small whole number, as markup gives one."""
    return int(attribute) if attribute and attribute.isdecimal() and len(attribute) < 7 else default


def blocks(node: Node, depth: int = 0) -> Iterator[Block]:
    """The blocks of a tree in reading order. `depth` counts the lists around it."""
    if node.tag in HEADINGS or node.tag == "caption":
        yield from _block(node.texts(), "heading", HEADINGS.get(node.tag, 0))
    elif node.tag == "dl":
        yield from _definitions(node)
    elif node.tag == "table":
        yield from _table(node)
    elif node.tag == "li":
        inside = _flow(node, depth + 1)
        if first := next(inside, None):
            is_text = not first.level and not first.cells
            yield Block(first.lines, "item", depth + 1) if is_text else first
        yield from inside
    else:
        yield from _flow(node, depth)


def _flow(node: Node, depth: int) -> Iterator[Block]:
    for _, group in groupby(node.children, key=type):
        run = list(group)
        texts = [child for child in run if isinstance(child, Text)]
        yield from _block(texts, "heading" if _is_title(texts) else "text")
        for child in run:
            if isinstance(child, Node):
                yield from blocks(child, depth)


def _is_title(texts: list[Text]) -> bool:
    """Authors often make a title by setting a short paragraph in bold."""
    whole = "".join(text.text for text in texts).strip()
    return _is_bold(texts) and len(whole) <= _LONGEST_TITLE and not whole.endswith((".", ",", ";"))


def _is_bold(texts: Iterable[Text]) -> bool:
    return {text.bold for text in texts if any(map(str.isalnum, text.text))} == {True}


def _block(texts: Iterable[Text], role: Role, level: int = 0) -> Iterator[Block]:
    if lines := _lines(texts):
        yield Block(lines, role, level)


def _lines(texts: Iterable[Text]) -> list[Line]:
    pieces: list[tuple[list[str], int | None]] = []
    is_open = False
    for text in texts:
        for index, piece in enumerate(text.text.split("\n")):
            is_open = is_open and index == 0
            if not is_open and piece.strip():
                pieces.append(([], text.line))
                is_open = True
            if is_open and piece:
                run = pieces[-1][0]
                # A note's mark or a power is no part of the number or word before it.
                is_apart = text.raised and run and run[-1][-1].isalnum() and piece[0].isdigit()
                run.append(f"^{piece}" if is_apart else piece)
    lines = (Line(" ".join(printable("".join(run)).split()), at) for run, at in pieces)
    return [line for line in lines if line.text]


def _joined(lines: Iterable[Line]) -> str:
    return " ".join(line.text for line in lines)


def _table(table: Node) -> Iterator[Block]:
    spanned: dict[int, int] = {}  # column: the last row that a cell above reaches
    index = 0
    for row in _rows(table):
        cells = [cell for cell in row.children if isinstance(cell, Node)]
        if row.tag != "tr" or _is_frame(cells):
            yield from blocks(row)
            continue
        for text in row.children:
            if isinstance(text, Text):
                yield from _block([text], "text")
        if block := _row(cells, index, spanned):
            yield block
            index += 1


def _definitions(listing: Node) -> Iterator[Block]:
    """A term with a definition of one paragraph is a row; with a longer one, its title."""
    term: list[Line] = []
    for part in _rows(listing):
        inside = list(blocks(part))
        if part.tag == "dd" and term and len(inside) == 1:
            meaning = inside[0].lines
            yield Block(term + meaning, "row", cells=(_joined(term), _joined(meaning)))
            term = []
            continue
        if term:
            is_title = part.tag == "dd" and len(term[0].text) <= _LONGEST_TITLE
            yield Block(term, "heading" if is_title else "text")
        term = _lines(part.texts()) if part.tag == "dt" else []
        yield from () if term else inside
    if term:
        yield Block(term)


def _rows(table: Node) -> Iterator[Node]:
    """Its rows, and whatever strays between them."""
    for is_node, run in groupby(table.children, key=lambda child: isinstance(child, Node)):
        if is_node:
            yield from (child for child in run if isinstance(child, Node))
        elif (stray := Node("p", list(run))) and _lines(stray.texts()):
            yield stray


def _is_frame(cells: list[Node]) -> bool:
    """Whether a row only lays out a page or boxes some text."""
    return len(cells) < 2 or any(
        cell.holds("table", "h1", "h2") or sum(len(t.text) for t in cell.texts()) > _LONGEST_CELL
        for cell in cells
    )


def _row(cells: list[Node], index: int, spanned: dict[int, int]) -> Block | None:
    columns: list[str] = []
    lines: list[Line] = []
    for cell in cells:
        while spanned.get(len(columns), -1) >= index:
            columns.append("")
        inside = _lines(cell.texts())
        lines += inside
        covered = [""] * (min(cell.columns, _WIDEST_SPAN) - 1)
        for text in (_joined(inside), *covered):
            if len(columns) < _WIDEST_SPAN:
                spanned[len(columns)] = index + cell.rows - 1
            columns.append(text)
    if not lines:
        return None
    filled = [cell for cell in cells if _lines(cell.texts())]
    is_header = all(cell.tag == "th" for cell in filled) or (
        index == 0 and all(_is_bold(cell.texts()) for cell in filled)
    )
    joined = [Line(_joined(same), at) for at, same in groupby(lines, key=lambda line: line.number)]
    return Block(joined, "header_row" if is_header else "row", cells=tuple(columns))
