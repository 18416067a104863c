"""Keep a list with its lead-in, or else name each of its items after that lead-in."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from referee.ingest import prose
from referee.ingest.passages import ties
from referee.ingest.passages.paragraphs import Prose
from referee.library.source import LONGEST_PASSAGE, MOST_LINES

# In characters.
WHOLE_RULE = LONGEST_PASSAGE - 20  # the clean-up may add a few
_TITLED_RULE = 70  # an item with a title and more than this is a rule of its own
_LONGEST_LEAD_IN, _BARE_LEAD_IN = 120, 50  # that can head its items; that says nothing else
_MOST_ITEMS = 60
_PICTURE = 4  # ems of space


def fit(blocks: Sequence[Prose], most: int = WHOLE_RULE) -> bool:
    """Whether these neighbours are in one language, and short enough to be cited together."""
    first, last = blocks[0].lines[0], blocks[-1].lines[-1]
    length = sum(len(each.plain) + 2 * len(each.item_starts) + 3 for each in blocks)
    return (
        length <= most
        and (last.number or 0) - (first.number or last.number or 0) < MOST_LINES
        and len({each.lines[0].language for each in blocks}) == 1
    )


def with_lists(blocks: list[Prose]) -> list[Prose]:
    """Merge each list that is one rule into its lead-in."""
    result = []
    at = 0
    while at < len(blocks):
        lead_in, below = blocks[at], blocks[at + 1 : at + _MOST_ITEMS]
        result.append(lead_in)
        at += 1
        if not (items := list(_items_of(lead_in, below))):
            continue
        is_unbroken = items[-1] is below[len(items) - 1]
        if is_unbroken and fit([lead_in, *items]) and not _are_rules_apart(items):
            for item in items:
                lead_in.attach(item, as_item=len(items) > 1 and not ties.continues(item))
            at += len(items)
        else:
            _name_items(lead_in, items)
    return result


def _items_of(lead_in: Prose, below: list[Prose]) -> Iterator[Prose]:
    """Yield the items under a paragraph, or the paragraphs that its colon announces."""
    if not below or below[0].kind != lead_in.kind or below[0].scope != lead_in.scope:
        return
    first, has_colon = below[0], ties.ends_with_colon(lead_in)
    if not first.level:
        yield from _unmarked_items(below) if has_colon and _is_next(lead_in, first) else []
        return
    # Plain text keeps at most one indent, so a sub-item's own list shows only by its colon.
    is_sub_list = (
        first.level > lead_in.level
        or (has_colon and first.level == lead_in.level and _marker(first) != _marker(lead_in))
        or (has_colon and first.level == lead_in.level > 1 and not first.look)
    )
    if not (is_sub_list if lead_in.level else ties.announces_list(lead_in)):
        return
    for block, after in zip(below, [*below[1:], None], strict=True):
        is_sibling = block.level == lead_in.level and _marker(block) == _marker(lead_in)
        if block.level >= first.level and not (is_sibling and _marker(first) != _marker(block)):
            yield block
        elif block.level or not after or after.level < first.level:
            break
        elif block.kind == lead_in.kind:  # an item's example does not end the list
            if not (ties.continues(block) or ties.is_fragment(block)) or ties.ends_with_colon(
                block
            ):
                break
            yield block


def _marker(block: Prose) -> str:
    """An item's bullet, or the kind of its number."""
    first = block.plain[:1]
    return "1" if first.isdigit() else "a" if first.isalpha() else first


def _is_next(lead_in: Prose, block: Prose) -> bool:
    """Whether nothing stands between them: a colon may announce a picture."""
    last, first = lead_in.lines[-1], block.lines[0]
    if last.number and first.number and not 0 <= first.number - last.number <= 2:
        return False
    return not block.is_callout and not (block.look and _PICTURE < block.look.gap < float("inf"))


def _unmarked_items(below: list[Prose]) -> Iterator[Prose]:
    yield below[0]
    for above, block in pairwise(below):
        if block.level or block.kind != above.kind or not ties.are_parallel(above, block):
            break
        yield block


def _are_rules_apart(items: list[Prose]) -> bool:
    """Whether they are questions, or rules that each have their own title."""
    titled = [item for item in items if item.title or ties.ends_with_colon(item)]
    is_titled = len(titled) > 1 and sum(len(x.plain) for x in items) > _TITLED_RULE * len(items)
    return is_titled or sum(map(ties.asks, items)) > 1


def _name_items(lead_in: Prose, items: list[Prose]) -> None:
    text, has_colon = lead_in.plain, ties.ends_with_colon(lead_in)
    last_sentence = re.split(r"(?<=[.!?]) ", text[-300:])[-1]
    name = lead_in.title if lead_in.level and lead_in.title else last_sentence * has_colon
    only_links = name == last_sentence != text and " " not in name.rstrip(" :")  # "Then:"
    if prose.CALLOUT.fullmatch(text):  # "Notes:" says nothing of its items
        lead_in.kind = "heading"
    if not name or len(name) > _LONGEST_LEAD_IN or only_links or lead_in.is_callout:
        return
    if has_colon and last_sentence == text and len(text) <= _BARE_LEAD_IN:
        lead_in.kind, lead_in.lead_in = "heading", name
    for item in items:
        item.lead_in = name
