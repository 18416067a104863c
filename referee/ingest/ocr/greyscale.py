"""Convert any image to 8-bit greyscale with square pixels."""

import cv2
import numpy as np
from PIL import Image, ImageStat

from referee.ingest.ocr.geometry import Array

_LONGEST = 10_000  # pixels; A3 at 600 dpi, and more than any print needs


def to_grey(image: Image.Image) -> Array:
    pixels = _shades(image)
    height, width = pixels.shape
    tall = _pixel_shape(image)
    factor = min(1, _LONGEST / max(width, height * tall))
    size = max(1, round(width * factor)), max(1, round(height * tall * factor))
    if size == (width, height):
        return pixels
    return cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)


def _shades(image: Image.Image) -> Array:
    if image.mode.startswith(("I", "F")):  # Pillow would clip these to white
        deep = np.nan_to_num(np.asarray(image, np.float32))
        return cv2.normalize(deep, deep, 0, 255, cv2.NORM_MINMAX).astype(np.uint8)
    if image.mode == "LAB":
        return np.asarray(image.getchannel("L"))
    if not image.has_transparency_data:
        return np.asarray(image.convert("L"))
    shades, opacity = image.convert("RGBA").convert("LA").split()
    # White letters on nothing were meant for a dark page.
    darkest, _ = ImageStat.Stat(shades, opacity.point(lambda value: value > 127)).extrema[0]
    page = Image.new("L", image.size, 0 if darkest > 180 else 255)
    page.paste(shades, mask=opacity)
    return np.asarray(page)


def _pixel_shape(image: Image.Image) -> float:
    """A pixel's height over its width: a fax has half as many rows to the inch as columns."""
    try:
        across, down = map(float, image.info["dpi"])
        shape = across / down
    except (KeyError, TypeError, ValueError, ZeroDivisionError):
        return 1
    return shape if 1.2 < shape < 4 or 1.2 < down / max(across, 1) < 4 else 1
