"""Read the parts of a text page that are drawn: a table as a picture, words as outlines."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from referee.ingest.ocr import tesseract
from referee.ingest.ocr.deskew import LETTER_HEIGHT
from referee.ingest.ocr.geometry import Array, View
from referee.ingest.ocr.lines import Line
from referee.ingest.ocr.print_in_pictures import in_grid, printed_lines
from referee.ingest.ocr.recognition import Recognition
from referee.ingest.ocr.strips import read_lines
from referee.ingest.ocr.tesseract import OcrWord
from referee.ingest.ocr.word_boxes import place_words
from referee.ingest.page import Page, PlacedWord, Rectangle, as_box

EM = 2 * LETTER_HEIGHT  # of the page's body text, in a patch's pixels
_WORD = re.compile(r"[^\W\d_]{3}")
_FIGURE = re.compile(r"[-+×x(]?\d[\dA-Za-z+×%.,/)–-]{0,7}")


class Patch(NamedTuple):
    pixels: Array  # without the text layer
    place: Rectangle  # on the page


class PatchedPage(NamedTuple):
    """A page with a sound text layer, and the patches that OCR must add to it."""

    page: Page
    patches: list[Patch]
    language: str


def read_patch(number: int, grey: Array, language: str) -> Page:
    """Read an upright patch. What is not surely print is left out: most of a picture is not."""
    lines = _outermost(printed_lines(grey, EM, smallest=0.22))
    cells = {id(line) for line in in_grid(lines)}
    lines = [
        line
        for line in lines
        if id(line) in cells or line.is_text or _has_neighbour(line, lines, cells)
    ]
    white = np.full_like(grey, 255)
    for line in lines:
        area = line.around(0.3, 0.5)
        white[area] = _dark_on_white(grey[area], line.light)
    read = list(zip(lines, read_lines(white, lines, language), strict=True))
    sure = [line for line, words in read if _is_sure(words, id(line) in cells)]
    kept = [
        words
        for line, words in read
        if any(line is other for other in sure) or _is_supported(line, words, sure)
    ]
    words = [w._replace(paragraph=at, line=at) for at, line in enumerate(kept, 1) for w in line]
    words = [w for w in words if w.certainty >= 60 or any(map(str.isalnum, w.text))]
    height, width = grey.shape
    if not _says_something(words, len(cells), len(lines)):
        words = []
    placed = place_words(Recognition(View(white), words, language), number, width, height)
    return Page(number, width, height, placed, by_ocr=True)


def with_patch(page: Page, place: Rectangle, patch: Page) -> Page:
    """Add a patch's words to its page. None is as sure as a word of the layer."""
    scale = (place[2] - place[0]) / patch.width
    lines = max((placed.line for placed in page.words), default=0) + 1
    words = list(page.words)
    for placed in patch.words:
        left, right = (place[0] + x * scale for x in (placed.left, placed.right))
        top, bottom = (place[1] + y * scale for y in (placed.top, placed.bottom))
        sides = zip((left, top, right, bottom), (page.width, page.height) * 2, strict=True)
        box = as_box(10_000 * side / length for side, length in sides)
        word = replace(placed.word, box=box, confidence=min(99, placed.word.confidence))
        words.append(
            PlacedWord(
                word,
                left,
                top,
                right,
                bottom,
                placed.size * scale,
                placed.bold,
                0,
                lines + placed.line,
            )
        )
    return replace(page, words=words)


def _outermost(lines: list[Line]) -> list[Line]:
    """Leave out the lines that lie in another: the holes of its letters, a piece of it."""
    kept: list[Line] = []
    for line in sorted(lines, key=lambda line: line.left - line.right):
        x, y = (line.left + line.right) / 2, (line.top + line.bottom) / 2
        if not any(o.left < x < o.right and o.top < y < o.bottom for o in kept):
            kept.append(line)
    return sorted(kept, key=lambda line: (line.bottom, line.left))


def _has_neighbour(line: Line, lines: list[Line], cells: set[int]) -> bool:
    """Whether a short line is level with print of its size, or close under it."""
    return any(
        (other.is_text or id(other) in cells) and _are_neighbours(line, other) for other in lines
    )


def _are_neighbours(line: Line, other: Line) -> bool:
    if not 0.6 < other.size / line.size < 1.6:
        return False
    is_stacked = line.left < other.right and other.left < line.right
    return abs(other.bottom - line.bottom) < (3.2 if is_stacked else 0.45) * line.size


def _says_something(words: list[OcrWord], cells: int, lines: int) -> bool:
    """Whether it is a phrase, a table, or all that the patch holds, and no label in a picture."""
    figures = sum(word.certainty >= 80 and bool(_FIGURE.fullmatch(word.text)) for word in words)
    longest = max(Counter(word.line for word in words).values(), default=0)
    return longest >= 3 or figures >= max(3, 0.7 * cells) or lines == 1


def _dark_on_white(area: Array, light: bool) -> Array:
    shades = (255 - area if light else area).astype(np.float32)
    darkest, ground = shades.min(), np.percentile(shades, 65)
    stretched = (shades - darkest) * 255 / max(1, 0.9 * (ground - darkest))
    return np.asarray(stretched.clip(0, 255), np.uint8)


def _is_sure(words: list[OcrWord], is_cell: bool) -> bool:
    certainty = tesseract.mean_certainty(words)
    if any(_WORD.search(word.text) for word in words):
        return certainty >= 80 or sum(w.certainty >= 80 for w in words) >= max(3, len(words) / 2)
    return is_cell and certainty >= 80 and all(_FIGURE.fullmatch(word.text) for word in words)


def _is_supported(line: Line, words: list[OcrWord], sure: list[Line]) -> bool:
    """Whether a doubtful or short reading stands in a row or a paragraph of sure ones."""
    if not words or tesseract.mean_certainty(words) < 40:
        return False
    is_figure = all(_FIGURE.fullmatch(word.text) for word in words)
    if not (is_figure or any(_WORD.search(word.text) for word in words)):
        return False
    return any(_are_neighbours(line, other) for other in sure)
