"""Read a Word file: its paragraphs, lists, tables, text boxes and footnotes, in order."""

import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import docx
from docx.document import Document as WordFile
from docx.opc.exceptions import OpcError
from docx.oxml import parse_xml
from docx.oxml.ns import nsmap, qn
from lxml.etree import XMLSyntaxError
from lxml.etree import _Element as Xml

from referee.errors import UnreadableFileError
from referee.ingest.document import Document
from referee.ingest.readers import limits
from referee.ingest.readers.elements import Element, Run, small_number, to_document

_NAMESPACE = {"": nsmap["w"]}
_SIGNS = {qn("w:tab"): " ", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
# A second copy of a drawing for older programs, and text that was deleted or moved away.
_SKIPPED = ("}Fallback", "}del", "}moveFrom", "}pPr")
_HIDDEN_OR_STRUCK = ("vanish", "strike", "dstrike")
_HEADING_STYLE = re.compile(r"(?:heading|titre) ?(\d)|title|titre", re.I)
_PIECE = re.compile(r"<w:(?:p|r|tc|br|cr)[\s/>]")
_LARGER = 1.15  # than the usual size, for a title
_DEFAULT_SIZE = 22  # half points
_LEVELS = 9  # of headings and of lists
_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OpcError, XMLSyntaxError, KeyError, ValueError)


def read(path: Path) -> Document:
    try:
        with path.open("rb") as file:
            _check_limits(zipfile.ZipFile(file))
            converter = _Converter(docx.Document(file))
        return to_document(Element("body", list(converter.elements())))
    except (*_ERRORS, RuntimeError) as error:  # RuntimeError: encrypted, or packed an unknown way
        if "depth" in str(error):  # from the XML parser, or from Python itself
            raise limits.too_deep() from None
        raise UnreadableFileError(
            "This Word file or archive is damaged or locked. Save it again as .docx or PDF."
        ) from None


def _check_limits(archive: zipfile.ZipFile) -> None:
    parts = archive.infolist()
    if not any(part.filename.startswith("word/") for part in parts):
        raise UnreadableFileError(
            "This is a zip archive or an office file other than Word, which referee does not "
            "read. Unpack it, or save it as a PDF or a .docx file."
        )
    size = sum(part.file_size for part in parts)
    limits.check_size(size, limits.UNPACKED_BYTES, "an unpacked Word file")
    markup = [part for part in parts if part.filename.lower().endswith((".xml", ".rels"))]
    size = sum(part.file_size for part in markup)
    limits.check_size(size, limits.WORD_MARKUP_BYTES, "the unpacked text of a Word file")
    text = "".join(_text(archive, part) for part in markup)
    limits.check_pieces(text, _PIECE, "paragraphs, cells and changes of style")


