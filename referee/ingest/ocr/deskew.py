"""Correct rotation, skew and perspective, and scale the text to the size that Tesseract reads best.

It goes by the lines of text, not by the edges of the page, which a photo may not show.
"""

from typing import NamedTuple

import cv2
import numpy as np

from referee.ingest.ocr.geometry import (
    Array,
    View,
    bounding_box,
    rotation,
    scaling,
    transform,
    translation,
)
from referee.ingest.ocr.lines import (
    Line,
    Marks,
    find_lines,
    letter_size,
    lines_among,
    lines_of,
    strokes_of,
    uprightness,
)

LETTER_HEIGHT = 17.0  # pixels on a deskewed page
_LOWEST = 14.0  # on that of a coarse scan
FIRST_PASS_SCALE = 0.8  # most print reads as well at this size, and sooner
_PREVIEW_SIZE = 2000  # pixels along the long side
_REACH = 25  # wider than any stroke in a preview
_MOST_PIXELS = 30e6


def _preview(page: View) -> View:
    """The page at a size that is quick to analyse, inverted if most of its text is light."""
    factor = min(_PREVIEW_SIZE / max(page.pixels.shape), 2)
    small = page if 0.85 < factor < 1.5 else page.resized(factor)
    # Strokes are rarer than their ground, so they depart further from the local mean.
    detail = small.pixels[::3, ::3] - cv2.blur(small.pixels, (15, 15))[::3, ::3].astype(float)
    return small.with_pixels(255 - small.pixels) if (detail**2 * detail).sum() > 0 else small


class Deskewed(NamedTuple):
    view: View
    lines: list[Line]

    @classmethod
    def of(cls, view: View) -> "Deskewed":
        return cls(view, find_lines(view.pixels, 1.5 * LETTER_HEIGHT))

    def turned(self, degrees: int) -> "Deskewed":
        return self.of(self.view.warped(rotation(degrees)))


def deskew(page: View) -> Deskewed:
    """The page level, scaled, and the way up that the shapes of its letters suggest."""
    small = _preview(page)
    strokes = strokes_of(small.pixels, _REACH)
    if angle := _text_angle(small.pixels, strokes):
        small = small.warped(rotation(angle))
        strokes = strokes_of(small.pixels, _REACH)
    lines = lines_among(strokes, small.pixels, shortest=2)
    size = letter_size(lines) or LETTER_HEIGHT
    text = [line for line in lines if line.is_text]
    centre = translation(-small.frame[2] / 2, -small.frame[3] / 2)
    level = _level_lines(text, centre)
    level = _align_margins(text, small.pixels, level, size) @ level
    matrix = level @ np.linalg.inv(small.origin) @ page.origin
    left, top, right, bottom = bounding_box(page.frame, matrix)
    factor = min(
        _wanted_size(small, size) / size, (_MOST_PIXELS / (right - left) / (bottom - top)) ** 0.5
    )
    flip = rotation(180 if uprightness(text) < -1 else 0)
    return Deskewed.of(_resampled(page, flip @ scaling(factor) @ matrix))


def _wanted_size(preview: View, size: float) -> float:
    """Letters' height for the first pass to see the scan's own pixels. More only cost time."""
    scanned = size * abs(np.linalg.det(preview.origin[:2, :2])) ** 0.5
    return in_bounds(scanned / FIRST_PASS_SCALE)


def in_bounds(size: float) -> float:
    """The nearest height that a deskewed page's letters may have."""
    return min(max(size, _LOWEST), LETTER_HEIGHT)


def _resampled(page: View, matrix: Array) -> View:
    left, top, right, bottom = bounding_box(page.frame, matrix)
    scale = ((right - left) * (bottom - top) / page.pixels.size) ** 0.5
    sized = page.resized(scale)  # a warp only samples, so it cannot change the size cleanly
    return sized.warped(matrix @ np.linalg.inv(page.origin) @ sized.origin)


