"""Run Tesseract on a whole page, then again on each line that it missed or was unsure of."""

import re
from itertools import groupby, pairwise

import numpy as np
from PIL import Image

from referee.ingest.ocr import tesseract
from referee.ingest.ocr.deskew import FIRST_PASS_SCALE, LETTER_HEIGHT
from referee.ingest.ocr.geometry import Array, View, bounding_box, translation
from referee.ingest.ocr.lines import Line
from referee.ingest.ocr.pieces import pieces_of
from referee.ingest.ocr.strips import read_lines
from referee.ingest.ocr.tesseract import OcrWord

_USUAL_PITCH = 0.95  # from one letter to the next, in heights of an "x"
_NARROWEST = 0.85
_SURE = 70
_SURE_ALONE = 88  # with no word around it to go by
# What a figure may turn into: "$" for "5", "S10" for "810", or "2ou3".
_ODD = re.compile(r"[$§#\]]|\b[BIOSl]\d|[a-z]{2}\d|\d(?!er|re|[eè]me|st|nd|rd|th)[a-z]{2}")
_MOST_DOUBTED = 0.25  # share of a line in doubt, from which it is read again
_GAIN, _LEAST = 5, 45  # in certainty, for a new reading to replace the first


def read_in_two_passes(page: Array, lines: list[Line], language: str) -> list[OcrWord]:
    """The words of a page without its background. `lines` come from `lines_to_read`."""
    cells = [line for line in lines if _stands_alone(page, line)]
    prose = page
    if len(cells) >= 6:  # Tesseract would take a column of digits for a line on its side
        prose = page.copy()
        for cell in cells:
            prose[cell.around(0.2)] = 255
    words = _first_pass(prose, lines, language)
    if any(line.is_cut for line in lines):  # Tesseract may place a word, or a blank, in the gap
        inked = (w for w in words if (page[w.top : w.bottom, w.left : w.right] < 170).mean() > 0.03)
        words = [word._replace(text=text) for word in inked if (text := word.text.strip("_"))]
    words = _second_pass(words, page, lines, language)
    return [part for word in words for part in _split_digits(word, page)]


def _first_pass(page: Array, lines: list[Line], language: str) -> list[OcrWord]:
    """Read the whole page, reduced and cropped to its text: pixels cost Tesseract time."""
    views = [View(page)]
    if any(line.is_text for line in lines):
        views = [
            View(page[top:bottom, left:right], translation(left, top))
            for left, top, right, bottom in pieces_of(page, lines)
        ]
        narrowing = _narrowing(lines) if views[1:] else 1  # only dense prose gains by it
        views = [view.resized(FIRST_PASS_SCALE, narrowing) for view in views]
    found = tesseract.recognise([Image.fromarray(view.pixels) for view in views], language)
    return [
        word.at(bounding_box(word.box, view.origin))
        for view, words in zip(views, found, strict=True)
        for word in words
    ]


def _narrowing(lines: list[Line]) -> float:
    """Tesseract's time goes with a line's width. Wide type reads as well at the usual width."""
    pitches = [
        np.median(np.diff(np.sort(line.letters[:, 0]))) / np.percentile(line.letters[:, 3], 25)
        for line in lines
        if line.is_text and line.length > 10
    ]
    return float(np.clip(_USUAL_PITCH / np.median(pitches), _NARROWEST, 1)) if pitches else 1


def _split_digits(word: OcrWord, page: Array) -> list[OcrWord]:
    """Split a number at its wide gaps, since Tesseract runs the rolls "4 5 6" together."""
    if len(word.text) < 2 or not word.text.isdigit():
        return [word]
    inked = (page[word.top : word.bottom, word.left : word.right] < 150).any(axis=0)
    edges = np.flatnonzero(np.diff(inked, prepend=False, append=False)) + word.left
    starts, ends = edges[::2], edges[1::2]
    if len(starts) != len(word.text):
        return [word]
    height = word.bottom - word.top
    spaced = (starts[1:] - ends[:-1] > 0.4 * height) & (np.diff(starts + ends) / 2 > 1.05 * height)
    cuts = [0, *(np.flatnonzero(spaced) + 1).tolist(), len(starts)]
    return [
        word._replace(text=word.text[a:b], left=int(starts[a]), right=int(ends[b - 1]))
        for a, b in pairwise(cuts)
    ]


