"""Give each recognised word its box on the original image, its type size and its boldness."""

from itertools import groupby
from statistics import median

import cv2
import numpy as np

from referee.ingest.ocr.geometry import Array, bounding_box
from referee.ingest.ocr.recognition import Recognition
from referee.ingest.ocr.tesseract import OcrWord
from referee.ingest.page import PlacedWord, as_box
from referee.library.source import Word


def place_words(text: Recognition, page: int, width: int, height: int) -> list[PlacedWord]:
    """The words as the layout takes them. `width` and `height` are the original image's."""
    to_box = np.diag([10_000 / width, 10_000 / height, 1]) @ text.view.origin
    sizes = []
    for _, group in groupby(text.words, lambda word: word.line):
        line = list(group)
        alphanumeric = [word for word in line if any(map(str.isalnum, word.text))] or line
        sizes += [round(median(map(_type_size, alphanumeric)), 1)] * len(line)
    weights = [
        _stroke_width(text.view.pixels, word) / size
        for word, size in zip(text.words, sizes, strict=True)
    ]
    usual = median(weights or [0])
    words = []
    for found, size, weight in zip(text.words, sizes, weights, strict=True):
        word = Word(found.text, page, as_box(bounding_box(found.box, to_box)), found.confidence)
        words.append(
            PlacedWord(word, *found.box, size, weight > 1.25 * usual, found.paragraph, found.line)
        )
    return words


def _type_size(word: OcrWord) -> float:
    """The size of a word's type, allowing for ascenders ("bas") and descenders ("jeu")."""
    rises = any(c.isupper() or c.isdigit() or c in "bdfhijklàâéèêîôùû!?'’()/" for c in word.text)
    hangs = any(c in "gjpqyç,;()" for c in word.text)
    above = 0.72 if rises else 0.62 if "t" in word.text else 0.5
    return max(1, word.bottom - word.top) / (above + 0.21 * hangs)


def _stroke_width(page: Array, word: OcrWord) -> float:
    """The mean width of a word's strokes: twice their area over their outline."""
    area = page[max(0, word.top - 2) : word.bottom + 2, max(0, word.left - 2) : word.right + 2]
    if not area.size:
        return 0
    _, dark = cv2.threshold(area, 0, 1, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)
    outline = np.count_nonzero(np.diff(dark, axis=0)) + np.count_nonzero(np.diff(dark, axis=1))
    return float(2 * np.count_nonzero(dark) / max(1, int(outline)))
