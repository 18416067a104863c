"""Split sheets that hold two pages, and put a booklet's pages back in reading order."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from referee.ingest import prose
from referee.ingest.document import Item, Margin, Paragraph
from referee.ingest.grouping import grouped
from referee.ingest.layout.page import lay_out_page
from referee.ingest.layout.placed import PlacedBlock
from referee.ingest.page import Page, PlacedWord

_WIDE = 1.15  # a sheet's width over its height
_FOLD = 0.44, 0.56  # of its width: where the fold may be
_GUTTER = 0.012, 0.05  # of its width: between numbered pages, and between any two
_EDGE = 0.15  # of its height: where a page number may be
_NUMBER = re.compile(r"[-–—(\[ ]*(?:page |p\. ?)?(\d{1,3})(?: ?(?:/|of|sur) ?\d+)?[-–—)\] ]*", re.I)


class Leaf(NamedTuple):
    """One printed page, laid out."""

    sheet: int
    number: int  # as printed; 0 if it has none
    side: int  # 0 for the left half of its sheet or all of it, 1 for the right half
    blocks: list[PlacedBlock]


def leaf_of(page: Page, side: int) -> Leaf:
    return Leaf(page.number, _page_number(page), side, list(lay_out_page(page)))


def halves(sheet: Page) -> list[Page]:
    """The left and right pages of a spread; any other sheet whole. They keep the sheet's number."""
    level = [placed for placed in sheet.words if placed.top < sheet.height]
    if sheet.width < _WIDE * sheet.height or not level:
        return [sheet]
    start, end = _gutter(level, sheet.width)
    fold, gutter = min(max(sheet.width / 2, start), end), (end - start) / sheet.width
    left = [placed for placed in level if placed.left < fold]
    right = [p for p in sheet.words if p.left >= fold or p.top >= sheet.height]
    pages = [
        replace(sheet, words=words, cards=cards, lines=[x for x in sheet.lines if a <= x[0] < b])
        for words, cards, a, b in ((left, [], 0, fold), (right, sheet.cards, fold, sheet.width))
    ]
    is_tied = sum(x[0] < start and end < x[2] for x in sheet.lines) > 2  # by a table's rules
    if gutter > _GUTTER[0] and all(map(_page_number, pages)):
        return pages
    # Beside a page of text may stand another, a cover or a blank, but not the keys of its rows.
    others = [page for page in pages if not _has_paragraphs(page)]
    is_text = len(others) < 2 and all(len(page.words) < 12 for page in others)
    is_covered = len(others) < 2 and any(map(_page_number, pages))
    return pages if gutter > _GUTTER[1] and not is_tied and (is_text or is_covered) else [sheet]


def in_reading_order(leaves: list[Leaf]) -> list[Leaf]:
    """The order of the file, unless the page numbers or the cut sentences prove another."""
    printed = [leaf for leaf in leaves if leaf.blocks]
    numbers = sorted(leaf.number for leaf in printed)
    has_spreads = any(leaf.side for leaf in leaves)
    is_complete = has_spreads or all(b == a + 1 for a, b in pairwise(numbers))
    if all(numbers) and len(set(numbers)) == len(numbers) and is_complete:
        return sorted(printed, key=lambda leaf: leaf.number)
    if not has_spreads:
        return leaves
    sheets = max(leaf.sheet for leaf in leaves)

    def in_booklet(leaf: Leaf) -> int:
        """A booklet of 8 pages is printed 8|1, 2|7, 6|3, 4|5."""
        return leaf.sheet if leaf.side == leaf.sheet % 2 else 2 * sheets + 1 - leaf.sheet

    folded = sorted(leaves, key=in_booklet)
    return folded if _coherence(folded) >= _coherence(leaves) + 2 else leaves


def _page_number(page: Page) -> int:
    """The number that stands apart on the page's first or last line; 0 if there is none."""
    words = [placed for placed in page.words if placed.top < page.height]
    if not words:
        return 0
    low, high = max(words, key=lambda p: p.top), min(words, key=lambda p: p.top)
    ends = [low] * (low.top > (1 - _EDGE) * page.height) + [high] * (high.top < _EDGE * page.height)
    for end in ends:
        line = sorted(
            (p for p in words if abs(p.top - end.top) <= 0.6 * end.size), key=lambda p: p.left
        )
        if any(0.6 * end.size < abs(p.top - end.top) < 1.7 * end.size for p in words):
            continue  # a line of a paragraph or a table
        parts = grouped(line, lambda part, placed: placed.left - part[-1].right < 2 * placed.size)
        for part in (parts[0], parts[-1]):
            if found := _NUMBER.fullmatch(" ".join(placed.word.text for placed in part)):
                return int(found[1])
    return 0


def _gutter(words: list[PlacedWord], width: float) -> tuple[float, float]:
    """The widest upright band without words that reaches the middle of the sheet."""
    gaps, reached = [], 0.0
    for left, right in [*sorted((placed.left, placed.right) for placed in words), (width, width)]:
        if left > max(reached, _FOLD[0] * width) and reached < _FOLD[1] * width:
            gaps.append((reached, left))
        reached = max(reached, right)
    return max(gaps, key=lambda gap: gap[1] - gap[0], default=(0, 0))


def _has_paragraphs(page: Page) -> bool:
    """Whether most of its words are in long lines, unlike those of half a table."""
    lengths = Counter((placed.paragraph, placed.line) for placed in page.words).values()
    return sum(length for length in lengths if length >= 6) > 0.6 * len(page.words)


def _coherence(leaves: list[Leaf]) -> int:
    """Count the page numbers and the sentences that go on from page to page, less the breaks."""
    numbers = [(at, leaf.number) for at, leaf in enumerate(leaves) if leaf.number]
    score = sum(2 if m - n == j - i else -2 * (m < n) for (i, n), (j, m) in pairwise(numbers))
    last = "."
    for leaf in leaves:
        blocks = [x.block for x in leaf.blocks if not (x.aside or isinstance(x.block, Margin))]
        if blocks:
            first, end = blocks[0], blocks[-1]
            goes_on = isinstance(first, Paragraph) and prose.starts_lower(first.text)
            breaks_off = prose.is_prose(last) and not prose.is_closed(last)
            score += 1 if goes_on and breaks_off else -(goes_on or breaks_off)
            last = end.lines[-1].text if isinstance(end, Paragraph | Item) else "."
    return score
