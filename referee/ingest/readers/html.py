"""HTML: what a browser would show, without running or fetching anything."""

import re
from html.parser import HTMLParser

from referee.ingest.document import Document
from referee.ingest.readers import limits
from referee.ingest.readers.tree import HEADINGS, Node, Text, blocks, number

_PIECE = re.compile(r"<(?!/)|\n(?![ \t]{0,80}<)")
_UNSEEN = {"script", "style", "title", "template", "svg", "select", "noscript", "iframe"}
_BOLD = {"b", "strong"}
_STRUCK = {"s", "strike", "del"}  # quoted without its line, such text would pass for a rule
_PARAGRAPHS = {"p", *HEADINGS}
_BOXES = {"div", "section", "article", "aside", "header", "footer", "nav", "main", "blockquote"}
_BOXES |= {"pre", "figure", "figcaption", "details", "summary", "center", "address", "fieldset"}
_LISTS = {"ul", "ol", "dl", "table"}
# HTML lets these go unclosed: each ends the open one of its kin within the same list or table.
_CELLS = {"td", "th", "caption"}
_KIN = {"li": {"li"}, "tr": {"tr", "caption"}, "dt": {"dt", "dd"}, "dd": {"dt", "dd"}}
_KIN |= dict.fromkeys(_CELLS, _CELLS)
_BLOCKS = _PARAGRAPHS | _BOXES | _LISTS | _KIN.keys()


def read(text: str) -> Document:
    limits.check_pieces(text, _PIECE, "lines and tags")
    builder = Builder()
    builder.markup(text, 1)
    return builder.document()


class Builder(HTMLParser):
    """Grows a tree from tags, however carelessly they are nested."""

    def __init__(self) -> None:
        super().__init__()
        self._open = [Node("body")]
        self._numbers: dict[int, int] = {}  # depth of a numbered list: its next number
        self._marker = ""
        self._unseen: str | None = None
        self._bold = self._raised = False
        self._struck_in: Node | None = None
        self._first_line = 1

    def document(self) -> Document:
        return Document(list(blocks(self._open[0])))

    def markup(self, text: str, line: int) -> None:
        """Add HTML that starts on the given line of its file."""
        self.reset()
        self._first_line = line
        # Past the last ">" no tag can end, and the parser would seek one from every "<".
        tags, bracket, rest = text.rpartition(">")
        # To a browser "<![" opens a comment; the parser would stop at it.
        self.feed(tags.replace("<![", "<!-[") + bracket + rest.replace("<", "&lt;"))
        self.close()

    def write(self, text: str, line: int) -> None:
        if self._unseen or (self._struck_in and any(n is self._struck_in for n in self._open)):
            return
        for offset, piece in enumerate(text.split("\n")):
            if piece.strip():
                piece, self._marker = self._marker + piece, ""
            self._open[-1].children.append(
                Text("\n" * bool(offset) + piece, line + offset, self._bold, self._raised)
            )

    def handle_data(self, data: str) -> None:
        self.write(data, self._first_line + self.getpos()[0] - 1)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._unseen:
            return
        if tag in _UNSEEN:
            self._unseen = tag
        elif tag in _BOLD:
            self._bold = True
        elif tag == "sup":
            self._raised = True
        elif tag in _STRUCK:
            self._struck_in = self._open[-1]
        elif tag == "br":
            self._open[-1].children.append(Text("\n"))
        elif tag == "hr":
            self._open[-1].children.append(Node("p"))
        elif tag in _BLOCKS:
            self._start(tag, {name: value or "" for name, value in attrs})

    def handle_endtag(self, tag: str) -> None:
        if self._unseen:
            self._unseen = None if tag == self._unseen else self._unseen
        elif tag in _BOLD:
            self._bold = False
        elif tag == "sup":
            self._raised = False
        elif tag in _STRUCK:
            self._struck_in = None
        elif tag in _BLOCKS:
            self._end(set(HEADINGS) if tag in HEADINGS else {tag}, within={"table"})

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if self._open[-1].tag in _PARAGRAPHS:
            self._open.pop()
        if tag in _KIN:
            self._end(_KIN[tag], within={"table"} if tag in ("tr", *_CELLS) else _LISTS)
        if tag in ("td", "th") and self._open[-1].tag == "table":
            self._start("tr", {})
        depth = len(self._open)
        if depth > limits.NESTING:
            raise limits.too_deep()
        if tag == "ol":
            self._numbers[depth] = number(attributes.get("start"), 1)
        elif tag == "li" and self._open[-1].tag == "ol":
            item = number(attributes.get("value"), self._numbers[depth - 1])
            self._marker, self._numbers[depth - 1] = f"{item}. ", item + 1
        columns = number(attributes.get("colspan"), 1)
        node = Node(tag, columns=columns, rows=number(attributes.get("rowspan"), 1))
        self._open[-1].children.append(node)
        self._open.append(node)

    def _end(self, tags: set[str], within: set[str]) -> None:
        for depth in range(len(self._open) - 1, 0, -1):
            if self._open[depth].tag in tags:
                if any(node.tag == "li" for node in self._open[depth:]):
                    self._marker = ""  # that of an empty item
                del self._open[depth:]
                return
            if self._open[depth].tag in within:
                return