def _text(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> str:
    with archive.open(part) as file:
        return file.read(part.file_size).decode("latin-1")


def _value(element: Xml | None, path: str) -> str | None:
    """The value at a path such as "pPr/pStyle"; "1" for a switch that is merely there."""
    if element is None:
        return None
    found = element.find(path, _NAMESPACE)
    return None if found is None else found.get(qn("w:val"), "1")


def _is_on(value: str | None) -> bool:
    return value not in (None, "0", "false", "off", "none")


def _find(parent: Xml, *tags: str) -> Iterator[Xml]:
    """The outermost elements of these kinds, through links, fields and drawings."""
    wanted = {qn(tag) for tag in tags}
    for child in parent:
        if child.tag in wanted:
            yield child
        elif not str(child.tag).endswith(_SKIPPED):
            yield from _find(child, *tags)


class _Converter:
    """Turns Word's XML into elements."""

    def __init__(self, file: WordFile) -> None:
        body = file.element.find(qn("w:body"))
        if body is None:
            raise ValueError("no body")
        self._body: Xml = body
        self._styles = {s.get(qn("w:styleId")): s for s in _find(file.styles.element, "w:style")}
        parts = {link.reltype.rpartition("/")[2]: link for link in file.part.rels.values()}
        roots = {
            name: parse_xml(parts[name].target_part.blob)
            for name in ("footnotes", "endnotes", "numbering")
            if name in parts and not parts[name].is_external
        }
        self._lists = _numbered_lists(roots.pop("numbering")) if "numbering" in roots else {}
        self._notes = list(roots.values())
        self._counts: dict[str, dict[int, int]] = {}
        sizes: Counter[int] = Counter()
        for paragraph in self._body.iter(qn("w:p")):
            for run in paragraph.iterfind(qn("w:r")):
                sizes[self._size(run, paragraph)] += len(run.findtext(qn("w:t"), ""))
        self._usual_size = max(sizes, key=sizes.__getitem__, default=0)

    def elements(self) -> Iterator[Element]:
        for part in (self._body, *self._notes):
            yield from self._content(part)

    def _content(self, parent: Xml) -> Iterator[Element]:
        for child in _find(parent, "w:p", "w:tbl"):
            if child.tag == qn("w:tbl"):
                yield Element("table", [self._row(row) for row in _find(child, "w:tr")])
            else:
                yield self._paragraph(child)
                for box in _find(child, "w:txbxContent"):
                    yield from self._content(box)

    def _row(self, row: Xml) -> Element:
        tag = "th" if _is_on(_value(row, "trPr/tblHeader")) else "td"
        cells: list[Element | Run] = [
            Element(tag, list(self._content(cell)), small_number(_value(cell, "tcPr/gridSpan"), 1))
            for cell in _find(row, "w:tc")
        ]
        return Element("tr", cells)

    def _paragraph(self, paragraph: Xml) -> Element:
        node = Element("p")
        for run in _find(paragraph, "w:r"):
            if not any(_is_on(_value(run, f"rPr/{look}")) for look in _HIDDEN_OR_STRUCK):
                node.children.append(self._run(run, paragraph))
        level = small_number(self._setting(paragraph, "pPr/outlineLvl"), _LEVELS) + 1
        if named := _HEADING_STYLE.fullmatch(self._setting(paragraph, "name") or ""):
            level = int(named[1] or 1)
        list_id = self._setting(paragraph, "pPr/numPr/numId")
        depth = min(small_number(self._setting(paragraph, "pPr/numPr/ilvl"), 0), _LEVELS - 1)
        if 0 < level <= _LEVELS:
            node.tag = f"h{min(level, 6)}"
        elif list_id and _is_on(list_id):
            node.prefix(self._marker(list_id, depth))
            for _ in range(depth + 1):
                node = Element("li", [node])
        return node

    def _run(self, run: Xml, paragraph: Xml) -> Run:
        parts = (p.text or "" if p.tag == qn("w:t") else _SIGNS.get(p.tag, "") for p in run)
        raised = _value(run, "rPr/vertAlign") == "superscript"
        return Run("".join(parts), bold=self._is_emphasised(run, paragraph), raised=raised)

    def _marker(self, list_id: str, depth: int) -> str:
        """The number that Word shows before a list item."""
        counts = {d: n for d, n in self._counts.get(list_id, {}).items() if d <= depth}
        self._counts[list_id] = counts
        if (list_id, depth) not in self._lists:
            return ""
        counts[depth] = counts.get(depth, self._lists[list_id, depth] - 1) + 1
        return f"{counts[depth]}. "

    def _setting(self, paragraph: Xml, path: str) -> str | None:
        """A paragraph's own setting, or else that of its style or of one it is based on."""
        value = _value(paragraph, path)
        name = _value(paragraph, "pPr/pStyle")
        for _ in range(10):
            if value is not None or name is None:
                break
            style = self._styles.get(name)
            value, name = _value(style, path), _value(style, "basedOn")
        return value

    def _size(self, run: Xml, paragraph: Xml) -> int:
        return small_number(
            _value(run, "rPr/sz") or self._setting(paragraph, "rPr/sz"), _DEFAULT_SIZE
        )

    def _is_emphasised(self, run: Xml, paragraph: Xml) -> bool:
        """Whether a run is bold, underlined or larger than the body text, as a heading may be."""
        style = self._styles.get(_value(run, "rPr/rStyle"))
        bold = _value(run, "rPr/b") or _value(style, "rPr/b") or self._setting(paragraph, "rPr/b")
        larger = self._size(run, paragraph) > _LARGER * self._usual_size
        return _is_on(bold) or _is_on(_value(run, "rPr/u")) or larger


def _numbered_lists(numbering: Xml) -> dict[tuple[str | None, int], int]:
    """The first number of each level of each list that counts in digits."""
    definitions = {d.get(qn("w:abstractNumId")): d for d in _find(numbering, "w:abstractNum")}
    starts = {}
    for list_id in _find(numbering, "w:num"):
        definition = definitions.get(_value(list_id, "abstractNumId"))
        for level in [] if definition is None else definition.findall(qn("w:lvl"))[:_LEVELS]:
            if _value(level, "numFmt") == "decimal":
                depth = small_number(level.get(qn("w:ilvl")), 0)
                starts[list_id.get(qn("w:numId")), depth] = small_number(_value(level, "start"), 1)
    return starts
