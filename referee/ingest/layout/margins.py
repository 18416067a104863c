"""Find page numbers and running heads."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from referee.ingest import prose
from referee.ingest.document import Text
from referee.ingest.layout.spans import Span, body_size
from referee.text.words import fold

_EDGE = 0.12  # of the page's height
_PAGE_NUMBER = re.compile(
    r"[-–—(\[·•| ]{0,3}(?:page |p\. ?)?\d{1,4}(?: ?(?:/|of|sur) ?\d{1,4})?[-–—)\]·•| ]{0,3}",
    re.IGNORECASE,
)


def edge_spans(spans: list[Span], height: float) -> set[Span]:
    """The spans of the first and last lines, if those lie at the page's edge."""
    top = min((span.middle for span in spans), default=0)
    bottom = max((span.middle for span in spans if span.middle < height), default=0)
    return {
        span
        for span in spans
        if span.middle < min(_EDGE * height, top + 1.5 * span.size)
        or height > span.middle > max((1 - _EDGE) * height, bottom - 1.5 * span.size)
    }


def page_numbers(edge: set[Span], spans: list[Span]) -> set[Span]:
    """Return the page numbers, and the isolated text that shares a line with one."""
    body = body_size(spans)
    clear = [span for span in edge if _is_isolated(span, spans)]
    # A master page may print the number a second time.
    numbers = {s for s in clear if _PAGE_NUMBER.fullmatch(" ".join(dict.fromkeys(s.text.split())))}
    heads = (s for s in clear if s.size < 1.1 * body and not prose.is_closed(s.text))
    return numbers | {span for span in heads if any(map(span.level_with, numbers))}


def _is_isolated(span: Span, spans: list[Span]) -> bool:
    """Whether it is clear of other text, unlike a paragraph's line or a table's key."""
    return not any(
        (other.level_with(span) and 0 < other.left - span.right < 4 * span.size)
        or (other.overlaps(span) and abs(other.middle - span.middle) < 1.7 * span.size)
        for other in spans
        if other.text != span.text
    )


def running_heads(at_edge: Iterable[tuple[Text, bool]], pages: int) -> Iterator[Text]:
    """Yield the blocks that recur at the same edge of nearby pages. True is the top edge."""
    alike: defaultdict[tuple[str, bool], list[Text]] = defaultdict(list)
    for block, on_top in at_edge:
        alike["".join(filter(str.isalpha, fold(block.text))), on_top].append(block)
    for (letters, _), blocks in alike.items():
        numbers = sorted({block.lines[0].page or 0 for block in blocks})
        near = sum(b - a <= 2 for a, b in pairwise(numbers))
        if letters and near >= (2 if pages > 3 else 1):
            yield from blocks
