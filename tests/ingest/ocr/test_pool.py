import os
import shutil
import subprocess
import sys

import cv2
import numpy as np
import pytest
from PIL import Image

from referee import Referee
from referee.errors import MissingTesseractError
from referee.ingest.ocr import cache, tesseract
from referee.ingest.ocr.pool import read_pages
from referee.ingest.options import ReadOptions
from referee.ingest.page import Page
from tests.ingest.ocr.pages import ENGLISH, FRENCH, page, read, text_of


@pytest.fixture
def passes(monkeypatch):
    """The shape of each image that Tesseract was given."""
    shapes, recognise = [], tesseract.recognise

    def counted(image, language, shape="page"):
        shapes.append(shape)
        return recognise(image, language, shape)

    monkeypatch.setattr(tesseract, "recognise", counted)
    return shapes


def test_pages_keep_their_order_and_each_its_language():
    layer = Page(2, 10, 10, [])
    sheets = list(read_pages([(1, page(FRENCH)), layer, (3, page(ENGLISH))], ReadOptions()))
    assert sheets[1] is layer
    assert [(s.number, s.language) for s in sheets] == [(1, "fr"), (2, None), (3, "en")]
    assert {placed.word.page for placed in sheets[2].words} == {3}


def test_pages_are_taken_only_as_they_are_needed():
    numbers = iter(range(1, 5000))
    sheets = read_pages(((n, Image.new("L", (50, 50))) for n in numbers), ReadOptions())
    assert next(sheets).number == 1
    assert next(numbers) <= 2 * os.cpu_count() + 2


def test_a_clean_page_takes_one_pass_and_a_given_language_stands(passes):
    assert read(page(), language="fra").language == "fr"
    assert passes.count("page") == 1


def test_a_page_is_cached_by_content_language_and_version(tmp_path, passes, monkeypatch):
    first = read(page(), language="en", cache=tmp_path)
    passes.clear()
    assert read(page(), language="en", cache=tmp_path) == first
    (moved,) = read_pages([(7, page())], ReadOptions("en", cache=tmp_path))
    assert (moved.number, moved.words[0].word.page, passes) == (7, 7, [])
    read(page(), language="fr", cache=tmp_path)
    monkeypatch.setattr(cache, "VERSION", cache.VERSION + 1)
    read(page(), language="en", cache=tmp_path)
    assert passes.count("page") == 2


def test_a_damaged_or_unwritable_cache_is_harmless(tmp_path):
    first = read(page(), language="en", cache=tmp_path)
    (file,) = tmp_path.glob("*.json")
    file.write_bytes(file.read_bytes()[:90] + b"\xff")
    assert read(page(), language="en", cache=tmp_path) == first
    assert read(page(), language="en", cache=file / "under-a-file") == first


@pytest.mark.skipif(os.name != "posix", reason="stands a shell script in for Tesseract")
@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("exec sleep 60", "hung"),
        ("kill -9 $$", "died"),
        ("printf 'No r\\351' >&2 && exit 3", "“No r"),
    ],
)
def test_a_failure_costs_one_page_and_is_not_cached(tmp_path, monkeypatch, fault, cause):
    script = tmp_path / "tesseract"
    once = f'case "$1" in stdin) mkdir "{tmp_path}/once" 2>/dev/null && {fault};; esac'
    script.write_text(f'#!/bin/sh\n{once}\nexec "{shutil.which("tesseract")}" "$@"\n')
    script.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setattr(tesseract, "TIMEOUT", 6)
    pages = [(1, page("Draw two cards")), (2, page("Lose one barrel"))]
    options = ReadOptions("en", cache=tmp_path / "cache")
    failed, other = sorted(read_pages(pages, options), key=lambda sheet: len(sheet.words))
    assert cause in failed.problem and "again" in failed.problem and len(other.words) == 3
    again = [text_of(sheet.words) for sheet in read_pages(pages, options)]
    assert again == ["Draw two cards", "Lose one barrel"]


def test_without_tesseract_only_images_fail(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert tesseract.installed() is None
    layer = Page(1, 10, 10, [])
    assert list(read_pages([layer], ReadOptions())) == [layer]
    with pytest.raises(MissingTesseractError, match=r"(?i)install it with: .*tesseract"):
        read(page())


def test_a_missing_language_pack_is_named():
    with pytest.raises(MissingTesseractError, match=r"no language pack for zzz \(it has: .*eng"):
        read(page(), language="zzz")


@pytest.mark.parametrize(
    ("platform", "start"), [("darwin", "brew"), ("win32", "winget"), ("linux", "sudo apt")]
)
def test_each_platform_has_its_install_command(monkeypatch, platform, start):
    monkeypatch.setattr(sys, "platform", platform)
    monkeypatch.setattr(shutil, "which", lambda name: None)
    assert tesseract.install_command().startswith(start)


def test_looking_for_tesseract_loads_no_imaging_library():
    code = (
        "import sys; from referee.ingest.ocr.tesseract import installed;"
        "print('fra' in installed().languages, {'cv2', 'numpy', 'PIL'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout.strip() == "True set()"


@pytest.mark.parametrize(
    "exhaust", [lambda: bytearray(2**62), lambda: cv2.resize(np.ones((2, 2)), (2**28, 2**28))]
)
def test_a_lack_of_memory_fails_that_file_alone(tmp_path, harbour, monkeypatch, exhaust):
    monkeypatch.setattr("referee.ingest.ocr.page.deskew", lambda view: exhaust())
    page().save(tmp_path / "photo.png")
    report = Referee().ingest([tmp_path / "photo.png", harbour], "harbour")
    (failure,) = report.failures
    assert failure.exit_code == 4 and "not enough memory" in failure.message
    assert [each.source.file for each in report.ingested] == ["harbour.md"]
