"""Go back for what Tesseract passed over or misread: lone digits in a table, pale titles."""

from itertools import groupby
from statistics import fmean

import numpy as np
from PIL import Image

from referee.ingest.ocr import tesseract
from referee.ingest.ocr.lines import Line
from referee.ingest.ocr.straighten import LETTER
from referee.ingest.ocr.strips import read_lines
from referee.ingest.ocr.tesseract import Seen
from referee.ingest.ocr.view import Array

_SURE = 70
_SURE_ALONE = 88


def printed(page: Array, lines: list[Line]) -> list[Line]:
    """The lines that are worth reading, each made whole."""
    whole = (_widened(page, line) for line in _joined(lines))
    return [line for line in whole if _is_print(page, line)]


def read_thoroughly(page: Array, lines: list[Line], language: str) -> list[Seen]:
    """`lines` are those that `printed` gives."""
    cells = [line for line in lines if _stands_alone(page, line)]
    prose = page
    if len(cells) >= 6:  # Tesseract would take a column of digits for a line on its side
        prose = page.copy()
        for cell in cells:
            prose[cell.around(0.2)] = 255
    words = tesseract.recognise(Image.fromarray(prose), language)
    return _completed(words, page, lines, language)


def _completed(words: list[Seen], page: Array, lines: list[Line], language: str) -> list[Seen]:
    owners = np.zeros((page.shape[0] // 4 + 1, page.shape[1] // 4 + 1), np.int32)
    for number, word in sorted(enumerate(words, 1), key=lambda pair: pair[1].trust):
        owners[word.top // 4 : word.bottom // 4 + 1, word.left // 4 : word.right // 4 + 1] = number
    trust = np.array([0, *(word.trust for word in words)])

    def read_as(line: Line) -> Array:
        """For each step along the letters, the number of the word that it went into, or 0."""
        x, y = ((line.letters[:, :2] + line.letters[:, 2:] // 2) // 4).T
        return np.repeat(owners[y, x], line.letters[:, 2])

    missed = [
        line
        for line in lines
        if (trust[read_as(line)] < (_SURE if line.is_text else _SURE_ALONE)).mean() >= 0.25
    ]
    replaced: dict[int, list[Seen]] = {}
    added = []
    for line, again in zip(missed, read_lines(page, missed, language), strict=True):
        before = read_as(line)
        least = max(trust[before].mean() + 5, 45)
        if not again or fmean(word.trust for word in again for _ in word.text) < least:
            continue
        if numbers := sorted(set(before.tolist()) - {0}):
            first = words[numbers[0] - 1]
            replaced = dict.fromkeys(numbers, []) | replaced
            again = [word._replace(paragraph=first.paragraph, line=first.line) for word in again]
            replaced[numbers[0]] = replaced[numbers[0]] + again
        else:
            added.append(again)
    kept = [new for number, word in enumerate(words, 1) for new in replaced.get(number, [word])]
    return _merged(kept, added)


def _joined(lines: list[Line]) -> list[Line]:
    """A line of text takes in the runs that it touches: an ornate capital, a quoted word."""
    left, top, right, bottom, _, light = np.array([line[:6] for line in lines]).reshape(-1, 6).T
    free = np.ones(len(lines), bool)
    joined = []
    for index in np.argsort(left - right).tolist():
        line = lines[index]
        if free[index] and line.is_text:
            near = (left < line.right + line.size) & (right > line.left - line.size)
            near &= (top > line.top - line.size / 2) & (bottom < line.bottom + line.size / 2)
            near &= free & (light == line.light) & (top < line.bottom) & (bottom > line.top)
            free[near] = False
            letters = np.vstack([lines[other].letters for other in np.flatnonzero(near)])
            box = left[near].min(), top[near].min(), right[near].max(), bottom[near].max()
            joined.append(Line(*map(int, box), line.size, line.light, letters, True))
    return joined + [lines[index] for index in np.flatnonzero(free)]


def _merged(words: list[Seen], added: list[list[Seen]]) -> list[Seen]:
    """Put new words on the line that they are level with, or in a new line where it belongs."""
    rows = [list(row) for _, row in groupby(words, lambda word: word.line)]
    paragraph = max((word.paragraph for word in words), default=0)
    for new in sorted(added, key=lambda new: (new[0].top // LETTER, new[0].left)):
        first, middle = new[0], (new[0].top + new[0].bottom) / 2
        level = (
            row
            for row in rows
            if any(w.top < middle < w.bottom for w in (row[0], row[-1]))
            and row[0].left - 2 * LETTER < new[-1].right
            and first.left < row[-1].right + 2 * LETTER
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


def _widened(page: Array, line: Line) -> Line:
    """With what is too low to count as a letter: the sign of "-1", a full stop."""
    rows, columns = line.around(0, 1.2)
    inked = np.flatnonzero(page[rows, columns].min(axis=0) < 170) + columns.start
    left, right = line.left, line.right
    for x in inked[inked < left][::-1].tolist():
        left = x if left - x < 0.5 * line.size else left
    for x in inked[inked >= right].tolist():
        right = x + 1 if x - right < 0.5 * line.size else right
    return line._replace(left=left, right=right)


def _stands_alone(page: Array, line: Line) -> bool:
    inside, beside = (int((page[line.around(0, sides)] < 170).sum()) for sides in (0.1, 1.2))
    return line.length < 3 and beside <= 1.05 * inside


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
