import pytest

from referee.games import built_in
from referee.rules.inputs import Choice, Flag, Length, Many, Whole, WrongValue

ASTRONUTS = built_in()["astronuts"]
DICE = Many(Whole(1, 6), Length(0, 3))


@pytest.mark.parametrize(
    ("kind", "typed", "value"),
    [
        (Whole(), " 12 ", 12),
        (Whole(), 3.0, 3),
        (Flag(), "Oui", True),
        (Flag(), False, False),
        (Choice(("take_off", "2-5")), "Take-off", "take_off"),
        (Choice(("take_off", "2-5")), "2 5", "2-5"),
        (DICE, "6, 4,1", [6, 4, 1]),
        (DICE, "none", []),
        (DICE, 5, [5]),
    ],
)
def test_values_are_read_as_people_type_them(kind, typed, value):
    assert kind.read(typed) == value


@pytest.mark.parametrize(
    ("kind", "typed"),
    [
        *(
            (Whole(), each)
            for each in (True, -1, 2.5, "NaN", float("inf"), "9" * 5000, "", [1], "²")
        ),
        (Flag(), "maybe"),
        (Flag(), 2),
        (Choice(("small",)), "smal"),
        (DICE, "1,2,3,4"),
        (DICE, [1, None]),
    ],
)
def test_anything_else_is_refused(kind, typed):
    with pytest.raises(WrongValue):
        kind.read(typed)


def test_a_ruling_lists_the_defaults_that_it_relied_on_and_no_other():
    attack = ASTRONUTS.rule("attack", {"attacker_roll": 5, "defender_roll": 6, "power_laser": True})
    assert attack.ruling.assumed == {"mega_shield": False}
    assert ASTRONUTS.rule("cost", {"action": "trade"}).ruling.assumed == {"fate": None}


def test_an_empty_default_is_assumed_only_where_it_shapes_the_ruling():
    assert ASTRONUTS.rule("fate", {"first": 4, "second": 1}).ruling.assumed == {}
    assert ASTRONUTS.rule("fate", {"first": 5, "second": 1}).ruling.assumed == {"bank": None}


def test_an_impossible_value_is_told_before_a_missing_one():
    assert ASTRONUTS.rule("attack", {"attacker_roll": 9}).status == "invalid"


def test_a_house_number_changes_the_ruling_and_says_so():
    inputs = {"colonies": [10, 2], "nuts_left": 5}
    assert not ASTRONUTS.rule("game_end", inputs).ruling.result["over"]
    ruling = ASTRONUTS.rule("game_end", inputs, house={"colonies_to_win": 10}).ruling
    assert ruling.result["over"]
    assert [caveat.standing for caveat in ruling.caveats] == ["house_rule"]


def test_a_printed_number_cannot_be_passed_as_an_input():
    inputs = {"colonies": [10, 2], "nuts_left": 5, "colonies_to_win": 10}
    assert ASTRONUTS.rule("game_end", inputs).status == "invalid"
