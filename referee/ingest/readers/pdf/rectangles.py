"""Arithmetic on rectangles: left, top, right, bottom, with the y axis pointing down."""

from collections.abc import Iterable

import numpy as np

from referee.ingest.ocr.geometry import Array
from referee.ingest.page import Rectangle

Point = tuple[float, float]
Size = tuple[float, float]


def bounds(points: Iterable[Point]) -> Rectangle:
    across, down = zip(*points, strict=True)
    return min(across), min(down), max(across), max(down)


def union(boxes: Iterable[Rectangle]) -> Rectangle:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def grown(box: Rectangle, margin: float) -> Rectangle:
    return box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin


def cropped(box: Rectangle, frame: Rectangle) -> Rectangle:
    """The part of the box within the frame; of no width or height if there is none."""
    left, top = max(box[0], frame[0]), max(box[1], frame[1])
    return left, top, max(left, min(box[2], frame[2])), max(top, min(box[3], frame[3]))


def area(box: Rectangle) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def contains(outer: Rectangle, inner: Rectangle) -> bool:
    across = outer[0] <= inner[0] and inner[2] <= outer[2]
    return across and outer[1] <= inner[1] and inner[3] <= outer[3]


def as_array(boxes: Iterable[Rectangle]) -> Array:
    return np.array(list(boxes), float).reshape(-1, 4)


def overlaps(boxes: Array, box: Rectangle) -> tuple[Array, Array]:
    """How far each of the boxes overlaps one box, across and down. A gap is negative."""
    across = np.minimum(boxes[:, 2], box[2]) - np.maximum(boxes[:, 0], box[0])
    return across, np.minimum(boxes[:, 3], box[3]) - np.maximum(boxes[:, 1], box[1])


def touching(boxes: Array, box: Rectangle) -> list[int]:
    """The indexes of the boxes that overlap one box."""
    across, down = overlaps(boxes, box)
    found: list[int] = (np.minimum(across, down) > 0).nonzero()[0].tolist()
    return found


def turned_size(size: Size, turns: int) -> Size:
    return (size[1], size[0]) if turns % 2 else size


def turned(place: Rectangle, size: Size, turns: int) -> Rectangle:
    """Where a rectangle lies once its page is turned clockwise."""
    left, top, right, bottom = place
    for turn in range(turns % 4):
        height = turned_size(size, turn)[1]
        left, top, right, bottom = height - bottom, left, height - top, right
    return left, top, right, bottom
