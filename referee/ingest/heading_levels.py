"""Infer the levels of headings where the file does not give them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from referee.ingest import prose
from referee.ingest.cleanup.typography import unmarked
from referee.ingest.document import Block, Heading, Margin, texts_of
from referee.ingest.titles import is_standard_title, scope_of

# The styles of headings, from the most prominent down.
_CHAPTER, _CAPITALS, _NUMBERED, _PLAIN, _MINOR, _CAPTION = range(6)
_DEEPEST = 6


@dataclass(frozen=True, slots=True)
class _OpenSection:
    rank: int
    standard: bool
    optional: bool


def with_levels(blocks: Sequence[Block]) -> list[Block]:
    """Give each heading a level from its style and its wording."""
    result = list(blocks)
    kept = [at for at, block in enumerate(blocks) if not isinstance(block, Margin)]
    headings = {
        at: block
        for at, block in enumerate(blocks)
        if isinstance(block, Heading) and not prose.CALLOUT.fullmatch(block.text.strip())
    }
    below = dict(pairwise(kept))
    ranks = {at: _rank(headings[at], blocks[below[at]] if at in below else None) for at in headings}
    stack: list[_OpenSection] = []
    for place, at in enumerate(kept):
        if at not in ranks:
            continue
        title = unmarked(headings[at].text)
        new = _OpenSection(ranks[at], is_standard_title(title), scope_of(title) == "optional")
        follows_title = place > 0 and kept[place - 1] in ranks
        heads_titles = at in below and ranks.get(below[at], -1) >= new.rank
        while stack and stack[-1].rank > new.rank:
            stack.pop()
            follows_title = False
        # A solo mode has standard sections of its own; optional rules have none.
        if new.standard and stack and stack[-1].optional and stack[-1].rank == new.rank:
            follows_title = False
        if not follows_title or len(stack) >= _DEEPEST:
            # It closes a section of its rank. A standard or parent title closes all of those.
            while stack and stack[-1].rank == new.rank:
                ended = stack.pop()
                if not (heads_titles or scope_of(title) or (new.standard and not ended.standard)):
                    break
        stack.append(new)
        result[at] = replace(headings[at], level=len(stack))
    return result


def _rank(heading: Heading, below: Block | None) -> int:
    title = unmarked(heading.text)
    whole = is_standard_title(title) or prose.EXAMPLE.match(title)
    if whole and not prose.is_capitals(title) and not prose.NUMBERED.match(title):
        return _PLAIN
    if below and prose.typed_row_key(unmarked(next(texts_of([below])).text)):
        return _CAPTION
    if numbered := prose.NUMBERED.match(title):
        if title[0].isdigit():
            return _CHAPTER if prose.is_capitals(title[numbered.end() :]) else _NUMBERED
        return _PLAIN
    if prose.is_capitals(title):
        return _CAPITALS
    return _MINOR if heading.run_in or title.endswith(":") else _PLAIN
