"""Read reStructuredText. No file is included, and raw output is dropped."""

import re
from collections.abc import Iterator
from typing import Any

from docutils import frontend, nodes, utils
from docutils.parsers.rst import Directive, Parser, directives, languages, states

from referee.ingest.document import Document
from referee.ingest.readers import limits
from referee.ingest.readers.elements import Element, Run, to_document

_PIECE = re.compile(
    r"[\n*`|_,@]|:(?=\S)|(?<!\S)(?:[-+•]|\w{1,9}[.)](?= \w{1,9}[.)]))(?=\s)|(?<==) +="
)
_DIRECTIVE = re.compile(r"\.\. +([\w:-]{1,40}?) ?::")
_OPTION = re.compile(r":[\w-]+:( |$)")
_ROLE = re.compile(r":[\w:-]+:`([^`<]*)(?:<[^`]*)?`")  # one of Sphinx's, as in :ref:`text <label>`
_NOT_TEXT = {"toctree", "index", "highlight", "literalinclude", "tabularcolumns", "graphviz"}
_HIDDEN = (nodes.Invisible, nodes.raw, nodes.image, nodes.colspec, nodes.meta, nodes.label)
_TAGS = {"table": "table", "row": "tr", "entry": "td", "list_item": "li", "rubric": "h6"}
_TAGS |= {"definition_list": "dl", "term": "dt", "definition": "dd"}
_TAGS |= {"field_list": "dl", "field_name": "dt", "field_body": "dd"}
_WRAPPERS = {"tgroup", "thead", "tbody", "definition_list_item", "field"}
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
        self._substitutes = {
            name: node.astext()[:200] for name, node in document.substitution_defs.items()
        }

    def children(self, parent: nodes.Element, depth: int) -> Iterator[Element | Run]:
        if depth > limits.NESTING:
            raise limits.too_deep()
        for index, child in enumerate(parent.children):
            if isinstance(child, nodes.system_message):
                if child["level"] >= _ERROR:
                    for quoted in child.findall(nodes.literal_block):
                        yield Element("p", self._runs(quoted))
            elif not isinstance(child, nodes.Element) or isinstance(child, _HIDDEN):
                continue
            elif child.tagname in _WRAPPERS:
                yield from self.children(child, depth)
            elif isinstance(child, nodes.TextElement):
                yield Element(_tag(child), self._runs(child))
            else:
                node = Element(_tag(child), list(self.children(child, depth + 1)))
                node.columns, node.rows = child.get("morecols", 0) + 1, child.get("morerows", 0) + 1
                if parent.get("enumtype") == "arabic":
                    node.prefix(f"{parent.get('start', 1) + index}. ")
                yield node

    def _runs(self, element: nodes.Element) -> list[Element | Run]:
        line = self._line_of(element)
        runs: list[Element | Run] = []
        for text, bold in self._inline(element, bold=False):
            runs.append(Run(text, line, bold))
            line += text.count("\n")
        return runs

    def _inline(self, element: nodes.Element, bold: bool) -> Iterator[tuple[str, bool]]:
        for child in element.children:
            if isinstance(child, nodes.substitution_reference):
                # Defined in another file, it is an icon named by a word, or else a spacer.
                name = child.astext()
                yield self._substitutes.get(name, name if len(name) > 2 else " "), bold
            elif isinstance(child, nodes.problematic):
                yield _ROLE.sub(r"\1", child.astext()), bold
            elif isinstance(child, nodes.Text) or (
                isinstance(child, nodes.target) and child.children
            ):
                yield child.astext(), bold
            elif isinstance(child, nodes.Element) and not isinstance(child, _HIDDEN):
                yield from self._inline(child, bold or isinstance(child, nodes.strong))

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
