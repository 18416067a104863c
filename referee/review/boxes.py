"""Work with the boxes of a passage's words: group them, and find which way is up."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from statistics import median

from referee.ingest.grouping import grouped
from referee.library.anchoring import occurrences
from referee.library.source import Box, Word
from referee.text.icons import PLACEHOLDER

WHOLE = 10_000  # a page's side, in the units of a box


def in_pixels(box: Box, size: tuple[int, int], margin: int = 0) -> Box:
    left, top, right, bottom = (n * side // WHOLE for n, side in zip(box, size * 2, strict=True))
    return left - margin, top - margin, right + margin, bottom + margin


def in_doubt(words: Sequence[Word], doubtful: Collection[str]) -> Iterator[Word]:
    """The words that hold one of these doubts. An icon goes by its second word: `A]`."""
    texts = [text.split()[-1] if PLACEHOLDER.fullmatch(text) else text for text in doubtful if text]
    return (word for word in words if any(occurrences(text, word.text) for text in texts))


def split_by_column(words: list[Word]) -> list[list[Word]]:
    """Split the words where the text jumps to another column."""
    reach = 4 * type_size(words)

    def is_near(run: list[Word], word: Word) -> bool:
        around, (left, top, _, bottom) = bounding_box(run), word.box
        return max(top - around[3], around[1] - bottom, (left - around[2]) / 6) <= reach

    return grouped(words, is_near)


def type_size(words: Sequence[Word]) -> float:
    return median(min(r - left, b - top) for left, top, r, b in (word.box for word in words))


def bounding_box(words: Sequence[Word]) -> Box:
    lefts, tops, rights, bottoms = zip(*(word.box for word in words), strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def upright_angle(words: Sequence[Word]) -> int:
    """The rotation that makes the text upright, from the direction in which its words follow."""
    steps = [
        (b[0] + b[2] - a[0] - a[2], b[1] + b[3] - a[1] - a[3])
        for a, b in pairwise(word.box for word in words)
    ]
    if len(steps) < 3:
        return 0
    across, down = map(median, zip(*steps, strict=True))
    if abs(across) >= abs(down):
        return 0 if across >= 0 else 180
    is_tall = median((w.box[3] - w.box[1]) / max(1, w.box[2] - w.box[0]) for w in words) > 1
    return (90 if down > 0 else 270) if is_tall else 0
