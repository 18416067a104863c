"""Rejoin what a column's end, a page's end or a picture has cut, and find unmarked lists."""

import re
from collections import deque
from collections.abc import Iterator

from referee.ingest import prose
from referee.ingest.document import Heading, Item, Paragraph, Table, Text
from referee.ingest.layout.placed import PlacedBlock
from referee.ingest.titles import label_in

_LOOK_BACK = 12  # blocks, such as captions and side notes, between the halves of a sentence
_NAME = re.compile(r"(?<=[a-zà-ÿ,] )[A-ZÀ-Ý]\w+")
_INDENT = 0.6  # ems


def rejoined(placed: list[PlacedBlock]) -> Iterator[PlacedBlock]:
    """Put the rest of each paragraph that was cut in mid-sentence with its start."""
    recent: deque[PlacedBlock] = deque(maxlen=_LOOK_BACK)
    names = {name for each in placed for name in _NAME.findall(each.text)}
    for each in placed:
        start = _start_of(each, recent, names) if each.is_text else None
        if start and isinstance(start.block, Text) and isinstance(each.block, Text):
            start.block.lines += each.block.lines
            start.is_full, start.ends = each.is_full, (start.ends[0], each.ends[1])
            continue
        if not each.aside and (not each.is_text or any(map(str.isalpha, each.text))):
            recent.append(each)
        yield each


def _start_of(rest: PlacedBlock, recent: deque[PlacedBlock], names: set[str]) -> PlacedBlock | None:
    if not isinstance(rest.block, Paragraph):
        return None
    first = rest.block.lines[0].text
    if not (prose.is_prose(first) or prose.is_closed(first)):
        return None
    # A name or a number may come first. An ordinary capital starts a sentence of its own.
    word = re.match(r"\W?(\w*)", first)
    is_name = word is not None and (word[1] in names or not first[0].isalpha())
    is_name &= not (rest.title or label_in(first) or prose.opens_sentence(first))
    is_next = True  # nothing but labels and text in other styles has come between
    for each in reversed(recent):
        meet = not rest.style.by_ocr and each.ends[1].is_like(rest.ends[0])
        is_alike = each.is_text and (meet or each.style.is_like(rest.style))
        if is_alike and _is_cut(each, rest, is_next, is_name):
            return each
        ends_text = isinstance(each.block, Heading | Table) or (
            is_alike and len(each.text.split()) > prose.LONGEST_CAPTION
        )
        is_next &= not ends_text and not (is_alike and prose.is_closed(each.text))
        if ends_text and rest.style.by_ocr:
            break  # a scan's styles are too rough to tell a side box from the text
    return None


def _is_cut(start: PlacedBlock, rest: PlacedBlock, is_next: bool, is_name: bool) -> bool:
    assert isinstance(start.block, Text)
    end, text = start.block.lines[-1], rest.text
    if rest.page - (end.page or 0) > 1 or prose.is_closed(end.text) or end.text.endswith(";"):
        return False
    if not prose.is_prose(end.text) and not (
        prose.breaks_off(end.text) and len(start.block.lines) > 1
    ):
        return False
    if prose.starts_lower(text):
        return is_next or start.is_full or prose.breaks_off(end.text)
    if not is_next or prose.starts_item(text) or prose.EXAMPLE.match(text):
        return False
    return prose.breaks_off(end.text) or (is_name and start.is_full and ". " in start.text)


def mark_indented_items(placed: list[PlacedBlock]) -> None:
    """Make items of the paragraphs indented under a colon, whose bullets are drawn or absent."""
    lead_in: PlacedBlock | None = None
    left: float | None = None  # of its items
    for each in placed:
        if not each.is_text:
            lead_in = None
            continue
        if lead_in and isinstance(each.block, Paragraph) and each.page == lead_in.page:
            indent = (each.frame.left - lead_in.frame.left) / each.em
            if left is None and _INDENT < indent < 5 and lead_in.drop_to(each) < 2:
                left = each.frame.left
            if left is not None and abs(each.frame.left - left) < 0.3 * each.em:
                outer = lead_in.block.level if isinstance(lead_in.block, Item) else 0
                each.block = Item(each.block.lines, outer + 1)
                continue
        lead_in, left = each if each.text.endswith(":") else None, None
