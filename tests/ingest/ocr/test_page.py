import subprocess

import numpy as np
import pytest
from PIL import Image, ImageDraw

from tests.ingest.ocr.pages import ENGLISH, FRENCH, error, font, page, photographed, read, text_of


def find(sheet, text):
    return next(placed for placed in sheet.words if placed.word.text == text)


@pytest.mark.parametrize(("text", "language"), [(ENGLISH, "en"), (FRENCH, "fr")])
def test_a_clean_page_is_read_in_its_language(text, language):
    sheet = read(page(text))
    assert (text_of(sheet.words).lower(), sheet.language) == (text.lower(), language)
    assert sheet.by_ocr and not sheet.problem and not sheet.cards


@pytest.mark.parametrize("angle", [2, -25, 90, 183, 270])
def test_a_turned_page_is_set_straight_and_boxes_point_at_the_original(angle):
    where = Image.new("L", (800, 520))
    ImageDraw.Draw(where).text((50, 90), "Each", 255, font())
    where = where.rotate(angle, expand=True)
    sheet = read(page().rotate(angle, Image.BICUBIC, expand=True, fillcolor="white"), language="en")
    assert error(text_of(sheet.words), ENGLISH) < 0.03
    first, later = find(sheet, "Each"), find(sheet, "barrels")
    assert first.right < later.left and abs(first.bottom - later.bottom) < first.size / 4
    expected = np.array(where.getbbox()) / (where.size * 2) * 10_000
    assert np.abs(first.word.box - expected).max() < 170


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_three_words_are_enough_to_find_the_way_up(angle):
    assert (
        text_of(read(page("Draw two cards").rotate(angle, expand=True)).words) == "Draw two cards"
    )


def test_a_photo_is_read_and_its_margin_stands_upright():
    text = f"{ENGLISH} {ENGLISH} {ENGLISH}"
    sheet = read(photographed(page(text, (800, 900))), language="en")
    assert error(text_of(sheet.words), text) < 0.04
    starts = {placed.line: placed.left for placed in reversed(sheet.words)}
    assert np.std(list(starts.values())) < sheet.words[0].size / 3


def test_light_print_on_a_dark_page():
    assert error(text_of(read(page(ink="ivory", paper="navy")).words), ENGLISH) < 0.03


def test_a_light_title_on_a_band_and_a_pale_one_keep_their_places():
    image = page()
    draw = ImageDraw.Draw(image)
    draw.rectangle((30, 15, 770, 70), "darkred")
    draw.text((50, 22), "Setting sail", "white", font(36))
    draw.text((50, 400), "Harbour dues", (175, 185, 250), font(36))
    sheet = read(image)
    assert text_of(sheet.words) == f"Setting sail {ENGLISH} Harbour dues"
    assert find(sheet, "Setting").size > 1.2 * find(sheet, "captain").size


def test_small_print_is_enlarged():
    assert error(text_of(read(page().resize((340, 221), Image.LANCZOS)).words), ENGLISH) < 0.1


def test_a_picture_gives_no_words():
    image = page(size=(800, 800))
    blotches = np.random.default_rng(1).integers(0, 255, (40, 80), np.uint8)
    image.paste(Image.fromarray(blotches).resize((700, 350), Image.BICUBIC), (50, 400))
    assert text_of(read(image).words) == ENGLISH


def test_a_line_up_the_edge_is_read_apart():
    image = page(size=(900, 520))
    edge = Image.new("RGB", (500, 60), "white")
    ImageDraw.Draw(edge).text((20, 10), "Remember the lighthouse", "black", font(32))
    image.paste(edge.rotate(90, expand=True), (820, 10))
    sheet = read(image)
    assert text_of(sheet.words) == ENGLISH
    assert [text_of(card) for card in sheet.cards] == ["Remember the lighthouse"]


@pytest.mark.parametrize("ruled", [False, True])
def test_every_digit_of_a_skewed_table_survives(ruled):
    events = ["Calm water", "Broken mast", "Friendly whale", "Thick fog", "Pirates", "Fair wind"]
    rows = [
        (f"3-{n + 1}", event, "081729"[n], ("-1", "+2", "4")[n % 3])
        for n, event in enumerate(events)
    ]
    image = Image.new("L", (900, 480), 255)
    draw = ImageDraw.Draw(image)
    for n, row in enumerate(rows):
        for cell, left, right in zip(row, (50, 190, 550, 700), (190, 550, 700, 850), strict=True):
            draw.text((left + 25, 62 + 60 * n), cell, 0, font(28))
            if ruled:
                draw.rectangle((left, 50 + 60 * n, right, 110 + 60 * n), outline=0, width=2)
    sheet = read(image.rotate(1.7, Image.BICUBIC, fillcolor=255), language="en")
    assert not sheet.cards
    for row in rows:
        key = find(sheet, row[0])
        level = [word for word in sheet.words if word.top < key.bottom and word.bottom > key.top]
        assert text_of(sorted(level, key=lambda word: word.left)) == " ".join(row)


def test_spaced_rolls_stay_apart_and_numbers_whole():
    image = page("Roll the die")
    for n, rolls in enumerate(("4 5 6", "10 11", "111")):
        ImageDraw.Draw(image).text((50, 160 + 60 * n), rolls.replace(" ", "  "), "black", font())
    assert text_of(read(image).words) == "Roll the die 4 5 6 10 11 111"


@pytest.mark.parametrize("size", [(600, 800), (1, 1), (5000, 3)])
def test_a_blank_page_says_so(size):
    sheet = read(Image.new("L", size, 250))
    assert not sheet.words and "blank" in sheet.problem


@pytest.mark.parametrize("size", [(300, 300), (9, 9), (3000, 9)])
def test_a_page_without_text_gives_advice(size):
    sheet = read(Image.fromarray(np.random.default_rng(2).integers(0, 255, size, np.uint8)))
    assert not sheet.words and "300 dpi" in sheet.problem


def test_a_real_photo_has_half_the_errors_of_plain_tesseract(shared, monkeypatch):
    monkeypatch.setenv("OMP_THREAD_LIMIT", "1")
    photo = shared / "ocr" / "finstere-6-photo.jpg"
    truth = photo.with_suffix(".gt.txt").read_text("utf-8")
    plain = subprocess.check_output(["tesseract", photo, "-", "-l", "fra"], encoding="utf-8")
    assert error(text_of(read(Image.open(photo)).words), truth) < error(plain, truth) / 2
