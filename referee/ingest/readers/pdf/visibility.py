"""Find the text that a PDF page holds and does not show.

Geometry picks the suspects: text that is painted over, clipped, in an optional layer, transparent
or of its background's colour. Rendering decides: hidden text changes no pixel when it is drawn.
"""

from collections.abc import Iterator
from itertools import product
from math import ceil, floor, sqrt
from typing import NamedTuple

import cv2
import numpy as np
import pypdfium2.raw as raw

from referee.ingest.ocr.geometry import Array
from referee.ingest.page import Rectangle
from referee.ingest.readers.pdf.canvas import BACKDROP, WHITE, Canvas
from referee.ingest.readers.pdf.objects import PATH, TEXT, Colour, PageObject
from referee.ingest.readers.pdf.rectangles import area, bounds, contains, cropped, grown, union
from referee.ingest.readers.pdf.shapes import is_rectangle

_SCALE = 1.5  # pixels to a point
_MOST_PIXELS = 3e6
_FAINTEST = 12  # of 255: a smaller change of colour cannot be read
_MOST_BATCHES = 6  # text that is piled deeper is taken to show


class Ink(NamedTuple):
    """The pixels that some text runs change."""

    pixels: Array
    left: int
    top: int
    scale: float

    def within(self, box: Rectangle) -> Array:
        left, top, right, bottom = (side * self.scale for side in box)
        rows = slice(max(0, floor(top) - self.top), max(0, ceil(bottom) - self.top))
        return self.pixels[rows, max(0, floor(left) - self.left) : max(0, ceil(right) - self.left)]

    def shows(self, box: Rectangle) -> bool:
        """Whether enough of the character in this box is drawn to be read."""
        ink = self.within(box)
        width, height = (box[2] - box[0]) * self.scale, (box[3] - box[1]) * self.scale
        _, _, columns, rows = cv2.boundingRect(ink.view(np.uint8)) if ink.size else (0, 0, 0, 0)
        if not rows:
            return max(width, height) < 1.5  # a dot too small to darken a pixel
        return rows + 0.5 > 0.55 * height and columns + 0.5 > 0.5 * width


class Visibility(NamedTuple):
    hidden: set[PageObject]  # text runs of which nothing shows
    # For those of which only a part may show: their own ink, and that of all tested with them.
    ink: dict[PageObject, tuple[Ink, Ink]]


def visibility_of(canvas: Canvas, covers: list[Rectangle]) -> Visibility:
    """Test the page's text runs. `covers` are the opaque annotations that lie over it."""
    found = Visibility(set(), {})
    obscured, camouflaged = [], []
    scenery: set[PageObject] = set()
    backgrounds: set[PageObject] = set()
    for run in canvas.objects:
        if run.kind != TEXT or not area(cropped(run.box, canvas.frame)) or not _paints(run):
            continue
        near = canvas.at(run.box)
        above = [o for o in near if o.order > run.order and o.kind != TEXT and _may_cover(o, run)]
        if _may_blend_in(run, [o for o in near if o.order < run.order]):
            camouflaged.append(run)
            backgrounds.update(o for o in near if o.kind == PATH or o in above)
        elif above or _may_be_off(run) or any(area(cropped(run.box, c)) for c in covers):
            obscured.append(run)
            scenery.update(above)
    # Flattened artwork draws a line several times, each clipped to a part of it.
    copies = {o for run in obscured for o in canvas.at(_core(run)) if o.kind == TEXT and _paints(o)}
    obscured += sorted(copies - {*obscured, *camouflaged}, key=lambda run: run.order)
    for runs, others, paper in ((obscured, scenery, BACKDROP), (camouflaged, backgrounds, WHITE)):
        inks = list(_inks(canvas, runs, others, paper))
        for (_, ink), cover in product(inks, covers):
            ink.within(cover)[:] = 0
        pixels = np.logical_or.reduce([ink.pixels for _, ink in inks])
        for batch, ink in inks:
            for run in batch:
                if ink.within(run.box).any():
                    found.ink[run] = ink, ink._replace(pixels=pixels)
                else:
                    found.hidden.add(run)
    return found


def _core(run: PageObject) -> Rectangle:
    """Its box without the edges, which the neighbouring lines may touch."""
    return grown(run.box, -0.25 * min(run.width, run.height))


def _paints(run: PageObject) -> bool:
    """Whether it is filled or stroked, and so neither invisible nor a mask for a picture."""
    mode = raw.FPDFTextObj_GetTextRenderMode(run.handle)
    return mode not in (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)


def _may_cover(drawn: PageObject, run: PageObject) -> bool:
    """Whether it overlaps enough to hide a character, which an underline or a frame does not."""
    left, top, right, bottom = cropped(drawn.box, run.box)
    if min(right - left, bottom - top) < 0.25 * min(run.width, run.height):
        return False
    return drawn.kind != PATH or drawn.paint()[0] or drawn.segment_count() == 2


def _may_be_off(run: PageObject) -> bool:
    """Whether it may be transparent, clipped or in a layer. PDFium tells of no form's layer."""
    if run.form or run.opacity() < 0.2 or "OC" in run.marks():
        return True
    return not all(
        len(clip) == 1
        and is_rectangle(clip[0])
        and contains(grown(bounds(clip[0].points), 1), run.box)
        for clip in run.clips()
    )


def _may_blend_in(run: PageObject, below: list[PageObject]) -> bool:
    """Whether it lies on plain paper or paint, some of which has its colour."""
    colour = run.fill()
    for drawn in reversed(below):
        if drawn.kind == PATH and drawn.paint()[0]:
            if _are_alike(drawn.fill(), colour):
                return not any(other.kind not in (PATH, TEXT) for other in below)
            if drawn.segment_count() <= 5 and contains(drawn.box, run.box):
                return False
        elif drawn.kind != PATH and _may_cover(drawn, run) and contains(drawn.box, run.box):
            return False  # a picture, or a symbol that the text is set in
    return _are_alike(WHITE, colour) and all(drawn.kind in (PATH, TEXT) for drawn in below)


def _are_alike(one: Colour, other: Colour) -> bool:
    return all(abs(a - b) <= _FAINTEST for a, b in zip(one[:3], other[:3], strict=True))


def _inks(
    canvas: Canvas, runs: list[PageObject], scenery: set[PageObject], paper: Colour
) -> Iterator[tuple[list[PageObject], Ink]]:
    """Render the scenery without the runs, then with each batch of them."""
    if not runs:
        return
    box = cropped(grown(union(run.box for run in runs), 2), canvas.frame)
    scale = min(_SCALE, sqrt(_MOST_PIXELS / area(box)))
    bare = canvas.render(scenery, box, scale, paper)
    for batch in _batches(canvas, runs):
        change = cv2.absdiff(canvas.render([*scenery, *batch], box, scale, paper), bare)
        same = cv2.inRange(change, (0, 0, 0, 0), (_FAINTEST, _FAINTEST, _FAINTEST, 255))
        yield batch, Ink(same == 0, floor(box[0] * scale), floor(box[1] * scale), scale)


def _batches(canvas: Canvas, runs: list[PageObject]) -> list[list[PageObject]]:
    """Divide the runs so that none lies on another of its batch, whose ink it would claim."""
    numbers: dict[PageObject, int] = {}
    batches: list[list[PageObject]] = [[] for _ in range(_MOST_BATCHES)]
    for run in runs:
        taken = {numbers.get(other) for other in canvas.at(_core(run))}
        number = next((n for n in range(_MOST_BATCHES) if n not in taken), None)
        if number is not None:
            numbers[run] = number
            batches[number].append(run)
    return [batch for batch in batches if batch]
