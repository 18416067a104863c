"""Read HTML as a browser would show it, without running or fetching anything."""

import re
from typing import NamedTuple

import turbohtml

from referee.ingest.document import Document
from referee.ingest.readers import limits
from referee.ingest.readers.elements import HEADINGS, Element, Run, small_number, to_document

_PIECE = re.compile(r"<(?!/)|\n(?![ \t]{0,80}<)")
_HIDDEN = {"script", "style", "title", "template", "svg", "select", "noscript", "iframe"}
_STRUCK = {"s", "strike", "del"}  # quoted without its line, such text would pass for a rule
_BLOCKS = {"p", "hr", "pre", "ul", "ol", "li", "dl", "dt", "dd", "blockquote", *HEADINGS}
_BLOCKS |= {"table", "caption", "tr", "th", "td", "div", "section", "article", "aside", "header"}
_BLOCKS |= {"footer", "nav", "main", "figure", "figcaption", "details", "summary", "center"}
_BLOCKS |= {"address", "fieldset"}


def read(text: str) -> Document:
    limits.check_pieces(text, _PIECE, "lines and tags")
    return parse(text)


def parse(html: str) -> Document:
    """Read HTML whose size is already checked."""
    body = Element("body")
    # As a fragment, so that the parser drops no blank line before the first text.
    fragment = turbohtml.parse_fragment(html, source_locations=True)
    _Converter(html).add_children(fragment, body, _Context())
    return to_document(body)


class _Context(NamedTuple):
    depth: int = 0  # of the blocks around a node
    bold: bool = False
    raised: bool = False

    def inside(self, tag: str) -> "_Context":
        depth = self.depth + (tag in _BLOCKS)
        if depth > limits.NESTING:
            raise limits.too_deep()
        return _Context(depth, self.bold or tag in ("b", "strong"), self.raised or tag == "sup")


class _Converter:
    """Turns the parser's nodes into elements. It counts lines, since only tags know theirs."""

    def __init__(self, html: str) -> None:
        self._html = html
        self._line = 1

    def add_children(self, node: turbohtml.Element, parent: Element, context: _Context) -> None:
        number = small_number(node.attr("start"), 1) - 1
        for child in node.children:
            if isinstance(child, turbohtml.Text):
                parent.children.append(Run(child.data, self._line, context.bold, context.raised))
            if isinstance(child, turbohtml.Text | turbohtml.Comment):
                self._line += child.data.count("\n")
            if not isinstance(child, turbohtml.Element):
                continue
            tag, place = child.tag, child.source_location
            if place:  # a tag that the parser implied or reopened has none
                # The parser drops a line end that opens a <pre>.
                dropped = tag == "pre" and self._html.startswith("\n", place.start_tag.end_offset)
                self._line = place.start_tag.end_line + dropped
            element = _open(child, parent)
            # An unclosed <s> is reopened in every later paragraph, which must not hide them all.
            if tag not in _HIDDEN and not (tag in _STRUCK and place):
                self.add_children(child, element, context.inside(tag))
            if (node.tag, tag) == ("ol", "li"):
                number = small_number(child.attr("value"), number + 1)
                element.prefix(f"{number}. ")
            if place and place.end_tag:
                self._line = place.end_tag.end_line


def _open(node: turbohtml.Element, parent: Element) -> Element:
    """Return the element that takes a node's content: a new one only if the node is a block."""
    if node.tag == "br":
        parent.children.append(Run("\n"))
    if node.tag not in _BLOCKS:
        return parent
    columns, rows = (small_number(node.attr(span), 1) for span in ("colspan", "rowspan"))
    parent.children.append(element := Element(node.tag, [], columns, rows))
    return element
