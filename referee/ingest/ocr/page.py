"""OCR of one image, which is a page or a sheet of cards."""

import cv2
import numpy as np

from referee.ingest.ocr.cards import Card, find_cards
from referee.ingest.ocr.deskew import deskew
from referee.ingest.ocr.geometry import Array, View
from referee.ingest.ocr.recognition import LanguageHint, Recognition, recognise
from referee.ingest.ocr.sideways import is_rotated, rotated_text, sideways_lines, without_overlap
from referee.ingest.ocr.word_boxes import place_words
from referee.ingest.page import Page

_BLANK = "It is blank. If it should not be, scan it again, printed side to the glass."
_NOTHING = (
    "No text could be read on it. If it has some, scan it at 300 dpi, or photograph it "
    "closer, flat, in focus and in even light."
)


def read_page(number: int, grey: Array, language: LanguageHint) -> Page:
    height, width = grey.shape
    if np.ptp(grey) < 16 or min(grey.shape) < 8:
        return Page(number, width, height, [], True, problem=_BLANK)
    original = View(grey)
    page = deskew(original)
    sideways = sideways_lines(page.view.pixels)
    cards: list[Recognition] = []
    if shapes := find_cards(page.view.pixels, page.lines, sideways):
        for shape in shapes:
            cards.append(recognise(deskew(shape.cut_from(page.view)), language))
            if cards[-1].sure_letters >= 20:
                language = language._replace(code=cards[-1].language)
        text = recognise(deskew(_without_cards(shapes, page.view)), language, thorough=False)
    else:
        text = recognise(page, language, original)
        if turned := rotated_text(page, sideways, text):
            rotated = recognise(deskew(turned), LanguageHint(text.language, True), thorough=False)
            if rotated.reads_well and is_rotated(rotated, text):
                text, cards = without_overlap(text, rotated), [rotated]
    _, _, across, down = text.view.frame
    if not (text.words or any(card.words for card in cards)):
        return Page(number, across, down, [], True, problem=_NOTHING)
    return Page(
        number,
        across,
        down,
        place_words(text, number, width, height),
        by_ocr=True,
        language=max([text, *cards], key=lambda part: part.sure_letters).language,
        cards=[place_words(card, number, width, height) for card in cards if card.words],
        lines=list(text.rules),
    )


def _without_cards(cards: list[Card], sheet: View) -> View:
    """What is left of a sheet once its cards are cut out."""
    rest = sheet.pixels.copy()
    paper = float(np.median(rest[::8, ::8]))
    for card in cards:
        cv2.fillConvexPoly(rest, card.corners.round().astype(np.int32), (paper,))
    return sheet.with_pixels(rest)
