"""Attach fragments, such as short items and a "Then…", to their lead-in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from referee.ingest import prose
from referee.ingest.cleanup.typography import unmarked
from referee.ingest.document import Block, Document, Heading, Item, Line, Paragraph, Table

LONGEST_HEADING = 240  # characters: a longer one is a paragraph
# How many characters stay together.
_SHORT_LIST = 330  # a lead-in and its items
_SHORT_ITEM, _LIST_OF_SHORT_ITEMS = 50, 800
_SHORT_LINE, _WITH_SEQUELS = 100, 450
# A lead-in that can head its items, and one that says nothing else.
_LONGEST_LEAD_IN, _BARE_LEAD_IN = 90, 50
_MOST_ITEMS = 40
_SEQUEL = re.compile(
    r"(?:Sinon|Autrement|Dans ce cas|Si ce n['’]est pas|Otherwise|If not|In th\w\w case)\b"
)
_REFERENCE = re.compile(
    r"(?:Puis|Ce(?:s|tte|t|ci|la|ux-ci|lui-ci|lle-ci)?|Elles?|Ils|This|These|They|He|She)\b"
    r"|[^,.:]{0,40} (?:alors|ensuite|donc|then)\b"
)
_LINK = re.compile(r"\W{0,3}(?:et|ou|and|or)\W{0,3}", re.I)


@dataclass(slots=True)
class Prose(Paragraph):
    """A paragraph or an item, with the fragments that were attached to it."""

    plain: str  # its text on one line, without markup
    level: int = 0  # of a list's item; 0 for a paragraph
    lead_in: str = ""  # that of the list that it is an item of
    is_bare_lead_in: bool = False  # a few words that say nothing without their list
    is_example: bool = False
    item_starts: list[int] = field(default_factory=list)  # the lines where attached items start

    def attach(self, other: "Prose", as_item: bool = False) -> None:
        if other.level or as_item:
            self.item_starts.append(len(self.lines))
        self.item_starts += (len(self.lines) + at for at in other.item_starts)
        self.lines += other.lines
        self.plain += f" {other.plain}"


def attach_fragments(document: Document) -> Document:
    """Return the document with a `Prose` for each paragraph and item that remains."""
    blocks = _with_callouts(_as_prose(document.blocks()))
    result: list[Block] = []
    in_example = False  # under the heading of a worked example
    at = 0
    while at < len(blocks):
        block = blocks[at]
        at += 1
        if isinstance(block, Heading):
            in_example = bool(prose.EXAMPLE.match(unmarked(block.text)))
        if not isinstance(block, Prose):
            result.append(block)
            continue
        block.is_example = in_example or bool(prose.EXAMPLE.match(block.plain))
        above = _last_prose(result)
        if above and _is_sequel(above, block):
            starts_anew = prose.initial(block.plain).isupper() and not prose.breaks_off(above.plain)
            above.attach(block, as_item=starts_anew and _is_unmarked_item(above))
            continue
        at += _attach_items(block, blocks[at : at + _MOST_ITEMS])
        if above and _refers_back(above, block):
            above.attach(block)
        else:
            result.append(block)
    return document.with_blocks(result)


def _prose(lines: list[Line], level: int = 0) -> Prose:
    return Prose(list(lines), unmarked(Paragraph(lines).text), level)


def _last_prose(blocks: list[Block]) -> Prose | None:
    return blocks[-1] if blocks and isinstance(blocks[-1], Prose) else None


def _as_prose(blocks: list[Block]) -> list[Block]:
    """Also attach a lone "AND" or "OR" to its item."""
    result: list[Block] = []
    for block in blocks:
        above = _last_prose(result)
        if above and above.level and not isinstance(block, Table) and _LINK.fullmatch(block.text):
            above.attach(_prose(block.lines))
        elif isinstance(block, Item):
            result.append(_prose(block.lines, block.level))
        elif isinstance(block, Heading) and len(block.text) > LONGEST_HEADING:
            result.append(_prose(block.lines))
        else:
            result.append(_prose(block.lines) if isinstance(block, Paragraph) else block)
    return result


def _with_callouts(blocks: list[Block]) -> list[Block]:
    """Join "Important:" or "Note" to the one paragraph that it announces: it opens no section."""
    result: list[Block] = []
    for block in blocks:
        above = result[-1] if result and isinstance(block, Prose) else None
        if isinstance(above, Heading | Prose) and _is_callout(above.text):
            result[-1] = callout = _prose(above.lines)
            if isinstance(block, Prose) and not block.level:
                callout.attach(block)
                continue
        result.append(block)
    return result


def _is_callout(text: str) -> bool:
    return bool(prose.CALLOUT.fullmatch(unmarked(text[:80])))


def _are_adjacent(above: Prose, below: Prose) -> bool:
    """More than one blank line between them is where a picture or a page's end was."""
    last, first = above.lines[-1], below.lines[0]
    return not last.number or not first.number or 0 <= first.number - last.number <= 2


