"""Look at what a PDF page draws besides its text, and find the print in it that OCR must read."""

from math import sqrt
from statistics import median

import cv2
import numpy as np

from referee.ingest.ocr.geometry import Array
from referee.ingest.ocr.lines import Line
from referee.ingest.ocr.patches import EM, Patch
from referee.ingest.ocr.print_in_pictures import in_grid, is_table, is_wordy, printed_lines
from referee.ingest.page import Page, Rectangle
from referee.ingest.readers.pdf.canvas import WHITE, Canvas
from referee.ingest.readers.pdf.objects import IMAGE, PATH, TEXT, PageObject
from referee.ingest.readers.pdf.rectangles import (
    area,
    as_array,
    cropped,
    grown,
    overlaps,
    touching,
    turned,
    union,
)
from referee.ingest.readers.pdf.soundness import FULL_PAGE

_THUMBNAIL = 1200  # pixels along the longer side, at the least
_EM = 14  # pixels of the thumbnail to an em of the body text, at the least
_MOST_PIXELS = 3e6  # of a thumbnail; a patch may have four times as many
_GREY = (160, 160, 160, 255)  # stands in for backgrounds, under dark print and light alike
_BACKGROUND = 0.1  # of a picture's area: with more text on it, it is a background
_LONG_LINE, _MANY_LETTERS = 14, 30  # letters, in one line and in a region
_MOST_PATCHES = 6
_PLAIN_SHAPE = 40  # segments
_ASKEW = 12  # degrees: more than any scan is


