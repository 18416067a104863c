"""Read a scan's drop caps, which Tesseract would slice into the lines beside them."""

from typing import NamedTuple

import cv2
import numpy as np

from referee.ingest.drop_caps import is_word_alone, may_follow_cap
from referee.ingest.ocr.geometry import Array
from referee.ingest.ocr.lines import Line
from referee.ingest.ocr.strips import read_lines
from referee.ingest.ocr.tesseract import OcrWord
from referee.text.words import Language

_SURE = 60


class Initial(NamedTuple):
    letter: str
    mark: Line


def find_initials(grey: Array, lines: list[Line], language: str) -> list[Initial]:
    """The lone large marks that stand before two lines or more, and read as a letter."""
    text = [line for line in lines if line.is_text and line.length >= 8]
    marks = [line for line in lines if len(line.letters) == 1 and _heads_lines(line, text)]
    if not marks:
        return []
    alone = np.full_like(grey, 255)
    for mark in marks:
        area = grey[mark.around(0)]
        kind = cv2.THRESH_BINARY_INV if mark.light else cv2.THRESH_BINARY
        alone[mark.around(0)] = cv2.threshold(area, 0, 255, kind | cv2.THRESH_OTSU)[1]
    found = []
    for mark, words in zip(marks, read_lines(alone, marks, language), strict=True):
        # Of a letter whose two cases look alike, Tesseract may give both.
        letters = {letter for word in words for letter in word.text.upper().replace("|", "I")}
        if len(letters) == 1 and min(letters).isalpha() and words[0].confidence >= _SURE:
            found.append(Initial(min(letters), mark))
    return found


def with_initials(words: list[OcrWord], initials: list[Initial], language: str) -> list[OcrWord]:
    """Join each initial to the first word beside it."""
    words = list(words)
    for letter, mark in initials:
        beside = [
            at
            for at, word in enumerate(words)
            if mark.right - 5 < word.left < mark.right + 0.7 * mark.size
            and mark.top < word.bottom < mark.top + 0.6 * mark.size
        ]
        if not beside:
            continue
        word = words[at := min(beside, key=lambda at: words[at].left)]
        spoken: Language = "fr" if language == "fr" else "en"
        if may_follow_cap(word.text) and not is_word_alone(letter, word.text, spoken):
            words[at] = word._replace(text=letter + word.text)
        elif letter != "I" or may_follow_cap(word.text):  # any upright stroke reads as "I"
            words.insert(at, word._replace(text=letter, left=mark.left, right=mark.right))
    return words


def _heads_lines(mark: Line, text: list[Line]) -> bool:
    beside = [
        line
        for line in text
        if 0 <= line.left - mark.right < 2 * line.size
        and mark.top < (line.top + line.bottom) / 2 < mark.bottom
        and 2.6 < mark.size / line.size < 12
    ]
    is_flush = any(abs(line.top - mark.top) < line.size for line in beside)
    return len(beside) >= 2 and is_flush and mark.length < 1.5
