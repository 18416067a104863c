"""Past each limit of docs/limits.md the command refuses, within a gigabyte of memory."""

import io
import json
import struct
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path

import docx
import pypdfium2
import pytest
from PIL import Image

from referee.ingest.readers import limits
from referee.library import backup

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")

GIGABYTE = 10**9
OVER = limits.PIECES + 1


def capped(*arguments):
    # Not RLIMIT_AS: each thread reserves addresses that it never uses.
    return subprocess.run(
        [Path(sys.executable).with_name("referee"), *map(str, arguments)],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (GIGABYTE, GIGABYTE)),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )


def refusal(done, code):
    said = " ".join((done.stdout + done.stderr).split())
    assert (done.returncode, "Traceback" in said) == (code, False), said
    return said


def text(content):
    return lambda path: path.write_text(content(), "utf-8")


def hollow(head, size):
    """Of that size, without taking the room on disk."""

    def write(path):
        with path.open("wb") as file:
            file.write(head)
            file.truncate(size)

    return write


def zipped(path, parts, sizes=None):
    """`sizes` are claimed, as by an archive that really unpacks to them."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
        for name, size in (sizes or {}).items():
            archive.getinfo(name).file_size = size


def word(body=b"", picture=0):
    def write(path):
        docx.Document().save(empty := io.BytesIO())
        with zipfile.ZipFile(empty) as archive:
            parts = {name: archive.read(name) for name in archive.namelist()}
        main = parts["word/document.xml"].replace(b"<w:body>", b"<w:body>" + body)
        parts |= {"word/document.xml": main, "word/media/map.png": b""}
        zipped(path, parts, {"word/media/map.png": picture})

    return write


def long_pdf(path):
    pdf = pypdfium2.PdfDocument.new()
    for _ in range(limits.PAGES + 1):
        pdf.new_page(10, 10)
    pdf.save(path)


def long_tiff(path):
    """By hand: Pillow walks through all the pages to add one."""
    tags = {256: 1, 257: 1, 258: 8, 262: 1, 273: 0, 279: 1}
    page = struct.pack("<H", len(tags))
    page += b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags.items())
    starts = [8 + (len(page) + 4) * number for number in range(limits.PAGES + 1)]
    pages = (struct.pack("<I", start) + page for start in starts)
    path.write_bytes(b"II*\0" + b"".join(pages) + bytes(4))


def huge_png(path):
    Image.new("1", (8, 8)).save(path)
    png = path.read_bytes()
    header = b"IHDR" + struct.pack(">II", 15_000, 15_000) + png[24:29]
    path.write_bytes(png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:])


def packed(parts, sizes=None):
    return lambda path: zipped(path, parts(), sizes)


def workbook(sheet):
    return packed(lambda: {"xl/workbook.xml": "<a/>", "xl/worksheets/sheet1.xml": sheet})


REPEATED = '<table-row number-rows-repeated="999999"><table-cell><p>a</p></table-cell></table-row>'
ODS = {
    "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
    "content.xml": f"<a><body><spreadsheet><table>{REPEATED}</table></spreadsheet></body></a>",
}
EPUB = {"META-INF/container.xml": "<a/>", "map.png": ""}
WIDE_TABLE = "|a" * 200 + "|\n" + "|-" * 200 + "|\n" + "a\n" * 300 + "\n"
TABLE_OPENS, TABLE_CLOSES = b"<w:tbl><w:tr><w:tc>", b"</w:tc></w:tr></w:tbl>"
FILES = {
    "large.pdf": (hollow(b"%PDF-1.7", limits.SCAN_BYTES + 1), "limit for a PDF is 2,000 MB"),
    "large.jpg": (hollow(b"\xff\xd8\xff", limits.SCAN_BYTES + 1), "for an image is 2,000 MB"),
    "large.txt": (hollow(b"Sail. " * 200, limits.TEXT_BYTES + 1), "limit for a text is 10 MB"),
    "long.pdf": (long_pdf, "the limit is 2,000"),
    "long.tif": (long_tiff, "the limit is 2,000"),
    "huge.png": (huge_png, "210 megapixels"),
    "pictures.docx": (word(picture=limits.UNPACKED_BYTES), "unpacked Word file is 300 MB"),
    "wordy.docx": (word(b" " * limits.MARKUP_BYTES), "of an unpacked Word file is 15 MB"),
    "dense.docx": (word(b"<w:p/>" * OVER), "the limit is 100,000"),
    "dense.csv": (text(lambda: "a,b\n" * OVER), "the limit is 100,000"),
    "merged.xlsx": (workbook('<mergeCell ref="A1:XFD1048576"/>'), "the limit is 100,000"),
    "repeated.ods": (packed(lambda: ODS), "the limit is 100,000"),
    "large.epub": (packed(lambda: EPUB, {"map.png": limits.UNPACKED_BYTES}), "EPUB is 300 MB"),
    "large.cbz": (packed(lambda: {"1.png": ""}, {"1.png": limits.SCAN_BYTES + 1}), "2,000 MB"),
    "long.cbz": (packed(lambda: {f"{n}.png": "" for n in range(2001)}), "the limit is 2,000"),
    "large.mhtml": (hollow(b"MIME-Version: 1.0\n", limits.WEB_ARCHIVE_BYTES + 1), "is 100 MB"),
    "dense.txt": (text(lambda: "Go.\n" * OVER), "the limit is 100,000"),
    "dense.md": (text(lambda: "*a* " * OVER), "the limit is 100,000"),
    "wide.md": (text(lambda: WIDE_TABLE * 50), "the limit is 100,000"),
    "dense.rst": (text(lambda: "- a\n" * OVER), "the limit is 100,000"),
    "dense.html": (text(lambda: "<html>" + "<p>a" * OVER), "the limit is 100,000"),
    "deep.docx": (word(TABLE_OPENS * 120 + TABLE_CLOSES * 120), "more than 100 levels"),
    "stairs.rst": (text(lambda: "".join(" " * n + "a\n\n" for n in range(4400))), "100 levels"),
    "deep.html": (text(lambda: "<html>" + "<div>" * 5000), "more than 100 levels"),
    "deep.md": (text(lambda: ">" * 5000 + " deep"), "more than 100 levels"),
    "deep.rst": (text(lambda: "- " * 2000 + "deep"), "more than 100 levels"),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_past_a_limit_is_refused(tmp_path, home, name):
    write, limit = FILES[name]
    write(tmp_path / name)
    assert limit in refusal(capped("ingest", tmp_path / name, "--game", "big"), 4)
    assert not (home / "corpus" / "big").exists()


def test_dense_markup_just_below_the_limit_is_read(tmp_path):
    sentence = "*Sail* *the* *boat* *home* *again* *when* *the* *wind* *has* *turned*. "
    (tmp_path / "dense.md").write_text(sentence * (limits.PIECES // 20), "utf-8")
    assert capped("ingest", tmp_path / "dense.md").returncode == 0


def test_a_long_line_is_cut_into_passages(tmp_path):
    (tmp_path / "line.txt").write_text("A ship pays a toll in each harbour. " * 10_000, "utf-8")
    assert capped("ingest", tmp_path / "line.txt", "--game", "line").returncode == 0
    passages = json.loads(capped("export", "line", "--format", "json").stdout)["passages"]
    assert sum(each["text"].count("toll") for each in passages) == 10_000
    assert max(len(each["text"]) for each in passages) <= 900


@pytest.mark.parametrize(
    ("size", "limit"),
    [(backup.LARGEST_UNPACKED + 1, "100 GB"), (backup.LARGEST_JSON + 1, "250 MB")],
)
def test_a_backup_that_unpacks_too_large_is_refused(tmp_path, harbour, size, limit):
    capped("ingest", harbour)
    capped("backup", tmp_path / "sound.zip")
    with zipfile.ZipFile(tmp_path / "sound.zip") as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    source = next(name for name in parts if name.startswith("corpus/") and name.endswith(".json"))
    zipped(tmp_path / "large.zip", parts, {source: size})
    assert limit in refusal(capped("restore", tmp_path / "large.zip"), 4)


@pytest.mark.parametrize(
    ("arguments", "limit"),
    [
        (["ask", "toll " * 20_000], "2000"),
        (["rule", "risk-2210.conquest_odds", "attackers=301", "defenders=5"], "300"),
        (["rule", "galaxy-trucker.draw_ship", "ship=II; " + "8,5=H2 " * 2000], "10000"),
        (["rule", "astronuts.turn", "moves=" + "end;" * 101], "100"),
    ],
    ids=["question", "army", "ship", "turn"],
)
def test_an_input_past_a_limit_is_invalid(arguments, limit):
    assert f" {limit}" in refusal(capped(*arguments), 2).replace(",", "")


@pytest.mark.parametrize(
    ("arguments", "limit"),
    [
        (["ask", "--batch", "{}"], "50,000,000 bytes"),
        (["rule", "galaxy-trucker.draw_ship", "ship=@{}"], "100,000 bytes"),
    ],
    ids=["batch", "ship"],
)
def test_a_file_of_inputs_past_its_limit_is_not_read(tmp_path, arguments, limit):
    hollow(b"II", 2 * GIGABYTE)(tmp_path / "inputs")
    done = capped(*(argument.format(tmp_path / "inputs") for argument in arguments))
    assert limit in refusal(done, 4).replace(str(tmp_path), "")
