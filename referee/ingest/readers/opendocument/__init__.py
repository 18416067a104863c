"""Read an OpenDocument text or spreadsheet as LibreOffice shows it, with its changes accepted."""

import re
from collections.abc import Iterator

from lxml.etree import _Element as Xml

from referee.errors import UnreadableFileError
from referee.ingest.document import Document
from referee.ingest.readers import limits
from referee.ingest.readers.elements import to_document
from referee.ingest.readers.elements.tree import Element, small_number
from referee.ingest.readers.opendocument.runs import RunReader
from referee.ingest.readers.opendocument.styles import Counter, Format, Styles, attributes
from referee.ingest.readers.opendocument.tables import TableReader, is_folded
from referee.ingest.readers.package import Package, children, damaged, local_name

_PIECE = re.compile(r"<(?:\w+:)?(?:p|h|span|table-cell|line-break|list-item)[\s/>]")
_SKIPPED = ("tracked-changes", "annotation", "forms", "table-columns", "table-column")
_LEVELS = 10
_MARGINS = ("header", "footer", "header-left", "footer-left", "header-first", "footer-first")


def read(package: Package) -> Document:
    markup = [name for name in package.names if name.lower().endswith(".xml")]
    package.check_sizes("OpenDocument file", markup)
    if b"encryption-data" in (package.get("META-INF/manifest.xml") or b""):
        raise UnreadableFileError("It is locked with a password. Save a copy without one.")
    text = "".join(package.read(name).decode("latin-1") for name in markup)
    limits.check_pieces(text, _PIECE, "paragraphs, cells and changes of style")
    content = package.xml("content.xml")
    shared = package.xml("styles.xml") if "styles.xml" in package else content
    if (body := content.find("{*}body/*")) is None:
        raise damaged()
    converter = _Converter(package, content, Styles([shared, content]))
    if local_name(body) == "spreadsheet":
        sheets = body.iterfind("{*}table")
        return to_document(
            Element("body", [x for sheet in sheets for x in converter.tables.sheet(sheet)])
        )
    result = converter.division(body)
    for part in shared.iterfind("{*}master-styles/{*}master-page/*"):
        if local_name(part) in _MARGINS and attributes(part).get("display") != "false":
            result.children.append(Element("margin", converter.division(part).children))
    return to_document(result)


class _Converter:
    """Turns OpenDocument's XML into elements."""

    def __init__(self, package: Package, content: Xml, styles: Styles) -> None:
        self._styles = styles
        self._reader = RunReader(package, content, styles, self.division)
        self.tables = TableReader(styles, self.division)
        self._outline = Counter()
        self._lists: dict[str, Counter] = {}  # by a list's id, and by its style's name

    def division(self, parent: Xml, look: Format | None = None) -> Element:
        return Element(
            "div", [x for node in children(parent) for x in self._block(node, look or {})]
        )

    def _block(self, node: Xml, look: Format) -> Iterator[Element]:
        name, given = local_name(node), attributes(node)
        if name in ("p", "h", "frame"):
            yield from self._paragraph(node, look, is_listed=False)
        elif name == "list":
            yield self._list(node, given.get("style-name", ""), self._counter(given), 1)
        elif name == "table":
            yield self.tables.table(node)
        elif name in ("change-start", "change-end"):
            list(self._reader.inline(node, look))
        elif name not in _SKIPPED and not name.endswith("-source") and not is_folded(given):
            yield self.division(node, look)

    def _paragraph(self, node: Xml, look: Format, is_listed: bool) -> Iterator[Element]:
        given = attributes(node)
        if any(
            attributes(x).get("is-hidden") == "true" for x in node.iterfind("{*}hidden-paragraph")
        ):
            return
        look = look | self._styles.of("paragraph", given.get("style-name", ""))
        read_runs = self._reader.inline if local_name(node) == "frame" else self._reader.runs
        outer, self._reader.boxes = self._reader.boxes, []
        result = Element("p", list(read_runs(node, look)))
        boxes, self._reader.boxes = self._reader.boxes, outer
        if local_name(node) == "h":
            level = min(small_number(given.get("outline-level"), 1), _LEVELS) or 1
            result.tag = f"h{min(level, 6)}"
            is_counted = given.get("is-list-header") != "true" and look.get("list-style-name") != ""
            if is_counted and not is_listed and result.children:
                levels = self._styles.levels(None)
                if label := self._outline.next_label(levels, level, given.get("start-value")):
                    result.prefix(label)
        elif "Title" in (look.get("name"), look.get("parent-style-name")):
            result.tag = "h1"
        yield from (result, *boxes)

    def _counter(self, given: Format) -> Counter:
        """A new counter for a list, unless the list goes on from an earlier one."""
        style = f"style {given.get('style-name')}"
        earlier = style if given.get("continue-numbering") == "true" else ""
        counter = self._lists.get(given.get("continue-list", earlier)) or Counter()
        self._lists[style] = self._lists[given.get("id", style)] = counter
        return counter

    def _list(self, node: Xml, style: str, counter: Counter, depth: int) -> Element:
        result = Element("ol")
        for item in children(node):
            element, label = Element("li"), None
            for part in children(item):
                given = attributes(part)
                if local_name(part) == "list":
                    inner = self._list(part, given.get("style-name", style), counter, depth + 1)
                    element.children.append(inner)
                    label = label or ""
                    continue
                if local_name(part) not in ("p", "h"):
                    element.children += self._block(part, {})
                    continue
                blocks = list(self._paragraph(part, {}, is_listed=True))
                look = self._styles.of("paragraph", given.get("style-name", ""))
                is_gone = (
                    not blocks or look.get("display") == "none" or _is_deleted(part, blocks[0])
                )
                if label is None and not is_gone and local_name(item) == "list-item":
                    levels = self._styles.levels(style or look.get("list-style-name", ""))
                    start = attributes(item).get("start-value")
                    if label := counter.next_label(levels, min(depth, _LEVELS), start):
                        blocks[0].prefix(label)
                element.children += blocks
            result.children.append(element)
        return result


def _is_deleted(paragraph: Xml, read: Element) -> bool:
    """Whether a tracked change takes all of a paragraph's text away."""
    return not read.children and paragraph.find(".//{*}change-start") is not None
