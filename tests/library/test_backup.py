"""Backups, and restoring one into a library that has games of its own."""

import os
import stat
import sys
import zipfile
from pathlib import Path

import pytest

from referee import LibraryError, Referee, UnreadableFileError, UsageError
from referee.library import backup
from tests.conftest import snapshot


@pytest.fixture
def saved(harbour, tmp_path):
    referee = Referee(tmp_path / "first")
    referee.ingest(harbour)
    hold = next(each for each in referee.export("harbour").passages if "hold" in each.text)
    referee.correct("harbour", hold.id, "thrown back", "given away")
    referee.note("harbour", "The loser washes the dishes.")
    referee.alias("harbour", "Le Phare")
    referee.set_numbers("astronuts", {"colonies_to_win": 10})
    assert referee.backup(tmp_path / "saved.zip") == ["astronuts", "harbour"]
    return tmp_path / "saved.zip"


def changes(reports):
    return {each.game: each.change for each in reports}


def repacked(saved, change):
    with zipfile.ZipFile(saved) as archive:
        members = {name: change(name, archive.read(name)) for name in archive.namelist()}
    with zipfile.ZipFile(saved, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)


def test_a_restored_library_is_the_one_that_was_saved(saved, home, tmp_path):
    assert changes(Referee().restore(saved)) == {"astronuts": "added", "harbour": "added"}
    assert snapshot(home) == snapshot(tmp_path / "first")
    assert "given away" in Referee().ask("Le Phare: what does a hold carry?").citations[0].text
    assert set(changes(Referee().restore(saved)).values()) == {"unchanged"}
    assert snapshot(home) == snapshot(tmp_path / "first")


def test_restoring_loses_nothing_of_either_side(saved, harbour):
    referee = Referee()
    harbour.write_text(harbour.read_text("utf-8").replace("7 coins", "9 coins"), "utf-8")
    referee.ingest(harbour)
    referee.note("harbour", "No whistling on board.")
    referee.set_numbers("astronuts", {"colonies_to_win": 12})
    astronuts, merged = referee.restore(saved)
    assert "stays 12" in astronuts.remarks[0] and "harbour (2).md" in merged.remarks[0]
    export = referee.export("harbour")
    text = " ".join(each.text for each in export.passages)
    assert "9 coins" in text and "7 coins" in text and "thrown back" not in text
    assert len({each.id for each in export.passages}) == len(export.passages)
    assert [note.id for note in export.notes] == ["note-1", "note-2"]
    assert not referee.games("le phare")[0].problems
    assert changes(referee.restore(saved))["harbour"] == "unchanged"


def test_restoring_mends_a_damaged_source(saved, home):
    Referee().restore(saved)
    whole = snapshot(home)
    next(home.glob("corpus/harbour/*.source.json")).write_text("{")
    Referee().restore(saved)
    assert snapshot(home) == whole


def test_an_older_edition_does_not_take_the_place_of_a_damaged_one(saved, home, harbour):
    referee = Referee()
    harbour.write_text(harbour.read_text("utf-8").replace("7 coins", "9 coins"), "utf-8")
    referee.ingest(harbour)
    next(home.glob("corpus/harbour/*.source.json")).write_text("{")
    referee.restore(saved)
    referee.ingest_again("harbour")
    text = " ".join(each.text for each in referee.export("harbour").passages)
    assert "9 coins" in text and "7 coins" in text


def test_a_forbidden_game_is_not_left_out_unsaid(saved, tmp_path, monkeypatch):
    scandir, before = os.scandir, saved.read_bytes()

    def forbidding(folder):
        if Path(folder).name == "harbour":
            raise PermissionError(13, "Permission denied", str(folder))
        return scandir(folder)

    monkeypatch.setattr(os, "scandir", forbidding)
    with pytest.raises(LibraryError, match="Permission denied"):
        Referee(tmp_path / "first").backup(saved)
    assert saved.read_bytes() == before


def link(name):
    member = zipfile.ZipInfo(name)
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


@pytest.mark.parametrize(
    "member",
    [
        "../escaped",
        "corpus/harbour/../../../escaped",
        "{tmp}/escaped",
        "corpus/harbour/..\\..\\escaped",
        "corpus/harbour/C:escaped",
        "corpus/harbour/NUL.txt",
        "corpus/Not An Id/game.json",
        "corpus/harbour/NOTES.json",
        "corpus/harbour/notes.json/under-a-file",
        link("corpus/harbour/elsewhere"),
    ],
)
def test_an_unsafe_member_is_refused_before_anything_is_written(saved, home, tmp_path, member):
    with zipfile.ZipFile(saved, "a") as archive:
        archive.writestr(member.format(tmp=tmp_path) if isinstance(member, str) else member, "x")
    with pytest.raises(UnreadableFileError, match="nothing restored"):
        Referee().restore(saved)
    assert not home.exists() and not (tmp_path / "escaped").exists()