def _text_angle(grey: Array, strokes: Marks) -> float:
    """The angle of the lines, to a few degrees, from each letter's nearest neighbours."""
    _, boxes, likely = strokes
    boxes = boxes[likely & (boxes[:, 2:].max(axis=1) < 3 * _REACH)]
    centres = (boxes[:, 0] + boxes[:, 2] / 2) + 1j * (boxes[:, 1] + boxes[:, 3] / 2)
    sizes = boxes[:, 2:].max(axis=1)
    angles = [np.zeros(0)]
    for one in range(0, len(boxes), len(boxes) // 400 + 1):
        away = centres - centres[one]
        near = np.flatnonzero(np.abs(away) < 1.4 * sizes[one])
        near = near[(np.abs(np.log(sizes[near] / sizes[one])) < 0.5) & (near != one)]
        angles.append(np.angle(away[near[np.argsort(np.abs(away[near]))[:2]]], deg=True))
    found = np.concatenate(angles)
    if len(found) < 6:
        return 0
    tried = np.arange(-45, 135)
    apart = (found[:, None] - tried + 90) % 180 - 90
    votes = np.exp(-((apart / 9) ** 2)).sum(axis=0)
    best = float(tried[votes.argmax()])
    quarter = 90.0 * round(best / 90)
    # The grain of a picture may run any way, and a table of digits has neighbours both ways:
    # then the words decide.
    ways = [quarter] if abs(best - quarter) <= 4 else [0.0, best]
    if votes[(votes.argmax() + 90) % 180] > 0.3 * votes.max():
        ways.append((ways[-1] + 135) % 180 - 45)
    return max(ways, key=lambda angle: _text_score_at(grey, angle)) if ways[1:] else quarter


def _text_score_at(grey: Array, angle: float) -> int:
    lines = lines_of(View(grey).warped(rotation(angle)).pixels, _REACH, shortest=4)
    # Letters nearly touch, which the digits of a column do not.
    close = (line for line in lines if line.letters[:, 2].sum() > 0.6 * (line.right - line.left))
    return sum(min(len(line.letters), 30) ** 2 for line in close if line.is_text)


def _level_lines(lines: list[Line], centre: Array) -> Array:
    """The transform that makes the lines level and parallel, undoing their perspective."""
    fitted = np.array([_baseline(line, centre) for line in lines if line.length >= 6])
    if not len(fitted):
        return centre
    slopes, heights, lengths = fitted.T
    weights = np.minimum(lengths, 40) ** 2
    tilt = float(np.median(np.repeat(slopes, weights.astype(int))))
    fan = 0.0
    if (lengths >= 12).sum() >= 6:
        for tolerance in (0.03, 0.015, 0.008, 0.004):
            fit_weights = np.sqrt(
                weights / (1 + ((slopes - tilt - fan * heights) / tolerance) ** 2) ** 2
            )
            terms = np.column_stack([fit_weights, fit_weights * heights])
            tilt, fan = np.linalg.lstsq(terms, fit_weights * slopes)[0]
    if abs(fan) * np.abs(centre[:2, 2]).max() > 0.4:  # more than any readable photo has
        fan = 0.0
    keystone = np.array([[1, 0, 0], [0, 1, 0], [fan, 0, 1]])
    return np.asarray(rotation(np.degrees(np.arctan(tilt))) @ keystone @ centre)


def _baseline(line: Line, centre: Array) -> tuple[float, float, float]:
    """Its slope, its height where it meets the middle of the page, and its length."""
    left, top, width, height = line.letters.T
    feet = transform(np.column_stack([left + width / 2, top + height]), centre).astype(np.float32)
    run, rise, x, y = cv2.fitLine(feet, cv2.DIST_L1, 0, 0.01, 0.001).ravel().tolist()
    slope = rise / run if abs(run) > abs(rise) else 0.0
    return slope, y - slope * x, line.length


def _align_margins(lines: list[Line], grey: Array, level: Array, size: float) -> Array:
    """The transform that makes leaning margins vertical, since columns are found by them."""
    long = [line for line in lines if line.length >= 8]
    if len(long) < 8:
        return np.eye(3)
    ends = [(line.left, line.letters[0, 1]) for line in long]
    ends += [(line.right, line.letters[-1, 1]) for line in long]
    # The sides of the page and of its boxes, one point for each line's worth of their height.
    step = max(2, round(size / 2))
    paper = cv2.morphologyEx(grey[::step, ::step], cv2.MORPH_CLOSE, np.ones((7, 7), np.uint8))
    sides = np.argwhere(cv2.Canny(paper, 80, 160)[::8])[:, ::-1] * (step, 8 * step)
    x, y = transform(np.vstack([ends, sides[:: len(sides) // 1000 + 1]]), level).T
    span = max(grey.shape)

    def alignment(lean: float, fan: float, blur: float) -> float:
        """How well the points line up vertically, with a penalty for perspective."""
        places = (x - lean * y) / (1 + fan * y / span) / (blur * size)
        counts = np.convolve(np.bincount((places - places.min()).astype(int)), (1, 2, 1))
        return float(counts @ counts / (1 + fan * y.mean() / span) * (1 - abs(fan) / 4))

    lean = fan = 0.0
    for steps, stride, blur in ((10, 0.02, 0.7), (3, 0.005, 0.3)):
        leans = lean + stride * np.arange(-steps, steps + 1)
        fans = fan + 3 * stride * np.arange(-min(steps, 6), min(steps, 6) + 1)
        _, lean, fan = max((alignment(a, b, blur), a, b) for a in leans for b in fans)
    if alignment(lean, fan, 0.3) < 1.2 * alignment(0, 0, 0.3):
        return np.eye(3)
    return np.array([[1, -lean, 0], [0, 1, 0], [0, fan / span, 1]])
