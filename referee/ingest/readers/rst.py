"""Read reStructuredText. No file is included, and raw output is dropped."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from docutils import frontend, nodes, utils
from docutils.parsers.rst import Directive, Parser, directives, languages, states
from docutils.transforms.misc import ClassAttribute
from docutils.transforms.parts import SectNum

from referee.ingest.document import Document
from referee.ingest.readers import limits
from referee.ingest.readers.elements import to_document
from referee.ingest.readers.elements.equations import of_tex
from referee.ingest.readers.elements.labels import numeral
from referee.ingest.readers.elements.tree import Element, Picture, Run, small_number

_PIECE = re.compile(
    r"[\n*`|_,@]|:(?=\S)|(?<!\S)(?:[-+•]|\w{1,9}[.)](?= \w{1,9}[.)]))(?=\s)|(?<==) +="
)
_DIRECTIVE = re.compile(r"\.\. +([\w:-]{1,40}?) ?::")
_OPTION = re.compile(r":[\w-]+:( |$)")
_ROLE = re.compile(
    r":([\w:-]+):`([^`<]*)(?:<[^`]*)?`"
)  # one of Sphinx's, as in :ref:`text <label>`
_NOT_TEXT = {"toctree", "index", "highlight", "literalinclude", "tabularcolumns", "graphviz"}
_HIDDEN = (nodes.Invisible, nodes.raw, nodes.colspec, nodes.meta, nodes.label)
_TAGS = {"table": "table", "row": "tr", "entry": "td", "list_item": "li", "rubric": "h6"}
_TAGS |= {"definition_list": "dl", "term": "dt", "definition": "dd"}
_TAGS |= {"field_list": "dl", "field_name": "dt", "field_body": "dd"}
_WRAPPERS = {"tgroup", "thead", "tbody", "definition_list_item", "field"}
_UNSHOWN = {"strike", "strikethrough", "strikeout", "struck", "del", "s", "hidden", "line-through"}
_NUMERALS = {"loweralpha": "a", "upperalpha": "A", "lowerroman": "i", "upperroman": "I"}
_GLYPH_HEIGHT = 16
_ERROR = 3  # from this level, docutils gives up on a block and quotes it in its message
_SEARCHED_LINES = 200
_LONGEST_PARAGRAPH = 5000


def read(text: str) -> Document:
    limits.check_pieces(text, _PIECE, "lines, cells and marks")
    limits.check_indents(text)
    try:
        parsed = _parse(text)
    except RecursionError:
        raise limits.too_deep() from None
    _apply_directives(parsed)
    return to_document(Element("body", list(_Converter(text, parsed).children(parsed, 0))))


def _parse(text: str) -> nodes.document:
    settings = frontend.get_default_settings(Parser)
    settings.file_insertion_enabled = settings.raw_enabled = False
    settings.report_level = settings.halt_level = 5  # neither print nor stop
    settings.line_length_limit = len(text) * 8
    settings.syntax_highlight = "none"
    document = utils.new_document("rulebook", settings)
    english: Any = languages.get_language("en")  # the stubs have two types for it
    for name in {name.lower() for name in _DIRECTIVE.findall(text)}:
        if (
            name in ("code-block", "sourcecode")
            or not directives.directive(name, english, document)[0]
        ):
            directives.register_directive(name, _UnknownDirective)
    Parser(inliner=_inliner()).parse(text, document)
    return document


def _apply_directives(document: nodes.document) -> None:
    """Apply `class` and `sectnum`, which the parser only notes."""
    for pending in list(document.findall(nodes.pending)):
        if pending.transform in (ClassAttribute, SectNum):
            pending.transform(document, pending).apply()


def _inliner() -> states.Inliner:
    """An inline parser that skips very long paragraphs, on which it takes quadratic time."""
    inliner = states.Inliner()  # docutils cannot set up a subclass of it
    parse = inliner.parse

    def parse_short(text: str, *context: Any) -> Any:
        return (
            parse(text, *context) if len(text) <= _LONGEST_PARAGRAPH else ([nodes.Text(text)], [])
        )

    vars(inliner)["parse"] = parse_short
    return inliner


class _UnknownDirective(Directive):
    """A directive of Sphinx or of an extension, whose content is read as part of the rules."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        box = nodes.container()
        if self.name.lower() not in _NOT_TEXT:
            for index, line in enumerate(self.content):
                is_argument = self.content_offset + index < self.lineno
                if _OPTION.match(line) or (is_argument and self.name in ("only", "code-block")):
                    self.content[index] = ""
            self.state.nested_parse(self.content, self.content_offset, box)
        return [box]


