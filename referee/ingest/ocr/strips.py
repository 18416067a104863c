"""Read single lines. They are stacked on one image, which Tesseract reads at once."""

import re
from bisect import bisect
from functools import cache
from itertools import accumulate

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from referee.ingest.ocr import tesseract
from referee.ingest.ocr.geometry import Array, View, bounding_box, translation
from referee.ingest.ocr.lines import Line
from referee.ingest.ocr.tesseract import OcrWord

_HEIGHT = 24  # of a letter on the strip, in pixels
_LONGEST = 30_000  # pixels; Tesseract takes no more than 32,767
_PREFIX = "Table"  # a word that a number follows, in both languages


def read_lines(page: Array, lines: list[Line], language: str) -> list[list[OcrWord]]:
    """The words of each line, in the pixels of the page.

    A short line in any doubt is read again after a word: alone, "0" could as well be "o" or "©".
    """
    found = _read_rows([_row(page, line, False) for line in lines], language)
    again = [at for at, line in enumerate(lines) if line.length < 3 and not _is_clear(found[at])]
    prefixed = _read_rows([_row(page, lines[at], True) for at in again], language)
    for at, words in zip(again, prefixed, strict=True):
        found[at] = _likelier(found[at], _without_prefix(words))
    return [
        [_clipped_to(line, word, alone=len(words) == 1) for word in words]
        for line, words in zip(lines, found, strict=True)
    ]


def _is_clear(words: list[OcrWord]) -> bool:
    return len(words) == 1 and words[0].text.rstrip(".").isdigit() and words[0].confidence >= 95


def _read_rows(rows: list[View], language: str) -> list[list[OcrWord]]:
    tops = list(accumulate((len(row.pixels) for row in rows), initial=0))
    if not rows:
        return []
    if tops[-1] > _LONGEST and (half := len(rows) // 2):
        return _read_rows(rows[:half], language) + _read_rows(rows[half:], language)
    strip = np.full((tops[-1], max(row.pixels.shape[1] for row in rows)), 255, np.uint8)
    for top, row in zip(tops, rows, strict=False):
        strip[top : top + len(row.pixels), : row.pixels.shape[1]] = row.pixels
    found: list[list[OcrWord]] = [[] for _ in rows]
    (words,) = tesseract.recognise([Image.fromarray(strip[:, :_LONGEST])], language, "block")
    for word in words:
        index = min(bisect(tops, (word.top + word.bottom) / 2), len(rows)) - 1
        box = bounding_box(word.box, rows[index].origin @ translation(0, -tops[index]))
        found[index].append(word.at(box))
    return found


def _without_prefix(words: list[OcrWord]) -> list[OcrWord]:
    if not words or not words[0].text.startswith(_PREFIX):
        return []
    first = words[0]._replace(text=words[0].text.removeprefix(_PREFIX))
    return [word for word in (first, *words[1:]) if word.text]


def _likelier(*readings: list[OcrWord]) -> list[OcrWord]:
    """The more confident reading, marked as doubtful if the other one has different digits."""

    def merit(words: list[OcrWord]) -> tuple[bool, int]:
        has_letters = any(character.isalnum() for word in words for character in word.text)
        return has_letters, min((word.confidence for word in words), default=0)

    other, best = sorted(readings, key=merit)
    if [word.text.upper() for word in (*best, *other)] == [
        "O",
        "0",
    ]:  # seldom a letter
        return other
    digits = [re.sub(r"\D", "", "".join(word.text for word in words)) for words in (best, other)]
    if digits[1] and digits[0] != digits[1]:
        return [word._replace(confidence=min(word.confidence, 50)) for word in best]
    return best


def _clipped_to(line: Line, word: OcrWord, alone: bool) -> OcrWord:
    """The word with its box clipped to the line's, since Tesseract's boxes are loose."""
    left = line.left if alone else min(max(word.left, line.left), line.right - 1)
    right = line.right if alone else max(min(word.right, line.right), left + 1)
    top = min(max(word.top, line.top), line.bottom - 1)
    return word.at((left, top, right, max(min(word.bottom, line.bottom), top + 1)))


def _row(page: Array, line: Line, prefixed: bool) -> View:
    rows, columns = line.around(0.3, 0.15)
    cut = View(page[rows, columns], translation(columns.start, rows.start)).resized(
        _HEIGHT / line.size
    )
    # Pale print is lost beside black print, unless it is darkened.
    pixels = cv2.normalize(cut.pixels, cut.pixels.copy(), 0, 255, cv2.NORM_MINMAX)
    prefix = _prefix_image() if prefixed else np.zeros((0, 0), np.uint8)
    before = _HEIGHT + prefix.shape[1] + _HEIGHT
    row = np.pad(pixels, ((_HEIGHT, _HEIGHT // 2), (before, _HEIGHT)), constant_values=255)
    feet = np.median(line.letters[:, 1] + line.letters[:, 3])
    top = max(0, round((feet - rows.start) * _HEIGHT / line.size - 0.2 * _HEIGHT))
    room = row[top : top + len(prefix), _HEIGHT : _HEIGHT + prefix.shape[1]]
    room[:] = prefix[: len(room)]
    return View(row, cut.origin @ translation(-before, -_HEIGHT))


@cache
def _prefix_image() -> Array:
    font = ImageFont.load_default(1.4 * _HEIGHT)
    image = Image.new("L", (round(font.getlength(_PREFIX)), round(1.6 * _HEIGHT)), 255)
    ImageDraw.Draw(image).text((0, 1.2 * _HEIGHT), _PREFIX, 0, font, anchor="ls")
    return np.asarray(image)
