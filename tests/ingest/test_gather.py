import errno
import os
from pathlib import Path

import pytest

from referee.ingest.gather import gather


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
