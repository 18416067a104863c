"""A count that the game's pieces cannot make is invalid."""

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
    ("risk-2210.income", "territories", 69, {}),
    ("spyrium.round_end", "still_playing", 5, {}),
    ("spyrium.earn", "other_workers", 34, {}),
    ("solenia.airship_tile", "cards", 16, {}),
    ("solenia.final_score", "cards", 16, {}),
    ("spyrium.may_pass", "workers", 7, {}),
]


def status(checker, inputs, house=None):
    game, id = checker.split(".")
    return built_in()[game].rule(id, inputs, house=house).status


@pytest.mark.parametrize(("checker", "count", "most", "others"), LIMITS)
def test_only_a_count_past_its_limit_is_invalid(checker, count, most, others):
    assert status(checker, others | {count: most}) == "ruling"
    assert status(checker, others | {count: most + 1}) == "invalid"


@pytest.mark.parametrize(
    ("checker", "inputs", "house"),
    [
        ("astronuts.game_end", {"colonies": [3, 16], "nuts_left": 2}, {"colonies": 16}),
        ("risk-2210.income", {"territories": 12, "stations": 9}, {"most_stations": 9}),
        ("risk-2210.income", {"territories": 500}, {"most_territories": 500}),
        ("risk-2210.winner", {"scores": [*range(9)]}, {"most_players": 9}),
        ("spyrium.round_end", {"still_playing": 40}, {"most_players": 40}),
    ],
)
def test_a_house_rule_moves_the_limit(checker, inputs, house):
    assert (status(checker, inputs), status(checker, inputs, house)) == ("invalid", "ruling")


@pytest.mark.parametrize(("territories", "expected"), [(14, "invalid"), (15, "ruling")])
def test_regions_take_their_territories_less_the_devastated_ones(territories, expected):
    inputs = {"territories": territories, "regions": ["asia", "europe"]}
    assert status("risk-2210.income", inputs) == expected


@pytest.mark.parametrize(("units", "unchecked"), [({}, True), ({"units": 9}, False)])
def test_moving_in_says_when_it_cannot_tell_that_a_unit_stays(units, unchecked):
    ruling = built_in()["risk-2210"].rule("move_in", {"declared": 3, "moving": 8} | units).ruling
    assert any(step.text.startswith("Not checked") for step in ruling.steps) == unchecked
