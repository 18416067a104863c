"""Each of the 36 Fate entries, by what it does to a turn."""

import pytest

from referee.games import built_in

START = "declare 5 5; land"  # 9 actions left, and one NUT of each colour
HAND = ["red", "violet", "yellow", "orange"]

EFFECTS = {
    "1-1": ("move 1", {"allowed": False, "actions": 9, "ships": 1}),
    "1-2": ("trade red yellow", {"allowed": False, "actions": 0}),
    "1-3": ("colonise; extract", {"allowed": False, "actions": 8}),
    "1-4": ("extract; colonise", {"allowed": False, "actions": 8}),
    "1-5": ("extract; move 1", {"allowed": False, "actions": 8}),
    "1-6": ("move 2; attack 6 1", {"allowed": False, "actions": 7}),
    "2-1": ("colonise; roll 3", {"allowed": True, "colonies_founded": 0}),
    "2-2": ("colonise; roll 3", {"allowed": True, "colonies_founded": 1}),
    "2-3": ("extract", {"actions": 6}),
    "2-4": ("extract", {"actions": 7}),
    "2-5": ("move 1; move 1", {"actions_after": [10, 9, 6, 5]}),
    "2-6": ("move 2", {"actions": 6}),
    "3-1": ("roll 2; extract", {"allowed": False, "actions": 9}),
    "3-2": ("roll 2; extract", {"allowed": True, "actions": 8}),
    "3-3": ("", {"actions": 8}),
    "3-4": ("extract red", {"actions": 8, "nuts": HAND}),
    "3-5": ("colonise red orange", {"actions": 8, "nuts": ["violet", "yellow"]}),
    "3-6": ("move 1", {"actions": 7}),
    "4-1": ("", {"actions": 9, "nuts": HAND, "waiting": None}),
    "4-2": ("choose red orange", {"nuts": ["violet", "yellow", "orange", "orange"]}),
    "4-3": ("choose red violet yellow yellow", {"nuts": ["yellow", "yellow", "yellow", "orange"]}),
    "4-4": ("colonise red", {"actions": 9, "nuts": HAND[1:]}),
    "4-5": ("colonise; colonise red", {"actions_after": [10, 9, 9, 8], "nuts": HAND[1:]}),
    "4-6": ("colonise", {"actions": 9, "nuts": HAND, "colonies_founded": 1}),
    "5-1": ("", {"nuts": ["red", "red", "violet", "violet", "yellow", "orange"]}),
    "5-2": ("", {"nuts": ["red", "violet", "yellow", "yellow", "orange", "orange"]}),
    "5-3": ("choose red red", {"nuts": ["red"] * 2 + HAND}),
    "5-4": ("choose red red red", {"nuts": ["red"] * 3 + HAND}),
    "5-5": ("", {"nuts": [colour for colour in HAND for _ in range(2)]}),
    "5-6": ("choose red red red red red", {"nuts": ["red"] * 5 + HAND}),
    "6-1": ("choose red; attack 3 3", {"technologies": ["red"], "targets_destroyed": 1}),
    "6-2": ("", {"actions": 12}),
    "6-3": ("", {"colonies_founded": 1, "nuts": HAND, "actions": 9}),
    "6-4": ("extract", {"allowed": True, "actions": 8}),
    "6-5": ("ship 2; move 1", {"ships": 2, "actions": 8}),
    "6-6": ("choose 6-2", {"actions": 12, "waiting": None}),
}


def play(moves, **inputs):
    outcome = built_in()["astronuts"].rule("turn", {"moves": moves} | inputs)
    return outcome.ruling.result | {"cites": outcome.rules[0]}


def steps(moves, **inputs):
    ruling = built_in()["astronuts"].rule("turn", {"moves": moves} | inputs).ruling
    return [step.text for step in ruling.steps]


