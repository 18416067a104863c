"""Find the straight lines and the filled boxes that a PDF page draws."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from referee.ingest.page import Rectangle
from referee.ingest.readers.pdf.objects import PATH, Outline, PageObject
from referee.ingest.readers.pdf.rectangles import bounds

_THICKEST = 3.0  # points: a filled box that is no thicker is a line
_SHORTEST = 3.0
_SLANT = 0.5  # how far a line's ends may be from level
_MOST_SEGMENTS = 2000  # more than any grid drawn as one path
_LETTER = 20.0  # a path that is smaller, and no line or box, is a letter or part of a drawing


class Shape(NamedTuple):
    box: Rectangle  # a line's has no thickness
    path: PageObject


def lines_and_boxes(objects: list[PageObject]) -> tuple[list[Shape], list[Shape]]:
    """The level and upright lines, whether stroked or thinly filled, and the filled rectangles."""
    lines: list[Shape] = []
    boxes: list[Shape] = []
    for path in objects:
        if path.kind != PATH or not _may_be_straight(path):
            continue
        filled, stroked = path.paint()
        for outline in path.outlines():
            if stroked and not outline.curved:
                lines += (Shape(edge, path) for edge in _straight_edges(outline))
            if filled and is_rectangle(outline):
                box = bounds(outline.points)
                thin, long = sorted((box[2] - box[0], box[3] - box[1]))
                if thin > _THICKEST:
                    boxes.append(Shape(box, path))
                elif long >= max(_SHORTEST, 2 * thin):
                    lines.append(Shape(_centre_line(box), path))
    return lines, boxes


def is_rectangle(outline: Outline) -> bool:
    """Whether it is an upright rectangle."""
    if outline.curved or not 4 <= len(outline.points) <= 6:
        return False
    return all(
        min(abs(a[0] - b[0]), abs(a[1] - b[1])) <= _SLANT
        for a, b in pairwise([*outline.points, outline.points[0]])
    )


def _may_be_straight(path: PageObject) -> bool:
    """A quick test that spares reading the points of most curves."""
    count = path.segment_count()
    if count <= 6:
        return True
    if count > _MOST_SEGMENTS or max(path.width, path.height) < _LETTER:
        return False
    return not path.starts_curved()


def _straight_edges(outline: Outline) -> Iterator[Rectangle]:
    for ends in pairwise(outline.points):
        box = bounds(list(ends))
        thin, long = sorted((box[2] - box[0], box[3] - box[1]))
        if thin <= _SLANT and long >= _SHORTEST:
            yield _centre_line(box)


def _centre_line(box: Rectangle) -> Rectangle:
    left, top, right, bottom = box
    x, y = (left + right) / 2, (top + bottom) / 2
    return (left, y, right, y) if right - left > bottom - top else (x, top, x, bottom)
