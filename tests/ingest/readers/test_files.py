import io
import os
import zipfile

import pytest

from referee.errors import UnreadableFileError
from referee.ingest.options import ReadOptions
from referee.ingest.readers import formats, read
from tests.ingest.reading import texts_in


def zipped(**parts):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name.replace("_", "/"), content)
    return packed.getvalue()


BAD = {
    "empty": lambda: b"",
    "no text": lambda: b" \r\n\t\n",
    "binary": lambda: bytes(range(256)),
    "old or password": lambda: b"\xd0\xcf\x11\xe0" + bytes(600),
    "RTF": lambda: rb"{\rtf1 Rules}",
    "zip archive": lambda: zipped(rules="Sail."),
    "damaged": lambda: zipped(word_document="Sail.")[:-30],
    "damaged or cut": lambda: zipped(**{"word_document.xml": "Sail."}),
    "nested": lambda: b"<html>" + b"<div>" * 5000,
    "nested more": lambda: b"# A\n\n## B\n\n" + b">" * 5000 + b" deep",
    "levels deep": lambda: b".. note::\n\n.. note::\n\n" + b"- " * 2000 + b"deep",
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, cause):
    (tmp_path / "rules.txt").write_bytes(BAD[cause]())
    with pytest.raises(UnreadableFileError, match=cause):
        read(tmp_path / "rules.txt", ReadOptions())


def test_a_missing_file(tmp_path):
    with pytest.raises(UnreadableFileError, match="no such file"):
        read(tmp_path / "rules.txt", ReadOptions())


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(UnreadableFileError, match="not an ordinary file"):
        read(tmp_path / "pipe", ReadOptions())


def test_plain_text_keeps_its_lines_and_their_numbers(tmp_path):
    (tmp_path / "rules.pdf").write_text("\n  **Sail**\tnow\non\x0c.\n \nRest.", encoding="utf-8")
    document = read(tmp_path / "rules.pdf", ReadOptions())
    assert document.plain
    assert [[(line.number, line.text) for line in block.lines] for block in texts_in(document)] == [
        [(2, "  **Sail**\tnow"), (3, "on .")],
        [(5, "Rest.")],
    ]


@pytest.mark.parametrize("name", ["rules.txt", "rules.md", "rules.rst"])
def test_a_long_line_is_read(tmp_path, name):
    (tmp_path / name).write_text("Sail on. " * 100_000)
    assert texts_in(read(tmp_path / name, ReadOptions()))[0].text.count("Sail") == 100_000


def test_a_name_only_breaks_a_tie():
    either = "Tides\n=====\n\nSail *on*."
    assert [formats.of_text(either, end) for end in (".md", ".rst", "")] == [
        "markdown",
        "rst",
        "plain",
    ]
    assert formats.of_text("# Tides\n\n## Dawn\n\nSail.", ".rst") == "markdown"


def test_real_files_by_content(shared):
    kinds = {".txt": "plain", ".md": "markdown", ".rst": "rst", ".html": "html"}
    kinds |= {".pdf": "pdf", ".docx": "zip", ".jpg": "image", ".png": "image", ".tif": "image"}
    for folder in ("rulebooks", "scans", "awkward", "ocr"):
        for path in (shared / folder).iterdir():
            kind = formats.of_bytes(path.read_bytes()[:1024])
            if kind == "text":
                kind = formats.of_text(path.read_text("utf-8"), "")
            assert kind == kinds[path.suffix], path.name


def test_an_empty_folder(tmp_path):
    with pytest.raises(UnreadableFileError, match="folder holds no file"):
        read(tmp_path, ReadOptions())
