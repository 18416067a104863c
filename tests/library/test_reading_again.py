"""`format-1-recut/` was cut into fragments by the first release: never make it anew.

It has corrections of each kind, notes, a house number and two checkers, which must all find their
passages once it is read again, or be reported.
"""

import json
import shutil
from pathlib import Path

import pytest

from referee import Referee
from referee.library.changes import Correction
from referee.library.correcting import correct
from referee.library.former_ids import inherit
from referee.library.source import Passage, Source

FIXTURE = Path(__file__).with_name("format-1-recut")
REST, CARTS = "f74ec54d53", "f9022fde4c"  # the ids that two passages had


@pytest.fixture
def old(home):
    shutil.copytree(FIXTURE, home)
    return Referee(home)


@pytest.fixture
def again(old):
    old.ingest_again("quarry")
    return old


def passage(referee, words):
    (found,) = (each for each in referee.export("quarry").passages if words in each.text)
    return found


def marker(home):
    return json.loads((home / "library.json").read_bytes())["format"]


def test_it_keeps_its_passages_and_says_that_reading_again_would_help(old, home, run):
    assert passage(old, "hut").id == REST and old.ask("what does a digger lift?").citations
    (report,) = old.games("quarry")
    assert report.sources[0].outdated and not report.warnings
    assert "referee ingest --again quarry" in " ".join(run("games").stdout.split())
    assert marker(home) == 1
    old.ingest_again("quarry")
    (report,) = old.games("quarry")
    assert (report.advice, report.sources[0].outdated, marker(home)) == (None, False, 2)


@pytest.mark.parametrize("times", [1, 2])
def test_corrections_find_their_words(old, times):
    for _ in range(times):
        report = old.ingest_again("quarry")
    assert "lifts 2 blocks. However, a tired digger lifts 1 block. It" in passage(old, "hut").text
    assert passage(old, "3 players").cells == ("3", "4")
    assert passage(old, "Rubble").cells == ("4-5", "Rubble", "3")
    assert old.roll("quarry", "cave-in", 3).status == "not_found"
    assert passage(old, "badge").text.startswith("A ruin")
    states = {each.action: each.state for each in old.corrections("quarry")[:-1]}
    assert states == {"merge": "not_needed"} | dict.fromkeys(
        ["replace", "mark", "split"], "applied"
    )
    assert [each.new for each in report.unfit["quarry"]] == ["oldest"]  # its text is hidden


def test_a_marked_fragment_does_not_take_its_rule_with_it(again):
    proof = passage(again, "proof")
    assert (proof.kind, proof.text) == ("boilerplate", "This proof is not for sale.")
    assert passage(again, "hut").kind == "rule"


def test_a_note_follows_its_passage_or_is_reported(old):
    (lost,) = old.ingest_again("quarry").warnings["quarry"]
    assert lost.startswith("note-2 has lost") and lost in old.games("quarry")[0].warnings
    kept, _ = old.notes("quarry")
    assert kept.about == [passage(old, "hut").id]


def test_checkers_rule_across_rows_and_icons(again):
    again.correct_all("quarry", "[icon A]", "stone")
    wall = again.rule("quarry.wall", {"walls": 2})
    assert wall.ruling.result == {"cost": 8} and "Pay 3 stone to" in wall.citations[0].text
    cited = again.rule("quarry.carts", {"players": 3}).citations
    assert passage(again, "3 players").id in [each.id for each in cited]


@pytest.mark.parametrize(
    ("words", "old_words", "new"),
    [("2 players", "5", "6"), ("raise a", "to raise", "not to raise")],
)
def test_a_checker_still_stops_when_its_rule_changes(again, words, old_words, new):
    made = again.correct("quarry", passage(again, words).id, old_words, new)
    assert "gives no ruling" in made.remarks[-1]


def test_a_former_id_still_names_its_words(again):
    assert "hut" in again.show("quarry", REST).passage.text
    again.correct("quarry", CARTS, "2 carts", "1 cart")
    assert passage(again, "4 players").text == "4 players: 1 cart"


def test_a_worded_rows_key_can_be_corrected(again):
    again.correct("quarry", passage(again, "Rubble").id, "4-5", "3-5")
    assert "Rubble" in again.roll("quarry", "cave-in", 3).ruling.verdict


def test_an_old_backup_finds_the_passages_of_a_new_reading(old, tmp_path):
    old.backup(tmp_path / "saved.zip")
    (original,) = FIXTURE.glob("corpus/quarry/*.html")
    shutil.copy(original, tmp_path / "quarry.html")
    (other := Referee(tmp_path / "other")).ingest(tmp_path / "quarry.html")
    other.restore(tmp_path / "saved.zip")
    assert passage(other, "3 players").cells == ("3", "4")
    assert other.notes("quarry")[0].about == [passage(other, "hut").id]
    assert other.restore(tmp_path / "saved.zip")[0].change == "unchanged"


def source(**texts):
    passages = [Passage(id=id, kind="rule", text=each, raw=each) for id, each in texts.items()]
    return Source(file="a", sha256="", language="en", pages=None, passages=passages)


def correction(action, text, **words):
    return Correction(id="fix-1", action=action, file="a", passage="then", text=text, **words)


def test_passages_that_read_alike_keep_their_own_corrections():
    old = source(mill="A mill is worth", once="3 points", barn="Barns", twice="3 points")
    new = source(whole="A mill is worth 3 points", barn="Barns", once="3 points")
    inherit(new, old)
    assert [each.former_ids for each in new.passages] == [("mill", "once"), (), ("twice",)]
    assert new.passages[2].id != "once"


def test_a_word_that_the_new_reading_mends_needs_no_correction():
    new = source(now="Conflicts")
    inherit(new, source(then="Confl icts"))
    made = correction("replace", "Confl icts", old="Confl icts", new="Conflicts")
    assert correct([new], [made])[0].state == "not_needed"


def test_a_merge_takes_a_passage_that_has_grown():
    new = source(then="A mill is worth", rest="3 points. A barn is worth 1, or 2 with a hayloft.")
    correct([new], [correction("merge", "A mill is worth", old="3 points.")])
    assert [each.text[:25] for each in new.passages] == ["A mill is worth 3 points."]


def test_a_correction_that_fits_twice_is_not_guessed():
    new = source(now="A mill: 3 points A barn: 3 points")
    inherit(new, source(mill="A mill:", first="3 points", barn="A barn:", then="3 points"))
    assert correct([new], [correction("replace", "3 points", old="3", new="8")])[0].state == "unfit"
