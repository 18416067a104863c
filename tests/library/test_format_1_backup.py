"""A backup and saved sittings written by the first release, with what it printed for them.

Every later release must open `format-1-backup/` and say the same: never make it anew.
"""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from referee import Referee
from tests.conftest import snapshot

FIXTURE = Path(__file__).with_name("format-1-backup")
GAMES = ["astronuts", "harbour", "ramparts"]


def printed(name):
    return (FIXTURE / "printed" / name).read_text("utf-8")


# For each saved sitting: the lines that were typed on resuming it, and the replies to them.
SITTINGS = json.loads(printed("sittings.json"))


def with_keys_of(then, now):
    """`now` without the keys that were added since `then`, as a later release may do."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: with_keys_of(then[key], now[key]) for key in then if key in now}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(with_keys_of, then, now))
    return now


@pytest.fixture
def old(home):
    """The library as it lay on disk: a backup holds its files unchanged."""
    with zipfile.ZipFile(FIXTURE / "backup.zip") as archive:
        archive.extractall(home)
    return Referee(home)


def test_the_backup_is_restored_byte_for_byte(old, home, tmp_path):
    restored = Referee(tmp_path / "other").restore(FIXTURE / "backup.zip")
    assert [(each.game, each.change) for each in restored] == [(id, "added") for id in GAMES]
    assert snapshot(tmp_path / "other") == snapshot(home)
    assert {each.change for each in old.restore(FIXTURE / "backup.zip")} == {"unchanged"}


def test_no_game_has_a_problem_or_a_warning(old):
    reports = [report for id in GAMES for report in old.games(id)]
    assert not [said for report in reports for said in report.problems + report.warnings]
    assert old.id_of("Les Remparts") == "ramparts"


@pytest.mark.parametrize("game", GAMES)
def test_passages_ids_and_corrections_are_the_same(old, run, game):
    assert run("export", game, "--format", "md").stdout == printed(f"{game}.md")
    for name, command in {
        f"{game}.json": ("export", game, "--format", "json"),
        f"{game}.corrections.json": ("correct", game, "--json"),
    }.items():
        then = json.loads(printed(name))
        assert with_keys_of(then, json.loads(run(*command).stdout)) == then


def test_own_checkers_rule_with_their_house_numbers(old):
    assert old.rule("harbour.sale", {"barrels": 5}).ruling.result == {"coins": 20}
    assert old.rule("harbour.catch", {"aboard": 3, "lantern": True}).ruling.result == {"kept": 3}
    assert len(old.own_checkers("ramparts")) == 3


def test_a_dice_table_follows_its_corrected_keys(old):
    assert "The mast snaps" in old.roll("harbour", "storm", 2).ruling.verdict


@pytest.mark.parametrize("game", GAMES)
def test_corrections_and_checkers_outlive_ingesting_again(old, game):
    report = old.ingest_again(game)
    assert report.ingested and not report.failures and not report.unfit
    assert not old.games(game)[0].warnings


@pytest.mark.parametrize("name", SITTINGS)
def test_a_saved_sitting_goes_on(old, home, name):
    (home / "sittings").mkdir()
    shutil.copy(FIXTURE / "sittings" / f"{name}.json", home / "sittings" / "table.json")
    sitting = old.table()
    assert not sitting.greet().warnings
    for then in SITTINGS[name]:
        reply = json.loads(json.dumps(sitting.say(then["line"]).to_dict()))
        ruling = reply["ruling"] or {"inputs": None, "result": None}
        now = reply | ruling | {"line": then["line"]}
        assert with_keys_of(then, now) == then
