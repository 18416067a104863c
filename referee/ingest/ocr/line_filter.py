"""Choose the lines that are worth giving to Tesseract, among those found on a page."""

import cv2
import numpy as np

from referee.ingest.ocr.deskew import LETTER_HEIGHT
from referee.ingest.ocr.geometry import Array
from referee.ingest.ocr.lines import Line, Mark


def lines_to_read(page: Array, lines: list[Line], size: float) -> list[Line]:
    """Join and widen the lines, then drop those that are blank or part of a drawing.

    `size` is the height of the page's letters.
    """
    whole = (_widened(page, _mended(page, line)) for line in _joined(lines))
    return list({line[:4]: line for line in whole if _is_print(page, line, size)}.values())


def cut_at_marks(line: Line, erased: list[Mark]) -> list[Line]:
    """Cut a line at each erased mark: a wide gap makes Tesseract overlook the line's spaces."""
    boxes = [mark.box for mark in erased]
    holes = sorted(
        (left, right)
        for left, top, right, bottom in boxes
        if line.left < right and left < line.right and line.top < (top + bottom) / 2 < line.bottom
    )
    if not holes:
        return [line]
    middles = line.letters[:, 0] + line.letters[:, 2] / 2
    edges = [line.left, *(side for hole in holes for side in hole), line.right]
    return [
        line.with_letters(letters)._replace(left=left, right=right, is_cut=True)
        for left, right in zip(edges[::2], edges[1::2], strict=True)
        if len(letters := line.letters[(middles > left) & (middles < right)])
    ]


def _joined(lines: list[Line]) -> list[Line]:
    """Merge into each line of text the runs that touch it: an ornate capital, a quoted word."""
    left, top, right, bottom, _, light = np.array([line[:6] for line in lines]).reshape(-1, 6).T
    free = np.ones(len(lines), bool)
    joined = []
    for index in np.argsort(left - right).tolist():
        line = lines[index]
        if free[index] and line.is_text:
            near = (left < line.right + line.size) & (right > line.left - line.size)
            near &= (top > line.top - line.size / 2) & (bottom < line.bottom + line.size / 2)
            near &= free & (light == line.light) & (top < line.bottom) & (bottom > line.top)
            free[near] = False
            letters = np.vstack([lines[other].letters for other in np.flatnonzero(near)])
            x, y = int(left[near].min()), int(top[near].min())
            far_x, far_y = int(right[near].max()), int(bottom[near].max())
            joined.append(line._replace(left=x, top=y, right=far_x, bottom=far_y, letters=letters))
    return joined + [lines[index] for index in np.flatnonzero(free)]


def _mended(page: Array, line: Line) -> Line:
    """The whole of a lone figure that was found in part, since its hairlines are so pale."""
    if len(line.letters) > 1 or line.light or line.size > 2 * LETTER_HEIGHT:
        return line
    rows, columns = line._replace(size=LETTER_HEIGHT).around(1.2)
    _, labels = cv2.connectedComponents((page[rows, columns] < 200).view(np.uint8))
    corner = columns.start, rows.start
    own = labels[line.moved(-corner[0], -corner[1]).around(0)]
    left, top, width, height = cv2.boundingRect(np.isin(labels, own[own > 0]).view(np.uint8))
    if not (line.size < height < 2 * LETTER_HEIGHT and width < height):
        return line
    return (
        line._replace(size=height)
        .with_letters(np.array([[left, top, width, height]]))
        .moved(*corner)
    )


def _widened(page: Array, line: Line) -> Line:
    """Extend a line over marks too low to count as letters: the sign of "-1", a full stop."""
    rows, columns = line.around(0, 1.2)
    inked = np.flatnonzero(page[rows, columns].min(axis=0) < 170) + columns.start
    left, right = line.left, line.right
    for x in inked[inked < left][::-1].tolist():
        left = x if left - x < 0.5 * line.size else left
    for x in inked[inked >= right].tolist():
        right = x + 1 if x - right < 0.5 * line.size else right
    return line._replace(left=left, right=right)


def _is_print(page: Array, line: Line, size: float) -> bool:
    """Whether it is text, or a short run of a letter's size that is clear of any drawing."""
    if page[line.around(0)].min() > 190:
        return False
    if line.is_text:
        return True
    if not 0.8 * size <= line.size <= 4 * size:
        return False
    if (page[line.around(0)].min(axis=1) < 190).sum() < 0.5 * line.size:  # erased, but for a scrap
        return False
    inside, around = (int((page[line.around(margin)] < 190).sum()) for margin in (0.1, 0.45))
    return around <= 1.1 * inside
