"""Give the same placeholder to the same icon throughout a PDF or a scan."""

from collections.abc import Hashable

import cv2
import numpy as np

from referee.ingest.ocr.geometry import Array
from referee.text.icons import placeholder

THUMBNAIL = 12  # pixels along a side
_MEAN_DIFFERENCE, _WORST_DIFFERENCE = 14, 80  # of 255, between thumbnails of the same icon

Look = Hashable | Array  # a font's glyph, or a thumbnail


def thumbnail_of(pixels: Array) -> Array:
    small = cv2.resize(pixels, (THUMBNAIL, THUMBNAIL), interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.blur(small, (2, 2)), np.int16)


class IconNames:
    def __init__(self) -> None:
        self._glyphs: dict[Hashable, int] = {}
        self._pictures: list[tuple[Array, int]] = []

    def find(self, look: Look) -> int | None:
        """The number of an icon that was named before."""
        if not isinstance(look, np.ndarray):
            return self._glyphs.get(look)
        for known, number in self._pictures:
            if known.shape == look.shape:
                difference = np.abs(known - look)
                if difference.mean() < _MEAN_DIFFERENCE and difference.max() < _WORST_DIFFERENCE:
                    return number
        return None

    def name(self, look: Look) -> str:
        if (number := self.find(look)) is None:
            number = len(self._glyphs) + len(self._pictures)
            if isinstance(look, np.ndarray):
                self._pictures.append((look, number))
            else:
                self._glyphs[look] = number
        return placeholder(number)
