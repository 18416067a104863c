"""Drop the false words that Tesseract makes of dirt, borders and bits of pictures."""

import re
from itertools import groupby

import numpy as np

from referee.ingest.ocr import tesseract
from referee.ingest.ocr.deskew import LETTER_HEIGHT
from referee.ingest.ocr.geometry import Array
from referee.ingest.ocr.lines import Line, mask_of
from referee.ingest.ocr.tesseract import OcrWord

_STROKES = re.compile(r"[|\\/_‘'`\[\]{}~^¦]+")
_WORDLIKE = re.compile(r"[^\W\d_]{4}")


def without_noise(words: list[OcrWord], page: Array, lines: list[Line]) -> list[OcrWord]:
    on_text = mask_of(page, lines, 0.2)

    def is_on_text(word: OcrWord) -> bool:
        area = on_text[word.top : word.bottom, word.left : word.right]
        return 2 * int(np.count_nonzero(area)) > area.size

    def is_stray(word: OcrWord) -> bool:
        scrap = len(word.text) <= 3 and word.certainty < 50 and not any(map(str.isdigit, word.text))
        return bool(scrap or _STROKES.fullmatch(word.text)) and not is_on_text(word)

    kept = []
    for _, group in groupby(words, lambda word: word.line):
        row = [word._replace(text="•") if _is_bullet(word, page) else word for word in group]
        while row and is_stray(row[-1]):
            row.pop()
        while row and row[0].text not in "•-–—" and is_stray(row[0]):
            row.pop(0)
        if not any(character.isalnum() for word in row for character in word.text):
            continue
        # Real text that was read badly is kept, to be reported as doubtful.
        on_print = [word for word in row if is_on_text(word)]
        has_words = any(_WORDLIKE.search(word.text) for word in row)
        least = (25 if on_print else 55) if has_words else (48 if on_print == row else 80)
        if tesseract.mean_certainty(row) >= least:
            kept += row
    return kept


def _is_bullet(word: OcrWord, page: Array) -> bool:
    """Whether it is a filled dot, which French Tesseract reads as "e", "+" or "»"."""
    area = page[word.top : word.bottom, word.left : word.right]
    height, width = area.shape
    if (
        len(word.text) > 1
        or height < 0.35 * LETTER_HEIGHT
        or not 0.75 * height < width < 1.3 * height
    ):
        return False
    dark = area < (int(area.min()) + 255) / 2
    return bool(
        dark.mean() > 0.65 and dark[height // 4 : -height // 4, width // 4 : -width // 4].all()
    )
