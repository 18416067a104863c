"""Lay out pages: from words with their positions to a `Document`."""

from collections import Counter
from collections.abc import Iterable

from referee.ingest.document import Document, Margin, Text, nest
from referee.ingest.layout.headings import set_headings
from referee.ingest.layout.margins import running_heads
from referee.ingest.layout.placed import PlacedBlock, set_body_styles, set_looks
from referee.ingest.layout.rejoining import mark_indented_items, rejoined
from referee.ingest.layout.spreads import Leaf, halves, in_reading_order, leaf_of
from referee.ingest.options import ReadOptions
from referee.ingest.page import Page

_NOTHING = "No text was found. If there is some, scan it again, flat and at 300 dpi."


def lay_out(pages: Iterable[Page], count: int, options: ReadOptions) -> Document:
    """Lay out each page as it comes, then do what needs several: margins, headings, joins."""
    leaves: list[Leaf] = []
    warnings, failed = [], []
    languages: Counter[str] = Counter()
    options.progress(0, count)
    for done, page in enumerate(pages, 1):
        sides = [leaf_of(half, side) for side, half in enumerate(halves(page))]
        leaves += sides
        words = len(page.words) + sum(map(len, page.cards))
        if page.problem or not words:
            warnings.append(f"Page {page.number}: {page.problem or _NOTHING}")
        if page.failed:
            failed.append(page.number)
        if page.language and words:
            languages[page.language] += words
        options.progress(done, count)
    placed = [each for leaf in in_reading_order(leaves) for each in leaf.blocks]
    _set_running_heads(placed, count)
    set_body_styles(placed)
    set_headings(placed)
    placed = list(rejoined(placed))
    mark_indented_items(placed)
    set_looks(placed)
    language = max(languages, key=languages.__getitem__, default=None)
    root = nest(each.block for each in placed)
    return Document(root, language, count, warnings=warnings, failed_pages=failed)


def _set_running_heads(placed: list[PlacedBlock], pages: int) -> None:
    at_edge = [
        (x.block, x.on_top) for x in placed if isinstance(x.block, Text) and x.on_top is not None
    ]
    margins = {id(block): Margin(block.lines) for block in running_heads(at_edge, pages)}
    for each in placed:
        if id(each.block) in margins:
            each.block, each.aside = margins[id(each.block)], True
