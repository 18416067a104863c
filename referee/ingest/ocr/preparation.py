"""Prepare a deskewed page for Tesseract: keep its lines of print, and set aside all else."""

from typing import NamedTuple

from referee.ingest.ocr.background import remove_background
from referee.ingest.ocr.deskew import LETTER_HEIGHT, in_bounds
from referee.ingest.ocr.geometry import Array
from referee.ingest.ocr.icons import is_icon
from referee.ingest.ocr.initials import Initial, find_initials
from referee.ingest.ocr.line_filter import cut_at_marks, lines_to_read
from referee.ingest.ocr.lines import (
    Line,
    Mark,
    labels_beside_text,
    letter_size,
    mask_of,
    wide_marks,
)
from referee.ingest.ocr.print_in_pictures import is_on_plain_ground
from referee.ingest.ocr.strikes import is_struck
from referee.ingest.page import Rectangle


class Prepared(NamedTuple):
    white: Array  # black print on white, without rules, drop caps, icons and struck words
    lines: list[Line]
    rules: list[Rectangle]
    initials: list[Initial]
    icons: list[Mark]


def prepare(grey: Array, lines: list[Line], language: str) -> Prepared:
    prose = [line for line in lines if line.is_text]
    is_text = mask_of(grey, prose, 0.1)
    labels = labels_beside_text(grey, lines, 1.5 * LETTER_HEIGHT)
    labels = [label for label in labels if is_on_plain_ground(grey, is_text, label)]
    white, rules = remove_background(grey, lines, labels)
    initials = find_initials(grey, lines, language)
    for initial in initials:
        white[initial.mark.around(0.04)] = 255
    size = in_bounds(letter_size(lines) or LETTER_HEIGHT)
    marks = wide_marks(white, 0.8 * size)
    icons = [mark for mark in marks if is_icon(mark, prose, size)]
    erased = icons + [mark for mark in marks if is_struck(mark, white, size)]
    for left, top, right, bottom in (mark.box for mark in erased):
        white[max(0, top - 2) : bottom + 2, max(0, left - 2) : right + 2] = 255
    lines = [line for line in lines if line.is_text or not line.light]
    lines = lines_to_read(white, lines + [label for label in labels if label.light], size)
    lines = [piece for line in lines for piece in cut_at_marks(line, erased)]
    return Prepared(white, lines, rules, initials, icons)
