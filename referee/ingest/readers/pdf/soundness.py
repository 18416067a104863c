"""Decide whether a PDF page's text layer can be trusted to say what the page shows."""

import re

import cv2
import numpy as np

from referee.ingest.ocr.geometry import Array
from referee.ingest.page import Page
from referee.ingest.readers.pdf.glyphs import UNMAPPED
from referee.text.icons import without_icons
from referee.text.words import LANGUAGES, fold

FULL_PAGE = 1500  # letters: a layer with more is taken to hold the page's real text
_STEP = 3  # columns: strips are so long that one in three measures them
_EDGES = ".,;:!?…()[]«»“”\"'‘’*•®™©-–—"
_PARTS = re.compile(r"['’/.…,:&()–—-]")
_UNPRONOUNCEABLE = re.compile(r"[^a-z]|[^aeiouy]{6}|^[^aeiouy]{4}|q[^u]")


def holds_the_text(layer: Page, artwork: Array) -> bool:
    """Whether the layer holds most of the page's text, given a thumbnail of all else on it."""
    letters = sum(len(placed.word.text) for placed in layer.words)
    return letters > FULL_PAGE or _letters_in(artwork) < max(20, 0.7 * letters)


def is_readable(layer: Page, language: str | None) -> bool:
    words = without_icons(" ".join(placed.word.text for placed in layer.words)).split()
    return bool(words) and not is_garbled(words, language)


def is_garbled(words: list[str], language: str | None) -> bool:
    """Whether the font's codes stand for other characters than those it draws, or for none."""
    unmapped = sum(UNMAPPED in word for word in words)
    if unmapped > 0.01 * len(words) or words.count("•") > 0.5 * len(words):
        return True
    text = "".join(words)
    if sum(map(str.isalnum, text)) < 0.5 * len(text):
        return True
    if language not in (None, *LANGUAGES):
        return False
    parts = [part for word in words for part in _PARTS.split(word.strip(_EDGES))]
    long = [
        part for part in parts if len(part) >= 4 and sum(map(str.isdigit, part)) < len(part) / 3
    ]
    return sum(map(_is_non_word, long)) > max(2, 0.15 * len(long))


def _is_non_word(word: str) -> bool:
    """Whether it could be no word of French or English, nor a name."""
    return bool(_UNPRONOUNCEABLE.search(fold(word)))


def _letters_in(grey: Array) -> int:
    """About how many letters a thumbnail shows, dark or light, level or on their side."""
    inks = [
        cv2.adaptiveThreshold(side, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY, 21, -30)
        for side in (grey, 255 - grey)
    ]
    return max(_letters_in_lines(way) for ink in inks for way in (ink, ink.T.copy()))


def _letters_in_lines(ink: cv2.typing.MatLike) -> int:
    """Count letters in lines of print: long, low strips where ink and paper alternate."""
    strips = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, np.ones((1, 11), np.uint8))
    letters = 0
    stats = cv2.connectedComponentsWithStats(strips[:, ::_STEP])[2][1:]
    for left, top, width, height, area in (stats * (_STEP, 1, _STEP, 1, _STEP)).tolist():
        if 6 <= height <= 40 and width > 5 * height and area > 0.45 * width * height:
            middle = ink[top + height // 2, left : left + width]
            strokes = int(np.count_nonzero(np.diff(middle))) // 2
            if strokes > 1.3 * width / height:
                letters += 2 * width // height
    return letters
