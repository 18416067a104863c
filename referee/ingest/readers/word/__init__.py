"""Read a Word document or template as Word shows it, with its tracked changes accepted."""

import re
from collections import Counter
from collections.abc import Iterator

from lxml.etree import _Element as Xml

from referee.ingest.clutter import WEB_PAGES
from referee.ingest.document import Document
from referee.ingest.readers import html, limits
from referee.ingest.readers.charset import decode_page
from referee.ingest.readers.elements import to_document
from referee.ingest.readers.elements.tree import Element, Run, list_item, small_number
from referee.ingest.readers.html.page import Page, check_pieces
from referee.ingest.readers.package import Package, damaged, local_name
from referee.ingest.readers.relationships import Links, R
from referee.ingest.readers.word.numbering import LEVELS, Numbering
from referee.ingest.readers.word.parts import W, child, find, is_on, value
from referee.ingest.readers.word.runs import DEFAULT_SIZE, RunReader
from referee.ingest.readers.word.styles import Format, Styles

_HEADING_STYLE = re.compile(r"(?:heading|titre) ?(\d)|title|titre", re.I)
_PIECE = re.compile(r"<(?:\w+:)?(?:p|r|tc|br|cr|sym|num)[\s/>]")
_MARKUP = (".xml", ".rels", ".txt", *WEB_PAGES)
_WHITE = "FFFFFF"
_EMBEDDED = (
    "It embeds another document, which is not read. Open it in Word and save it again, "
    "which merges the two."
)


def read(package: Package) -> Document:
    markup = [name for name in package.names if name.lower().endswith(_MARKUP)]
    package.check_sizes("Word file", markup)
    text = "".join(package.read(name).decode("latin-1") for name in markup)
    limits.check_pieces(text, _PIECE, "paragraphs, cells and changes of style")
    if (main := Links(package, "").by_kind.get("officeDocument")) not in markup:
        raise damaged()
    file = _WordFile(package, main)
    document = to_document(Element("body", list(file.elements())))
    document.warnings += [_EMBEDDED] if file.has_unread_part else []
    return document


class _WordFile:
    """What all the parts of a file share: its styles, its lists and its notes."""

    def __init__(self, package: Package, main: str) -> None:
        self.package, self._main, self._links = package, main, Links(package, main)
        root = package.xml(main)
        if (body := child(root, "body")) is None:
            raise damaged()
        self.body = body
        self.styles = Styles(self._part("styles"))
        self.numbering = Numbering(self._part("numbering"))
        sizes: Counter[int] = Counter()
        for paragraph in body.iter(f"{W}p"):
            for run in paragraph.iterfind(f"{W}r"):
                size = small_number(self.styles.of_run(run, paragraph).get("sz"), DEFAULT_SIZE)
                sizes[size] += len(run.findtext(f"{W}t", ""))
        self.usual_size = max(sizes, key=sizes.__getitem__, default=DEFAULT_SIZE)
        # White text may lie on a coloured page, or on a drawing that floats behind it.
        is_plain = child(root, "background") is None and not re.search(
            rb"<\w+:(?:anchor|pict)\b",
            b"".join(package.read(n) for n in package.names if n == main or "/header" in n),
        )
        self.paper = _WHITE if is_plain else None
        self.has_unread_part = False
        self._embedded: set[str] = set()
        self.notes: dict[tuple[str, str | None], Element] = {}
        notes = dict(self.notes)  # kept apart until all are read, so that no note holds another
        for kind in ("footnote", "endnote"):
            if name := self._links.by_kind.get(f"{kind}s"):
                converter = _Converter(self, name)
                notes |= {
                    (f"{kind}Reference", note.get(f"{W}id")): converter.division("div", note)
                    for note in find(package.xml(name), kind)
                }
        self.notes |= notes

    def elements(self) -> Iterator[Element]:
        yield _Converter(self, self._main).division("div", self.body)
        references = self.body.iter(f"{W}headerReference", f"{W}footerReference")
        for name in {self._links.by_id.get(each.get(f"{R}id")): None for each in references}:
            if name and name.endswith(".xml"):
                margin = self.package.xml(name)
                for watermark in margin.iter("{*}textpath"):
                    watermark.clear()
                yield _Converter(self, name).division("margin", margin)

    def embedded(self, name: str) -> Element:
        """A web page or a text that a program put in whole, and that Word shows in its place."""
        if name in self._embedded or not name.lower().endswith((*WEB_PAGES, ".txt")):
            self.has_unread_part = True
            return Element("div")
        self._embedded.add(name)
        text = decode_page(self.package.read(name))
        check_pieces(text)
        if name.lower().endswith(".txt"):
            return Element("div", [Element("p", [Run(line)]) for line in text.split("\n")])
        return html.to_element([Page(text)])

    def _part(self, kind: str) -> Xml | None:
        name = self._links.by_kind.get(kind, "")
        return self.package.xml(name) if name.endswith(".xml") else None


