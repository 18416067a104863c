"""Find the links that are footnotes' marks, and the notes that they lead to."""

import re
from collections.abc import Sequence
from itertools import accumulate
from urllib.parse import unquote

import turbohtml

from referee.ingest.readers.html.look import roles_of
from referee.ingest.readers.html.page import Page

_MARK = re.compile(r"[\[(]?(?:\d{1,3}(?::\d+)?|[*†‡§]{1,3}|[a-z]|[ivx]{1,5})[\])]?")
_NAMED_AS_NOTE = re.compile(r"note|(?<![a-z])(?:fn|ftn|edn)", re.I)
_NOTE_BLOCKS = "p, li, aside, dd, div"
_LONGEST_NOTE = 2000


class Footnotes:
    def __init__(self, pages: Sequence[Page]) -> None:
        self.of_mark: dict[turbohtml.Element, tuple[turbohtml.Element, Page]] = {}
        self.notes: set[turbohtml.Element] = set()
        places: dict[str, tuple[int, turbohtml.Element, Page]] = {}
        links: list[tuple[int, turbohtml.Element, Page]] = []
        nodes = ((node, page) for page in pages for node in page.tree.select("[id], a"))
        for order, (node, page) in enumerate(nodes):
            if name := node.attr("id") or node.attr("name"):
                places.setdefault(unquote(page.resolve(f"#{name}")), (order, node, page))
            if "#" in (node.attr("href") or "") and _is_mark(node):
                links.append((order, node, page))
        for order, link, page in links:
            place = places.get(unquote(page.resolve(link.attr("href") or "")))
            if place and place[0] > order and (note := _note_at(place[1], link)):
                self.of_mark[link] = note, place[2]
                self.notes.add(note)


def is_way_back(node: turbohtml.Element) -> bool:
    """Whether an element in a note is its own number, or a link back to its mark."""
    text = node.text.strip(" .\n\ufe0e")
    return node.tag == "a" and (
        "backlink" in roles_of(node) or text in ("↩", "↑", "^") or bool(_MARK.fullmatch(text))
    )


def _is_mark(link: turbohtml.Element) -> bool:
    if "noteref" in roles_of(link):
        return True
    is_raised = link.closest("sup") or link.select_one("sup")
    names = f"{link.attr('class') or ''} {(link.attr('href') or '').partition('#')[2]}"
    return bool(_MARK.fullmatch(link.text.strip()) and (is_raised or _NAMED_AS_NOTE.search(names)))


def _is_long(note: turbohtml.Element) -> bool:
    return any(size > _LONGEST_NOTE for size in accumulate(map(len, note.strings)))


def _note_at(target: turbohtml.Element, mark: turbohtml.Element) -> turbohtml.Element | None:
    note = target.closest(_NOTE_BLOCKS)
    if note is None or note in mark.ancestors or _is_long(note):
        return None
    is_section = note.select_one("h1, h2, h3, h4, h5, h6, table")
    return None if is_section and not {"footnote", "endnote"} & roles_of(note) else note
