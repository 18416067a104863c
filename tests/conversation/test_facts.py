"""State said in plain words."""

from copy import deepcopy

import pytest

from referee.conversation.config import config_of
from referee.games import built_in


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
        (["I have the laser and the shield", "I lost the laser and the shield"], {"me": []}),
        (["I have the laser", "I lost the laser but have the warp"], {"me": ["yellow"]}),
        (["I have the shield", "I only have the laser"], {"me": ["red"]}),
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
def test_a_config_names_only_what_exists(id):
    config, checkers = config_of(id), built_in()[id].checkers
    inputs = {f"{name}.{input}" for name, each in checkers.items() for input in each.inputs}
    bare = {each.partition(".")[2] for each in inputs}
    assert config.facts or config.score
    assert {fact.like for fact in config.facts.values() if fact.like} <= inputs
    assert {name for feed in config.feeds for name in feed.inputs} <= inputs | bare
    assert {*config.everybody.shared, *config.never_rolled, *config.one_off} <= bare
    assert {*config.everybody.checkers, *config.shorthands} <= {*checkers}
    facts = {feed.fact for feed in config.feeds}
    facts |= {
        name for each in config.effects for name in (*each.lowers, *each.raises, *each.forgets)
    }
    for fact in config.facts.values():
        facts = facts.union(fact.outdates, fact.sums, *fact.options_outdate.values())
    assert facts <= {*config.facts}


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("astronuts", "Ann has the laser or the shield"),
        ("astronuts", "Ann doesn't have the laser and the shield"),
        ("astronuts", "Ann didn't lose the laser"),
        ("astronuts", "Ann lost the shield but not the laser"),
        ("astronuts", "Ann got 2 red"),
        ("astronuts", "she has the warp and he has the shield"),
        ("galaxy-trucker", "everybody but Ann has 2 goods"),
        ("galaxy-trucker", "Ann lost no crew"),
        ("galaxy-trucker", "Ann lost the goods"),
        ("galaxy-trucker", "Ann has 2 crew and 4 humans"),
    ],
)
def test_an_unclear_fact_is_refused(sit, game, line):
    known = "Ann has the laser" if game == "astronuts" else "Ann has 5 goods and 5 crew"
    sitting = sit(game, "players Ann and Bob", known)
    before = deepcopy(sitting.state.facts)
    assert (sitting.say(line).refused, sitting.state.facts) == (True, before)


def test_a_fact_that_was_only_looked_up_does_not_pass_for_kept(sit):
    reply = sit("galaxy-trucker", "Ann has 5 engines").say("Ann has 2 rusty engines in a drawer")
    assert reply.notes[0].startswith("Nothing was noted")


@pytest.mark.parametrize(
    ("lines", "held"),
    [
        (["Ann a un alien"], {"aliens": 1}),
        (["Ann has 3 humans", "Ann lost a human"], {"humans": 2}),
        (["Ann n'a plus que 2 moteurs"], {"engines": 2}),
        (["Ann has 4 humans", "Ann has 2 crew"], {"crew": 2}),
        (["Ann has 2 crew", "Ann has 4 humans"], {"humans": 4}),
        (["Ann has 1 alien", "human delay for Ann", "4"], {"aliens": 1, "humans": 4, "crew": 5}),
    ],
)
def test_a_players_numbers_stay_true_together(sit, lines, held):
    assert sit("galaxy-trucker", "players Ann and Bob", *lines).state.facts["Ann"] == held


def test_the_facts_of_a_player_who_leaves_do_not_go_in_silence(sit):
    assert "Bob" in sit("astronuts", "Bob has the laser").say("players Ann and Cy").notes[0]


@pytest.mark.parametrize(
    "line", ["risk, how many units for 4 players?", "in risk 2210 how many dice do I roll?"]
)
def test_a_question_on_another_game_is_not_answered_from_this_one(sit, line):
    assert sit("spyrium").say(line).answer.game == "risk-2210"
    assert sit("spyrium").say("what is the risk of passing early?").answer.game == "spyrium"
