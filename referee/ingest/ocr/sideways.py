"""Find text that is rotated on its page: a title up the edge, a panel upside down."""

import cv2
import numpy as np

from referee.ingest.ocr.deskew import LETTER_HEIGHT, Deskewed
from referee.ingest.ocr.geometry import Array, View, bounding_box
from referee.ingest.ocr.lines import Line, find_lines, uprightness
from referee.ingest.ocr.recognition import Recognition


def sideways_lines(grey: Array) -> list[Line]:
    """The lines of text of the transposed page. Half its size is enough to find them."""
    half = cv2.transpose(cv2.resize(grey, None, None, 0.5, 0.5, cv2.INTER_AREA))
    return [
        line.scaled(2)
        for line in find_lines(half, 0.75 * LETTER_HEIGHT, shortest=6)
        if line.is_text
    ]


def rotated_text(page: Deskewed, sideways: list[Line], text: Recognition) -> View | None:
    """An image of only the rotated lines that `text` does not cover; None if there are none."""
    grey = page.view.pixels
    read = _covered(text, page.view)

    def unread(lines: list[Line], mask: Array) -> list[Line]:
        return [line for line in lines if line.is_text and mask[line.around(0)].mean() < 0.3]

    level = unread(page.lines, read)
    # If the page itself had to be turned over, it is the upright lines that were left.
    way = np.sign((np.linalg.inv(page.view.origin) @ text.view.origin)[0, 0])
    areas = [line.around(0.5)[::-1] for line in unread(sideways, read.T)]
    if not areas and way * uprightness(level) < -2:
        areas = [line.around(0.5) for line in level]
    if not areas:
        return None
    ground = np.median(np.concatenate([grey[area].ravel() for area in areas]))
    alone = np.full_like(grey, ground)
    for area in areas:
        alone[area] = grey[area]
    return page.view.with_pixels(alone)


def is_rotated(rotated: Recognition, text: Recognition) -> bool:
    """Whether two readings run in different directions. If not, the first repeats the second."""
    (across, _, _), (down, _, _), _ = np.linalg.inv(text.view.origin) @ rotated.view.origin
    return bool(across < abs(down))


def without_overlap(text: Recognition, rotated: Recognition) -> Recognition:
    """The text, less the false words that were read where the rotated text lies."""
    taken = _covered(rotated, text.view)
    words = [w for w in text.words if not taken[w.top : w.bottom, w.left : w.right].any()]
    return text._replace(words=words)


def _covered(text: Recognition, view: View) -> Array:
    """A mask of where the confident words of `text` lie on `view`."""
    mask = np.zeros_like(view.pixels)
    onto = np.linalg.inv(view.origin) @ text.view.origin
    for word in text.words:
        if word.certainty >= 70:
            left, top, right, bottom = (max(0, round(v)) for v in bounding_box(word.box, onto))
            mask[top:bottom, left:right] = 1
    return mask