@pytest.mark.parametrize("limit", ["LARGEST_UNPACKED", "LARGEST_JSON"])
def test_a_backup_that_unpacks_too_large_is_refused(saved, home, monkeypatch, limit):
    monkeypatch.setattr(backup, limit, 1000)
    with pytest.raises(UnreadableFileError, match="unpacks to over"):
        Referee().restore(saved)
    assert not home.exists()


@pytest.mark.parametrize("newer", ["library.json", "notes.json"])
def test_a_newer_format_is_refused(saved, home, newer):
    repacked(saved, lambda name, data: b'{"format": 3}' if name.endswith(newer) else data)
    with pytest.raises(LibraryError, match="format 3"):
        Referee().restore(saved)
    assert not home.exists()


def test_a_damaged_game_is_left_out_whole_and_the_others_are_restored(saved, home):
    repacked(saved, lambda name, data: data[:-9] if name.endswith("notes.json") else data)
    assert changes(Referee().restore(saved)) == {"astronuts": "added", "harbour": "failed"}
    assert [each.name for each in (home / "corpus").iterdir()] == ["astronuts"]


def test_a_full_disk_leaves_each_game_as_it_was_or_whole(saved, tmp_path, monkeypatch):
    for fails_at in range(1, 11):
        referee = Referee(tmp_path / f"full-{fails_at}")
        referee.note("astronuts", "No whistling.")
        before, calls = snapshot(referee.home), []

        def fsync(handle, calls=calls, fails_at=fails_at):
            calls.append(handle)
            if len(calls) == fails_at:
                raise OSError(28, "No space left on device")

        with monkeypatch.context() as patch:
            patch.setattr("os.fsync", fsync)
            try:
                referee.restore(saved)
            except LibraryError:
                assert not (referee.home / "corpus" / "harbour").exists()
            else:
                assert fails_at > 5
        assert before.items() <= snapshot(referee.home).items()
        assert not any(".unfinished" in name for name in snapshot(referee.home))


@pytest.mark.parametrize("cut", [0, 200, -30])
def test_what_is_no_backup_gets_a_clear_error(saved, cut):
    saved.write_bytes(saved.read_bytes()[:cut])
    with pytest.raises(UnreadableFileError, match="no backup"):
        Referee().restore(saved)


def test_a_backup_overwrites_only_a_backup(saved, harbour, tmp_path):
    referee = Referee(tmp_path / "first")
    referee.backup(saved)
    with pytest.raises(UsageError, match="is no backup"):
        referee.backup(harbour)
    assert "Harbour Lights" in Path(harbour).read_text("utf-8")
    with pytest.raises(UsageError, match="empty"):
        Referee().backup(saved)


@pytest.mark.parametrize(
    "members", [None, {"library.json": "[]"}, {"library.json": '{"format":1}', "a": ""}]
)
def test_a_file_that_only_looks_like_a_backup_stays(saved, tmp_path, members):
    other = tmp_path / "other.zip"
    other.touch()
    if members:
        with zipfile.ZipFile(other, "w") as archive:
            for name, text in members.items():
                archive.writestr(name, text)
    before = other.read_bytes()
    with pytest.raises(UsageError, match="is no backup"):
        Referee(tmp_path / "first").backup(other)
    assert other.read_bytes() == before


def test_damage_is_saved_and_named_and_replaces_no_backup(saved, tmp_path):
    (source,) = (tmp_path / "first").rglob("*.source.json")
    source.write_bytes(cut := source.read_bytes()[:200])
    good = saved.read_bytes()
    for asked, written in [("new.zip", "new.zip"), ("saved.zip", "saved.damaged-1.zip")]:
        with pytest.raises(LibraryError, match=f"(?s){written}.*{source.name} is damaged"):
            Referee(tmp_path / "first").backup(tmp_path / asked)
        with zipfile.ZipFile(tmp_path / written) as archive:
            assert archive.read(f"corpus/harbour/{source.name}") == cut
    assert saved.read_bytes() == good


@pytest.mark.skipif(sys.platform != "linux", reason="other disks hold no such names")
@pytest.mark.parametrize("name", ["NOTES.json", "caf\udce9.txt"])
def test_no_backup_is_written_that_could_not_be_restored(saved, tmp_path, name):
    (tmp_path / "first" / "corpus" / "harbour" / name).touch()
    with pytest.raises(UsageError, match="Rename it"):
        Referee(tmp_path / "first").backup(saved)


def test_a_backup_that_has_lost_its_start_gets_a_clear_error(saved):
    saved.write_bytes(saved.read_bytes()[100:])
    with pytest.raises(UnreadableFileError, match="damaged"):
        Referee().restore(saved)
