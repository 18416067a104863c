import errno
import os
from pathlib import Path

import pytest

from referee.ingest.gather import gather
from tests.ingest.readers.files import png


@pytest.mark.parametrize(
    ("name", "game"),
    [
        ("Harbour_Rules_v2.pdf", "harbour"),
        ("harbour-reference-cards-fr.pdf", "harbour"),
        ("mill-of-cards.pdf", "mill-of-cards"),
        ("Cards and Sacks.md", "cards-and-sacks"),
    ],
)
def test_a_file_names_its_game(tmp_path, name, game):
    assert [found.game for found in gather([tmp_path / name])] == [game]


def test_a_folder_that_cannot_be_opened_is_not_passed_over(tmp_path, monkeypatch):
    def scandir(folder, real=os.scandir):
        if Path(folder).name == "locked":
            raise PermissionError(errno.EACCES, "Permission denied", folder)
        return real(folder)

    (tmp_path / "locked").mkdir()
    (tmp_path / "mill.txt").touch()
    monkeypatch.setattr(os, "scandir", scandir)  # permissions do not stop an administrator
    assert [found.file for found in gather([tmp_path])] == ["locked", "mill.txt"]


def test_a_web_pages_own_files_are_no_rulebooks(tmp_path):
    files = {
        "mill.html": b"<html><p>Pay 3 <img src=art/coin.png>.<img src=art/scan.png>",
        "mill_fichiers/advert.html": b"",
        "mill_scans/1.png": b"",
        "art/coin.png": png("gold"),
        "art/scan.png": png("white", 700),
        "art/look.css": b"",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    found = {each.file for each in gather([tmp_path])}
    assert found == {"mill.html", "mill_scans/1.png", "art/scan.png"}
    assert [each.file for each in gather([tmp_path / "mill_fichiers"])] == ["mill.html"]
