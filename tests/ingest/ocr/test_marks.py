"""What a scan holds besides plain lines: a second language, icons, strikes, drop caps, keys."""

import textwrap

import cv2
import numpy as np
from PIL import Image, ImageDraw

from referee.ingest.ocr.line_filter import lines_to_read
from referee.ingest.ocr.lines import Mark, lines_of
from referee.ingest.ocr.strikes import is_struck
from tests.ingest.ocr.pages import ENGLISH, font, page, read, text_of


def test_each_language_of_a_page_is_read_as_itself(shared):
    found = text_of(read(Image.open(shared / "faults" / "bilingual.png")).words)
    assert "paie 3 pièces à la banque" in found
    assert "four lanterns and a purse" in found


def test_icons_leave_placeholders_and_struck_words_nothing():
    image = page(size=(800, 560))
    draw = ImageDraw.Draw(image)
    lines = [
        ["Every boat pays 3 ", "o", " to the keeper of the lock."],
        ["The winner takes 2 ", "^", " and gives back 4 ", "o", " at once."],
        ["A storm costs ", "-seven", " three barrels of each boat."],
    ]
    for y, parts in zip((380, 420, 460), lines, strict=True):
        x = 50
        for part in parts:
            width = 28 if len(part) == 1 else font().getlength(part.lstrip("-"))
            if part == "o":
                draw.ellipse((x, y + 1, x + 27, y + 28), "black")
            elif part == "^":
                draw.polygon([(x, y + 28), (x + 27, y + 28), (x + 14, y)], "black")
            else:
                draw.text((x, y), part.lstrip("-"), "black", font())
            if part[0] == "-":
                draw.line((x, y + 18, x + width, y + 18), "black", 2)
            x += width
    found = text_of(read(image).words)
    assert "pays 3 [icon A] to the keeper" in found
    assert "takes 2 [icon B] and gives back 4 [icon A] at once" in found
    assert "costs three barrels" in found


def test_a_drop_cap_joins_its_word():
    image = Image.new("L", (860, 360), 255)
    draw = ImageDraw.Draw(image)
    draw.text((50, 185), "E", 0, font(130), anchor="ls")
    for at, line in enumerate(textwrap.wrap(ENGLISH[1:], 52)):
        draw.text((128 if at < 3 else 55, 110 + 37 * at), line, 0, font(), anchor="ls")
    assert text_of(read(image).words) == ENGLISH


def test_light_keys_on_a_dark_panel_and_ruled_lines_are_found():
    image = page(size=(800, 620))
    draw = ImageDraw.Draw(image)
    draw.rectangle((30, 340, 770, 520), "navy")
    draw.line((50, 570, 750, 570), "black", 2)
    for at, effect in enumerate(["The wind drops", "A whale blocks the way", "The mast breaks"]):
        draw.text((60, 365 + 50 * at), str(at + 3), "white", font())
        draw.text((160, 365 + 50 * at), effect, "white", font())
    sheet = read(image)
    assert [
        word for word in text_of(sheet.words).split() if len(word) == 1 and word not in "aA"
    ] == ["3", "4", "5"]
    lowest = max(sheet.lines, key=lambda line: line[1])
    assert lowest[1] == lowest[3] > max(placed.bottom for placed in sheet.words)


def test_a_figure_with_pale_hairlines_is_kept_whole():
    sheet = np.full((120, 120), 255, np.uint8)
    sheet[40:62, 50:62] = 180
    sheet[40:49, 50:62] = sheet[54:62, 50:62] = 0
    halves = [line for line in lines_of(sheet, 23, 1) if line.size < 12]
    assert len(halves) == 2
    assert [line[:4] for line in lines_to_read(sheet, halves, 17)] == [(50, 40, 62, 62)]


def test_the_e_of_a_title_is_not_a_struck_figure():
    ink = np.zeros((27, 28), np.uint8)
    cv2.ellipse(ink, (14, 13), (10, 11), 0, 40, 360, 1, 3)
    ink[12:15] = 1
    sheet = np.full((80, 120), 255, np.uint8)
    mark = Mark((40, 20, 68, 47), ink.astype(bool))
    assert is_struck(mark, sheet, 17)
    sheet[20:47, 29:35] = 0  # the letter before it, at a title's spacing
    assert not is_struck(mark, sheet, 17)
