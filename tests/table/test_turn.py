"""A whole Astronuts turn."""

from copy import deepcopy

import pytest


@pytest.mark.parametrize(
    "lines",
    [
        ["I declare 4 and roll 6", "move 3", "land", "3 5", "colonise"],
        ["j'annonce 4 et je fais 6", "avance de 3 cases", "atterris", "3 puis 5", "je colonise"],
        ["declare 4", "6", "move 3 then land", "3", "5", "found a colony"],
        ["declare 4 6; move 3; land 3-5; colonise"],
    ],
)
def test_a_turn_in_short_lines(sit, lines):
    sitting = sit("astronuts", *lines)
    assert "3 actions" in sitting.say("state").turn  # 8 - 3 - 1 - 1
    assert len(sitting.state.facts["me"]["nuts"]) == 2  # a colony, and the tax


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("move 9", "move"),
        ("extract", "extract"),
        ("declare 3 3", "declaration"),
        ("reroll 5", None),
        ("move 1 then move 9", "move"),
    ],
)
def test_an_illegal_action_is_refused_and_changes_nothing(sit, line, rule):
    sitting = sit("astronuts", "I declare 4 and roll 6", "move 1")
    before = deepcopy(sitting.state)
    reply = sitting.say(line)
    assert (reply.refused, sitting.state, reply.turn) == (True, before, "You: 7 actions left")
    assert not rule or f"astronuts.{rule}" in reply.answer.citations[0].rules


def test_dice_are_not_asked_for_a_move_that_cannot_be_paid(sit):
    reply = sit("astronuts", "declare 4 1", "move 1").say("attack")
    assert (reply.refused, reply.prompt) == (True, None)


def test_what_a_player_gains_is_theirs_next_turn(sit):
    lines = ["players me and Bob", "I declare 5 and roll 5", "land 6 1", "extra energy", "build"]
    sitting = sit("astronuts", *lines, "end turn")
    assert sitting.say("declare 2 2").turn == "Bob: 4 actions left"
    assert sitting.say("I move 1").refused
    sitting.say("end turn")
    assert sitting.say("declare 2 2").turn == "You: 5 actions left"
    assert not sitting.say("ship 2").refused
    assert sitting.say("colonise").refused  # the ship took all four NUTS


def test_time_warp_works_once(sit):
    sitting = sit("astronuts", "I have the time warp", "declare 4 2")
    assert sitting.say("reroll 5").turn == "You: 8 actions left"
    assert sitting.say("reroll 6").refused


def test_an_attack_costs_an_action_and_a_follow_up_does_not(sit):
    sitting = sit("astronuts", "Bob has the shield", "I declare 3 and roll 3")
    reply = sitting.say("attack Bob 4 3")
    assert (reply.answer.ruling.result["destroyed"], reply.turn) == (False, "You: 5 actions left")
    reply = sitting.say("and without the shield?")
    assert (reply.answer.ruling.result["destroyed"], reply.turn) == (True, "You: 5 actions left")


def test_a_hand_that_is_told_in_mid_turn_counts_from_then_on(sit):
    sitting = sit("astronuts", "declare 5 5", "colonise", "I have 4 red nuts", "buy the laser")
    assert sitting.state.facts["me"] == {"nuts": ["red"] * 3, "ships": 1, "technologies": ["red"]}


def test_the_referee_rolls_what_is_due(sit):
    sitting = sit("astronuts", "declare 5 5", "land")
    reply = sitting.say("roll")
    assert reply.answer.ruling.result["entry"] == "{}-{}".format(*reply.dice)
    sitting.say("undo")
    assert sitting.state.turn.moves == ["declare 5 5", "land"]
