"""Find the struck-out words of a scan: the stroke joins their letters into one mark."""

import numpy as np

from referee.ingest.ocr.geometry import Array
from referee.ingest.ocr.lines import Mark


def is_struck(mark: Mark, page: Array, size: float) -> bool:
    """Whether one thin level stroke runs through all of it, with letters above and below.

    `size` is the height of the page's letters.
    """
    height, width = mark.ink.shape
    if not (0.8 * size <= height <= 2.3 * size and width >= 0.8 * size):
        return False
    # A long stroke may drift by a pixel or two.
    thick = mark.ink[:-1] | mark.ink[1:] if width > 6 * size else mark.ink
    (rows,) = (thick.sum(axis=1) >= 0.96 * width).nonzero()
    if not len(rows) or np.ptp(rows) >= 0.25 * size:
        return False
    above, below = mark.ink[: max(0, rows[0] - 2)], mark.ink[rows[-1] + 3 :]
    if min(len(above), len(below)) < 0.17 * size:
        return False
    over, under = above.any(axis=0), below.any(axis=0)
    if min(over.mean(), under.mean()) < 0.45 or max(above.mean(), below.mean()) > 0.6:
        return False
    if max(above[-1].mean(), below[0].mean()) > 0.85:  # a shape that only swells in the middle
        return False
    rise = _baseline(below) + 3 + np.ptp(rows) / 2
    if width >= max(2.2 * size, 1.4 * height):
        return bool(rise < 0.8 * size)
    # A figure or two. The bars of "e", "4" and "tt" are lower or higher, or lie within a word.
    is_figure = height >= 1.2 * size and 0.36 < rise / height < 0.58
    letters = np.flatnonzero(over | under)
    stands_out = letters[0] + width - 1 - letters[-1] >= 2 and min(over.mean(), under.mean()) > 0.5
    return bool(is_figure and stands_out and _is_a_word(mark, page) and _is_straight(mark, rows))


def _is_a_word(mark: Mark, page: Array) -> bool:
    left, top, right, bottom = mark.box
    space = round(0.23 * (bottom - top))  # the letters of a title stand further apart
    sides = page[top:bottom, max(0, left - space) : left], page[top:bottom, right : right + space]
    return not any((side < 210).any() for side in sides)


def _is_straight(mark: Mark, rows: Array) -> bool:
    """Whether the mark ends in the bare stroke on both sides, unlike the bowl of an "8"."""
    return all(mark.ink[:, end].sum() <= len(rows) + 2 for end in (0, -1))


def _baseline(ink: Array) -> float:
    """The row at which most columns of ink end."""
    inked = ink[:, ink.any(axis=0)]
    return float(np.median(len(inked) - 1 - inked[::-1].argmax(axis=0)))
