"""Cut a dense page along its white channels: Tesseract's time grows faster than a page's words."""

import numpy as np

from referee.ingest.ocr.deskew import LETTER_HEIGHT
from referee.ingest.ocr.geometry import Array
from referee.ingest.ocr.lines import Line

Box = tuple[int, int, int, int]

_MARGIN = int(4 * LETTER_HEIGHT)  # around the lines that were found, for any that were not
_ENOUGH = 700  # letters' heights of text, or some 150 words
_SMALLEST_SHARE = 0.25
_CHANNEL = 2.5 * LETTER_HEIGHT, 2 * LETTER_HEIGHT  # a gutter; a blank line
_PROSE = 15  # letters' heights in a line. The columns of a table must stay side by side


def pieces_of(page: Array, lines: list[Line], within: Box | None = None) -> list[Box]:
    """Boxes that hold all the lines between them, and cut through none."""
    sides = np.array([line[:4] for line in lines])
    limits = np.array(within or (0, 0, *page.shape[::-1]))
    left, top = np.maximum(sides.min(axis=0)[:2] - _MARGIN, limits[:2]).tolist()
    right, bottom = np.minimum(sides.max(axis=0)[2:] + _MARGIN, limits[2:]).tolist()
    box = left, top, right, bottom
    text = sum(line.length for line in lines)
    prose = sum(line.length for line in lines if line.length >= _PROSE)
    if text > _ENOUGH and prose > text / 2:  # Tesseract finds a table's columns best on all of it
        for axis in (0, 1):
            if cut := _cut(page, lines, box, axis):
                first = (left, top, cut, bottom) if axis == 0 else (left, top, right, cut)
                second = (cut, top, right, bottom) if axis == 0 else (left, cut, right, bottom)
                before = [line for line in lines if line[:4][axis] < cut]
                after = [line for line in lines if line[:4][axis] >= cut]
                return pieces_of(page, before, first) + pieces_of(page, after, second)
    return [box]


def _cut(page: Array, lines: list[Line], box: Box, axis: int) -> int | None:
    """The column (axis 0) or row (axis 1) of the channel that parts the text most evenly."""
    sides = np.array([line[:4] for line in lines])
    order = sides[:, axis].argsort()
    starts, ends = sides[order, axis][1:], np.maximum.accumulate(sides[order, axis + 2])[:-1]
    lengths = np.array([line.length for line in lines])[order]
    weights = lengths * (lengths >= _PROSE) if axis == 0 else lengths
    before = weights.cumsum()[:-1]
    shares = np.minimum(before, weights.sum() - before) / lengths.sum()
    channels = np.flatnonzero((starts - ends >= _CHANNEL[axis]) & (shares >= _SMALLEST_SHARE))
    left, top, right, bottom = box
    for at in sorted(channels, key=lambda at: -shares[at]):
        span = slice(ends[at], starts[at])
        channel = page[top:bottom, span] if axis == 0 else page[span, left:right]
        # Print that was not found as a line may lie in it.
        is_clear = np.convolve(channel.min(axis=axis) < 170, np.ones(13), "valid") == 0
        if len(clear := np.flatnonzero(is_clear)):
            return int(ends[at] + 6 + clear[len(clear) // 2])
    return None
