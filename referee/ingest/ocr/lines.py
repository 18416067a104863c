"""Find lines of text in an image without reading them, as chains of marks of one size."""

from collections.abc import Iterator
from itertools import pairwise
from operator import add
from typing import NamedTuple

import cv2
import numpy as np

from referee.ingest.ocr.geometry import Array

_SMALLEST = 5  # pixels; a lower mark is a speck or an accent


class Line(NamedTuple):
    """A run of letters, or one alone."""

    left: int
    top: int
    right: int
    bottom: int
    size: float  # the median height of its letters
    light: bool  # light letters on a dark background
    letters: Array  # rows of left, top, width, height
    is_text: bool  # pictures are full of short or ragged runs, but seldom hold a long, even one
    is_cut: bool = False  # a piece of a line from which an icon or a struck word was erased

    def with_letters(self, letters: Array) -> "Line":
        """The part of the line that holds these letters."""
        left, top = letters[:, :2].min(axis=0).tolist()
        right, bottom = (letters[:, :2] + letters[:, 2:]).max(axis=0).tolist()
        return self._replace(left=left, top=top, right=right, bottom=bottom, letters=letters)

    def around(self, margin: float, sides: float | None = None) -> tuple[slice, slice]:
        """Its rows and columns, with margins that are counted in letters' heights."""
        down, across = round(margin * self.size), round((sides or margin) * self.size)
        rows = slice(max(0, self.top - down), self.bottom + down)
        return rows, slice(max(0, self.left - across), self.right + across)

    def moved(self, across: int, down: int) -> "Line":
        return self.with_letters(self.letters + np.array([across, down, 0, 0]))

    def scaled(self, factor: int) -> "Line":
        left, top, right, bottom = (side * factor for side in self[:4])
        size, letters = self.size * factor, self.letters * factor
        return Line(left, top, right, bottom, size, self.light, letters, self.is_text)

    @property
    def length(self) -> float:
        """Its width in letter heights. Marks are not counted: a blurred word is one mark."""
        return (self.right - self.left) / self.size


class Mark(NamedTuple):
    """A connected piece of ink."""

    box: tuple[int, int, int, int]
    ink: Array  # which pixels of the box are its own


class Marks(NamedTuple):
    """All the connected pieces of a mask."""

    labels: Array  # of each pixel
    boxes: Array  # of each label: left, top, width, height
    likely: Array  # which of them could be letters


def wide_marks(page: Array, least: float) -> list[Mark]:
    """The marks of a black-on-white page that are at least so wide and so high."""
    labels, boxes, _ = find_marks((page < 160).view(np.uint8))
    marks = []
    for label in np.flatnonzero((boxes[:, 2:].min(axis=1) >= least) & (boxes[:, 3] < 6 * least)):
        left, top, width, height = boxes[label].tolist()
        ink = labels[top : top + height, left : left + width] == label
        marks.append(Mark((left, top, left + width, top + height), ink))
    return marks


def mask_of(page: Array, lines: list[Line], margin: float, sides: float | None = None) -> Array:
    """A mask of where the lines lie on the page, with margins as in `Line.around`."""
    mask = np.zeros_like(page)
    for line in lines:
        mask[line.around(margin, sides)] = 1
    return mask


def square_kernel(side: float) -> Array:
    return np.ones((int(side) | 1, int(side) | 1), np.uint8)