def _second_pass(
    words: list[OcrWord], page: Array, lines: list[Line], language: str
) -> list[OcrWord]:
    """Read the doubtful lines again one by one, and keep each reading that is more confident."""
    owners = np.zeros((page.shape[0] // 4 + 1, page.shape[1] // 4 + 1), np.int32)
    for number, word in sorted(enumerate(words, 1), key=lambda pair: pair[1].certainty):
        owners[word.top // 4 : word.bottom // 4 + 1, word.left // 4 : word.right // 4 + 1] = number
    certainty = np.array([0, *(word.certainty for word in words)])
    has_digit = np.array([False, *(any(map(str.isdigit, word.text)) for word in words)])
    is_odd = np.array([False, *(bool(_ODD.search(word.text)) for word in words)])
    is_unsure = (has_digit & (certainty < _SURE)) | is_odd

    def read_as(line: Line) -> Array:
        """For each pixel column of the line's letters, the number of the word read there, or 0."""
        x, y = ((line.letters[:, :2] + line.letters[:, 2:] // 2) // 4).T
        return np.repeat(owners[y, x], line.letters[:, 2])

    def doubted(line: Line) -> float:
        return float((certainty[read_as(line)] < (_SURE if line.is_text else _SURE_ALONE)).mean())

    # Rulings rest on numbers, so one in doubt is enough for its line to be read again.
    missed = [
        line
        for line in lines
        if line.is_cut or doubted(line) >= _MOST_DOUBTED or is_unsure[read_as(line)].any()
    ]
    replaced: dict[int, list[OcrWord]] = {}
    added = []
    taken = np.zeros(page.shape, bool)
    for line, again in zip(missed, read_lines(page, missed, language), strict=True):
        before = read_as(line)
        least = max(
            certainty[before].mean() + _GAIN * min(1, doubted(line) / _MOST_DOUBTED), _LEAST
        )
        earlier = [words[number - 1] for number in sorted(set(before.tolist()) - {0})]
        has_more_spaces = (line.is_cut or is_odd[before].any()) and len(again) > len(earlier)
        if has_more_spaces and _letters(again) == _letters(earlier):  # only the spaces are in doubt
            floor = min(word.confidence for word in earlier)
            again = [word._replace(confidence=max(word.confidence, floor)) for word in again]
        if tesseract.mean_certainty(again) < least - (2 * _GAIN if has_more_spaces else 0):
            continue
        if taken[line.around(0)].mean() > 0.5:  # found twice, as dark print and as light
            continue
        if line.is_cut:  # the first pass places words loosely beside a gap
            before = owners[(line.top + line.bottom) // 8, line.left // 4 + 1 : line.right // 4]
        numbers = sorted(set(before.tolist()) - {0})
        if any(_is_fragment_of(words[number - 1], line) for number in numbers):
            continue
        taken[line.around(0)] = True
        if numbers:
            first = words[numbers[0] - 1]
            for number in numbers:
                replaced.setdefault(number, [])
            again = [word._replace(paragraph=first.paragraph, line=first.line) for word in again]
            replaced[numbers[0]] += again
        else:
            added.append(again)
    kept = [new for number, word in enumerate(words, 1) for new in replaced.get(number, [word])]
    return _merged(kept, added)


def _letters(words: list[OcrWord]) -> str:
    return "".join(word.text for word in words)


def _is_fragment_of(word: OcrWord, line: Line) -> bool:
    """Whether the line covers only a piece of the word, and so must not replace it."""
    is_word = sum(map(str.isalpha, word.text)) >= 4
    return is_word and 2 * (line.right - line.left) < word.right - word.left


def _merged(words: list[OcrWord], added: list[list[OcrWord]]) -> list[OcrWord]:
    """Put new words on the line that they are level with, or in a new line where it belongs."""
    rows = [list(row) for _, row in groupby(words, lambda word: word.line)]
    paragraph = max((word.paragraph for word in words), default=0)
    for new in sorted(added, key=lambda new: (new[0].top // LETTER_HEIGHT, new[0].left)):
        first, middle = new[0], (new[0].top + new[0].bottom) / 2
        level = (
            row
            for row in rows
            if any(w.top < middle < w.bottom for w in (row[0], row[-1]))
            and row[0].left - 2 * LETTER_HEIGHT < new[-1].right
            and first.left < row[-1].right + 2 * LETTER_HEIGHT
        )
        if row := next(level, None):
            row += [word._replace(paragraph=row[0].paragraph) for word in new]
            row.sort(key=lambda word: word.left)
            continue
        below = [
            (row[0].top, index)
            for index, row in enumerate(rows)
            if row[0].top > middle and row[0].left < new[-1].right and row[-1].right > first.left
        ]
        paragraph += 1
        place = min(below)[1] if below else len(rows)
        rows.insert(place, [word._replace(paragraph=paragraph) for word in new])
    return [word._replace(line=line) for line, row in enumerate(rows, 1) for word in row]


def _stands_alone(page: Array, line: Line) -> bool:
    inside, beside = (int((page[line.around(0, sides)] < 170).sum()) for sides in (0.1, 1.2))
    return line.length < 3 and beside <= 1.05 * inside
