"""Several threads of a program, each with a `Referee` of its own."""

import sys
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import pypdfium2
import pytest
from PIL import Image

from referee import Referee
from referee.ingest import threads
from referee.ingest.options import ReadOptions
from referee.ingest.readers import image, pdf
from tests.ingest.readers.pdfs import book, text


def use(folder, file):
    referee = Referee(folder)
    assert not referee.ingest(file, "book").failures
    passage = referee.export("book").passages[0]
    referee.page("book", passage.id, folder / "page.png")
    return (folder / "page.png").read_bytes()


@pytest.mark.parametrize("kind", ["pdf", "zip", "text"])
def test_pdfium_is_only_called_under_its_lock(tmp_path, harbour, kind):
    files = {"pdf": book(tmp_path, text()), "zip": tmp_path / "book.zip", "text": harbour}
    with ZipFile(files["zip"], "w") as archive:
        archive.write(files["pdf"], "book.pdf")
    use(tmp_path / "warm", files[kind])  # imports are no calls
    calls = []

    def watch(frame, event, _):
        if event == "call" and frame.f_code.co_filename.startswith(pypdfium2.__path__[0]):
            calls.append((threads.PDFIUM._is_owned(), frame.f_code.co_qualname))

    sys.setprofile(watch)
    try:
        use(tmp_path / "library", files[kind])
    finally:
        sys.setprofile(None)
    assert calls and not [name for is_locked, name in calls if not is_locked]


def test_four_threads_ingest_and_draw_pdfs_at_once(tmp_path):
    file = book(tmp_path, *(text(f"On turn {n}, every ship pays one coin.") for n in range(12)))
    with ThreadPoolExecutor(4) as pool:
        pages = list(pool.map(use, [tmp_path / name for name in "abcd"], [file] * 4))
    assert len(set(pages)) == 1


def test_decoding_a_photo_leaves_the_warnings_of_other_threads_alone(tmp_path, monkeypatch):
    Image.new("L", (9, 9)).save(tmp_path / "photo.png")
    before, during, opening = list(warnings.filters), [], Image.open
    monkeypatch.setattr(
        Image, "open", lambda *a, **k: during.extend(warnings.filters) or opening(*a, **k)
    )
    with (tmp_path / "photo.png").open("rb") as file:
        image.open_pages(file)
    assert during == before


def test_jobs_still_run_when_no_thread_can_start(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert [job() for job in threads.run_ahead([(lambda: 1, True), (lambda: 2, True)])] == [1, 2]


def test_a_pdf_is_closed_when_its_reading_stops_midway(tmp_path, monkeypatch):
    def interrupt(pages, *_):
        next(pages)
        raise KeyboardInterrupt

    opened, opening = [], pdf._open
    monkeypatch.setattr(pdf, "_open", lambda *given: opened.append(opening(*given)) or opened[-1])
    monkeypatch.setattr(pdf.pool, "read_pages", interrupt)
    with pytest.raises(KeyboardInterrupt) as held:  # its traceback keeps the reader alive
        pdf.read(book(tmp_path, text(), text()), ReadOptions())
    assert held.tb and opened and all(document.raw is None for document in opened)
