"""Infer the levels of headings where the file does not give them."""

import re
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from referee.ingest import prose
from referee.ingest.cleanup.typography import unmarked
from referee.ingest.document import Block, Heading, Margin, texts_of
from referee.ingest.titles import is_standard_title, scope_of

Rank = tuple[float, ...]  # the lower, the more prominent

# The styles of a text's headings, from the most prominent down.
_CHAPTER, _CAPITALS, _NUMBERED, _PLAIN, _MINOR, _CAPTION = range(6)
_DEEPEST = 6
_NUMBER = re.compile(r"\(?(?:(\d\d?(?:\.\d\d?)+)\.?|(\d\d?) ?[.)/-]|(?:\d\d? ?)?([a-zA-Z])[.)]) ")


class Numbering(NamedTuple):
    depth: int  # 1 for "3." and "C.", 2 for "3.1" and "c)"
    value: int


@dataclass(frozen=True, slots=True)
class _OpenSection:
    rank: Rank
    standard: bool
    optional: bool


def numbering(title: str) -> Numbering | None:
    if not (found := _NUMBER.match(title)):
        return None
    if letter := found[3]:
        return Numbering(1 + letter.islower(), ord(letter.lower()) - ord("a") + 1)
    parts = (found[1] or found[2]).split(".")
    return Numbering(len(parts), int(parts[-1]))


def with_levels(
    blocks: Sequence[Block],
    rank_of: Callable[[Heading, Block | None], Rank] | None = None,
    beside: Container[int] = (),
) -> list[Block]:
    """Give each heading a level from its wording and its rank, by default that of a text's.

    Of two headings in a row and of one rank the first heads the second, unless that is `beside` it.
    """
    result = list(blocks)
    kept = [at for at, block in enumerate(blocks) if not isinstance(block, Margin)]
    headings = {
        at: block
        for at, block in enumerate(blocks)
        if isinstance(block, Heading) and not prose.CALLOUT.fullmatch(block.text.strip())
    }
    below = dict(pairwise(kept))
    titles = {at: unmarked(heading.text) for at, heading in headings.items()}
    ranks = {
        at: (rank_of or _rank_in_text)(heading, blocks[below[at]] if at in below else None)
        for at, heading in headings.items()
    }
    _keep_series_together(ranks, titles)
    stack: list[_OpenSection] = []
    for place, at in enumerate(kept):
        if at not in ranks:
            continue
        title = titles[at]
        new = _OpenSection(ranks[at], is_standard_title(title), scope_of(title) == "optional")
        follows_title = place > 0 and kept[place - 1] in ranks and at not in beside
        heads_titles = at in below and ranks.get(below[at], ()) >= new.rank
        while stack and stack[-1].rank > new.rank:
            stack.pop()
            follows_title = False
        # A solo mode has standard sections of its own; optional rules have none.
        if new.standard and stack and stack[-1].rank == new.rank:
            follows_title &= not (stack[-1].optional or stack[-1].standard)
        if not follows_title or len(stack) >= _DEEPEST:
            # It closes a section of its rank. A standard or parent title closes all of those.
            while stack and stack[-1].rank == new.rank:
                ended = stack.pop()
                if not (heads_titles or scope_of(title) or (new.standard and not ended.standard)):
                    break
        stack.append(new)
        result[at] = replace(headings[at], level=len(stack))
    return result


def _keep_series_together(ranks: dict[int, Rank], titles: dict[int, str]) -> None:
    """Rank what stands between "2." and "3." below them, unless it is in larger type."""
    order = list(ranks)
    last: dict[Rank, tuple[int, int]] = {}  # by rank: its latest number, and that title's place
    for place, at in enumerate(order):
        if not (number := numbering(titles[at])):
            continue
        rank = ranks[at]
        value, start = last.get(rank, (-1, 0))
        between = order[start + 1 : place] if value + 1 == number.value else []
        if all(ranks[each][0] >= rank[0] for each in between):
            ranks.update({each: (*rank, *ranks[each]) for each in between if ranks[each] <= rank})
        last[rank] = number.value, place


def _rank_in_text(heading: Heading, below: Block | None) -> Rank:
    return (_style(heading, below),)


def _style(heading: Heading, below: Block | None) -> int:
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
