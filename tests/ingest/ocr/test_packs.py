"""Tesseract with a language pack that is missing or damaged."""

import re
import subprocess
from pathlib import Path

import pytest

from referee import Referee
from referee.errors import MissingTesseractError
from referee.ingest.ocr.pool import read_pages
from referee.ingest.options import ReadOptions
from tests.ingest.ocr.pages import ENGLISH, FRENCH, error, page, read, text_of


@pytest.fixture
def packs(tmp_path, monkeypatch):
    """Tesseract's folder of packs, with the English one alone."""
    listed = subprocess.run(["tesseract", "--list-langs"], capture_output=True, text=True).stdout
    real = Path(re.search('"(.*)"', listed)[1], "eng.traineddata")
    (folder := tmp_path / "packs").mkdir()
    (folder / real.name).write_bytes(real.read_bytes())
    monkeypatch.setenv("TESSDATA_PREFIX", str(folder))
    return folder


def test_an_english_scan_needs_no_french_pack_and_a_french_page_asks_for_it(packs):
    english, french = read_pages([(1, page(ENGLISH)), (2, page(FRENCH))], ReadOptions())
    assert error(text_of(english.words), ENGLISH) < 0.03
    assert french.failed and not french.words and "no language pack for fra" in french.problem
    with pytest.raises(MissingTesseractError, match="no language pack for fra"):
        read(page(FRENCH))


def test_a_damaged_pack_is_named_in_tesseracts_words_by_ingest_and_doctor(packs, tmp_path):
    (packs / "fra.traineddata").write_bytes((packs / "eng.traineddata").read_bytes()[:1000])
    page(FRENCH).save(tmp_path / "scan.png")
    (failure,) = Referee().ingest(tmp_path / "scan.png").failures
    (check,) = (check for check in Referee().doctor() if check.exit_code)
    assert failure.exit_code == check.exit_code == 5
    for said in (failure.message, str(check)):
        assert "fra is damaged" in said and "Failed loading language" in said
        assert "scan it" not in said
