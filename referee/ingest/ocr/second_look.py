"""Go back for what Tesseract passed over or misread: lone digits in a table, pale titles."""

from statistics import fmean

import numpy as np

from referee.ingest.ocr.lines import Line
from referee.ingest.ocr.straighten import LETTER
from referee.ingest.ocr.strips import read_lines
from referee.ingest.ocr.tesseract import Seen
from referee.ingest.ocr.view import Array

_SURE = 70


def completed(words: list[Seen], page: Array, lines: list[Line], language: str) -> list[Seen]:
    owners = np.zeros((page.shape[0] // 4 + 1, page.shape[1] // 4 + 1), np.int32)
    for number, word in sorted(enumerate(words, 1), key=lambda pair: pair[1].confidence):
        owners[word.top // 4 : word.bottom // 4 + 1, word.left // 4 : word.right // 4 + 1] = number
    confidence = np.array([0, *(word.confidence for word in words)])

    def read_as(line: Line) -> Array:
        """The number of the word that each letter went into, or 0."""
        x, y = ((line.letters[:, :2] + line.letters[:, 2:] // 2) // 4).T
        return np.asarray(owners[y, x])

    missed = [
        line
        for line in lines
        if (confidence[read_as(line)] < _SURE).mean() >= 0.3 and _is_print(page, line)
    ]
    places = {number: [word] for number, word in enumerate(words, 1)}
    added: list[Seen] = []
    fresh = max((word.line for word in words), default=0)
    for line, again in zip(missed, read_lines(page, missed, language), strict=True):
        before = read_as(line)
        if not again:
            continue
        sureness = fmean(word.confidence for word in again for _ in word.text)
        if sureness < max(confidence[before].mean() + 8, 60 if line.is_text else 75):
            continue
        if replaced := sorted(set(before.tolist()) - {0}):
            first = words[replaced[0] - 1]
            for number in replaced:
                places[number] = [word for word in places[number] if word is not words[number - 1]]
            places[replaced[0]] += [
                word._replace(paragraph=first.paragraph, line=first.line) for word in again
            ]
        else:
            fresh += 1
            added += [word._replace(paragraph=fresh, line=fresh) for word in again]
    return [word for place in places.values() for word in place] + added


def _is_print(page: Array, line: Line) -> bool:
    """A short run is worth reading if it has a letter's size and stands clear of any drawing."""
    if page[line.around(0)].min() > 190:
        return False
    if line.is_text:
        return True
    if not 0.8 * LETTER <= line.size <= 4 * LETTER:
        return False
    inside, around = (int((page[line.around(margin)] < 190).sum()) for margin in (0.1, 0.45))
    return around <= 1.1 * inside
