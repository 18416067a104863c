"""Icons in a PDF's lines, and print that it holds only as a picture."""

import pypdfium2 as pdfium
import pytest
from PIL import Image, ImageDraw

from referee.errors import MissingTesseractError
from referee.ingest.document import Row
from referee.ingest.options import ReadOptions
from referee.ingest.readers import pdf
from tests.ingest.ocr.pages import font
from tests.ingest.readers.pdfs import RULE, book, text, texts
from tests.ingest.reading import texts_in


def triangle(x, y, colour="1 0 0"):
    return f"q {colour} rg {x} {y - 1} m {x + 12} {y - 1} l {x + 6} {y + 10} l f Q "


def image(x, y):
    return f"q 12 0 0 12 {x} {y - 2} cm /I Do Q "


def private_glyph(x, y):
    return f"BT /F 12 Tf {x} {y} Td (~) Tj ET "


def paying(icon, y=700):
    words = f"BT /F 12 Tf 50 {y} Td (Pay 3) Tj 49 0 Td (at each lock.) Tj ET "
    return words + icon(84, y)


@pytest.mark.parametrize("icon", [triangle, image, private_glyph])
def test_an_icon_leaves_a_placeholder_with_its_box(tmp_path, icon):
    path = book(tmp_path, paying(icon) + text(), unicodes={"~": "\ue001"})
    first, *_ = texts_in(pdf.read(path, ReadOptions()))
    assert first.text == "Pay 3 [icon A] at each lock."
    left, top, _, bottom = first.lines[0].words[2].box
    assert (left, top, bottom) == pytest.approx((1400, 1125, 1270), abs=25)


def test_the_same_icon_has_the_same_placeholder_on_every_page(tmp_path):
    icons = [
        triangle,
        lambda x, y: triangle(x, y + 0.3, "0 0 1"),
        lambda x, y: triangle(x + 0.4, y),
    ]
    found = texts(book(tmp_path, *(text() + paying(icon, 400) for icon in icons)))
    assert [line[6:14] for line in found if "Pay" in line] == ["[icon A]", "[icon B]", "[icon A]"]


@pytest.mark.parametrize("properties", ["/ActualText (gold coins)", "/Alt (gold coins)", "/MCID 0"])
def test_an_icons_alt_text_stands_for_it(tmp_path, properties):
    content = paying(lambda x, y: f"/Figure << {properties} >> BDC {image(x, y)} EMC ")
    tree = [
        "null",
        "<< /Type /StructTreeRoot /K [102 0 R] /ParentTree << /Nums [0 [102 0 R]] >> >>",
        "<< /Type /StructElem /S /Figure /P 101 0 R /Pg 5 0 R /K 0 /Alt (gold coins) >>",
    ]
    catalog = "/StructTreeRoot 101 0 R /MarkInfo << /Marked true >>" * ("MCID" in properties)
    path = book(tmp_path, content + text(), keys="/StructParents 0", catalog=catalog, more=tree)
    assert texts(path)[0] == "Pay 3 gold coins at each lock."


def test_a_bullet_is_no_icon_but_one_that_a_line_break_put_first_is(tmp_path):
    items = "".join(triangle(50, y) + text("Sail on.", f"1 0 0 1 66 {y}") for y in (400, 385))
    broken = text("At each lock of the river a barge pays 3", "1 0 0 1 50 300")
    broken += image(50, 286) + text("to the keeper.", "1 0 0 1 66 286")
    found = " ".join(texts(book(tmp_path, text() + items + broken)))
    assert found.count("[icon") == 1
    assert found.endswith("pays 3 [icon A] to the keeper.")


ROWS = [["Crates", "Points"], ["1", "2"], ["2", "5"], ["3", "9"], ["4", "14"]]


def with_picture(folder, picture):
    document = pdfium.PdfDocument(book(folder, text()))
    page, drawn = document[0], pdfium.PdfImage.new(document)
    drawn.set_bitmap(pdfium.PdfBitmap.from_pil(picture))
    drawn.set_matrix(pdfium.PdfMatrix(picture.width / 3, 0, 0, picture.height / 3, 50, 400))
    page.insert_obj(drawn)
    page.gen_content()
    document.save(folder / "pictured.pdf")
    return folder / "pictured.pdf"


def table(ink="black", paper="wheat"):
    picture = Image.new("RGB", (600, 360), paper)
    for row, cells in enumerate(ROWS):
        for column, cell in enumerate(cells):
            place = 150 + 300 * column, 60 + 60 * row
            ImageDraw.Draw(picture).text(place, cell, ink, font(36), anchor="mm")
    return picture


@pytest.mark.parametrize("colours", [("black", "wheat"), ("white", "navy")])
def test_a_table_that_is_a_picture_is_read_with_the_layer(tmp_path, colours):
    rule, *rows = texts_in(pdf.read(with_picture(tmp_path, table(*colours)), ReadOptions()))
    assert {word.confidence for line in rule.lines for word in line.words} == {100}
    assert [list(row.values) for row in rows if isinstance(row, Row)][-4:] == ROWS[1:]


def test_an_illustration_adds_no_words_and_needs_no_tesseract(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    picture = Image.effect_mandelbrot((600, 360), (-2, -1, 1, 1), 60).convert("RGB")
    document = pdf.read(with_picture(tmp_path, picture), ReadOptions())
    assert [block.text.replace("\n", " ") for block in texts_in(document)] == [RULE]
    assert not document.warnings


def test_without_tesseract_a_text_pdf_is_read_and_its_unread_pages_are_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    document = pdf.read(with_picture(tmp_path, table()), ReadOptions())
    assert len(texts_in(document)) == 1
    assert document.warnings[0].startswith("Page 1: Text in its pictures was not read.")
    cover = "0 0 99 99 re f"
    (warning,) = pdf.read(book(tmp_path, cover, text(), text()), ReadOptions()).warnings
    assert warning.startswith("Page 1: It was not read.")
    assert "Install it with" in warning
    with pytest.raises(MissingTesseractError):
        pdf.read(book(tmp_path, cover, cover, text()), ReadOptions())
