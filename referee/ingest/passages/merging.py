"""Merge the paragraphs and items of each rule, the most closely tied first."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise

from referee.ingest import prose
from referee.ingest.document import Block, Document, Margin
from referee.ingest.passages import ties
from referee.ingest.passages.lists import WHOLE_RULE, fit, with_lists
from referee.ingest.passages.paragraphs import Prose
from referee.text.icons import without_icons
from referee.text.terms import content_words

# In characters: how long neighbours may get on one subject, and what says little alone.
_ONE_SUBJECT, _SHORT_PARAGRAPH, _SHORT_ITEM = 500, 80, 50
_STEM = 5  # letters
_LEAST_SIMILARITY, _FEWEST_SHARED = 0.12, 2
_LEADING = 0.45  # ems: paragraphs with no more space between them are set as one text
_CATALOGUE = 3  # paragraphs that open alike
_ENDLESS = 10**9


def merge_rules(document: Document) -> Document:
    """Return the document with one `Prose` for each whole rule, example or list."""
    blocks = document.blocks()
    subjects = _Subjects([block for block in blocks if isinstance(block, Prose)])
    kept = {id(block) for run in _runs(blocks) for block in _merged(run, subjects)}
    return document.with_blocks(b for b in blocks if not isinstance(b, Prose) or id(b) in kept)


def _runs(blocks: list[Block]) -> Iterator[list[Prose]]:
    """Yield the paragraphs between headings or tables. Text runs on past captions and margins."""
    text: list[Prose] = []
    captions: list[Prose] = []
    for block in [*blocks, None]:
        if isinstance(block, Prose):
            (captions if block.kind == "caption" else text).append(block)
        elif not isinstance(block, Margin):
            yield from (text, captions)
            text, captions = [], []


def _merged(run: list[Prose], subjects: "_Subjects") -> list[Prose]:
    run = _joined(run, ties.finishes_sentence, _ENDLESS)
    run = _joined(run, ties.answers, WHOLE_RULE)
    run = with_lists(run)
    run = _joined(run, _is_one_rule, WHOLE_RULE)
    run = _joined(run, _is_one_list, WHOLE_RULE, as_item=True)
    run = _by_subject(run, subjects)
    _name_after_titles(run)
    return run


def _name_after_titles(run: list[Prose]) -> None:
    """Give what stands between two run-in titles in capitals the first of them as its heading."""
    starts = [at for at, block in enumerate(run) if prose.is_capitals(block.title)]
    for start, end in pairwise(starts):
        for block in run[start + 1 : end]:
            block.lead_in = block.lead_in or run[start].title


def _joined(
    run: list[Prose], is_tied: Callable[[Prose, Prose], bool], most: int, as_item: bool = False
) -> list[Prose]:
    result = run[:1]
    for block in run[1:]:
        above = result[-1]
        if _are_alike(above, block) and is_tied(above, block) and fit([above, block], most):
            above.attach(block, as_item)
        else:
            result.append(block)
    return result


def _are_alike(above: Prose, block: Prose) -> bool:
    return above.kind == block.kind != "heading" and above.scope == block.scope


def _is_one_rule(above: Prose, block: Prose) -> bool:
    """Whether a block is an exception to the one above, an addition, or the rest of its example."""
    if block.kind == "caption" or (ties.asks(block) and not block.is_callout):
        return False
    if block.kind == "example":
        return not prose.EXAMPLE.match(block.plain) and not block.title
    if block.level:
        return block.is_callout
    return ties.continues(block) or (ties.refers_back(block) and _are_near(above, block))


def _is_one_list(above: Prose, block: Prose) -> bool:
    """Whether both are lines of a list that has no lead-in, and none is a rule by itself."""
    if block.kind == "components":
        return True
    if not _are_near(above, block) or above.lead_in != block.lead_in or ties.asks(block):
        return False
    last = above.lines[above.item_starts[-1] :] if above.item_starts else above.lines
    last_line = Prose(last, " ".join(line.text for line in last))
    if block.kind == "caption":
        return ties.is_fragment(last_line) and ties.is_fragment(block)
    if above.title and block.title and not (above.title[0] + block.title[0]).isdigit():
        return False
    is_short = max(len(last_line.plain), len(block.plain)) <= _SHORT_ITEM
    if block.level:
        return above.level == block.level and is_short
    return not above.level and ties.is_fragment(last_line) and len(block.plain) < 100


def _are_near(above: Prose, block: Prose) -> bool:
    """Whether they are on one page, with no more than a blank line between them."""
    last, first = above.lines[-1], block.lines[0]
    return last.page == first.page and (first.number or 0) - (last.number or 0) <= 2


class _Subjects:
    """Compares paragraphs by their words, each weighted by its rarity in the book."""

    def __init__(self, blocks: list[Prose]) -> None:
        self._uses = Counter(stem for block in blocks for stem in self._stems(block))
        self._total = len(blocks)

    @staticmethod
    def _stems(block: Prose) -> set[str]:
        found = content_words(without_icons(block.plain), None)
        return {word.removesuffix("s")[:_STEM] for word in found if len(word) > 2}

    def similarity(self, above: Prose, block: Prose) -> float:
        """The share of the shorter one's words that the other has. One word is not enough."""
        first, second = self._stems(above), self._stems(block)
        is_short = min(len(above.plain), len(block.plain)) <= _SHORT_PARAGRAPH
        if len(first & second) < _FEWEST_SHARED:
            is_set_as_one = block.look and block.look.gap < _LEADING
            return _LEAST_SIMILARITY if is_short and is_set_as_one else 0
        return self._weight(first & second) / min(self._weight(first), self._weight(second))

    def _weight(self, stems: set[str]) -> float:
        return math.fsum(math.log(1 + self._total / (1 + self._uses[stem])) for stem in stems)


def _by_subject(run: list[Prose], subjects: _Subjects) -> list[Prose]:
    """Merge short neighbours that speak of the same things, unless they make a catalogue."""
    openings = Counter(tuple(block.plain.split()[:3]) for block in run)
    if max(openings.values(), default=0) >= max(_CATALOGUE, len(run) / 2):
        return run
    scores = {
        at: subjects.similarity(above, block)
        for at, (above, block) in enumerate(pairwise(run), 1)
        if _may_share_subject(above, block) and not (at > 1 and above.title and run[at - 2].title)
    }
    merged: set[int] = set()
    for at in sorted(scores, key=lambda at: -scores[at]):
        start = next(each for each in range(at - 1, -1, -1) if each not in merged)
        if scores[at] >= _LEAST_SIMILARITY and fit([run[start], run[at]], _ONE_SUBJECT):
            run[start].attach(run[at])
            merged.add(at)
    return [block for at, block in enumerate(run) if at not in merged]


def _may_share_subject(above: Prose, block: Prose) -> bool:
    if not _are_alike(above, block) or block.kind not in ("rule", "story"):
        return False
    if block.title or ties.asks(block) or above.lead_in != block.lead_in:
        return False
    if block.level or above.level or above.item_starts or ties.open_alike(above, block):
        return False
    is_box = above.look and block.look and above.look.is_body != block.look.is_body
    return _are_near(above, block) and not is_box
