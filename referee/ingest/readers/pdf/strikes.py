"""Find the characters of a PDF page that are struck out."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from referee.ingest.readers.pdf.canvas import Canvas
from referee.ingest.readers.pdf.glyphs import Glyph
from referee.ingest.readers.pdf.objects import PATH, PageObject
from referee.ingest.readers.pdf.rectangles import Point, bounds, turned
from referee.ingest.readers.pdf.shapes import Shape

_LOWEST, _HIGHEST = 0.14, 0.56  # above the baseline, in ems: between underline and overline
_OVERSHOOT = 1.2  # in ems: a line that runs further past the text belongs to a table or a diagram
_TALLEST_SLASH = 30  # points


class _Stroke(NamedTuple):
    start: Point
    end: Point
    path: PageObject | None = None  # None for an annotation


def strike_out(
    glyphs: list[Glyph], canvas: Canvas, lines: list[Shape], marked: list[tuple[Point, Point]]
) -> None:
    """Mark as gone the glyphs that a drawn line or an annotation's stroke runs through."""
    strokes = [_Stroke(*ends) for ends in marked]
    strokes += [_Stroke(box[:2], box[2:], path) for box, path in lines]
    strokes += _slashes(canvas)
    for turn in {glyph.style.turn for glyph in glyphs} if strokes else ():
        upright = [glyph for glyph in glyphs if glyph.style.turn == turn]
        places = [((g.left + g.right) / 2, g.baseline, g.style.size) for g in upright]
        middles, baselines, sizes = np.array(places).T
        for stroke in strokes:
            left, top, right, bottom = turned(bounds(stroke[:2]), canvas.size, -turn)
            if bottom - top > 3 * (right - left):
                continue
            rise = (baselines - (top + bottom) / 2) / sizes
            hit = (left < middles) & (middles < right) & (rise > _LOWEST) & (rise < _HIGHEST)
            crossed = [upright[at] for at in np.flatnonzero(hit & (bottom - top < 1.5 * sizes))]
            if crossed and _is_strike(stroke, crossed, left, right):
                for glyph in crossed:
                    glyph.gone = True


def _slashes(canvas: Canvas) -> Iterator[_Stroke]:
    """The short slanted lines, alone or as a cross."""
    for path in canvas.objects:
        is_small = path.kind == PATH and 2 < path.height < _TALLEST_SLASH
        if is_small and path.segment_count() in (2, 4) and path.paint()[1]:
            for points, _ in path.outlines():
                if len(points) == 2:
                    yield _Stroke(points[0], points[1], path)


def _is_strike(stroke: _Stroke, crossed: list[Glyph], left: float, right: float) -> bool:
    if not any(glyph.text.isalnum() for glyph in crossed):
        return False
    if stroke.path is None:
        return True
    size = max(glyph.style.size for glyph in crossed)
    start, end = min(g.left for g in crossed), max(g.right for g in crossed)
    if max(start - left, right - end) > _OVERSHOOT * size:
        return False
    filled, stroked = stroke.path.paint()
    if stroked and (stroke.path.stroke_width() > 0.3 * size or filled):
        return False  # a highlighter's band, or the edge of a shape
    colour = stroke.path.stroke() if stroked else stroke.path.fill()
    run = crossed[0].style.run
    is_ink = colour[3] > 100 and (min(colour[:3]) < 200 or (run and run.fill()[:3] == colour[:3]))
    return bool(is_ink) and all(len(o.points) == 2 for o in stroke.path.outlines() if stroked)