@pytest.mark.parametrize("entry", [f"{a}-{b}" for a in range(1, 7) for b in range(1, 7)])
def test_a_fate_entry_changes_the_turn(entry):
    moves, expected = EFFECTS[entry]
    result = play(f"{START} {entry}; {moves}")
    assert {key: result[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("moves", "rule"),
    [
        ("move 1", "declaration"),
        ("declare 3 3; declare 3 3", "declaration"),
        ("declare 3 3; land; extract", "landing"),
        ("declare 3 3; move 1; extract", "extract"),
        ("declare 3 3; land 4-1; planet small 1; colonise; colonise", "colony-room"),
        ("declare 3 3; colonise red; build", "build-ship"),
        ("declare 3 3; colonise red; technology red", "technology-kept"),
        ("declare 3 3; attack 1>6 2", "time-warp"),
        ("declare 3 3; attack 6", "attack"),
        ("declare 3 3; move 1; asteroid land 2; move 1", "asteroid-crash"),
        ("declare 3 3; end; move 1", "move"),
    ],
)
def test_an_illegal_move_is_refused_with_its_rule(moves, rule):
    result = play(moves)
    assert (result["allowed"], result["cites"]) == (False, rule)
    assert len(result["actions_after"]) == moves.count(";")


def test_the_bank_runs_dry_in_the_course_of_a_turn():
    result = play("declare 5 5; land 5-1; land 5-1", nuts=[], bank=[1, 2, 0, 0])
    assert result["nuts"] == ["red", "violet", "violet"]


def test_a_lost_ship_leaves_the_others_their_actions():
    result = play("declare 5 5; land 1-1; ship 2; move 2", ships=2)
    assert (result["allowed"], result["ships"], result["actions"]) == (True, 1, 7)


def test_what_a_player_really_has_may_be_told_at_any_time():
    result = play("declare 5 5; land; hand red red; owns yellow; fleet 2; fate 3-5")
    assert (result["nuts"], result["technologies"]) == (["red", "red"], ["yellow"])
    assert (result["ships"], result["fate"], result["actions"]) == (2, "3-5", 9)


def test_a_player_with_no_ship_can_only_build_one():
    assert not play("declare 5 5; move 1", ships=0)["allowed"]
    assert play("declare 5 5; build; ship 2; move 1", ships=0)["allowed"]


@pytest.mark.parametrize(
    ("entry", "move", "allowed"),
    [
        ("1-3", "extract", False),
        ("1-4", "colonise", False),
        ("1-5", "move 1", True),
        ("1-6", "attack 6 1", True),
    ],
)
def test_a_ban_spares_the_other_ships_only_where_the_text_names_the_ship(entry, move, allowed):
    assert play(f"{START} {entry}; ship 2; {move}", ships=2)["allowed"] == allowed


@pytest.mark.parametrize("landing", ["6-1", "6-6; choose 6-1"])
def test_a_gift_of_technology_does_not_hold_up_a_player_who_has_them_all(landing):
    assert play(f"{START} {landing}; move 1", technologies=HAND)["allowed"]


def test_a_technology_that_is_refused_is_not_first_granted():
    said = steps(f"{START} 6-1; choose red", technologies=["red"])
    assert not any("You now have" in step for step in said)


@pytest.mark.parametrize(
    ("attack", "destroyed"), [("5 laser", 0), ("6 laser", 1), ("6 laser shield", 0)]
)
def test_no_die_is_made_up_for_a_defender_who_has_not_rolled(attack, destroyed):
    moves = f"declare 3 3; attack {attack}"
    assert play(moves)["targets_destroyed"] == destroyed
    assert not any(step.startswith("Defence") for step in steps(moves))


def test_an_extraction_with_no_colours_says_that_the_hand_is_unchanged():
    assert any("no NUT is added" in step for step in steps(f"{START} 4-1; extract"))


@pytest.mark.parametrize("moves", ["declare 2>5 5", f"{START} 6-6; choose 6-1>2"])
def test_a_number_that_was_chosen_cannot_be_rolled_again(moves):
    outcome = built_in()["astronuts"].rule("turn", {"moves": moves, "technologies": ["yellow"]})
    assert outcome.status == "invalid"


def test_only_a_ship_that_has_landed_is_said_to_take_off():
    assert not any("taking off" in step for step in steps(START))
    assert any("taking off" in step for step in steps(f"{START} 4-1; move 1"))


@pytest.mark.parametrize(
    ("house", "told"), [({}, "at least 1 colony"), ({"fraternisation_colonies": 2}, "found 2")]
)
def test_the_free_colonies_of_4_6_are_a_minimum_until_their_number_is_given(house, told):
    outcome = built_in()["astronuts"].rule("fate", {"first": 4, "second": 6}, house=house)
    assert told in outcome.ruling.verdict


def test_one_die_is_not_rolled_again_twice():
    assert play("declare 4 1>2>5", technologies=["yellow"])["cites"] == "time-warp"
