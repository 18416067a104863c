"""A ZIP of pages is one book, and a packed file that cannot be read costs the library nothing."""

from io import BytesIO

import pytest
from PIL import Image

from referee import Referee
from tests.conftest import snapshot
from tests.ingest.ocr.pages import page
from tests.ingest.readers.files import document_in, png, zipped
from tests.ingest.readers.test_pdf import RULE, book, text

FIRST, LAST = "Each captain starts with three barrels.", "The first captain to light a beacon wins."


def scan(words, kind):
    page(words, (800, 240)).save(saved := BytesIO(), kind)
    return saved.getvalue()


def test_a_zip_of_pages_is_read_drawn_backed_up_and_read_again(tmp_path, home):
    (path := tmp_path / "rules.cbz").write_bytes(
        zipped(
            {
                "part 10/page1.jpg": scan(LAST, "JPEG"),
                "part 2/page10.pdf": book(tmp_path, text()).read_bytes(),
                "part 2/page2.png": scan(FIRST, "PNG"),
                "__MACOSX/part 2/._page2.png": b"junk",
                "ComicInfo.xml": "<ComicInfo/>",
            }
        )
    )
    (added,) = Referee(home).ingest(path, "marsh", lang="en").ingested
    assert (added.source.pages, added.source.warnings) == (3, [])
    path.unlink()
    Referee(home).backup(tmp_path / "backup.zip")
    (referee := Referee(tmp_path / "other")).restore(tmp_path / "backup.zip")
    assert not referee.ingest_again("marsh", lang="en").failures
    passages = referee.export("marsh").passages
    assert [(each.page, each.text) for each in passages] == [(1, FIRST), (2, RULE), (3, LAST)]
    is_tall = []
    for passage in passages:
        referee.page("marsh", passage.id, tmp_path / "page.png")
        with Image.open(tmp_path / "page.png") as drawn:
            is_tall.append(drawn.height > drawn.width)
    assert is_tall == [False, True, False]


def test_a_damaged_page_keeps_its_place_and_other_files_are_named(tmp_path):
    parts = {"1.png": png("white")[:40], "2.pdf": book(tmp_path, text()).read_bytes()}
    document = document_in(tmp_path, zipped(parts | {"errata.txt": "Pay 4."}))
    assert {line.page for line in document.lines()} == {2}
    damaged, unread = document.warnings
    assert damaged.startswith("Page 1: 1.png: The image is damaged") and "errata.txt" in unread


def locked():
    packed = bytearray(zipped({"1.png": png("white")}))
    packed[packed.index(b"PK\x01\x02") + 8] |= 1
    return bytes(packed)


UNREADABLE = {
    "cut short": zipped({"1.png": png("white")})[:-30],
    "locked with a password": locked(),
    "holds no page": zipped({}),
    "slides": zipped({"[Content_Types].xml": "", "ppt/media/1.png": png("white")}),
    "workbook is damaged": zipped({"xl/workbook.xml": "<workbook>"}),
    "Download or save it again": zipped({"META-INF/container.xml": "<container/>"}),
    "damaged or cut": zipped({"mimetype": "application/vnd.oasis.opendocument.text"}),
    "flat XML": b'<?xml version="1.0"?>\n<office:document><text:p>Sail.</text:p>',
    "web archive holds no page": b"MIME-Version: 1.0\nContent-Type: multipart/related\n\n",
}


@pytest.mark.parametrize("cause", UNREADABLE)
def test_a_bad_file_gets_its_cause_and_leaves_the_earlier_one(home, harbour, cause):
    (referee := Referee(home)).ingest(harbour, "harbour")
    before = snapshot(home)
    harbour.write_bytes(UNREADABLE[cause])
    (failure,) = referee.ingest(harbour, "harbour").failures
    assert (failure.exit_code, cause in failure.message) == (4, True), failure
    assert snapshot(home) == before
