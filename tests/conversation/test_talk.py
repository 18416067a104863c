"""Corrections, follow-ups, and questions on what the table keeps."""

from pathlib import Path

import pytest

from referee import Referee

ORCHARD = Path(__file__).parents[1] / "samples" / "orchard.md"
PAIR = "players Ann and me"


def last(sit, game, talk):
    *before, line = talk.split(" | ")
    return sit(game, *before).say(line)


@pytest.mark.parametrize(
    ("game", "talk", "result"),
    [
        ("astronuts", "I attack with 6, she rolls 2 | oops, she rolled 6", {"destroyed": False}),
        ("astronuts", "j'annonce 2 et je fais 1 | pardon, j'ai fait 2", {"actions": 4}),
        ("risk-2210", "7 4 2 against 5 5 | sorry, 3 and 3 for him", {"defender_losses": 2}),
        (
            "astronuts",
            "I attack her ship, is it destroyed? | je corrige, 5 | 2",
            {"destroyed": True},
        ),
        ("risk-2210", "income for 18 territories? | and with 3 more?", {"energy": 7}),
        ("risk-2210", "income for 18 territories? | what would 24 give?", {"energy": 8}),
        ("solenia", "pair tile, 1 day and 4 night | and the other way round?", {"stars": 3}),
        ("galaxy-trucker", "union ship with 7 crew | and two fewer?", {"payment": 5}),
    ],
)
def test_a_correction_or_a_follow_up_rules_again(sit, game, talk, result):
    assert result.items() <= last(sit, game, talk).answer.ruling.result.items()


def test_a_count_that_no_longer_holds_is_not_ruled_on(sit):
    told = "radar : ma puissance moteur était de 9 mais elle n'est plus que de 6, le plus lent a 2"
    assert last(sit, "galaxy-trucker", told).answer.ruling.inputs["engines"] == 6


@pytest.mark.parametrize(
    ("game", "talk"),
    [
        ("astronuts", "can I colonise a small planet with 1 colony? | and with twice as many?"),
        ("galaxy-trucker", "crew limit, engines 3, crew 7 | what if two were aliens?"),
        ("galaxy-trucker", "human delay with 4 humans | and if one were an alien?"),
    ],
)
def test_a_follow_up_that_is_not_understood_is_refused(sit, game, talk):
    assert last(sit, game, talk).refused


@pytest.mark.parametrize(
    ("game", "talk", "value"),
    [
        ("astronuts", "I declare 5 and roll 5 | move 2 | no, 4 | how many actions are left?", 6),
        ("astronuts", "I declare 1 and roll 6 | can I buy the shield?", False),
        ("risk-2210", "I have 9 energy | I buy a station | how much energy do I have?", 4),
        ("risk-2210", "I have 9 energy | can I buy a station? | how much energy do I have?", 9),
        (
            "galaxy-trucker",
            "I have 6 crew, 2 engines | how many crew do I lose to the crew limit?",
            4,
        ),
        ("risk-2210", "we are 5 | how many units do we start with?", 25),
        ("spyrium", "joueurs Léa, Tom et moi | combien de jetons sur un personnage ?", 2),
        ("solenia", f"{PAIR} | I have 20 stars, Ann 25 | I gain 7 stars | am I ahead?", True),
        (
            "galaxy-trucker",
            f"{PAIR} | I have 8 credits, Ann 1 | I give Ann 3 credits | how many credits has Ann?",
            4,
        ),
    ],
)
def test_the_table_remembers(sit, game, talk, value):
    assert repr(last(sit, game, talk).to_dict()["value"]) == repr(value)


def test_a_thing_that_is_used_is_kept_and_a_count_is_spent(sit):
    sitting = sit("astronuts", "I have the laser")
    sitting.say("I use the laser")
    assert sitting.state.facts["me"]
    assert sit("galaxy-trucker", "I have 5 cells", "I use 2 cells").state.facts["me"]["cells"] == 3


def test_what_one_takes_the_other_loses(sit):
    sitting = sit("risk-2210", PAIR, "I have 12 territories, Ann 14", "Ann me prend 2 territoires")
    assert sitting.state.facts == {"me": {"territories": 10}, "Ann": {"territories": 16}}


def test_the_round_moves_on(sit):
    reply = last(sit, "spyrium", "we're in round 3 | next round | which deck?")
    assert reply.answer.ruling.result == {"deck": "B"}


def test_a_count_that_changed_unheard_is_forgotten(sit):
    sitting = sit("solenia", "I have 30 stars")
    assert "to be given again" in sitting.say("I somehow lost 4 stars under the sofa").notes[0]
    assert not sitting.state.facts


def test_an_open_question_is_no_trap(sit):
    sitting = sit("astronuts", "I attack with a 5")
    assert sitting.say("I declare 3 and roll 3").answer.ruling.result == {"actions": 6}


def test_only_the_tied_players_break_a_tie(sit):
    scores = ["9", "-", "-", "12", "-", "-", "12", "-", "-"]
    sitting = sit("risk-2210", "players Ann, Bob and Cy", "score", *scores)
    assert sitting.say("2").prompt.startswith("Cy")
    assert sitting.say("5").message == "Winner: Cy."


@pytest.mark.parametrize(
    ("talk", "value"),
    [
        ("4 pear trees and 3 beehives, how many points? | no wait, 5 pear trees", 21),
        ("4 pear trees and 3 beehives, how many points? | and without a beehive?", 12),
        ("we are 4 | how many crates do we use?", 20),
        ("do 4 pear trees and 3 beehives score 18 points?", True),
        ("Ann says 4 pear trees and 3 beehives score 20 points. Is she right?", False),
        (f"{PAIR} | Ann has 3 goats, me 5 | I give Ann 2 goats | how many goats has Ann?", 5),
    ],
)
def test_a_game_that_was_only_ingested(sit, talk, value):
    Referee().ingest(ORCHARD, "orchard")
    assert repr(last(sit, "orchard", talk).to_dict()["value"]) == repr(value)


@pytest.mark.parametrize("line", ["I have 9 stations", "I have 500 territories"])
def test_an_impossible_count_is_not_noted(sit, line):
    assert sit("risk-2210").say(line).status == "invalid"