class _Converter:
    """Turns one part of the file into elements."""

    def __init__(self, file: _WordFile, part: str) -> None:
        self._file, self._styles, self._links = file, file.styles, Links(file.package, part)
        self._reader = RunReader(
            file.package,
            self._links,
            file.styles,
            file.usual_size,
            lambda mark: file.notes.get((local_name(mark), mark.get(f"{W}id"))),
        )

    def division(self, tag: str, parent: Xml) -> Element:
        return Element(tag, list(self._content(parent, self._file.paper)))

    def _content(self, parent: Xml, paper: str | None) -> Iterator[Element]:
        carried: list[Element | Run] = []  # from paragraphs that run on into the next
        for node in find(parent, "p", "tbl", "sdt", "altChunk"):
            if local_name(node) == "p":
                look = self._styles.of_paragraph(node)
                behind = look["shd"] if look.get("shd", "auto") != "auto" else paper
                runs = list(self._reader.runs(node, behind))
                if look.get("framePr") in ("drop", "margin"):
                    carried += [Run(run.text, picture=run.picture) for run in runs]
                elif self._is_mark_gone(node, runs):
                    carried += runs
                else:
                    is_bare = local_name(parent) == "tc" and child(node, ".//t") is None
                    yield self._paragraph(Element("p", [*carried, *runs]), look, is_bare)
                    carried = []
                yield from self._boxes(node)
                continue
            yield Element("p", carried)
            carried = []
            if local_name(node) == "tbl":
                yield self._table(node)
            elif local_name(node) == "altChunk":
                yield self._file.embedded(self._links.by_id.get(node.get(f"{R}id"), ""))
            elif not is_on(value(node, "sdtPr/showingPlcHdr")):
                yield from self._content(node, paper)
        yield Element("p", carried)

    def _is_mark_gone(self, paragraph: Xml, runs: list[Run]) -> bool:
        """Whether a paragraph's end is deleted, or hidden with its text: it takes no number."""
        mark = self._styles.of_run(child(paragraph, "pPr"), paragraph)
        is_empty = not any(run.is_shown for run in runs)
        return "del" in mark or "moveFrom" in mark or (is_on(mark.get("vanish")) and is_empty)

    def _paragraph(self, node: Element, look: Format, is_bare: bool) -> Element:
        """`is_bare`: it is a cell's, and holds only its number, which may be the row's key."""
        level = small_number(look.get("outlineLvl"), LEVELS) + 1
        if named := _HEADING_STYLE.fullmatch(look.get("name", "")):
            level = int(named[1] or 1)
        is_listed = is_on(look.get("numId"))
        depth = self._file.numbering.depth(look)
        if is_listed and (label := self._file.numbering.next_label(look["numId"], depth)):
            is_labelled = node.prefix(label)
            node.children += [Run(label)] if is_bare and not is_labelled else []
        if 0 < level <= LEVELS:
            node.tag = f"h{min(level, 6)}"
            return node
        return list_item(node, depth) if is_listed else node

    def _boxes(self, paragraph: Xml) -> Iterator[Element]:
        """The text boxes and diagrams that are anchored to a paragraph."""
        for run in find(paragraph, "r"):
            for box in find(run, "txbxContent", "relIds"):
                if is_on(self._styles.of_run(run, paragraph).get("vanish")):
                    continue
                if (name := self._links.by_id.get(box.get(f"{R}dm"), "")).endswith(".xml"):
                    for text in find(self._file.package.xml(name), "p"):
                        yield Element("p", [Run(each.text or "") for each in find(text, "t")])
                yield from self._content(box, None)

    def _table(self, table: Xml) -> Element:
        result = Element("table")
        above: dict[int, Element] = {}  # by column of the grid, the cell that may go on below
        for row in find(table, "tr"):
            if child(row, "trPr/del") is not None or is_on(value(row, "trPr/hidden")):
                continue
            is_header = is_on(value(row, "trPr/tblHeader")) or (
                not result.children and self._styles.has_header_row(table)
            )
            result.children.append(self._row(row, "th" if is_header else "td", above))
        return result

    def _row(self, row: Xml, tag: str, above: dict[int, Element]) -> Element:
        column = small_number(value(row, "trPr/gridBefore"), 0)
        cells = [Element(tag, columns=column)] if column else []
        for cell in find(row, "tc"):
            span = small_number(value(cell, "tcPr/gridSpan"), 1)
            if _continues(cell, "vMerge") and column in above:
                above[column].rows += 1
            elif _continues(cell, "hMerge") and cells:
                cells[-1].columns += span
            elif child(cell, "tcPr/cellDel") is None:
                shading = child(cell, "tcPr/shd")
                fill = None if shading is None else shading.get(f"{W}fill")
                paper = None if fill == "auto" else fill
                cells.append(Element(tag, list(self._content(cell, paper)), span))
                above[column] = cells[-1]
            column += span
        return Element("tr", list(cells))


def _continues(cell: Xml, merge: str) -> bool:
    return value(cell, f"tcPr/{merge}") not in (None, "restart")
