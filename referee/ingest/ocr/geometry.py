"""Projective transforms, and a view of an image that maps back to the original."""

from dataclasses import dataclass, field
from typing import Any, Self

import cv2
import numpy as np
from numpy.typing import NDArray

from referee.ingest.page import Rectangle

Array = NDArray[Any]


def transform(points: Array, matrix: Array) -> Array:
    """Apply a projective matrix to rows of (x, y)."""
    placed = np.column_stack([points, np.ones(len(points))]) @ matrix.T
    return np.asarray(placed[:, :2] / placed[:, 2:])


def bounding_box(box: Rectangle, matrix: Array) -> Rectangle:
    """The upright rectangle around a transformed one."""
    left, top, right, bottom = box
    (a, b, c), (d, e, f), (g, h, i) = matrix.tolist()  # plain floats are quicker for so few
    corners = [(x, y, g * x + h * y + i) for x in (left, right) for y in (top, bottom)]
    across = [(a * x + b * y + c) / depth for x, y, depth in corners]
    down = [(d * x + e * y + f) / depth for x, y, depth in corners]
    return min(across), min(down), max(across), max(down)


def translation(x: float, y: float) -> Array:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]], float)


def scaling(factor: float) -> Array:
    return np.diag([factor, factor, 1.0])


def rotation(degrees: float) -> Array:
    """The matrix that levels a line which runs this far clockwise."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]]).round(12)


@dataclass(frozen=True, slots=True)
class View:
    """A cropped, scaled or warped copy of an image."""

    pixels: Array
    origin: Array = field(default_factory=lambda: np.eye(3))  # from these pixels to the original

    @property
    def frame(self) -> Rectangle:
        return 0, 0, self.pixels.shape[1], self.pixels.shape[0]

    def with_pixels(self, pixels: Array) -> Self:
        return type(self)(pixels, self.origin)

    def resized(self, factor: float, narrowing: float = 1) -> Self:
        height, width = self.pixels.shape
        across, down = max(1, round(width * factor * narrowing)), max(1, round(height * factor))
        method = cv2.INTER_AREA if factor < 0.7 else cv2.INTER_CUBIC
        pixels = cv2.resize(self.pixels, (across, down), interpolation=method)
        return type(self)(pixels, self.origin @ np.diag([width / across, height / down, 1]))

    def warped(self, matrix: Array, within: Rectangle | None = None) -> Self:
        """The image transformed by `matrix`: all of it, or what then lies `within` a rectangle."""
        left, top, right, bottom = map(round, within or bounding_box(self.frame, matrix))
        matrix = translation(-left, -top) @ matrix
        centred = (
            translation(-0.5, -0.5) @ matrix @ translation(0.5, 0.5)
        )  # OpenCV counts from pixel centres
        size = max(1, right - left), max(1, bottom - top)
        paper = float(np.median(self.pixels[::8, ::8]))
        pixels = cv2.warpPerspective(
            self.pixels, centred, size, flags=cv2.INTER_LINEAR, borderValue=(paper,)
        )
        return type(self)(pixels, self.origin @ np.linalg.inv(matrix))