class Artwork:
    """The page as a viewer shows it, without its text layer."""

    def __init__(self, canvas: Canvas, layer: Page) -> None:
        self._canvas = canvas
        self._turns = canvas.page.get_rotation() // 90
        self._size = width, height = canvas.page.get_size()
        self._em = median(placed.size for placed in layer.words)
        self._words = (
            as_array(p.word.box for p in layer.words) * (width, height, width, height) / 10_000
        )
        # On a full page, decoding the backgrounds would take longer than all the rest.
        is_full = sum(len(placed.word.text) for placed in layer.words) > FULL_PAGE
        drawn = [o for o in canvas.objects if o.kind != TEXT and not _is_askew(o)]
        skipped = {o for o in drawn if is_full and self._is_background(o)}
        self._objects = [o for o in drawn if o not in skipped]
        self._paper = _GREY if skipped else WHITE
        wanted = max(_THUMBNAIL / max(width, height), _EM / max(self._em, 7))
        self._scale = min(wanted, sqrt(_MOST_PIXELS / (width * height)))
        shapes = [o.box for o in self._objects if o.kind != PATH or o.segment_count() > 5]
        frame = grown(union(shapes), self._em) if shapes else (0, 0, 0, 0)
        self._frame = turned(cropped(frame, canvas.frame), canvas.size, self._turns)
        self.thumbnail = self._render(self._frame, self._scale)

    def patches(self) -> list[Patch]:
        """The regions that hold print, rendered for OCR."""
        if min(self.thumbnail.shape) < 8:
            return []
        lines = printed_lines(self.thumbnail, self._em * self._scale)
        wordy, cells = list(filter(is_wordy, lines)), in_grid(lines)
        if not (wordy or cells):
            return []
        found = []
        for region in self._regions(lines):
            text = [line for line in wordy if _holds(region, line)]
            grid = [cell for cell in cells if _holds(region, cell)]
            if self._is_worth_reading(text, grid, region):
                found.append(self._on_page(region))
        patches = []
        for place in sorted(found, key=area, reverse=True)[:_MOST_PATCHES]:
            scale = min(EM / self._em, sqrt(4 * _MOST_PIXELS / area(place)))
            patches.append(Patch(self._render(place, scale), place))
        return patches

    def _is_worth_reading(self, text: list[Line], grid: list[Line], region: Rectangle) -> bool:
        """Whether it may hold a rule, and not only a logo, a label or the numbers on cards."""
        letters = sum(len(line.letters) for line in text)
        if is_table(grid) and (letters or self._has_header(grid)):
            return True
        longest = max((len(line.letters) for line in text), default=0)
        if letters >= _MANY_LETTERS and (longest >= _LONG_LINE or len(text) >= 4):
            return True
        if not letters:
            return False
        left, top, right, bottom = (max(0, round(side)) for side in region)
        shades = self.thumbnail[top:bottom, left:right].copy()
        ground = int(np.median(shades))
        for line in text:
            shades[max(0, line.top - top - 2) : line.bottom - top + 2] = ground
        is_alone = (np.abs(shades.astype(np.int16) - ground) > 40).mean() < 0.04
        return bool(is_alone) and (
            letters >= _LONG_LINE or self._is_outlined(self._on_page(region))
        )

    def _has_header(self, grid: list[Line]) -> bool:
        """Whether the layer has a word just above two of its columns, or before two of its rows."""
        left, top, right, bottom = self._on_page(union(cell[:4] for cell in grid))
        reach = 3 * self._em
        if touching(self._words, (left, top, right, bottom)):
            return False
        above = self._words[touching(self._words, (left - reach, top - reach, right + reach, top))]
        before = self._words[touching(self._words, (left - 2 * reach, top, left, bottom))]
        return 0 < len(above) <= 10 or 2 <= len(before) <= 12

    def _is_background(self, drawn: PageObject) -> bool:
        """Whether it is a picture under the text, or a shadow or a glow."""
        if drawn.kind == PATH:
            is_large = min(drawn.width, drawn.height) > 2 * self._em
            return is_large and drawn.segment_count() < _PLAIN_SHAPE and drawn.is_blended()
        box = turned(cropped(drawn.box, self._canvas.frame), self._canvas.size, self._turns)
        across, down = overlaps(self._words, box)
        return bool(across.clip(0) @ down.clip(0) > _BACKGROUND * area(box))

    def _is_outlined(self, place: Rectangle) -> bool:
        """Whether all that is drawn there, but backgrounds, is paths of one colour."""
        box = turned(place, self._size, -self._turns)
        inside = [o for o in self._canvas.at(box) if o.kind != TEXT and area(o.box) < area(box)]
        return {o.kind for o in inside} == {PATH} and len({o.fill() for o in inside}) == 1

    def _regions(self, lines: list[Line]) -> list[Rectangle]:
        """Gather lines that are near each other. A table's columns may be far apart."""
        em = self._em * self._scale
        step = max(1, round(em / 2))
        mask = np.zeros([side // step + 1 for side in self.thumbnail.shape], np.uint8)
        for line in lines:
            mask[
                line.top // step : line.bottom // step + 1,
                line.left // step : line.right // step + 1,
            ] = 1
        _, labels = cv2.connectedComponents(cv2.dilate(mask, np.ones((7, 61), np.uint8)))
        groups: dict[int, list[Rectangle]] = {}
        for line in lines:
            groups.setdefault(int(labels[line.top // step, line.left // step]), []).append(line[:4])
        return [grown(union(group), 1.5 * em) for group in groups.values()]

    def _on_page(self, region: Rectangle) -> Rectangle:
        left, top, right, bottom = (side / self._scale for side in region)
        x, y = self._frame[:2]
        return cropped(
            (x + left, y + top, x + right, y + bottom), (0, 0, self._size[0], self._size[1])
        )

    def _render(self, place: Rectangle, scale: float) -> Array:
        """Render a part of the page, and wipe what lies under the layer's words: their outlines."""
        box = turned(place, self._size, -self._turns)
        pixels = self._canvas.render(self._objects, box, scale, self._paper)
        grey: Array = np.rot90(cv2.cvtColor(pixels, cv2.COLOR_BGRA2GRAY), -self._turns).copy()
        boxes = ((self._words - place[:2] * 2) * scale + (-1, -1, 2, 2)).clip(0).astype(int)
        for left, top, right, bottom in boxes.tolist():
            if (under := grey[top:bottom, left:right]).size:
                under[:] = under[0, 0]
        return grey


def _is_askew(drawn: PageObject) -> bool:
    """Whether it is a picture at an angle, which is slow to draw and holds no level print."""
    return drawn.kind == IMAGE and drawn.tilt() > _ASKEW


def _holds(region: Rectangle, line: Line) -> bool:
    return region[0] <= line.left < region[2] and region[1] <= line.top < region[3]
