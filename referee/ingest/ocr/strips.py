"""Read chosen lines on their own, stacked on one strip so that they cost one Tesseract."""

from bisect import bisect

import cv2
import numpy as np
from PIL import Image

from referee.ingest.ocr import tesseract
from referee.ingest.ocr.lines import Line
from referee.ingest.ocr.straighten import LETTER
from referee.ingest.ocr.tesseract import Seen
from referee.ingest.ocr.view import Array

_GAP = int(LETTER)
_LONGEST = 30_000  # pixels; Tesseract takes no more than 32,767


def read_lines(page: Array, lines: list[Line], language: str) -> list[list[Seen]]:
    """The words of each line, in the pixels of the page."""
    cuts, tops, bottom = [], [], _GAP
    for line in lines:
        scale = 1.1 * LETTER / line.size
        cut = cv2.resize(page[line.around(0.3)], None, None, scale, scale, cv2.INTER_CUBIC)
        if bottom + len(cut) > _LONGEST:
            break
        # Pale print is lost beside black print, unless it is darkened.
        cuts.append(cv2.normalize(cut, cut, 0, 255, cv2.NORM_MINMAX)[:, :_LONGEST])
        tops.append(bottom)
        bottom += len(cut) + _GAP
    found: list[list[Seen]] = [[] for _ in lines]
    if not cuts:
        return found
    strip = np.full((bottom, max(cut.shape[1] for cut in cuts) + 2 * _GAP), 255, np.uint8)
    for top, cut in zip(tops, cuts, strict=True):
        strip[top : top + len(cut), _GAP : _GAP + cut.shape[1]] = cut
    for word in tesseract.recognise(Image.fromarray(strip), language, "block"):
        index = max(0, bisect(tops, (word.top + word.bottom) / 2) - 1)
        line = lines[index]
        rows, columns = line.around(0.3)
        scale = 1.1 * LETTER / line.size
        left, right = (round(columns.start + (x - _GAP) / scale) for x in (word.left, word.right))
        top, bottom = (
            round(rows.start + (y - tops[index]) / scale) for y in (word.top, word.bottom)
        )
        top, bottom = max(top, line.top), min(bottom, line.bottom)
        found[index].append(word._replace(left=left, top=top, right=right, bottom=bottom))
    return found
