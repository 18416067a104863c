"""Looking after a library, on any system."""

import json
import os
import shutil
import sys
from pathlib import Path

import pytest

from referee import LibraryError, Referee, UsageError
from referee.library import files
from tests.conftest import ROOT, snapshot


def test_doctor_names_a_broken_checker(run, home, harbour):
    Referee().ingest(harbour)
    sample = ROOT / "tests" / "samples" / "own-checkers" / "sale.checker.toml"
    own = Path(shutil.copy(sample, home / "corpus" / "harbour"))
    assert not [check for check in Referee().doctor() if check.name == "harbour"]

    own.write_text(own.read_text("utf-8").replace("price = 3", "price = 4"), "utf-8")
    (check,) = (check for check in Referee().doctor() if check.name == "harbour")
    assert check.exit_code == 2 and str(own) in check.finding
    assert "referee checker test harbour sale" in check.finding
    assert Referee().games("harbour")[0].warnings == [check.finding]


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


def test_brackets_beside_a_star_are_part_of_the_name(run, harbour):
    (folder := harbour.with_name("Games [old]")).mkdir()
    shutil.copy(harbour, folder)
    assert run("ingest", folder / "*.md").returncode == 0


def test_again_replaces_no_file_that_it_holds_open(harbour, monkeypatch):
    Referee().ingest(harbour)
    open, replace, opened = Path.open, Path.replace, []

    def noting(path, *arguments, **options):
        opened.append((path, file := open(path, *arguments, **options)))
        return file

    def as_on_windows(path, to):
        if any(each == to and not file.closed for each, file in opened):
            raise PermissionError
        return replace(path, to)

    monkeypatch.setattr(Path, "open", noting)
    monkeypatch.setattr(Path, "replace", as_on_windows)
    assert Referee().ingest_again("harbour").ingested[0].change == "replaced"


def test_again_reads_the_markup_that_the_name_told(home, tmp_path):
    (book := tmp_path / "boats.markdown").write_text("A boat sails **two** `spaces` a turn.")
    Referee().ingest(book)
    before = snapshot(home)
    Referee().ingest_again("boats")
    assert snapshot(home) == before


@pytest.mark.parametrize("name", ["Правила настольной игры.md", "é" * 40 + "a.md", "aux"])
def test_a_file_of_any_name_can_be_mended_and_backed_up(home, harbour, tmp_path, name):
    referee = Referee()
    referee.ingest(harbour.rename(harbour.with_name(name)), "harbour")
    next(home.rglob("*.source.json")).write_text("{")
    referee.ingest_again("harbour")
    (game,) = referee.games("harbour")
    assert len(game.sources) == 1 and not game.problems
    assert referee.backup(tmp_path / "saved.zip") == ["harbour"]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a name is always text")
def test_a_name_in_another_encoding_is_reported(run, harbour):
    odd = harbour.rename(harbour.with_name(os.fsdecode(b"r\xe8gles.md")))
    report = json.loads(run("ingest", odd, odd.with_suffix(".pdf"), "--json").stdout)
    assert (len(report["ingested"]), len(report["failures"])) == (1, 1)


def test_a_name_may_start_with_a_tilde(run, harbour, monkeypatch):
    monkeypatch.chdir(harbour.parent)
    Referee().ingest(harbour)
    for command in ("backup ~old.zip", "restore ~old.zip", "review harbour --html ~old.html"):
        assert run(*command.split()).returncode == 0


def test_files_get_the_usual_permissions(home, harbour):
    Referee().ingest(harbour)
    assert {path.stat().st_mode for path in home.rglob("*.json")} == {harbour.stat().st_mode}


def test_two_files_of_one_name_in_one_call_do_not_replace_each_other(tmp_path):
    folders = [tmp_path / "base", tmp_path / "expansion"]
    for spaces, folder in enumerate(folders, 2):
        folder.mkdir()
        (folder / "rules.txt").write_text(f"A boat sails {spaces} spaces each turn.")
    for order in (folders, folders, folders[::-1]):
        (failure,) = Referee().ingest(order, "boats").failures
        assert "expansion" in failure.path and "would replace it" in failure.message
        assert "2 spaces" in Referee().export("boats").passages[0].text


def test_a_copy_in_the_same_call_is_ingested_once(harbour):
    copy = shutil.copy(harbour, harbour.with_name("harbour copy.md"))
    done = Referee().ingest([harbour, copy]).ingested
    assert [(each.game, each.change) for each in done] == [
        ("harbour", "added"),
        ("harbour", "unchanged"),
    ]


def test_an_ingest_that_is_stopped_says_what_went_in(home, harbour, tmp_path):
    (gulls := tmp_path / "gulls.txt").write_text("A gull steals one herring.")
    (home / "corpus").mkdir(parents=True)
    (home / "corpus" / "gulls").write_text("a file, where the folder should be")
    with pytest.raises(LibraryError, match=r"before gulls\.txt were ingested"):
        Referee().ingest([harbour, gulls])
