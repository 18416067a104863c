import io
import string

import pypdfium2 as pdfium
import pytest
from PIL import Image

from referee.errors import PasswordError, UnreadableFileError
from referee.ingest.document import Row
from referee.ingest.icon_names import IconNames
from referee.ingest.ocr import pool
from referee.ingest.ocr.patches import PatchedPage
from referee.ingest.options import ReadOptions
from referee.ingest.page import Page
from referee.ingest.readers import limits, pdf
from referee.ingest.readers.pdf.canvas import Canvas
from referee.ingest.readers.pdf.layer import text_layer
from tests.ingest.readers.pdfs import RULE, book, text, texts
from tests.ingest.reading import kind_of, texts_in


@pytest.fixture
def pictures(monkeypatch):
    """The pages that were handed to OCR, which is spared the work."""
    handed = {}

    def read_pages(pages, reading, icons):
        for page in pages:
            page = page.page if isinstance(page, PatchedPage) else page
            if not isinstance(page, Page):
                handed[page[0]] = page[1]
            yield page if isinstance(page, Page) else Page(page[0], 1, 1, [])

    monkeypatch.setattr(pool, "read_pages", read_pages)
    return handed


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
@pytest.mark.parametrize("at", ["1 0 0 1 50 650", "0 1 -1 0 90 99", "-1 0 0 -1 550 99"])
def test_turned_text_is_read_and_boxed_where_a_viewer_shows_it(tmp_path, pictures, turn, at):
    path = book(tmp_path, text(at=at), keys=f"/Rotate {turn} /CropBox [20 40 590 780]")
    (block,) = texts_in(pdf.read(path, ReadOptions()))
    assert block.text.replace("\n", " ") == RULE
    shown = pdfium.PdfDocument(path)[0].render().to_pil().convert("L")
    ink = shown.point(lambda grey: grey < 128).getbbox()
    sides = list(zip(*(word.box for line in block.lines for word in line.words), strict=True))
    boxed = min(sides[0]), min(sides[1]), max(sides[2]), max(sides[3])
    pixels = [side * length / 10_000 for side, length in zip(boxed, shown.size * 2, strict=True)]
    assert pixels == pytest.approx(ink, abs=4)


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        (text("HIGH TIDE", "2 0 0 2 50 700", "5 Tc"), "HIGH TIDE"),
        (text("H I G H", "2 0 0 2 50 700"), "HIGH"),
        (text("High tide", "2 0 0 2 50 700") + text("High tide", "2 0 0 2 53 697"), "High tide"),
        (text("Ebb . . . . . . . . and flow", "2 0 0 2 50 700"), "Ebb and flow"),
        (text("The reef ~ls", "2 0 0 2 50 700"), "The reef fils"),
        (text("The cr\\303epe", "2 0 0 2 50 700"), "The crêpe"),
    ],
    ids=["tracked", "spaced", "shadowed", "leader", "ligature", "loose accent"],
)
def test_typesetters_tricks_are_undone(tmp_path, pictures, title, expected):
    *found, rule = texts(book(tmp_path, title + text(), unicodes={"~": "\ufb01"}))
    assert (" ".join(found), rule) == (expected, RULE)


def test_a_drop_cap_joins_its_word(tmp_path, pictures):
    page = text("W", "3 0 0 3 16 636") + text(RULE[1:])
    assert texts(book(tmp_path, page)) == [RULE]


def test_text_that_nobody_sees_is_left_out(tmp_path, pictures):
    unseen = text("old draft", "1 0 0 1 50 300", "3 Tr") + text("pasteboard", "1 0 0 1 900 300")
    assert texts(book(tmp_path, text() + unseen)) == [RULE]


def test_a_symbol_fonts_bullet_opens_an_item(tmp_path, pictures):
    path = book(tmp_path, "BT /Z 12 Tf 35 650 Td (n) Tj ET " + text())
    assert [kind_of(block) for block in texts_in(pdf.read(path, ReadOptions()))] == ["item"]


LETTERS = string.ascii_lowercase


@pytest.mark.parametrize(
    ("page", "unicodes"),
    [
        ("0 0 99 99 re f", None),
        (text(style="3 Tr"), None),
        (text() + "600 0 0 800 0 0 cm /I Do", None),
        (text(), dict(zip(LETTERS, LETTERS[3:] + "abc", strict=True))),
        (text(), {letter: chr(ord(letter) - 29) for letter in string.ascii_letters}),
        (text(), {letter: chr(0xE000 + ord(letter)) for letter in LETTERS}),
        (text(), {"c": "\x01"}),
    ],
    ids=["no text", "old OCR", "under a scan", "cipher", "glyph ids", "private", "holes"],
)
def test_a_page_without_a_sound_layer_goes_to_ocr(tmp_path, pictures, page, unicodes):
    assert texts(book(tmp_path, page, unicodes=unicodes)) == []
    assert pictures[1].info["dpi"] == pytest.approx((300, 300))


