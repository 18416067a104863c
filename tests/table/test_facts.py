"""State said in plain words."""

import pytest

from referee.games import built_in
from referee.table.plan import plan_of


@pytest.mark.parametrize(
    ("lines", "held"),
    [
        (["I have the power laser"], {"me": ["red"]}),
        (["Léa a le bouclier"], {"Léa": ["violet"]}),
        (["Tom et Léa ont le time warp"], {"Tom": ["yellow"], "Léa": ["yellow"]}),
        (["I have the laser but not the shield"], {"me": ["red"]}),
        (["Bob has the shield", "I have the laser", "no more shield"], {"Bob": [], "me": ["red"]}),
        (["j'ai le laser", "je n'ai plus le laser"], {"me": []}),
        (["Léa a le laser", "Léa n'a pas le laser"], {"Léa": []}),
        (["I have the laser", "I am Ann"], {"Ann": ["red"]}),
        (["players Ann and Bob", "she has the laser", "Ann"], {"Ann": ["red"]}),
        (["players Ann and Bob", "Bbo has the laser", "Bob"], {"Bob": ["red"]}),
    ],
)
def test_technologies_are_kept_by_player(sit, lines, held):
    facts = sit("astronuts", *lines).state.facts
    assert {player: own["technologies"] for player, own in facts.items()} == held


@pytest.mark.parametrize(
    "line", ["do I have the laser", "I have the laser?", "who has the shield", "laser"]
)
def test_a_question_states_nothing(sit, line):
    sitting = sit("astronuts")
    sitting.say(line)
    assert sitting.state.facts == {}


def test_a_hand_is_told_whole_and_then_changed(sit):
    sitting = sit("astronuts", "I have 2 red nuts and 1 yellow", "I gain a violet nut")
    assert sitting.say("I spend 3 red").refused
    assert sitting.state.facts["me"]["nuts"] == ["red", "red", "violet", "yellow"]


def test_numbers_go_to_their_players(sit):
    sitting = sit("galaxy-trucker", "Ann has 5 engines and 6 crew, Bob has 3 engines")
    sitting.say("Ann lost 2 crew")
    assert sitting.say("Bob has 9 aliens").refused
    assert sitting.state.facts == {"Ann": {"engines": 5, "crew": 4}, "Bob": {"engines": 3}}


def test_the_dead_zone_and_its_column_go_together(sit):
    sitting = sit("galaxy-trucker")
    assert "column" in sitting.say("dead zone is in force").prompt
    sitting.say("6")
    assert sitting.state.facts[""] == {"in_force": ["dead_zone"], "dead_column": 6}
    sitting.say("dead zone is no longer in force")
    assert sitting.state.facts[""] == {"in_force": []}


def test_a_fact_tells_the_game(sit):
    assert sit(None, "piercing projectiles is in force").state.game == "galaxy-trucker"


@pytest.mark.parametrize("id", built_in())
def test_a_plan_names_only_what_exists(id):
    plan, checkers = plan_of(id), built_in()[id].checkers
    inputs = {f"{name}.{input}" for name, each in checkers.items() for input in each.inputs}
    bare = {each.partition(".")[2] for each in inputs}
    assert plan.facts or plan.score
    assert {fact.like for fact in plan.facts.values()} <= inputs
    assert {name for feed in plan.feeds for name in feed.inputs} <= inputs | bare
    assert {*plan.everybody.shared, *plan.chosen} <= bare
    assert {*plan.everybody.checkers, *plan.calls} <= {*checkers}
    facts = {feed.fact for feed in plan.feeds}
    facts |= {name for each in plan.carries for name in (*each.lowers, *each.forgets)}
    assert facts <= {*plan.facts}
