"""Group words into spans: the parts of a line that no gutter or table column divides."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from statistics import median

from referee.ingest import prose
from referee.ingest.grouping import cut_at, grouped
from referee.ingest.page import PlacedWord

_REACH = 12  # how far up and down a gap is followed, in ems
_CROWD = 200  # neighbours looked at, so that a heap of text takes no longer than a page of it


class Span:
    """Words side by side. Distances are judged in ems, that is in multiples of `size`."""

    __slots__ = ("bold", "left", "middle", "right", "size", "text", "words")

    def __init__(self, words: Sequence[PlacedWord]) -> None:
        self.words = words
        self.text = " ".join(placed.word.text for placed in words)
        self.left = min(placed.left for placed in words)
        self.right = max(placed.right for placed in words)
        # Bullets and punctuation come in any size and weight.
        alphanumeric = [p for p in words if any(map(str.isalnum, p.word.text))] or words
        self.size = max(0.1, median(placed.size for placed in alphanumeric))
        self.middle = median((placed.top + placed.bottom) / 2 for placed in alphanumeric)
        self.bold = sum(placed.bold for placed in alphanumeric) > 0.7 * len(alphanumeric)

    @property
    def top(self) -> float:
        return self.middle - self.size / 2

    @property
    def bottom(self) -> float:
        return self.middle + self.size / 2

    def overlaps(self, other: "Span") -> bool:
        """Whether one stands above the other."""
        return self.left < other.right and other.left < self.right

    def level_with(self, other: "Span") -> bool:
        return abs(self.middle - other.middle) < 0.4 * max(self.size, other.size)


class SpanIndex:
    """Spans, indexed by their height on the page."""

    def __init__(self, spans: Iterable[Span]) -> None:
        self.spans = sorted(spans, key=lambda span: span.middle)
        self._middles = [span.middle for span in self.spans]

    def between(self, start: float, end: float) -> list[Span]:
        """Return the spans from one height to another, upwards or downwards."""
        first = bisect_left(self._middles, min(start, end))
        last = bisect_right(self._middles, max(start, end))
        if start <= end:
            return self.spans[first : min(last, first + _CROWD)]
        return self.spans[max(first, last - _CROWD) : last][::-1]


def joined(spans: Iterable[Span]) -> Span:
    first, *others = spans
    return Span([word for span in (first, *others) for word in span.words]) if others else first


def lines_of(spans: Iterable[Span]) -> list[list[Span]]:
    """Group spans into lines, from the top down and each from the left."""
    from_top = sorted(spans, key=lambda span: span.middle)
    lines = grouped(from_top, lambda line, span: line[0].level_with(span))
    return [sorted(line, key=lambda span: span.left) for line in lines]


def body_size(spans: Iterable[Span]) -> float:
    """The type size of most of the text."""
    return median([span.size for span in spans for _ in span.words] or [1.0])


def spans_of(words: Sequence[PlacedWord]) -> list[Span]:
    """Break the reader's lines at each wide gap, then close the gaps that divide nothing."""
    lines = [list(line) for _, line in groupby(words, lambda p: (p.paragraph, p.line))]
    gaps = [(b.left - a.right) / max(a.size, 0.1) for line in lines for a, b in pairwise(line)]
    wide = min(1.1, max(0.55, 1.7 * median(gaps or [0])))  # a typewriter's spaces are wide
    pieces = SpanIndex(piece for line in lines for piece in _pieces(line, wide))
    chains: dict[Span, list[Span]] = {}
    for piece in sorted(pieces.spans, key=lambda span: span.left):
        before = _left_neighbour(piece, pieces)
        if before in chains and _are_one_span(
            before, piece, pieces, wide, len(chains[before]) == 1
        ):
            chains[piece] = chains.pop(before)
        chains.setdefault(piece, []).append(piece)
    return [joined(chain) for chain in chains.values()]


def _pieces(line: list[PlacedWord], wide: float) -> list[Span]:
    size = max(0.1, median(placed.size for placed in line))
    gaps = [(placed.left - before.right) / size for before, placed in pairwise(line)]
    if _is_justified(line, gaps):
        return [Span(line)]
    # Tesseract may take a column of figures for one line.
    stacked = [a.top > b.bottom or b.top > a.bottom for a, b in pairwise(line)]
    cuts = (at + 1 for at, gap in enumerate(gaps) if gap >= wide or (stacked[at] and gap < 0))
    return list(map(Span, cut_at(line, cuts)))


def _is_justified(line: list[PlacedWord], gaps: list[float]) -> bool:
    """Whether it is prose whose spaces, however wide, were all stretched alike."""
    alike = len(gaps) >= 2 and 0 < max(gaps) < min(2.5, 1.25 * min(gaps))
    return alike and prose.is_prose(" ".join(placed.word.text for placed in line))


def _left_neighbour(piece: Span, pieces: SpanIndex) -> Span | None:
    near = pieces.between(piece.middle - 0.45 * piece.size, piece.middle + 0.45 * piece.size)
    left = (o for o in near if o.left < piece.left and o.right < piece.left + 0.5 * piece.size)
    return max(left, key=lambda other: other.right, default=None)


def _are_one_span(
    left: Span, right: Span, pieces: SpanIndex, wide: float, opens_line: bool
) -> bool:
    """Whether two pieces of a line are one span."""
    size = min(left.size, right.size)
    gap = (right.left - left.right) / size
    if opens_line and prose.is_marker(left.text) and not prose.is_number(right.text):
        return gap < 3.5
    if right.text in prose.SURE_BULLETS and gap >= 2:
        return False
    if gap < wide:
        return max(left.size, right.size) < 2 * size
    goes_on = prose.starts_lower(right.text) and max(left.size, right.size) < 1.15 * size
    if left.words[-1].line != right.words[0].line and gap > 2 and not goes_on:
        return False
    flanked, crossed = _channel(left, right, pieces, wide * size)
    # The narrower the gap, the more lines it takes to show that it is a gutter.
    if flanked >= (3 if gap < 1.6 * wide else 2 if gap < 1.6 else 1):
        return False
    return gap < 2.5 or (crossed and gap < 8)


def _channel(left: Span, right: Span, pieces: SpanIndex, width: float) -> tuple[int, bool]:
    """Follow a gap up and down: how many other lines flank it, and whether a line shuts it."""
    size, middle = left.size, left.middle
    above = pieces.between(middle - 0.5 * size, middle - _REACH * size)
    below = pieces.between(middle + 0.5 * size, middle + _REACH * size)
    crossed = any(
        other.left < left.right and other.right > right.left
        for other in pieces.between(middle - 2 * size, middle + 2 * size)
    )
    on_left = on_right = 0
    for others in (above, below):
        start, end = left.right, right.left
        for other in others:
            if other.left < end and other.right > start:
                if other.left - start > end - other.right:
                    end = other.left
                else:
                    start = other.right
                if end - start < width:
                    break
            on_left += other.right <= start and other.right > left.left - size / 2
            on_right += other.left >= end and other.left < right.right + size / 2
    return min(on_left, on_right), crossed
