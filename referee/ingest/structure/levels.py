"""Which title each stands under, where the file's markup or layout does not say."""

from dataclasses import dataclass, replace

from referee.ingest import prose
from referee.ingest.cleanup.typography import unmarked
from referee.ingest.document import Block
from referee.ingest.structure.headings import RUN_IN, is_stock, scope_of

# How a title is set, from the most prominent down.
_CHAPTER, _CAPITALS, _NUMBERED, _PLAIN, _MINOR, _CAPTION = range(6)
_DEEPEST = 6


@dataclass(frozen=True, slots=True)
class _Open:
    rank: int
    stock: bool
    optional: bool


def with_levels(blocks: list[Block]) -> list[Block]:
    """Give a level to the headings that have none, from the way they are set."""
    if any(block.role == "heading" and block.level > 0 for block in blocks):
        return blocks
    kept = [at for at, block in enumerate(blocks) if block.role != "margin"]
    result = list(blocks)
    ranks = {
        at: _rank(blocks[at], blocks[kept[place + 1]] if place + 1 < len(kept) else None)
        for place, at in enumerate(kept)
        if blocks[at].role == "heading" and not prose.CALLOUT.fullmatch(blocks[at].text.strip())
    }
    stack: list[_Open] = []
    for place, at in enumerate(kept):
        if at not in ranks:
            continue
        title = unmarked(blocks[at].text)
        new = _Open(ranks[at], is_stock(title), scope_of(title) == "optional")
        follows_title = place > 0 and kept[place - 1] in ranks
        heads_titles = place + 1 < len(kept) and ranks.get(kept[place + 1], -1) >= new.rank
        while stack and stack[-1].rank > new.rank:
            stack.pop()
            follows_title = False
        # A solo mode has stock sections of its own; optional rules have none.
        if new.stock and stack and stack[-1].optional and stack[-1].rank == new.rank:
            follows_title = False
        if not follows_title or len(stack) >= _DEEPEST:
            # It ends its like; a stock section or a title of titles ends that one's parent too.
            while stack and stack[-1].rank == new.rank:
                ended = stack.pop()
                if not (heads_titles or scope_of(title) or (new.stock and not ended.stock)):
                    break
        stack.append(new)
        result[at] = replace(blocks[at], level=len(stack))
    return result


def _rank(heading: Block, below: Block | None) -> int:
    title = unmarked(heading.text)
    whole = is_stock(title) or prose.EXAMPLE.match(title)
    if whole and not prose.is_capitals(title) and not prose.NUMBERED.match(title):
        return _PLAIN
    if below and below.role == "row" and prose.typed_row_key(unmarked(below.text)):
        return _CAPTION
    if numbered := prose.NUMBERED.match(title):
        if title[0].isdigit():
            return _CHAPTER if prose.is_capitals(title[numbered.end() :]) else _NUMBERED
        return _PLAIN
    if prose.is_capitals(title):
        return _CAPITALS
    return _MINOR if heading.level == RUN_IN or title.endswith(":") else _PLAIN
