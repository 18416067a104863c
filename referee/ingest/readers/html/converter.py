"""Turn parsed web pages into elements."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

import turbohtml

from referee.ingest.readers.elements.tree import Element, Run, small_number
from referee.ingest.readers.html import inline
from referee.ingest.readers.html.counters import Counters
from referee.ingest.readers.html.footnotes import Footnotes, is_way_back
from referee.ingest.readers.html.look import Look, block_tag, is_removed, roles_of
from referee.ingest.readers.html.page import Page
from referee.ingest.readers.html.styles import Style, Styles

_AROUND = {"br": ("\n", ""), "q": ("“", "”"), "button": (" ", " "), "textarea": (" ", " ")}
_BULLETS = re.compile(r"[\s•◦▪■●○►▶▸›»·–—#¶*-]*")
_LAST_ROW = 65_534  # where `rowspan="0"` reaches


class Site:
    """What the pages of a document share."""

    def __init__(self, pages: Sequence[Page]) -> None:
        self.styles = {page: Styles(page) for page in pages}
        self.footnotes = Footnotes(pages)
        self.hidden_size = 0  # characters in the paragraphs that do not show
        self._notes: dict[turbohtml.Element, Element] = {}

    def element(self, page: Page) -> Element:
        result = Element("div")
        look = Look() if self.styles[page].is_complete else Look(paper=None)
        _Converter(page, self).add_children(page.tree, result, look, {})
        return result

    def note(self, mark: turbohtml.Element) -> Element:
        node, page = self.footnotes.of_mark[mark]
        if node not in self._notes:
            note = self._notes[node] = Element("div")
            _Converter(page, self, in_note=True).add_children(node, note, Look(paper=None), {})
            if first := next((run for run in note.runs() if run.is_shown), None):
                own = re.escape(mark.text.strip(" \n[]()"))
                label = rf"^\s*(?:[\[(]?{own}[\]).:]+|{own}$|[.:])(?!\d)" if own else "^"
                first.text = re.sub(label, "", first.text)
        return self._notes[node]


class _Converter:
    """Turns the parser's nodes into elements. It counts lines, since only tags know theirs."""

    def __init__(self, page: Page, site: Site, in_note: bool = False) -> None:
        self._page, self._site, self._in_note = page, site, in_note
        self._styles, self._counters = site.styles[page], Counters()
        self._line = 1

    def add_children(self, node: turbohtml.Node, parent: Element, look: Look, style: Style) -> None:
        is_spaced = style.get("display", "").endswith(("flex", "grid"))
        for child in node.children:
            if isinstance(child, turbohtml.Text):
                is_shown = look.shows_text or not child.data.strip()
                parent.children += [look.run(child.data, self._line)] if is_shown else []
            if isinstance(child, turbohtml.Text | turbohtml.Comment):
                self._line += child.data.count("\n")
            if not isinstance(child, turbohtml.Element):
                continue
            if place := child.source_location:  # a tag that the parser implied has none
                # The parser drops a line end that opens a <pre>.
                is_open = self._page.source.startswith("\n", place.start_tag.end_offset)
                self._line = place.start_tag.end_line + (child.tag == "pre" and is_open)
            own = self._styles.of(child)
            # Only this method recurses: an old page may leave hundreds of <font> tags open.
            if inner := self._add(child, parent, look, own):
                with self._container(child, parent, inner, own, style) as element:
                    self.add_children(child, element, inner, own)
            parent.children += [Run(" ")] if is_spaced else []
            if place and place.end_tag:
                self._line = place.end_tag.end_line

    def _add(
        self, node: turbohtml.Element, parent: Element, outer: Look, style: Style
    ) -> Look | None:
        """Add a mark, a field or a picture. For an element with content to read, give its look."""
        footnotes = self._site.footnotes
        text = inline.shown_text(node)
        picture = inline.picture(node, style, self._page)
        is_formula = text is not None and node.tag == "script"
        if node in footnotes.notes:
            return None
        if not is_formula and is_removed(node, style, self._page.panels):
            paragraphs = [node] if node.tag == "p" else node.select("p")
            self._site.hidden_size += sum(len(each.text) for each in paragraphs)
            return None
        if self._in_note and (is_way_back(node) or node in footnotes.of_mark):
            return None
        look = outer.inside(node, style)
        if node in footnotes.of_mark:
            note = self._site.note(node) if look.shows_text else None
            parent.children.append(Run("", self._line, note=note))
        elif text is not None:
            parent.children += [look.run(text, self._line)] if look.shows_text else []
        elif picture:
            if not (look.struck or look.invisible):
                parent.children.append(Run("", self._line, look.bold, picture=picture))
        elif node.tag != "iframe":
            return look
        return None

    @contextmanager
    def _container(
        self, node: turbohtml.Element, parent: Element, look: Look, style: Style, around: Style
    ) -> Iterator[Element]:
        """Give the element for a node's content, and then add its label and generated text."""
        element = _open(node, style, parent)
        self._counters.update(node, style)
        if node.tag in ("ol", "ul"):
            items = (x for x in node.children if isinstance(x, turbohtml.Element) and x.tag == "li")
            self._counters.open_list(
                node, sum(not is_removed(x, self._styles.of(x)) for x in items)
            )
        label = self._counters.next_label(node, style, around) if node.tag == "li" else ""
        marker = self._generated(node, "marker", look)
        before = self._generated(node, "before", look)
        opening, closing = _AROUND.get(node.tag, ("", ""))
        is_spaced = style.get("display") == "inline-block" and node.tag == "div"
        is_block = block_tag(node, style) is not None
        first = [Run(opening or " " * is_spaced), *([] if is_block else [before])]
        element.children += [run for run in first if run.text]
        yield element
        last = [self._generated(node, "after", look), Run(closing)]
        element.children += [run for run in last if run.text]
        self._counters.close(node)
        if is_block and before.text.strip() and not element.prefix(before.text.strip()):
            element.children += [before] if node.tag != "li" else []
        if label := marker.text.strip() or label:
            element.prefix(label)

    def _generated(self, node: turbohtml.Element, pseudo: str, look: Look) -> Run:
        style = self._styles.of(node, pseudo)
        if "content" not in style or style.get("display") == "none":
            return Run("")
        self._counters.update(node, style)
        text = self._counters.text(style["content"], node).replace("\n", " ")
        is_ornament = node.tag != "span" and _BULLETS.fullmatch(text)
        # Tables that fold on a phone repeat their headers so.
        if is_ornament or not look.shows_text or (node.tag == "td" and "attr(" in style["content"]):
            return Run("")
        is_raised = style.get("vertical-align") == "super"
        return replace(look.run(text, self._line), raised=look.raised or is_raised)


def _open(node: turbohtml.Element, style: Style, parent: Element) -> Element:
    """Return the element that takes a node's content: a new one only if the node is a block."""
    if (tag := block_tag(node, style)) is None:
        return parent
    columns, rows = (small_number(node.attr(span), 1) for span in ("colspan", "rowspan"))
    tag = "margin" if _is_navigation(node) else "th" if _is_in_head(node) else tag
    parent.children.append(element := Element(tag, [], columns, rows or _LAST_ROW))
    return element


def _is_in_head(node: turbohtml.Element) -> bool:
    return node.tag == "td" and node.matches("thead > tr > td")


def _is_navigation(node: turbohtml.Element) -> bool:
    if node.tag != "nav" and not {"toc", "navigation"} & roles_of(node):
        return False
    return 2 * sum(len(link.text.split()) for link in node.select("a")) >= len(node.text.split())
