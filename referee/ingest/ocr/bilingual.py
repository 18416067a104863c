"""Read again, in their own language, the lines of a page that are in the other one."""

from collections import Counter
from itertools import groupby

import numpy as np

from referee.ingest.ocr import tesseract
from referee.ingest.ocr.geometry import Array
from referee.ingest.ocr.lines import Line
from referee.ingest.ocr.tesseract import OcrWord
from referee.ingest.ocr.two_passes import read_in_two_passes
from referee.text.language import STOP_WORDS
from referee.text.words import Language, words

_CLEAR = 2  # stop words more of one language than of the other


def in_both_languages(
    found: list[OcrWord], page: Array, lines: list[Line], language: str
) -> list[OcrWord]:
    """`found` were all read in `language`, and English Tesseract reads "à" as "4"."""
    if language not in STOP_WORDS:
        return found
    other: Language = "en" if language == "fr" else "fr"
    rows = [list(row) for _, row in groupby(found, lambda word: word.line)]
    foreign = [row for row, is_other in zip(rows, _are_in(other, rows), strict=True) if is_other]
    if not foreign:
        return found
    mask = np.zeros(page.shape, bool)
    for row in foreign:
        top, bottom = min(word.top for word in row), max(word.bottom for word in row)
        mask[max(0, top - 5) : bottom + 3, max(0, row[0].left - 8) : row[-1].right + 8] = True
    inside = [line for line in lines if mask[line.around(0)].mean() > 0.6]
    again = read_in_two_passes(np.where(mask, page, 255), inside, other)
    before = [word for row in foreign for word in row]
    if (
        len(again) < 0.8 * len(before)
        or tesseract.mean_certainty(again) < tesseract.mean_certainty(before) - 3
    ):
        return found
    paragraph, line = max(w.paragraph for w in found), max(w.line for w in found)
    again = [w._replace(paragraph=paragraph + w.paragraph, line=line + w.line) for w in again]
    return [word for row in rows if row not in foreign for word in row] + again


def _are_in(language: Language, rows: list[list[OcrWord]]) -> list[bool]:
    """A line goes by its own words, or else by its paragraph's, or else by the next paragraph's."""
    leads = [_lead(language, row) for row in rows]
    paragraphs: Counter[int] = Counter()
    for row, lead in zip(rows, leads, strict=True):
        paragraphs[row[0].paragraph] += lead
    found = []
    for row, lead in zip(rows, leads, strict=True):
        number = row[0].paragraph
        around = paragraphs[number] or paragraphs[number + 1]
        found.append(lead > _CLEAR or (around >= _CLEAR and lead > -_CLEAR))
    return found


def _lead(language: Language, row: list[OcrWord]) -> int:
    """How many more stop words of this language a line has than of the other."""
    text = " ".join(word.text for word in row if word.confidence >= 60)
    read = [word for word in words(text) if len(word) > 1]
    counts = {code: sum(word in small for word in read) for code, small in STOP_WORDS.items()}
    return 2 * counts[language] - sum(counts.values())
