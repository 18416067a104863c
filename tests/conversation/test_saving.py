"""The sitting's file, its dice and its commands."""

import errno
import json
import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from referee import LibraryError, Referee
from referee.library import files


@pytest.fixture
def file(home):
    return home / "sittings" / "table.json"


def test_a_sitting_resumes_with_its_open_question_its_undo_and_its_dice(sit):
    lines = ["I have the laser", "roll 3d6", "I attack with a 5"]
    unbroken = sit("astronuts", *lines, seed=7).say("roll")
    sit("astronuts", *lines, seed=7)
    resumed = Referee().table(seed=7)
    assert resumed.greet().prompt == "The defender's die?"
    assert resumed.say("roll") == unbroken
    resumed.say("undo")
    assert resumed.state.facts == {}


def test_dice_follow_the_seed(sit):
    def throws(seed):
        sitting = sit(None, seed=seed)
        return [sitting.say("lance 20d8").dice for _ in range(2)]

    assert throws(1) == throws(1) != throws(2)
    assert throws(1)[0] != throws(1)[1]
    assert {die for dice in throws(3) for die in dice} <= set(range(1, 9))


def test_each_game_of_the_evening_keeps_its_state_until_new(sit):
    sitting = sit("astronuts", "I have the laser", "game spyrium")
    assert sitting.state.facts == {}
    assert Referee().table("astronuts").state.facts == {"me": {"technologies": ["red"]}}
    assert Referee().table("astronuts", new=True).state.facts == {}


@pytest.mark.parametrize("content", [b"", b'{"format": 1, "state": 3}', b"\xff\x00", b"[" * 9999])
def test_a_damaged_file_is_named_and_set_aside(sit, file, content):
    sit("astronuts")
    file.write_bytes(content)
    (warning,) = Referee().table("astronuts").greet().warnings
    assert str(file) in warning
    assert file.with_name("table.damaged-1.json").read_bytes() == content


@pytest.mark.parametrize("new", [False, True])
def test_a_newer_format_is_refused_and_left_untouched(sit, file, new):
    sit("astronuts")
    file.write_text('{"format": 99}')
    with pytest.raises(LibraryError, match="format 99"):
        Referee().table(new=new)
    assert file.read_text() == '{"format": 99}'


def test_with_no_writable_library_it_runs_and_says_so_once(home):
    home.write_text("a file, where the folder should be")
    sitting = Referee().table("astronuts")
    replies = [sitting.say(line) for line in ("I have the laser", "rule attack_odds me")]
    assert [len(reply.warnings) for reply in replies] == [1, 0]
    assert sitting.say("me").taken[0].input == "power_laser"


def test_a_full_disk_leaves_the_last_step_whole(sit, file, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    sitting = sit("astronuts", "I have the laser")
    before = file.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(files.os, "fsync", fail)
        assert sitting.say("I have the shield").warnings
    assert (file.read_bytes(), list(file.parent.iterdir())) == (before, [file])
    sitting.say("state")
    assert Referee().table().state == sitting.state


@pytest.mark.parametrize(
    ("typed", "meant"), [("/hlp", "help"), ("undoo", "undo"), (":etta", "état")]
)
def test_a_slip_gets_did_you_mean(sit, typed, meant):
    assert f"Did you mean {meant}?" in sit("astronuts").say(typed).message


@pytest.mark.parametrize("line", ["players start with how many NUTS?", "game over when?"])
def test_a_question_may_start_like_a_command(sit, line):
    assert sit("astronuts").say(line).answer


def test_games_cards_and_commands_are_completed(sit):
    sitting = sit("galaxy-trucker")
    assert sitting.complete("game spy") == [("spyrium", 3)]
    assert ("Union Ship", 3) in sitting.complete("card uni")
    assert ("état", 3) in sitting.complete("/eta")


_LINES = """I|Bob|she|and|not|without|has|the laser|shield|2 red|5|0|-1|1 1|6 6|99999999999|roll
    |declare 5 5|move|land|attack|choose|end|reroll|asteroid|ship|ship:|II|@|yes|score|cancel|why
    |more|players Ann, me|I am Bob|card|rule|hit|speed trap|for everybody|engines|dead zone
    |in force|undo
    |small meteor|left|new game|game|spyrium|?|/|=|x=1|what if|fate|lost|\x1b[2J|\udc80|[bold]|"""
_LINE = st.lists(st.sampled_from([each.strip() for each in _LINES.split("|")]), max_size=4)


@settings(max_examples=40, suppress_health_check=list(HealthCheck))
@given(st.sampled_from(["astronuts", "galaxy-trucker", "spyrium"]), st.lists(_LINE, max_size=10))
def test_any_lines_get_replies_and_resume_alike(game, lines):
    sitting = Referee().table(game, new=True, seed=1)
    for words in lines:
        assert "\\u001b" not in json.dumps(sitting.say(" ".join(words)).to_dict())
    assert Referee().table().say("state").rows == sitting.say("state").rows


def test_a_file_that_makes_no_sense_for_its_game_is_damaged_too(sit, file):
    sit("astronuts", "declare 4 6")
    file.write_text(file.read_text("utf-8").replace('"actions"', '"gone"'), "utf-8")
    assert "damaged" in Referee().table().greet().warnings[0]


def test_a_game_that_has_left_the_library_is_named(sit, file):
    sit("spyrium", "players Ann and Bob")
    file.write_text(file.read_text("utf-8").replace("spyrium", "moths"), "utf-8")
    sitting = Referee().table()
    assert "moths" in sitting.greet().warnings[0]
    assert (sitting.state.game, sitting.state.players) == (None, ["Ann", "Bob"])