def test_each_page_is_judged_alone_and_a_stamped_scan_is_read_by_ocr(tmp_path):
    document = pdfium.PdfDocument(book(tmp_path, text(), text("Scanned copy", "1 0 0 1 50 30")))
    jpeg = io.BytesIO()
    document[0].render(scale=3).to_pil().crop((0, 0, 1800, 1200)).save(jpeg, "JPEG")
    scan, page = pdfium.PdfImage.new(document), document[1]
    scan.load_jpeg(jpeg)
    scan.set_matrix(pdfium.PdfMatrix(600, 0, 0, 400, 0, 400))
    page.insert_obj(scan)
    page.gen_content()
    document.save(tmp_path / "mixed.pdf")
    read = pdf.read(tmp_path / "mixed.pdf", ReadOptions())
    first, second = (block for block in texts_in(read) if "overboard" in block.text)
    assert {word.confidence for word in first.lines[0].words} == {100}
    assert (second.text, second.lines[0].page, read.language) == (first.text, 2, "en")


@pytest.mark.parametrize("size", [(1715, 1208), (1733, 1225)])
def test_a_page_that_is_one_scan_is_drawn_pixel_for_pixel(tmp_path, pictures, size):
    scan = Image.effect_noise(size, 50).point(lambda shade: 255 * (shade > 128))
    document = pdfium.PdfDocument.new()
    width, height = (round(side * 72 / 150) for side in size)
    page, picture = document.new_page(width, height), pdfium.PdfImage.new(document)
    picture.set_bitmap(pdfium.PdfBitmap.from_pil(scan))
    picture.set_matrix(pdfium.PdfMatrix(width, 0, 0, height, 0, 0))
    page.insert_obj(picture)
    page.gen_content()
    document.save(tmp_path / "scan.pdf")
    pdf.read(tmp_path / "scan.pdf", ReadOptions())
    assert pictures[1].convert("L").tobytes() == scan.tobytes()


def test_a_huge_page_is_drawn_with_bounded_pixels(tmp_path, pictures):
    pdf.read(book(tmp_path, "0 0 99 99 re f", keys="/MediaBox [0 0 14000 14000]"), ReadOptions())
    assert pictures[1].width * pictures[1].height == pytest.approx(pdf.MAX_PIXELS, rel=0.01)


def test_a_damaged_or_blank_page_is_named_and_the_rest_are_read(tmp_path, pictures):
    document = pdf.read(book(tmp_path, text(), None, "", text()), ReadOptions())
    assert [block.lines[0].page for block in texts_in(document)] == [1, 4]
    assert document.warnings[0].startswith("Page 2: It is damaged")
    assert document.warnings[1].startswith("Page 3: No text")
    assert not pictures


def test_a_cut_off_file_is_refused_with_the_remedy(tmp_path):
    whole = io.BytesIO()
    Image.effect_noise((200, 200), 50).save(whole, "PDF")
    path = tmp_path / "cut.pdf"
    path.write_bytes(whole.getvalue()[:3000])
    with pytest.raises(UnreadableFileError, match=r"is a damaged.*again"):
        pdf.read(path, ReadOptions())


def test_too_many_pages_are_refused_before_any_is_read(tmp_path):
    steps = []
    path = book(tmp_path, *[""] * (limits.PAGES + 1))
    with pytest.raises(UnreadableFileError, match="the limit is 2,000"):
        pdf.read(path, ReadOptions(progress=lambda *step: steps.append(step)))
    assert not steps


def test_a_password_is_asked_for_and_used(shared):
    path = shared / "awkward" / "password.pdf"
    for password in (None, "wrong"):
        with pytest.raises(PasswordError, match="--password"):
            texts(path, password=password)
    assert len(" ".join(texts(path, password="openpassword")).split()) == 100


@pytest.mark.parametrize(
    ("name", "by_ocr"),
    [
        ("awkward/broken-layer-fr.pdf", 4),
        ("awkward/no-unicode-map.pdf", 1),
        ("awkward/old-ocr-layer.pdf", 8),
        ("scans/catan-rules-en.pdf", 0),  # encrypted, with no password
        ("scans/hanabi-fr.pdf", 0),
    ],
)
def test_real_layers_are_judged(shared, pictures, name, by_ocr):
    pdf.read(shared / name, ReadOptions())
    assert len(pictures) == by_ocr


def test_a_real_books_dice_tables_come_out_keyed_and_in_order(shared, pictures):
    blocks = texts_in(pdf.read(shared / "scans" / "mordheim-campaign-en.pdf", ReadOptions()))
    titles = [b.text for b in blocks if b.lines[0].page == 4 and kind_of(b) == "heading"][1:]
    keys = [int(title[:2]) for title in titles]
    assert (len(keys), keys) == (20, sorted(keys))
    firsts = " ".join(b.values[0] for b in blocks if b.lines[0].page == 6 and isinstance(b, Row))
    assert firsts.startswith("2D6 2-5 6 7 8 9 10-12 2D6 2-4 5 6-7 8 9 10-12")


def test_a_raised_digit_does_not_join_its_number(tmp_path, pictures):
    line = "BT /F 12 Tf 50 700 Td (A boat holds 2) Tj /F 7 Tf 5 Ts (1) Tj 0 Ts ET "
    assert "A boat holds 2^1" in texts(book(tmp_path, line + text()))


def test_a_page_gives_its_ruling_lines_and_filled_boxes(tmp_path, pictures):
    drawn = "50 500 m 250 500 l S 50 400 1 100 re f 60 410 80 20 re f 0 0 m 9 30 40 9 70 70 c S "
    page = text_layer(Canvas(pdfium.PdfDocument(book(tmp_path, text() + drawn))[0]), 1, IconNames())
    assert page.lines == [(50, 300, 250, 300), (50.5, 300, 50.5, 400)]
    assert page.fills == [(60, 370, 140, 390)]
