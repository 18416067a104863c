"""Read one page."""

import cv2
import numpy as np
from PIL import Image

from referee.ingest.ocr import tesseract
from referee.ingest.sheet import Placed, Sheet
from referee.library.source import Word
from referee.text.language import language_of


def read_page(number: int, image: Image.Image, language: str | None) -> Sheet:
    grey = np.asarray(image.convert("L"))
    height, width = grey.shape
    ink = cv2.adaptiveThreshold(
        grey, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, 31, 25
    )
    ys, xs = (axis[::7] for axis in np.nonzero(ink))

    def sharpness(angle: float) -> float:
        rows = np.bincount((ys - xs * np.tan(np.radians(angle)) + width).astype(int))
        return float((np.diff(rows) ** 2).sum())

    angle = max(map(float, np.arange(-10, 10, 0.2)), key=sharpness)
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), angle, 1)
    back = cv2.invertAffineTransform(turn)
    straight = cv2.warpAffine(
        grey, turn, (width, height), None, cv2.INTER_CUBIC, cv2.BORDER_REPLICATE
    )
    try:
        seen = tesseract.recognise(Image.fromarray(straight), language or "fr")
        if language is None and (language := language_of(" ".join(w.text for w in seen))) == "en":
            seen = tesseract.recognise(Image.fromarray(straight), "en")
    except tesseract.TesseractFailure as failure:
        return Sheet(number, width, height, [], True, problem=f"{failure}. Ingest the file again.")
    words = []
    for w in seen:
        corners = np.array([[w.left, w.top, 1], [w.right, w.bottom, 1]]) @ back.T
        a, b, c, d = map(int, (corners / (width, height) * 10_000).clip(0, 10_000).flat)
        word = Word(w.text, number, (a, b, c, d), w.confidence)
        size = w.bottom - w.top
        words.append(
            Placed(word, w.left, w.top, w.right, w.bottom, size, False, w.paragraph, w.line)
        )
    problem = None if words else "No text was found. If there is some, scan it again at 300 dpi."
    return Sheet(number, width, height, words, True, language or "fr", problem=problem)
