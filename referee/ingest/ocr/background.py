"""Make any text black on white, by removing shadows, tints, ruled lines and pictures."""

import cv2
import numpy as np

from referee.ingest.ocr.deskew import LETTER_HEIGHT
from referee.ingest.ocr.geometry import Array
from referee.ingest.ocr.lines import Line, mask_of, square_kernel
from referee.ingest.page import Rectangle

_PAPER = 235  # anything this near the brightness of its background is grain, or shows through


def remove_background(
    grey: Array, lines: list[Line], labels: list[Line]
) -> tuple[Array, list[Rectangle]]:
    """Return the cleaned page, and the ruled lines that were on it."""
    text = [line for line in lines if line.is_text]
    mostly_light = sum(line.length * (1 if line.light else -1) for line in text) > 0
    page = _divide_by_background(grey, LETTER_HEIGHT, mostly_light)
    for line in text + labels:
        if line.light != mostly_light:  # the ground between two such lines would pass for ink
            area = line.around(2)
            is_ground = np.abs(grey[area] - np.median(grey[line.around(0.35, 0.6)])) < 20
            if is_ground.mean() > 0.5:  # a panel, and no picture
                page[area][is_ground] = 255
    for line in text + labels:
        # Heavy titles would come out hollow, and the other kind of print as its own negative.
        if line.light != mostly_light or line.size > 2 * LETTER_HEIGHT:
            area = line.around(0.35, 0.6)
            page[area] = _divide_by_background(grey[area], line.size, line.light)
    text += [label for label in labels if label.light != mostly_light]
    rules = _erase_rules(page, text)
    _erase_pictures(page, text)
    for line in text:
        # Tesseract has one threshold for a page, which a pale title would fall under.
        if 90 < (darkest := int(page[line.around(0)].min())) < 200:
            area = line.around(0.3, 0.5)
            page[area] = 255 - cv2.convertScaleAbs(255 - page[area], alpha=255 / (255 - darkest))
    return page, rules


def _divide_by_background(grey: Array, size: float, light: bool) -> Array:
    """Even out the lighting. The background is the page with its strokes closed over."""
    if light:
        grey = 255 - grey
    background = cv2.morphologyEx(cv2.blur(grey, (3, 3)), cv2.MORPH_CLOSE, square_kernel(2 * size))
    return cv2.divide(grey, cv2.max(background, 1), scale=255 * 255 / _PAPER)


def _erase_rules(page: Array, text: list[Line]) -> list[Rectangle]:
    """Erase the long level and upright strokes, and return the centre lines of the thin ones."""
    dark = (page < 190).view(np.uint8)
    across = cv2.morphologyEx(
        dark, cv2.MORPH_OPEN, np.ones((1, int(5 * LETTER_HEIGHT) | 1), np.uint8)
    )
    down = cv2.morphologyEx(
        dark, cv2.MORPH_OPEN, np.ones((int(3.5 * LETTER_HEIGHT) | 1, 1), np.uint8)
    )
    page[cv2.dilate(cv2.max(across, down), square_kernel(5)) > mask_of(page, text, 0.15)] = 255
    rules: list[Rectangle] = []
    for strokes in (across, down):
        for contour in cv2.findContours(strokes, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            x, y, width, height = cv2.boundingRect(contour)
            if strokes is across and height < 0.6 * LETTER_HEIGHT + 0.01 * width:
                rules.append((x, y + height / 2, x + width, y + height / 2))
            elif strokes is down and width < 0.6 * LETTER_HEIGHT + 0.01 * height:
                rules.append((x + width / 2, y, x + width / 2, y + height))
    return rules


def _erase_pictures(page: Array, text: list[Line]) -> None:
    """Blank the areas that are denser than any table and hold no line of text."""
    busy = (page[::4, ::4] < 225) > mask_of(page, text, 0.15)[::4, ::4]
    side = int(LETTER_HEIGHT)  # four letters, at this scale
    pictures: Array = (cv2.blur(busy.astype(np.float32), (side, side)) > 0.33).view(np.uint8)
    pictures = cv2.erode(cv2.dilate(pictures, square_kernel(2.3 * side)), square_kernel(1.5 * side))
    pictures = cv2.resize(pictures, page.shape[::-1], interpolation=cv2.INTER_NEAREST)
    page[pictures > mask_of(page, text, 0.6, 2.5)] = 255