def ink_mask(grey: Array, reach: float, light: bool = False) -> Array:
    """A mask of the strokes that are thinner than `reach` and stand out from the background."""
    kernel = square_kernel(reach)
    depth = cv2.morphologyEx(grey, cv2.MORPH_TOPHAT if light else cv2.MORPH_BLACKHAT, kernel)
    # In a shadow, ink and paper are closer together.
    least = 40 if light else cv2.add(grey, depth) // 6 + 8
    return np.asarray(depth > np.maximum(cv2.dilate(depth, kernel) // 2, least)).view(np.uint8)


def find_marks(mask: Array) -> Marks:
    count, labels = cv2.connectedComponentsWithAlgorithm(mask, 8, cv2.CV_32S, cv2.CCL_SAUF)
    # OpenCV's own statistics visit every pixel. The ends of each level run of ink are enough.
    framed = cv2.copyMakeBorder(mask, 0, 0, 1, 1, cv2.BORDER_CONSTANT).ravel()
    first, beyond = np.flatnonzero(framed[1:] != framed[:-1]).reshape(-1, 2).T
    y, x = np.divmod(first, mask.shape[1] + 2)
    owners = labels[y, x]
    left, width = _extents(x, x + beyond - first - 1, owners, count)
    top, height = _extents(y, y, owners, count)
    area = np.bincount(owners, beyond - first, minlength=count)
    likely = (height >= _SMALLEST) & (height < max(mask.shape) / 4) & (area >= 8)
    likely &= (width < 12 * height) & (height < 15 * width) & (area > 0.14 * width * height)
    return Marks(labels, np.column_stack([left, top, width, height]), likely)


def _extents(starts: Array, ends: Array, owners: Array, count: int) -> tuple[Array, Array]:
    """Along one axis, where each mark starts and how far it reaches."""
    last = np.zeros(count, ends.dtype)
    np.maximum.at(last, owners, ends)
    first = last.copy()
    np.minimum.at(first, owners, starts)
    return first, last - first + 1


def find_lines(grey: Array, reach: float, shortest: int = 1) -> list[Line]:
    """The roughly level lines of a page, dark on light and light on dark."""
    # A light mark alone is mostly the hole of a dark letter.
    return lines_of(grey, reach, shortest) + lines_of(grey, reach, max(shortest, 2), light=True)


def labels_beside_text(grey: Array, lines: list[Line], reach: float) -> list[Line]:
    """The short lines that are level with a line of text of their shade, as a row's key is.

    Light marks that stand alone are among them, which `find_lines` leaves out.
    """
    text = [line for line in lines if line.is_text and line.length >= 6]
    short = [line for line in lines if not line.is_text]
    beside_light = mask_of(grey, [line for line in text if line.light], 2).any(axis=1)
    bands = np.flatnonzero(np.diff(beside_light, prepend=False, append=False)).reshape(-1, 2)
    for start, end in bands.tolist():
        found = lines_of(grey[start:end], reach, 1, light=True)
        short += [line.moved(0, start) for line in found if len(line.letters) == 1]
    left, top, right, bottom, size, light = np.array([x[:6] for x in text], float).reshape(-1, 6).T

    def is_label(line: Line) -> bool:
        is_level = (top < (line.top + line.bottom) / 2) & ((line.top + line.bottom) / 2 < bottom)
        gap = np.maximum(left - line.right, line.left - right)
        is_alike = (light == line.light) & (size > 0.55 * line.size) & (size < 1.3 * line.size)
        is_near = is_level & is_alike & (gap < 25 * size)
        return bool(is_near.any() and not (is_level & (gap < 0)).any())

    return [line for line in short if line.length < 5 and is_label(line)]


def lines_of(grey: Array, reach: float, shortest: int, light: bool = False) -> list[Line]:
    return lines_among(strokes_of(grey, reach, light), grey, shortest, light)


def strokes_of(grey: Array, reach: float, light: bool = False) -> Marks:
    return find_marks(ink_mask(grey, reach, light))


def lines_among(marks: Marks, grey: Array, shortest: int, light: bool = False) -> list[Line]:
    return [line for line in chains_of(marks, shortest, light) if is_of_its_shade(grey, line)]


def chains_of(marks: Marks, shortest: int, light: bool) -> Iterator[Line]:
    """The lines of one shade, and what resembles them: gaps between letters of the other."""
    for letters in _chain_letters(*marks, shortest):
        lefts, tops, widths, heights = letters.T.tolist()  # too few for numpy to be quicker
        left, right = min(lefts), max(map(add, lefts, widths))
        top, bottom = min(tops), max(map(add, tops, heights))
        size = float(sorted(heights)[len(heights) // 2])
        is_text = len(letters) >= 4 and right - left >= 3 * size and _is_even(tops, heights, size)
        yield Line(left, top, right, bottom, size, light, letters, is_text)


def letter_size(lines: list[Line]) -> float | None:
    """The height of the body text's letters; None if there are no lines."""
    text = [line for line in lines if line.is_text]
    text = text or [line for line in lines if len(line.letters) > 1] or lines
    if not text:
        return None
    # A long line counts for more than its letters: the grain of a picture makes short ones.
    weights = [min(len(line.letters), 20) ** 2 for line in text]
    return float(np.median(np.repeat([line.size for line in text], weights)))


def _chain_letters(labels: Array, boxes: Array, likely: Array, shortest: int) -> list[Array]:
    """Link each letter to the next one on its right, and gather the chains."""
    chosen = np.flatnonzero(likely)
    if not len(chosen):
        return []
    left, top, width, height = boxes[chosen].T
    following = np.arange(len(boxes))
    # What each letter meets at three levels and twenty steps to its right, the nearest first.
    steps, levels = np.linspace(1.6, 0, 20)[::-1, None, None], np.array([[0.8], [0.55], [0.3]])
    x = np.minimum(left + width + (steps * height).astype(int), labels.shape[1] - 1)
    met = labels[top + (levels * height).astype(int), x].reshape(-1, len(chosen))
    its_left, its_top, its_height = (boxes[:, side][met] for side in (0, 1, 3))
    shared = np.minimum(top + height, its_top + its_height) - np.maximum(top, its_top)
    fits = likely[met] & (its_left > left) & (shared > 0.45 * np.maximum(height, its_height))
    nearest = met[fits.argmax(axis=0), np.arange(len(chosen))]
    following[chosen] = np.where(fits.any(axis=0), nearest, chosen)
    while not np.array_equal(further := following[following], following):
        following = further
    chosen = chosen[np.lexsort((left, following[chosen]))]
    chosen = chosen[np.bincount(following)[following[chosen]] >= shortest]
    ends = np.flatnonzero(np.diff(following[chosen])) + 1
    return np.split(boxes[chosen], ends) if len(chosen) else []


def _is_even(tops: list[int], heights: list[int], size: float) -> bool:
    """Whether most neighbouring letters share a baseline or a top line."""
    steps = (
        min(abs(top - next_top), abs(top + height - next_top - next_height))
        for (top, height), (next_top, next_height) in pairwise(zip(tops, heights, strict=True))
    )
    return sum(step <= max(1, 0.11 * size) for step in steps) >= 0.7 * (len(tops) - 1)


def uprightness(lines: list[Line]) -> float:
    """A score: above 3 the lines are surely upright, and below -3 upside down.

    In the Latin alphabet, more letters rise above their neighbours than hang below them.
    """
    rising = hanging = 0
    for line in lines:
        if line.is_text:
            heads = np.abs(np.diff(line.letters[:, 1])) > 0.2 * line.size
            feet = np.abs(np.diff(line.letters[:, 1] + line.letters[:, 3])) > 0.2 * line.size
            rising += int((heads & ~feet).sum())
            hanging += int((feet & ~heads).sum())
    return float((rising - hanging) / (rising + hanging + 1) ** 0.5)


def is_of_its_shade(grey: Array, line: Line) -> bool:
    """Whether `line.light` is right. The background is the shade that covers more of the line."""
    columns = grey[line.around(0.45)][::2, ::2].T
    # A few letters at a time, since a shadow may fall across the line.
    parts = max(1, int(line.length / 2))
    shades = np.sort(columns[: len(columns) // parts * parts].reshape(parts, -1), kind="stable")
    ranks = [int(share * shades.shape[1]) for share in (0.04, 0.5, 0.96)]
    dark, background, bright = shades[:, ranks].T
    is_light = 2 * int(np.count_nonzero(bright - background > background - dark)) > parts
    return is_light == line.light
