"""Read one image: a page, or a sheet of cards."""

import cv2
import numpy as np

from referee.ingest.ocr.cards import Card, find_cards
from referee.ingest.ocr.placing import placed
from referee.ingest.ocr.recognition import Language, Text, recognise
from referee.ingest.ocr.sideways import runs_another_way, sideways_lines, turned_print, without
from referee.ingest.ocr.straighten import straightened
from referee.ingest.ocr.view import Array, View
from referee.ingest.sheet import Sheet

_BLANK = "It is blank. If it should not be, scan it again, printed side to the glass."
_NOTHING = (
    "No text could be read on it. If it has some, scan it at 300 dpi, or photograph it "
    "closer, flat, in focus and in even light."
)


def read_page(number: int, grey: Array, language: Language) -> Sheet:
    height, width = grey.shape
    if np.ptp(grey) < 16 or min(grey.shape) < 8:
        return Sheet(number, width, height, [], True, problem=_BLANK)
    original = View(grey)
    page = straightened(original)
    sideways = sideways_lines(page.view.pixels)
    cards: list[Text] = []
    if shapes := find_cards(page.view.pixels, page.lines, sideways):
        for shape in shapes:
            cards.append(recognise(straightened(shape.cut_from(page.view)), language))
            if cards[-1].worth >= 20:
                language = language._replace(code=cards[-1].language)
        text = recognise(straightened(_around(shapes, page.view)), language, thorough=False)
    else:
        text = recognise(page, language, original)
        if turned := turned_print(page, sideways, text):
            aside = recognise(straightened(turned), Language(text.language, True), thorough=False)
            if aside.reads_well and runs_another_way(aside, text):
                text, cards = without(text, aside), [aside]
    _, _, across, down = text.view.frame
    if not (text.words or any(card.words for card in cards)):
        return Sheet(number, across, down, [], True, problem=_NOTHING)
    return Sheet(
        number,
        across,
        down,
        placed(text, number, width, height),
        by_ocr=True,
        language=max([text, *cards], key=lambda part: part.worth).language,
        cards=[placed(card, number, width, height) for card in cards if card.words],
    )


def _around(cards: list[Card], sheet: View) -> View:
    """What is left of a sheet once its cards are cut out."""
    rest = sheet.pixels.copy()
    paper = float(np.median(rest[::8, ::8]))
    for card in cards:
        cv2.fillConvexPoly(rest, card.corners.round().astype(np.int32), (paper,))
    return sheet.showing(rest)
