"""Find the icons in a scan's lines of text, which Tesseract would drop or read as "@" or "A"."""

import cv2
import numpy as np
from msgspec.structs import replace

from referee.ingest.icon_names import IconNames, thumbnail_of
from referee.ingest.ocr.geometry import Array
from referee.ingest.ocr.lines import Line, Mark
from referee.ingest.ocr.tesseract import OcrWord
from referee.ingest.page import Page, PlacedWord

ICON = "\ufffc"  # stands for any icon, until the file's icons are named in the order of its pages
_SHORTEST_LINE = 8  # letters


def is_icon(mark: Mark, lines: list[Line], usual: float) -> bool:
    """Whether it follows words of a line, and is both larger and heavier than their letters."""
    left, top, _, bottom = mark.box
    height, width = mark.ink.shape
    if not 0.6 < width / height < 1.7 or min(width, height) < 1.1 * usual:
        return False
    for line in lines:
        is_level = top < (line.top + line.bottom) / 2 < bottom
        if not (is_level and line.left + 2 * line.size < left < line.right + 2 * line.size):
            continue
        size = float(np.percentile(line.letters[:, 3], 30))
        if len(line.letters) >= _SHORTEST_LINE and 1.6 < height / size < 3.6:
            return width > 1.3 * size and (_is_solid(mark.ink, size) or _is_frame(mark))
    return False


def _is_solid(ink: Array, size: float) -> bool:
    depth = cv2.distanceTransform(np.pad(ink, 1).view(np.uint8), cv2.DIST_L2, 3)
    return bool(depth.max() > 0.4 * size or (ink.mean() > 0.62 and depth.max() > 0.25 * size))


def _is_frame(mark: Mark) -> bool:
    """Whether it is a square outline, as a die's face is."""
    ink = mark.ink
    sides = (
        ink[:3].any(axis=0),
        ink[-3:].any(axis=0),
        ink[:, :3].any(axis=1),
        ink[:, -3:].any(axis=1),
    )
    return all(side.mean() > 0.85 for side in sides)


def with_icons(words: list[OcrWord], icons: list[Mark]) -> list[OcrWord]:
    """Put each icon after the word that it follows."""
    words = list(words)
    for left, top, right, bottom in sorted(icon.box for icon in icons):
        before = [
            (word.left, at)
            for at, word in enumerate(words)
            if top < (word.top + word.bottom) / 2 < bottom
            and word.left < left < word.right + 2 * (bottom - top)
        ]
        if before:
            word = words[at := max(before)[1]]
            words[at] = word._replace(right=min(word.right, left))
            icon = OcrWord(ICON, 99, left, top, right, bottom, word.paragraph, word.line)
            words.insert(at + 1, icon)
    return words


def name_icons(page: Page, pixels: Array, names: IconNames) -> Page:
    """Replace each icon by its placeholder. `pixels` are the page as it was given."""

    def named(words: list[PlacedWord]) -> list[PlacedWord]:
        found = []
        for placed in words:
            if placed.word.text != ICON:
                found.append(placed)
                continue
            first, second = names.name(_look(placed, pixels)).split()
            middle = (placed.left + placed.right) / 2
            found.append(replace(placed, word=replace(placed.word, text=first), right=middle))
            found.append(replace(placed, word=replace(placed.word, text=second), left=middle))
        return found

    return replace(page, words=named(page.words), cards=list(map(named, page.cards)))


def _look(icon: PlacedWord, pixels: Array) -> Array:
    size = pixels.shape[::-1] * 2
    left, top, right, bottom = (np.array(icon.word.box) * size / 10_000).round().astype(int)
    crop = pixels[max(0, top - 1) : bottom + 1, max(0, left - 1) : right + 1]
    # Against its paper, so that a shadow does not make it another icon.
    return thumbnail_of(cv2.convertScaleAbs(crop, alpha=255 / max(1, int(crop.max()))))
