"""A dense page is read in pieces, and loses nothing by it."""

import textwrap

import numpy as np
from PIL import Image, ImageDraw

from referee.ingest.ocr.deskew import deskew
from referee.ingest.ocr.geometry import View
from referee.ingest.ocr.pieces import pieces_of
from tests.ingest.ocr.pages import ENGLISH, font, page, read, text_of


def two_columns():
    image = Image.new("L", (1500, 1000), 255)
    for left in (60, 800):
        for top in (60, 360, 660):
            ImageDraw.Draw(image).text(
                (left, top), textwrap.fill(ENGLISH, 48), 0, font(), spacing=9
            )
    return image


def pieces(image):
    view, lines = deskew(View(np.asarray(image.convert("L"))))
    lines = [line for line in lines if line.is_text]
    return pieces_of(view.pixels, lines), lines


def test_each_line_lies_whole_in_one_piece():
    boxes, lines = pieces(two_columns())
    assert len(boxes) > 1
    for line in lines:
        holds = [
            left <= line.left and top <= line.top and line.right <= right and line.bottom <= bottom
            for left, top, right, bottom in boxes
        ]
        assert holds.count(True) == 1


def test_a_short_page_and_a_table_are_one_piece():
    assert len(pieces(page())[0]) == 1
    table = Image.new("L", (1500, 1560), 255)
    for row in range(34):
        for left in (60, 400, 800, 1150):
            ImageDraw.Draw(table).text(
                (left, 40 + 42 * row + 40 * (row > 16)), "broken mast", 0, font()
            )
    assert len(pieces(table)[0]) == 1


def test_a_dense_page_loses_no_letter():
    found = text_of(read(two_columns(), language="en").words)
    assert found.replace(" ", "") == ENGLISH.replace(" ", "") * 6
