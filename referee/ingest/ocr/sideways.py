"""Print that runs another way than its page: a title up the edge, a panel upside down."""

import cv2
import numpy as np

from referee.ingest.ocr.lines import Line, find_lines, uprightness
from referee.ingest.ocr.recognition import Text
from referee.ingest.ocr.straighten import LETTER, Straight
from referee.ingest.ocr.view import Array, View, bounds


def sideways_lines(grey: Array) -> list[Line]:
    """The lines of text of the transposed page. Half its size is enough to find them."""
    half = cv2.transpose(cv2.resize(grey, None, None, 0.5, 0.5, cv2.INTER_AREA))
    return [line.scaled(2) for line in find_lines(half, 0.75 * LETTER, shortest=6) if line.is_text]


def turned_print(page: Straight, sideways: list[Line], text: Text) -> View | None:
    """The page with nothing on it but such lines, if it has any that are still unread."""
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
    return page.view.showing(alone)


def runs_another_way(aside: Text, text: Text) -> bool:
    """If not, it is only a scrap of the page's own lines."""
    (across, _, _), (down, _, _), _ = np.linalg.inv(text.view.origin) @ aside.view.origin
    return bool(across < abs(down))


def without(text: Text, aside: Text) -> Text:
    """The text, less the nonsense that was made of the turned print."""
    taken = _covered(aside, text.view)
    words = [w for w in text.words if not taken[w.top : w.bottom, w.left : w.right].any()]
    return text._replace(words=words)


def _covered(text: Text, view: View) -> Array:
    """Where on a view the sure words of a text lie."""
    mask = np.zeros_like(view.pixels)
    onto = np.linalg.inv(view.origin) @ text.view.origin
    for word in text.words:
        if word.trust >= 70:
            left, top, right, bottom = (max(0, round(v)) for v in bounds(word.box, onto))
            mask[top:bottom, left:right] = 1
    return mask