def _is_sequel(above: Prose, block: Prose) -> bool:
    """Whether a block only completes the one above, and the two are short enough to join."""
    if above.is_bare_lead_in or not _are_adjacent(above, block):
        return False
    if len(above.plain) + len(block.plain) > _WITH_SEQUELS or prose.EXAMPLE.match(block.plain):
        return False
    if block.level:  # a list of a few words an item is one answer
        in_same_list = above.level == block.level and above.lead_in == block.lead_in
        longest = max(len(block.plain), len(above.plain) / (1 + len(above.item_starts)))
        return in_same_list and longest <= _SHORT_ITEM and ":" not in block.plain + above.plain
    if not prose.ends_sentence(above.plain) and re.match(r"[(a-zà-ÿ]", block.plain):
        return not prose.starts_typed_item(block.plain)
    # A line of a list without bullets, or one more step of a worked example.
    is_step = len(block.plain) < _SHORT_LINE and (_is_unmarked_item(above) or block.is_example)
    return is_step or bool(_SEQUEL.match(block.plain))


def _refers_back(above: Prose, block: Prose) -> bool:
    """Whether a paragraph of a page starts by referring to the one above, as "This card" does."""
    page = block.lines[0].page
    if not page or page != above.lines[0].page or not prose.ends_sentence(above.plain):
        return False
    are_rules = not any(each.level or each.is_example or each.lead_in for each in (above, block))
    fits = len(above.plain) + len(block.plain) <= _WITH_SEQUELS
    return are_rules and fits and bool(_REFERENCE.match(block.plain))


def _is_unmarked_item(block: Prose) -> bool:
    """Whether it reads as a line of a list that has no bullets."""
    return not block.level and bool(re.fullmatch(r"[^,:.|]{0,100}[^\W\d]", block.plain))


def _items_of(lead_in: Prose, below: list[Block]) -> Iterator[Prose]:
    """Yield the items under a paragraph, or the one paragraph that its colon announces."""
    announces = lead_in.plain.endswith(":")
    first = below[0] if below else None
    if not isinstance(first, Prose) or not _are_adjacent(lead_in, first):
        return
    if not first.level:
        is_apart = prose.EXAMPLE.match(first.plain) or _is_callout(first.lines[0].text)
        yield from [first] if announces and not is_apart else []
        return
    # Plain text keeps at most one indent, so a sub-item's own list shows only by its colon.
    is_sub_list = first.level > lead_in.level or (announces and first.level == lead_in.level > 1)
    if not (is_sub_list if lead_in.level else announces):
        return
    for block in below:
        if isinstance(block, Prose) and block.level >= first.level:
            yield block
        elif not isinstance(block, Prose) or block.level or not prose.EXAMPLE.match(block.plain):
            break  # an item's example does not end the list


def _attach_items(lead_in: Prose, below: list[Block]) -> int:
    """Attach a short list to its lead-in, or label a long one's items. Return how many it took."""
    if not (items := list(_items_of(lead_in, below))):
        return 0
    text = lead_in.plain
    is_unbroken = items[-1] is below[len(items) - 1]
    length = len(text) + sum(len(item.plain) for item in items)
    announces = text.endswith(":")
    brief = len(items) == 1 or all(len(item.plain) <= _SHORT_ITEM for item in items)
    if announces and is_unbroken and length <= (_LIST_OF_SHORT_ITEMS if brief else _SHORT_LIST):
        for item in items:
            lead_in.attach(item)
        return len(items)
    last_sentence = re.split(r"(?<=[.!?]) ", text[-300:])[-1]
    name = last_sentence if announces else text.partition(":")[0]
    only_links = announces and name != text and " " not in name.rstrip(" :")  # "Then:"
    if len(name) <= _LONGEST_LEAD_IN and not only_links and items[0].level:
        lead_in.is_bare_lead_in = announces and name == text and len(name) <= _BARE_LEAD_IN
        for item in [lead_in, *items] if lead_in.is_bare_lead_in else items:
            item.lead_in = name.partition(":")[0]
    return 0
