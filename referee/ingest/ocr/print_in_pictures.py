"""Tell print from the rest of a picture, without reading it: lines of words, columns of figures."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

import cv2
import numpy as np

from referee.ingest.ocr.geometry import Array
from referee.ingest.ocr.lines import Line, chains_of, is_of_its_shade, mask_of, strokes_of

# Heights of letters, in ems of the page's body text. Smaller print is a pictured card's.
_SMALLEST, _LARGEST = 0.33, 1.8
_MARGIN = 3  # ems of blank that are kept around what is drawn
_PLAIN = 0.8  # of the ground around a line, that must be of one shade
_SHADES = 28  # of 255, that count as one


def printed_lines(grey: Array, em: float, smallest: float = _SMALLEST) -> list[Line]:
    """The lines, down to single marks, that have the size of print and a plain ground."""
    rows, columns = _not_blank(grey, em)
    if not (len(rows) and len(columns)):
        return []
    return [
        line.moved(columns[line.left] - line.left, rows[line.top] - line.top)
        for line in _printed_lines(grey.take(rows, 0).take(columns, 1), em, smallest)
    ]


def _not_blank(grey: Array, em: float) -> tuple[Array, Array]:
    """The rows and the columns that are near a sharp edge. The rest would only cost time."""
    edges = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    near = np.ones((round(2 * _MARGIN * em) | 1, 1), np.uint8)
    rows, columns = (np.flatnonzero(cv2.dilate(edges.max(axis), near) > _SHADES) for axis in (1, 0))
    return rows, columns


def _printed_lines(grey: Array, em: float, smallest: float) -> list[Line]:
    found = [
        (part, chain)
        for light in (False, True)
        for chain in chains_of(strokes_of(grey, 0.8 * em, light), 1, light)
        for part in _parted_from_pictures(chain)
        if smallest < part.size / em < _LARGEST
    ]
    text = [line for line, chain in found if line.is_text and is_of_its_shade(grey, chain)]
    is_text = mask_of(grey, text, 0.1)
    return [
        line
        for line, chain in found
        if is_on_plain_ground(grey, is_text, line) and is_of_its_shade(grey, chain)
    ]


def is_wordy(line: Line) -> bool:
    """Whether it looks like words: close letters of unlike shapes, unlike a row of tokens."""
    if not line.is_text or line.letters[:, 2].sum() < 0.55 * (line.right - line.left):
        return False
    shapes, skipped = np.sort(line.letters[:, 2:], axis=0), len(line.letters) // 6
    return bool((shapes[-1 - skipped] - shapes[skipped]).max() > max(1, 0.15 * line.size))


def _parted_from_pictures(line: Line) -> Iterator[Line]:
    """Cut a short chain where a figure stands before or after a wide picture."""
    letters = line.letters
    if not 1 < len(letters) <= 10:
        yield line
        return
    is_wide = letters[:, 2] > 1.8 * letters[:, 3]
    gaps = letters[1:, 0] - letters[:-1, 0] - letters[:-1, 2]
    is_apart = gaps > 0.6 * np.minimum(letters[1:, 3], letters[:-1, 3])
    cuts = np.flatnonzero(is_apart & (is_wide[1:] != is_wide[:-1])) + 1
    if not len(cuts):
        yield line
        return
    for part in np.split(letters, cuts):
        yield line.with_letters(part)._replace(size=float(np.median(part[:, 3])), is_text=False)


def in_grid(lines: list[Line]) -> list[Line]:
    """The short lines that stand in a table: each in a column, and level with another column."""
    cells = [x for x in lines if x.length < 4 and np.median(x.letters[:, 2]) < 0.95 * x.size]
    if not 6 <= len(cells) <= 600:
        return []
    left, top, right, bottom = np.array([cell[:4] for cell in cells], float).T
    height = bottom - top

    def close(values: Array, tolerance: float) -> Array:
        return np.asarray(np.abs(values[:, None] - values) <= tolerance * height)

    alike = close(height, 0.2) & ~np.eye(len(cells), dtype=bool)
    column = alike & (close(left + right, 0.8) | close(left, 0.2) | close(right, 0.2))
    column &= close(bottom, 14) & ~close(bottom, 1.2)
    row = alike & close(bottom, 0.2)
    is_in = np.ones(len(cells), bool)
    for _ in range(3):
        down, across = (column & is_in).sum(axis=1), (row & is_in).sum(axis=1)
        is_in &= (np.minimum(down, across) >= 1) & (down + across >= 3)
    return [cell for cell, kept in zip(cells, is_in, strict=True) if kept]


def is_table(cells: list[Line]) -> bool:
    """Whether the cells of a grid fill most of their rows and columns."""
    if len(cells) < 6:
        return False
    size = float(np.median([cell.size for cell in cells]))
    places = np.array([((cell.left + cell.right) / 2, cell.bottom) for cell in cells])
    columns, rows = 1 + (np.diff(np.sort(places, axis=0), axis=0) > 0.7 * size).sum(axis=0)
    return bool(len(cells) >= 0.7 * rows * columns)


def is_on_plain_ground(grey: Array, is_text: Array, line: Line) -> bool:
    """Whether it stands out from one even shade. `is_text` masks the neighbouring lines."""
    rows, columns = line.around(0.45)
    inner_rows, inner_columns = line.around(0.2)
    is_ground = is_text[rows, columns] == 0
    is_ground[
        inner_rows.start - rows.start : inner_rows.stop - rows.start,
        inner_columns.start - columns.start : inner_columns.stop - columns.start,
    ] = False
    ring = np.sort(grey[rows, columns][is_ground], kind="stable").tobytes()
    if not ring:
        return False
    ground = ring[len(ring) // 2]
    even = bisect_left(ring, ground + _SHADES) - bisect_right(ring, ground - _SHADES)
    if even <= (_PLAIN if len(line.letters) < 10 else 0.7) * len(ring):
        return False
    inside = grey[line.around(0)]
    return (int(inside.max()) - ground if line.light else ground - int(inside.min())) > 60
