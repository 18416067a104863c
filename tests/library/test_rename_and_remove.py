"""Naming games and removing them."""

import shutil

import pytest

from referee import LibraryError, Referee, UsageError
from tests.conftest import snapshot


@pytest.fixture
def referee(harbour):
    referee = Referee()
    referee.ingest(harbour)
    referee.note("harbour", "The loser washes the dishes.")
    return referee


def test_a_renamed_game_keeps_all_that_it_had(referee):
    assert referee.rename("harbour", "Feux de Port") == "feux-de-port"
    assert "harbour" not in referee.game_ids()
    answer = referee.ask("Feux de port: who washes the dishes?")
    assert (answer.game, answer.citations[0].role) == ("feux-de-port", "note")


def test_a_folder_that_cannot_be_moved_keeps_its_name(referee, home):
    (home / "corpus" / "port").write_text("a file, where the folder should go")
    before = snapshot(home)
    with pytest.raises(LibraryError):
        referee.rename("harbour", "Port")
    assert snapshot(home) == before


def test_a_built_in_game_keeps_its_id(referee):
    assert referee.rename("astronuts", "Space Nuts") == "astronuts"
    assert referee.name_of("space nuts") == "Space Nuts"


def test_a_name_is_never_a_path(referee, home):
    assert referee.rename("harbour", "../../port") == "port"
    assert (home / "corpus" / "port").is_dir()


@pytest.mark.parametrize("name", ["Astronuts", "galaxy trucker", "", "?!", "x" * 200])
def test_a_name_that_is_taken_or_is_none_is_refused(referee, home, name):
    before = snapshot(home)
    for naming in (referee.rename, referee.alias):
        with pytest.raises(UsageError):
            naming("harbour", name)
    assert snapshot(home) == before


def test_an_alias_names_the_game_until_it_is_dropped(referee):
    referee.alias("harbour", "Le Phare")
    assert referee.id_of("le phare") == "harbour"
    referee.alias("harbour", remove=["le phare"])
    with pytest.raises(UsageError, match="no game"):
        referee.id_of("le phare")


def test_removing_a_game_leaves_nothing_of_it(referee, home):
    referee.alias("harbour", "Le Phare")
    lost = referee.remove("harbour", dry_run=True)
    assert (lost.sources, lost.notes) == (["harbour.md"], 1) and snapshot(home)
    assert referee.remove("le phare") == lost
    assert snapshot(home) == {} and not (home / "indexes" / "harbour.sqlite").exists()
    assert referee.ask("who washes the dishes?").game != "harbour"
    referee.alias("astronuts", "Le Phare")


def test_removing_a_source_keeps_the_rest(referee, home):
    with pytest.raises(UsageError, match=r"Did you mean harbour\.md"):
        referee.remove("harbour", "harbor.md")
    referee.remove("harbour", "harbour.md")
    assert [name.rsplit("harbour")[-1][1:] for name in snapshot(home)] == ["notes.json"]
    assert referee.ask("who washes the dishes?", "harbour").citations[0].role == "note"


def test_a_damaged_game_can_be_removed(referee, home):
    for path in home.glob("corpus/harbour/*.json"):
        path.write_text("{")
    referee.remove("harbour")
    assert snapshot(home) == {}


def test_a_built_in_game_goes_back_to_its_digest(referee):
    referee.set_numbers("astronuts", {"colonies_to_win": 10})
    assert referee.remove("astronuts").numbers == 1
    assert referee.fate(3, 4).status == "ruling"
    with pytest.raises(UsageError, match="built in"):
        referee.remove("astronuts")


def test_an_alias_outlives_the_indexes(referee, home):
    referee.alias("harbour", "Le Phare")
    shutil.rmtree(home / "indexes")
    referee.note("astronuts", "No whistling.")
    assert Referee().id_of("le phare") == "harbour"


def test_a_folder_that_is_copied_in_brings_its_aliases(referee, home, tmp_path):
    referee.alias("harbour", "Le Phare")
    shutil.copytree(home / "corpus" / "harbour", tmp_path / "kept")
    referee.remove("harbour")
    shutil.copytree(tmp_path / "kept", home / "corpus" / "harbour")
    assert Referee().id_of("le phare") == "harbour"
