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


def test_turning_to_a_ship_is_a_move_and_no_count_of_ships(sit):
    sitting = sit("astronuts", "I have 3 ships", "I declare 5 and roll 5")
    assert sitting.say("ship 2").status == "ruling"
    assert sitting.say("how many ships do I have?").value == 3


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


@pytest.mark.parametrize(
    ("lines", "outcome", "left"),
    [
        (["land", "3 1", "1"], "This ship's turn is over", 5),
        (["land", "2 1", "colonise", "1"], "The colony dies", 4),
        (["attack 1 2", "reroll 3"], "The target is destroyed", 5),
        (["cross an asteroid 6", "reroll 1"], "The ship is destroyed", 6),
        (["attack 1 2", "move 2"], "3 actions left.", 3),
    ],
)
def test_what_came_of_a_move_heads_its_answer(sit, lines, outcome, left):
    sitting = sit("astronuts", "I have the time warp", "I declare 3 and roll 3", *lines[:-1])
    ruling = sitting.say(lines[-1]).answer.ruling
    assert ruling.verdict.startswith(outcome) and ruling.verdict.endswith(f"{left} actions left.")
    assert not any(step.text.startswith(outcome) for step in ruling.steps)


def test_a_planet_gives_its_nuts_once_and_no_more_than_it_holds(sit):
    sitting = sit("astronuts", "declare 6 6")
    assert "at most 3" in sitting.say("extract 4 red").headline
    sitting.say("small planet with 0 colonies")
    assert "at most 2" in sitting.say("extract red orange yellow").headline
    assert not sitting.say("extract red orange").refused
    assert sitting.say("extract yellow").refused
    assert not sitting.say("land 3 5; extract yellow").refused


@pytest.mark.parametrize(
    "line", ["attack Bob 6 1", "Bob attacks Bob 6 1", "attack Zed 5 2", "Zed attacks Ann 5 2"]
)
def test_an_attack_is_between_two_of_the_players(sit, line):
    sitting = sit("astronuts", "players Ann and Bob", "Bob declares 3 and rolls 3")
    reply = sitting.say(line)
    assert (reply.refused, reply.turn) == (True, "Bob: 6 actions left")
    assert sitting.say("attack Ann 6 1").turn == "Bob: 5 actions left"


@pytest.mark.parametrize("line", ["6 1", "3 5", "what does fate 3-5 do?"])
def test_fate_without_a_landing_is_only_a_question(sit, line):
    sitting = sit("astronuts", "declare 4 1", "move 1")
    assert sitting.say("land").refused
    before = deepcopy(sitting.state.undoable)
    assert sitting.say(line).notes[0].startswith("Only asked")
    assert sitting.state.undoable == before


def test_a_declaration_out_of_turn_is_refused_until_the_turn_is_given(sit):
    sitting = sit("astronuts", "players Ann and Bob", "I am Ann", "I declare 3 3", "end turn")
    reply = sitting.say("I declare 3 and roll 2")
    assert reply.refused and "Bob" in reply.headline and "turn Ann" in reply.headline
    sitting.say("turn Ann")
    assert sitting.say("I declare 3 and roll 2").turn == "Ann: 2 actions left"


def test_nuts_with_no_colour(sit):
    sitting = sit("astronuts", "I have 2 red nuts")
    assert "only a guess" in sitting.say("I have 3 nuts").notes[0]
    assert len(sitting.state.facts["me"]["nuts"]) == 3
    sitting.say("I have 0 nuts")
    assert sitting.state.facts["me"]["nuts"] == []


@pytest.mark.parametrize("line", ["declare 2 2", "I declare 2 and roll 2"])
def test_after_a_spent_turn_the_next_player_declares(sit, line):
    lines = ["players Ann and Bob", "Ann has extra energy", "Ann declares 1 1", "move 3"]
    assert sit("astronuts", *lines).say(line).turn == "Bob: 4 actions left"


def test_only_the_next_player_ends_a_turn_by_declaring(sit):
    sitting = sit("astronuts", "players Ann, Bob, Cy", "Ann declares 3 3")
    assert sitting.say("Cy declares 2 2").refused
    assert sitting.say("Bob declares 2 2").notes[0] == "Ann: 6 actions left, and that turn is over."


def test_a_fate_entry_that_the_turn_would_ignore_is_not_noted(sit):
    assert sit("astronuts", "declare 5 5").say("fate 3-5 is in force").refused


def test_a_gift_is_not_kept_when_its_roll_is_taken_back(sit):
    sitting = sit("astronuts", "I have the time warp", "declare 5 5", "land 5 1", "I have 3 red")
    assert sitting.say("reroll the first 3").refused
    sitting.say("undo")
    sitting.say("reroll the first 3")
    assert len(sitting.state.facts["me"]["nuts"]) == 4


@pytest.mark.parametrize("line", ["move 2 instead", "Bob attacks me 4 4"])
def test_what_is_not_played_says_so(sit, line):
    sitting = sit("astronuts", "players Bob and me", "I declare 3 3", "move 1")
    reply = sitting.say(line)
    assert reply.notes[0].startswith("Taken as a question") and reply.turn == "You: 5 actions left"
