"""`format-1/` was written by the first release. Every later one opens it: never make it anew."""

import shutil
from pathlib import Path

import pytest

from referee import Referee
from tests.conftest import snapshot

FIXTURE = Path(__file__).with_name("format-1")


@pytest.fixture
def old(home):
    shutil.copytree(FIXTURE, home)
    return Referee(home)


def test_it_opens_whole(old):
    games = {game.id: game for game in old.games() if game.sources}
    held = {id: [(each.file, each.role) for each in game.sources] for id, game in games.items()}
    assert held == {
        "astronuts": [("sample-scan.png", "rulebook")],
        "harbour": [("errata.md", "errata"), ("harbour.md", "rulebook")],
    }
    assert not [said for game in games.values() for said in game.problems + game.warnings]
    assert (games["harbour"].name, games["harbour"].aliases) == ("harbour", ["Les Phares"])
    assert [each.state for id in games for each in old.corrections(id)] == ["applied"] * 4


def test_its_text_is_corrected_and_amended(old):
    (coins, *_) = old.ask("Les Phares: how many coins does each player take?").citations
    assert (coins.text[-8:], coins.file, coins.lines) == ("9 coins.", "harbour.md", (5, 5))
    assert "The richest player wins." in [each.text for each in old.export("harbour").passages]

    erratum, printed, *_ = old.ask("how many herrings fit in a hold?", "harbour").citations
    assert erratum.role == "errata" and "most 8" in erratum.text and "most 6" in printed.text
    beside = old.ask("what does a boat at sea catch?", "harbour").citations
    assert "A lighthouse keeper never fishes." in [each.text for each in beside]


def test_its_scan_is_cited_and_shown(old):
    cited = old.fate(3, 6).citations[0]
    assert (cited.file, cited.page) == ("sample-scan.png", 1) and "câlins" in cited.text
    assert "data:image/" in old.review_page("astronuts")


def test_it_rules_by_its_number_its_table_and_its_checker(old):
    end = old.rule("astronuts.game_end", {"colonies": [10, 1], "nuts_left": 1})
    assert "colonies_to_win" in [each.id for each in end.citations if each.role == "number"]
    assert {each.name: each.value for each in old.numbers("astronuts")}["colonies_to_win"] == 10
    assert "Heavy swell" in old.roll("harbour", "storm", 3).ruling.verdict
    assert old.ask("I sell five barrels", "harbour").ruling.result == {"coins": 15}


def test_its_sitting_goes_on_from_the_open_question(old):
    sitting = old.table()
    assert not sitting.greet().warnings and sitting.history[0] == "players Ann, Bob"
    ruling = sitting.say("5").answer.ruling
    assert ruling.inputs == {"attacker_roll": 5, "defender_roll": 5, "power_laser": True}
    assert ruling.result == {"destroyed": True}


def test_its_originals_are_known_again_and_reading_changes_nothing(old, home):
    (scan,) = FIXTURE.glob("corpus/astronuts/*.png")
    (again,) = old.ingest(scan, "astronuts").ingested
    assert again.change == "unchanged"
    assert len(old.reindex()) == 2 and snapshot(home) == snapshot(FIXTURE)


def test_it_survives_a_backup(old, tmp_path):
    old.backup(tmp_path / "saved.zip")
    Referee(tmp_path / "other").restore(tmp_path / "saved.zip")
    assert snapshot(tmp_path / "other") == snapshot(FIXTURE)
