"""The review page, in a real browser."""

import os
import shutil
import subprocess
import sys
from io import BytesIO

import pytest
from PIL import ExifTags, Image, ImageDraw, TiffImagePlugin
from playwright.sync_api import sync_playwright

from referee import Referee
from referee.library.source import Word
from referee.review.crops import Original

MARKUP = '<img src=x onerror="document.title=1"><script>document.title=1</script>'


@pytest.fixture(scope="module")
def browser():
    found = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found)


@pytest.fixture
def opened(browser, tmp_path):
    def opened(game):
        (path := tmp_path / "review.html").write_text(Referee().review_page(game), "utf-8")
        page, requests = browser.new_page(viewport={"width": 1200, "height": 900}), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri())
        assert [url for url in requests if not url.startswith("data:")] == [path.as_uri()]
        return page

    return opened


def test_each_passage_of_a_pdf_stands_beside_its_crop(opened, shared):
    Referee().ingest(shared / "scans" / "risk2210-faq-en.pdf", "faq")
    passages, page = Referee().export("faq").passages, opened("faq")
    assert page.locator(".text").all_inner_texts() == [each.text for each in passages]
    assert page.locator("article:has(img)").count() == len(passages)
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 20)")
    crop, text = (page.locator(each).first.bounding_box() for each in ("img", ".text"))
    assert crop["x"] + crop["width"] <= text["x"] and abs(crop["y"] - text["y"]) < 50
    page.set_viewport_size({"width": 400, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 400


def test_doubts_and_edits_are_marked_and_can_be_shown_alone(opened, shared):
    referee = Referee()
    referee.ingest(shared / "rulebooks" / "galaxy-trucker.txt")
    referee.correct("galaxy-trucker", "illegal-aliens", "B", "6")
    passages, page = referee.export("galaxy-trucker").passages, opened("galaxy-trucker")
    doubts = [doubt.text for each in passages for doubt in each.doubts]
    assert doubts and page.locator("article mark.doubt").all_inner_texts() == doubts
    assert page.locator("article mark.yours").all_inner_texts() == ["6"]
    assert page.locator("article mark.edit").count() > 20
    page.get_by_label("with doubts").check()
    assert page.locator("article:visible").count() == sum(bool(p.doubts) for p in passages)


def test_text_stays_text(opened, harbour):
    referee = Referee()
    referee.ingest(harbour)
    market = next(each for each in referee.export("harbour").passages if "market" in each.text)
    referee.correct("harbour", market.id, "barrel", MARKUP)
    page = opened(referee.rename("harbour", "</title><script>1</script>"))
    assert page.title() == "</title><script>1</script>: review"
    assert page.locator("script, img").count() == 0
    assert MARKUP in page.locator(".text", has_text="market").inner_text()


def test_a_lost_original_is_said_and_the_raw_text_shown(shared, home):
    Referee().ingest(shared / "scans" / "risk2210-faq-en.pdf", "faq")
    next(home.glob("corpus/faq/*.pdf")).unlink()
    page = Referee().review_page("faq")
    assert "could not be drawn" in page and "<pre>" in page and "<img" not in page


@pytest.mark.parametrize("format", ["png", "pdf", "turned.jpg"])
def test_a_crop_shows_the_place_of_its_words(tmp_path, format):
    sheet, path = Image.new("RGB", (1000, 500), "white"), tmp_path / f"page.{format}"
    ImageDraw.Draw(sheet).rectangle((580, 80, 920, 170), "blue")
    if format == "turned.jpg":  # as a phone saves it: on its side, with a note of which way is up
        (exif := Image.Exif())[0x0112] = 6
        sheet.rotate(90, expand=True).save(path, exif=exif)
    else:
        sheet.save(path)
    (crop,) = Original(path, None).crops([Word("word", 1, (6000, 2000, 9000, 3000), 90)], ())
    (_, red), _, (blue, _) = Image.open(BytesIO(crop)).getextrema()
    assert red < 60 and blue > 200


def test_the_largest_photo_that_can_be_ingested_has_its_crops(tmp_path):
    Image.new("L", (16_320, 12_240), "white").save(path := tmp_path / "photo.jpg")
    script = (  # on its own: an ingest in this process would have raised Pillow's limit
        "import sys, pathlib; from referee.review.crops import Original, Word;"
        "word = Word('word', 1, (6000, 2000, 9000, 3000), 90);"
        "print(len(Original(pathlib.Path(sys.argv[1]), None).crops([word], ())))"
    )
    done = subprocess.run([sys.executable, "-c", script, path], capture_output=True, text=True)
    assert (done.stdout.strip(), done.stderr) == ("1", "")


@pytest.mark.parametrize("kinds", [(0, 1, 0), (2, 3, 2), (1, 0, 0), (0, 4, 0)])
def test_a_crop_passes_over_a_preview_or_a_mask_in_a_tiff(tmp_path, kinds):
    with TiffImagePlugin.AppendingTiffWriter(tmp_path / "scan.tif", True) as file:
        for shade, kind in zip((255, 128, 0), kinds, strict=True):
            tags = {ExifTags.Base.NewSubfileType: kind}
            Image.new("L", (200, 200), shade).save(file, "TIFF", tiffinfo=tags)
            file.newFrame()
    word = Word("Sail", 2, (1000, 1000, 5000, 2000), 90)
    (crop,) = Original(tmp_path / "scan.tif", None).crops([word], ())
    assert Image.open(BytesIO(crop)).convert("L").getextrema() == (0, 0)
