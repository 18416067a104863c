"""Page numbers and running heads."""

import re
from collections import defaultdict
from collections.abc import Iterable

from referee.ingest.document import Block
from referee.ingest.layout.spans import Span
from referee.text.words import fold

_EDGE = 0.12  # of the page's height
_PAGE_NUMBER = re.compile(
    r"[-–—(\[ ]{0,3}(?:page |p\. ?)?\d{1,4}(?: ?(?:/|of|sur) ?\d{1,4})?[-–—)\] ]{0,3}",
    re.IGNORECASE,
)


def outermost(spans: list[Span], height: float) -> set[Span]:
    """The spans of the first and last lines, if those lie at the page's edge."""
    top = min((span.middle for span in spans), default=0)
    bottom = max((span.middle for span in spans if span.middle < height), default=0)
    return {
        span
        for span in spans
        if span.middle < min(_EDGE * height, top + 1.5 * span.size)
        or height > span.middle > max((1 - _EDGE) * height, bottom - 1.5 * span.size)
    }


def is_page_number(span: Span, spans: list[Span]) -> bool:
    """A number that stands clear of the text, as one in a table or a sentence does not."""
    once = " ".join(dict.fromkeys(span.text.split()))  # a master page may print it again
    return bool(_PAGE_NUMBER.fullmatch(once)) and not any(
        (other.level_with(span) and 0 < other.left - span.right < 4 * span.size)
        or (other.overlaps(span) and abs(other.middle - span.middle) < 1.7 * span.size)
        for other in spans
        if other.text != span.text
    )


def mark_running_heads(at_edge: Iterable[tuple[Block, bool]], pages: int) -> None:
    """Set aside what recurs at the same edge of nearby pages. Each block says if it is on top."""
    alike: defaultdict[tuple[str, bool], list[Block]] = defaultdict(list)
    for block, on_top in at_edge:
        alike["".join(filter(str.isalpha, fold(block.text))), on_top].append(block)
    for (letters, _), blocks in alike.items():
        numbers = sorted({block.lines[0].page or 0 for block in blocks})
        near = sum(b - a <= 2 for a, b in zip(numbers, numbers[1:], strict=False))
        if letters and near >= (2 if pages > 3 else 1):
            for block in blocks:
                block.role, block.level = "margin", 0
