"""`referee page`: the printed page, with a passage marked."""

import json
import zipfile
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from referee import Referee, UnreadableFileError, UsageError
from referee.library import files
from referee.library.home import Library
from referee.library.originals import sha256
from referee.library.source import Passage, Source, Word
from referee.review.marked_page import HIGHLIGHT
from tests.conftest import snapshot

BOX = (6000, 2000, 9000, 3000)
SHADES = ((255, 255, 255), (200, 255, 255))  # of the first page and the second


def stored(path, *pages, text="Sail", raw="Sail"):
    """Put a file in the library, with one passage that stands at `BOX` on these pages."""
    words = tuple(Word(word, page, BOX, 90) for page in pages for word in text.split())
    passage = Passage(id="p1", kind="rule", text=text, raw=raw, page=pages[0], words=words)
    source = Source(file=path.name, sha256=sha256(path), language="en", pages=2, passages=[passage])
    Library().store("boats").save(source, path)


def book(folder, suffix):
    first, second = (Image.new("RGB", (500, 400), shade) for shade in SHADES)
    path = folder / f"boats.{suffix}"
    if suffix == "zip":
        with zipfile.ZipFile(path, "w") as archive:
            for name, page in (("10.png", second), ("9.png", first)):
                page.save(saved := BytesIO(), "PNG")
                archive.writestr(name, saved.getvalue())
    else:
        first.save(path, save_all=True, append_images=[second])
    return path


def highlighted(path):
    """The box of what is highlighted, as shares of the picture."""
    pixels = np.asarray(Image.open(path).convert("RGB")).astype(int)
    rows, columns = np.nonzero((abs(pixels[..., 1:] - HIGHLIGHT[1:]) < 12).all(axis=2))
    height, width, _ = pixels.shape
    return columns.min() / width, rows.min() / height, columns.max() / width, rows.max() / height


@pytest.mark.parametrize("suffix", ["pdf", "tif", "zip"])
def test_the_right_page_is_drawn_and_marked_where_the_passage_stands(tmp_path, suffix):
    stored(book(tmp_path, suffix), 2)
    drawn = Referee().page("boats", "p1", tmp_path / "out.png")
    assert drawn.pages == [2]
    assert Image.open(drawn.path).getpixel((5, 5)) == pytest.approx(SHADES[1], abs=4)
    assert highlighted(drawn.path) == pytest.approx((0.6, 0.2, 0.9, 0.3), abs=0.01)


def test_a_passage_that_spans_two_pages_shows_both(tmp_path, home, run):
    stored(book(tmp_path, "pdf"), 1, 2)
    before = snapshot(home)
    said = run("page", "boats", "p1").stdout
    path = Path(said.splitlines()[-1])
    assert "Pages 1, 2" in said and path.is_relative_to(home / "cache")
    assert highlighted(path) == pytest.approx((0.3, 0.2, 0.95, 0.3), abs=0.01)
    assert snapshot(home) == before


def test_an_icon_is_cropped_and_known_again_by_its_box(tmp_path):
    sheet = Image.new("RGB", (1000, 1000), "white")
    sheet.paste("blue", (590, 190, 910, 310))
    sheet.save(path := tmp_path / "boats.png")
    stored(path, 1, text="Pay [icon A]", raw="Pay [icon A]")
    crop = Referee().icon("boats", "p1", "[icon A]")
    assert Image.open(BytesIO(crop)).getcolors()[0][1] == (0, 0, 255)
    Referee().correct_all("boats", "[icon A]", "water")
    stored(path, 1, text="Spend [icon C] now", raw="Spend [icon C] now")
    assert Referee().export("boats").passages[0].text == "Spend water now"


def test_a_text_file_shows_its_own_lines(harbour, tmp_path, run):
    Referee().ingest(harbour)
    cited = Referee().ask("what does the market pay?", "harbour").citations[0]
    Referee().correct("harbour", cited.id, "barrel", "cask")
    drawn = json.loads(
        run("page", "harbour", cited.id, "--out", tmp_path / "a.jpg", "--json").stdout
    )
    marked = [(each["number"], each["text"]) for each in drawn["excerpt"] if each["marked"]]
    assert marked == [(17, "The market pays 3 coins for each barrel of herrings.")]
    assert drawn["pages"] == [] and Image.open(tmp_path / "a.jpg").convert("L").getextrema()[0] < 99
    assert 0.3 < highlighted(tmp_path / "a.jpg")[1] < 0.7


@pytest.mark.parametrize(
    ("passage", "out", "said"),
    [
        ("p2", None, "no passage"),
        ("note-1", None, "your own note"),
        ("p1", "page.txt", "end page.txt with .png"),
        ("p1", "boats.pdf", "the rulebook itself"),
        ("p1", "boats.pdf/page.png", "Name another file"),
        ("p1", "library/corpus/boats/page.png", "inside the library"),
    ],
)
def test_what_cannot_be_drawn_or_written_is_refused(tmp_path, passage, out, said):
    stored(path := book(tmp_path, "pdf"), 1)
    Referee().note("boats", "No whistling.")
    before = path.read_bytes()
    with pytest.raises(UsageError, match=said):
        Referee().page("boats", passage, out and tmp_path / out)
    assert path.read_bytes() == before


def test_a_damaged_or_lost_original_is_named(tmp_path, home):
    stored(book(tmp_path, "pdf"), 1)
    files.write(copy := next(home.glob("corpus/boats/*.pdf")), b"%PDF-1.4")
    with pytest.raises(UnreadableFileError, match="is damaged"):
        Referee().page("boats", "p1")
    copy.unlink()
    with pytest.raises(UnreadableFileError, match="is gone"):
        Referee().page("boats", "p1")


def test_a_locked_pdf_needs_its_password(shared):
    stored(shared / "awkward" / "password.pdf", 1)
    with pytest.raises(UnreadableFileError, match="--password"):
        Referee().page("boats", "p1")
    assert Referee().page("boats", "p1", password="openpassword").pages == [1]
