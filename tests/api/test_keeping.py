"""Looking after a library, on any system."""

import shutil
from pathlib import Path

import pytest

from referee import Referee, UsageError
from referee.library import files
from tests.conftest import ROOT


def test_doctor_names_a_broken_checker(run, home, harbour):
    Referee().ingest(harbour)
    sample = ROOT / "tests" / "samples" / "own-checkers" / "sale.checker.toml"
    own = Path(shutil.copy(sample, home / "corpus" / "harbour"))
    assert not [check for check in Referee().doctor() if check.name == "harbour"]

    own.write_text(own.read_text("utf-8").replace("price = 3", "price = 4"), "utf-8")
    (check,) = (check for check in Referee().doctor() if check.name == "harbour")
    assert check.exit_code == 2 and str(own) in check.finding
    assert "referee checker test harbour sale" in check.finding


def test_an_alias_does_not_rename_a_game(harbour):
    referee = Referee()
    referee.ingest(harbour)
    referee.alias("harbour", "Les Phares")
    (game,) = referee.games("les phares")
    assert (game.name, game.aliases) == ("harbour", ["Les Phares"])


def test_no_checker_takes_a_name_that_windows_keeps(harbour):
    Referee().ingest(harbour)
    with pytest.raises(UsageError, match="Windows"):
        Referee().new_checker("harbour", "market pays", "nul")


def test_a_file_that_a_reader_holds_is_replaced_once_it_is_free(tmp_path, monkeypatch):
    replace, refusals = Path.replace, [PermissionError, PermissionError]

    def as_on_windows(path, to):
        if refusals:
            raise refusals.pop()
        return replace(path, to)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    monkeypatch.setattr(files, "_WAITS", (0, 0))
    files.write(tmp_path / "held", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"new"]


def test_ingest_expands_a_star_that_the_shell_has_left(run, harbour):
    done = run("ingest", harbour.with_name("*.md"))
    assert done.returncode == 0 and "harbour.md" in done.stdout
    assert run("ingest", harbour.with_name("*.pdf")).returncode == 4
