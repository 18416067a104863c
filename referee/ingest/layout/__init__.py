"""Lay out pages: from words with their positions to a `Document`."""

from collections import Counter
from collections.abc import Iterable, Iterator

from referee.ingest import prose
from referee.ingest.document import (
    Block,
    Document,
    Heading,
    Item,
    Margin,
    Paragraph,
    Text,
    nest,
    texts_of,
)
from referee.ingest.layout.headings import levels
from referee.ingest.layout.margins import running_heads
from referee.ingest.layout.page import PlacedBlock
from referee.ingest.layout.spreads import Leaf, halves, in_reading_order, leaf_of
from referee.ingest.options import ReadOptions
from referee.ingest.page import Page

_NOTHING = "No text was found. If there is some, scan it again, flat and at 300 dpi."


def lay_out(pages: Iterable[Page], count: int, options: ReadOptions) -> Document:
    """Lay out each page as it comes, then do what needs several: running heads, levels, joins."""
    leaves: list[Leaf] = []
    warnings = []
    languages: Counter[str] = Counter()
    options.progress(0, count)
    for done, page in enumerate(pages, 1):
        sides = [leaf_of(half, side) for side, half in enumerate(halves(page))]
        leaves += sides
        blocks = [block for leaf in sides for block in leaf.blocks]
        words = len(page.words) + sum(map(len, page.cards))
        if page.problem or not words:
            warnings.append(f"Page {page.number}: {page.problem or _NOTHING}")
        if page.language and words:
            languages[page.language] += words
            options.preload([t.text for t in texts_of(x.block for x in blocks)], page.language)
        options.progress(done, count)
    placed = _with_margins([x for leaf in in_reading_order(leaves) for x in leaf.blocks], count)
    headings = [(x.block, x.style) for x in placed if x.style and isinstance(x.block, Heading)]
    ranks = levels([style for _, style in headings], by_ocr=bool(languages))
    for (heading, _), level in zip(headings, ranks, strict=True):
        heading.level = level
    language = max(languages, key=languages.__getitem__, default=None)
    return Document(nest(_rejoined(placed)), language, count, warnings=warnings)


def _with_margins(placed: list[PlacedBlock], pages: int) -> list[PlacedBlock]:
    """Turn the running heads into margins."""
    at_edge = [
        (x.block, x.on_top) for x in placed if isinstance(x.block, Text) and x.on_top is not None
    ]
    margins = {id(block): Margin(block.lines) for block in running_heads(at_edge, pages)}
    return [x._replace(block=margins.get(id(x.block), x.block)) for x in placed]


def _rejoined(placed: list[PlacedBlock]) -> Iterator[Block]:
    """Rejoin each paragraph that the end of a column or a page cut in mid-sentence."""
    unfinished: Text | None = None
    size = 0.0  # of its type
    for current in placed:
        block = current.block
        is_alike = not current.aside and 0.85 * size < current.size < 1.18 * size
        if (
            unfinished
            and is_alike
            and isinstance(block, Paragraph)
            and _continues(unfinished, block)
        ):
            unfinished.lines += block.lines
            unfinished = unfinished if _is_unfinished(block) else None
            continue
        yield block
        if current.aside or isinstance(block, Margin):
            continue
        if isinstance(block, Paragraph | Item) and _is_unfinished(block):
            unfinished, size = block, current.size
        elif not isinstance(block, Paragraph) or len(block.text.split()) > prose.LONGEST_CAPTION:
            unfinished = None


def _is_unfinished(block: Text) -> bool:
    return prose.is_prose(block.lines[-1].text) and not prose.is_closed(block.lines[-1].text)


def _continues(first: Text, second: Text) -> bool:
    end, start = first.lines[-1], second.lines[0]
    return (
        (start.page or 0) - (end.page or 0) <= 1
        and (prose.is_prose(start.text) or prose.is_closed(start.text))
        and prose.runs_on(end.text, start.text)
    )