class _Converter:
    """Turns docutils' nodes into elements, and finds the line of each."""

    def __init__(self, text: str, document: nodes.document) -> None:
        self._lines = text.split("\n")
        self._reached = 1
        self._substitutes = document.substitution_defs
        self._notes = _footnotes(document)
        self._placed = set(map(id, self._notes.values()))
        self._read_notes: dict[int, Element] = {}

    def children(self, parent: nodes.Element, depth: int) -> Iterator[Element | Run]:
        if depth > limits.NESTING:
            raise limits.too_deep()
        for index, child in enumerate(parent.children):
            if isinstance(child, nodes.system_message):
                if child["level"] >= _ERROR:
                    for quoted in child.findall(nodes.literal_block):
                        yield Element("p", self._runs(quoted))
            elif (
                not isinstance(child, nodes.Element)
                or _is_hidden(child)
                or id(child) in self._placed
            ):
                continue
            elif isinstance(child, nodes.image):
                yield Element("p", [Run("", self._line_of(child), picture=_picture(child))])
            elif isinstance(child, nodes.math_block):
                yield Element("p", [Run(of_tex(child.astext()), self._line_of(child))])
            elif child.tagname in _WRAPPERS:
                yield from self.children(child, depth)
            elif isinstance(child, nodes.TextElement):
                yield Element(_tag(child), self._runs(child))
            else:
                node = Element(_tag(child), list(self.children(child, depth + 1)))
                node.columns, node.rows = child.get("morecols", 0) + 1, child.get("morerows", 0) + 1
                if style := parent.get("enumtype"):
                    number = numeral(parent.get("start", 1) + index, _NUMERALS.get(style, "1"))
                    node.prefix(f"{parent.get('prefix', '')}{number}{parent.get('suffix', '.')}")
                yield node

    def _runs(self, element: nodes.Element) -> list[Element | Run]:
        line = self._line_of(element)
        runs: list[Element | Run] = []
        for run in self._inline(element, Run("")):
            runs.append(replace(run, line=line))
            line += run.text.count("\n")
        return runs

    def _inline(self, element: nodes.Element, style: Run) -> Iterator[Run]:
        for child in element.children:
            if isinstance(child, nodes.substitution_reference):
                yield self._substitute(child.astext(), style)
            elif isinstance(child, nodes.problematic):
                text = _ROLE.sub(
                    lambda role: "" if role[1] in _UNSHOWN else role[2], child.astext()
                )
                yield replace(style, text=text)
            elif isinstance(child, nodes.footnote_reference):
                yield self._note(child)
            elif isinstance(child, nodes.math):
                yield replace(style, text=of_tex(child.astext()))
            elif isinstance(child, nodes.Text) or (
                isinstance(child, nodes.target) and child.children
            ):
                yield replace(style, text=child.astext())
            elif isinstance(child, nodes.Element) and not _is_hidden(child):
                inner = replace(style, bold=style.bold or isinstance(child, nodes.strong))
                inner.raised, inner.lowered = (
                    child.tagname == f"{x}script" for x in ("super", "sub")
                )
                yield from self._inline(child, inner)

    def _substitute(self, name: str, style: Run) -> Run:
        if (definition := self._substitutes.get(name)) is None:
            # Defined in another file, it is an icon named by a word, or else a spacer.
            return replace(style, text=name if len(name) > 2 else " ")
        if image := next(definition.findall(nodes.image), None):
            return replace(style, picture=_picture(image, _GLYPH_HEIGHT))
        return replace(style, text=definition.astext()[:200])

    def _note(self, mark: nodes.footnote_reference) -> Run:
        if (note := self._notes.pop(id(mark), None)) is None:
            return Run(mark.astext(), raised=True)
        if id(note) not in self._read_notes:
            reached, notes, self._notes = self._reached, self._notes, {}  # no note holds another
            self._read_notes[id(note)] = Element("div", list(self.children(note, 0)))
            self._reached, self._notes = reached, notes
        return Run("", note=self._read_notes[id(note)])

    def _line_of(self, element: nodes.Element) -> int:
        """Find an element's line in the source: docutils' own is often missing or a little off."""
        start = (element.rawsource or element.astext()).strip().partition("\n")[0].split()
        reported = element.line or self._reached
        near = [reported, reported - 1, reported + 1, reported - 2]
        for number in (*near, *range(self._reached, self._reached + _SEARCHED_LINES)):
            if 0 < number <= len(self._lines) and " ".join(start) in " ".join(
                self._lines[number - 1].split()
            ):
                self._reached = number
                return number
        return reported


def _tag(element: nodes.Element) -> str:
    parent = element.parent
    if isinstance(element, nodes.title):
        level = 0
        while isinstance(parent, nodes.section):
            level, parent = level + 1, parent.parent
        return f"h{min(level, 6)}" if level else "caption"
    if isinstance(element, nodes.entry) and isinstance(parent.parent, nodes.thead):
        return "th"
    return _TAGS.get(element.tagname, "div")


def _is_hidden(element: nodes.Element) -> bool:
    return isinstance(element, _HIDDEN) or not _UNSHOWN.isdisjoint(element["classes"])


def _picture(image: nodes.image, usual_height: int | None = None) -> Picture:
    size = str(image.get("height") or image.get("width", "")).removesuffix("px")
    return Picture(image["uri"], image.get("alt", ""), small_number(size, 0) or usual_height)


def _footnotes(document: nodes.document) -> dict[int, nodes.footnote]:
    """The note of each mark, by the mark's `id`. Those with no name pair up in order."""
    notes = list(document.findall(nodes.footnote))
    named = {name: note for note in notes for name in note["names"]}
    unnamed = {
        kind: iter([note for note in notes if not note["names"] and note.get("auto") == kind])
        for kind in (1, "*")
    }
    found = {
        id(mark): named.get(mark["refname"])
        if "refname" in mark
        else next(unnamed[mark["auto"]], None)
        for mark in document.findall(nodes.footnote_reference)
    }
    return {mark: note for mark, note in found.items() if note is not None}
