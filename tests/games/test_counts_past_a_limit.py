"""A count that the game's pieces cannot make is ruled on as given, and a step points it out."""

import pytest

from referee.games import built_in

# The checker, the count with the most that it can be, and the other inputs.
LIMITS = [
    ("astronuts.colony_room", "colonies", 2, {"planet": "small"}),
    ("astronuts.colony_room", "colonies", 3, {"planet": "large"}),
    ("astronuts.game_end", "nuts_left", 80, {"colonies": [3, 4]}),
    ("galaxy-trucker.made_to_order", "unused", 24, {}),
    ("galaxy-trucker.infected_goods", "goods", 4, {"aliens": 1, "ship": "6 7 8 / 7 C1 S Cp"}),
    ("galaxy-trucker.crew_limit", "crew", 4, {"engines": 0, "ship": "6 7 8 / 7 C1 S Cp"}),
    ("risk-2210.income", "stations", 4, {"territories": 12}),
    ("risk-2210.income", "stations", 2, {"territories": 2}),
    ("solenia.airship_tile", "cards", 16, {}),
    ("solenia.final_score", "cards", 16, {}),
    ("spyrium.may_pass", "workers", 7, {}),
]


def is_pointed_out(checker, inputs, house=None):
    game, id = checker.split(".")
    steps = built_in()[game].rule(id, inputs, house=house).ruling.steps
    return any(step.text.startswith("Check the count") for step in steps)


@pytest.mark.parametrize(("checker", "count", "most", "others"), LIMITS)
def test_only_a_count_past_its_limit_is_pointed_out(checker, count, most, others):
    assert not is_pointed_out(checker, others | {count: most})
    assert is_pointed_out(checker, others | {count: most + 1})


def test_more_colonies_than_a_set_has_are_pointed_out():
    assert not is_pointed_out("astronuts.game_end", {"colonies": [3, 15], "nuts_left": 2})
    assert is_pointed_out("astronuts.game_end", {"colonies": [3, 16], "nuts_left": 2})


def test_a_house_rule_moves_the_limit():
    inputs = {"territories": 12, "stations": 6}
    assert not is_pointed_out("risk-2210.income", inputs, {"most_stations": 6})


@pytest.mark.parametrize(("units", "unchecked"), [({}, True), ({"units": 9}, False)])
def test_moving_in_says_when_it_cannot_tell_that_a_unit_stays(units, unchecked):
    ruling = built_in()["risk-2210"].rule("move_in", {"declared": 3, "moving": 8} | units).ruling
    assert any(step.text.startswith("Not checked") for step in ruling.steps) == unchecked
