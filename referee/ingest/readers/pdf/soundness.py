"""Decide whether a PDF page's text layer can be trusted to say what the page shows."""

import re

import cv2
import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from referee.ingest.page import Page
from referee.ingest.readers.pdf.glyphs import UNMAPPED
from referee.text.icons import without_icons
from referee.text.words import LANGUAGES, fold

_FULL_PAGE = 1500  # letters: a layer with more is taken to hold the page's real text
_THUMBNAIL = 1200  # pixels along the longer side of a page that is only looked at
_EDGES = ".,;:!?…()[]«»“”\"'‘’*•®™©-–—"
_PARTS = re.compile(r"['’/.…,:&()–—-]")
_UNPRONOUNCEABLE = re.compile(r"[^a-z]|[^aeiouy]{6}|^[^aeiouy]{4}|q[^u]")


def is_sound(layer: Page, page: pdfium.PdfPage, language: str | None) -> bool:
    """Whether the layer is readable, and holds most of the text that the page shows."""
    words = without_icons(" ".join(placed.word.text for placed in layer.words)).split()
    if not words or is_garbled(words, language) or _is_covered(page):
        return False
    letters = sum(map(len, words))
    return letters > _FULL_PAGE or _letters_outside_layer(page, layer) < max(20, 0.7 * letters)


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


def _is_covered(page: pdfium.PdfPage) -> bool:
    """Whether a picture of the page is drawn over all its text: OCR programs do that too."""
    width, height = page.get_size()
    covered = False
    for drawn in page.get_objects(max_depth=1):
        if drawn.type in (raw.FPDF_PAGEOBJ_TEXT, raw.FPDF_PAGEOBJ_FORM):
            covered = False
        elif drawn.type == raw.FPDF_PAGEOBJ_IMAGE:
            left, bottom, right, top = drawn.get_bounds()
            covered |= (right - left) * (top - bottom) > 0.9 * width * height
    return covered


def _letters_outside_layer(page: pdfium.PdfPage, layer: Page) -> int:
    """About how many letters the page shows outside its text layer: in pictures or as outlines."""
    grey = page.render(scale=_THUMBNAIL / max(page.get_size()), grayscale=True).to_numpy().copy()
    height, width = grey.shape[:2]
    outside = np.full((height, width), 255, np.uint8)
    for placed in layer.words:
        box = np.array(placed.word.box) * (width, height, width, height) // 10_000
        left, top, right, bottom = (box + np.array((-2, -2, 2, 2))).clip(0)
        outside[top:bottom, left:right] = 0
    inks = [
        cv2.adaptiveThreshold(side, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY, 21, -30)
        & outside
        for side in (grey, 255 - grey)
    ]
    return max(_letters_in_lines(way) for ink in inks for way in (ink, ink.T.copy()))


def _letters_in_lines(ink: cv2.typing.MatLike) -> int:
    """Count letters in lines of print: long, low strips where ink and paper alternate."""
    strips = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, np.ones((1, 11), np.uint8))
    letters = 0
    for left, top, width, height, area in cv2.connectedComponentsWithStats(strips)[2][1:].tolist():
        if 6 <= height <= 40 and width > 5 * height and area > 0.45 * width * height:
            middle = ink[top + height // 2, left : left + width]
            strokes = int(np.count_nonzero(np.diff(middle))) // 2
            if strokes > 1.3 * width / height:
                letters += 2 * width // height
    return letters
