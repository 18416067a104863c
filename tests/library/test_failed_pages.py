"""A page that could not be read stays known, is tried again, and replaces no text."""

import json
import shutil

import pytest
from PIL import Image, ImageDraw, ImageFont

from referee import Referee
from referee.ingest.ocr import pool, tesseract
from tests.conftest import snapshot

PAGES = ("Each player takes three lanterns.", "A storm sinks every open boat.")


def scan(path, texts):
    pages = [Image.new("L", (900, 200), 255) for _ in texts]
    for page, text in zip(pages, texts, strict=True):
        ImageDraw.Draw(page).text((40, 70), text, font=ImageFont.load_default(40))
    pages[0].save(path, save_all=True, append_images=pages[1:])
    return path


@pytest.fixture
def book(tmp_path):
    return scan(tmp_path / "boats.tiff", PAGES)


@pytest.fixture
def failing(monkeypatch):
    """The pages on which Tesseract dies."""
    pages, read_page = set(), pool.read_page

    def read(number, *rest, **named):
        if number in pages:
            raise tesseract.TesseractFailure("Tesseract died with status -9")
        return read_page(number, *rest, **named)

    monkeypatch.setattr(pool, "read_page", read)
    return pages


def text():
    return " ".join(each.text for each in Referee().export("boats").passages)


def test_a_failed_page_is_shown_until_the_same_ingest_reads_it(book, failing, run):
    failing.add(2)
    for change in ("added", "unchanged"):
        report = Referee().ingest(book)
        assert [(each.change, each.source.failed_pages) for each in report.ingested] == [
            (change, [2])
        ]
        assert [each.exit_code for each in report.failures] == [4]
    assert "lanterns" in text() and "Page 2 of boats.tiff" in run("games").stdout
    assert [each.exit_code for each in Referee().doctor() if each.name == "boats"] == [4]

    failing.symmetric_difference_update({1, 2})  # the first is not read a second time
    assert not Referee().ingest(book).failures
    assert "lanterns" in text() and "storm" in text()
    assert not Referee().games("boats")[0].warnings


def test_the_rules_are_not_called_silent_while_a_page_is_unread(book, failing):
    failing.add(2)
    Referee().ingest(book)
    assert "could not be read" in Referee().ask("what about storms?", "boats").message


def test_a_failure_replaces_no_text(book, failing, home):
    Referee().ingest(book)
    before = snapshot(home)
    shutil.rmtree(home / "cache")
    failing.add(2)
    again = Referee().ingest_again("boats")
    changed = Referee().ingest(scan(book, [PAGES[0], "A gale sinks every boat."]), "boats")
    for report in (again, changed):
        (failure,) = report.failures
        assert failure.exit_code == 4 and "Tesseract died" in failure.message
    assert snapshot(home) == before


def test_a_blank_page_is_no_failure(tmp_path):
    report = Referee().ingest(scan(tmp_path / "boats.tiff", [PAGES[0], ""]))
    assert report.ingested[0].source.warnings and not report.failures


def test_a_page_that_failed_in_format_1_is_tried_again(book, failing, home):
    failing.add(2)
    Referee().ingest(book)
    (path,) = home.glob("corpus/boats/*.source.json")
    stored = json.loads(path.read_bytes())
    del stored["failed_pages"]
    stored |= {"format": 1, "warnings": ["Page 2: Tesseract hung for 120 seconds. Ingest it."]}
    path.write_text(json.dumps(stored))
    failing.clear()
    assert Referee().ingest(book).ingested[0].change == "replaced" and "storm" in text()


def test_a_backup_that_has_the_page_gives_it_back(book, failing, tmp_path):
    (first := Referee(tmp_path / "first")).ingest(book)
    first.backup(tmp_path / "saved.zip")
    failing.add(2)
    Referee().ingest(book)
    Referee().restore(tmp_path / "saved.zip")
    assert "storm" in text() and not Referee().games("boats")[0].warnings


@pytest.mark.parametrize("first", [PAGES[0], ""])
def test_a_photo_that_failed_is_remembered_with_its_book(tmp_path, failing, first):
    (folder := tmp_path / "boats").mkdir()
    scan(folder / "1.tiff", [first])
    (folder / "boats.txt").write_text(PAGES[1])
    failing.add(1)
    assert len(Referee().ingest(folder).failures) == 1
    assert "Page 1 of 1.tiff" in Referee().games("boats")[0].warnings[0]
    assert text() == Referee().ask("what does a storm sink?").citations[0].text == PAGES[1]
    assert "storm" in Referee().review_page("boats")
    failing.clear()
    Referee().ingest(folder)
    assert first in text() and not Referee().games("boats")[0].warnings
