"""A number that changes a count is never ruled on as that count."""

import pytest

from referee import Referee
from tests.conversation.test_talk import last

RISK, TRUCKER = "risk-2210", "galaxy-trucker"
MINE, MIENS = "I have 17 territories", "j'ai 17 territoires"
THREE = "players Ann, Bob and me | I have 14 territories, Ann 17, Bob 11"


@pytest.mark.parametrize(
    ("game", "talk", "name", "count"),
    [
        (
            RISK,
            f"{MINE} | if I had 4 more territories, what would my income be?",
            "territories",
            21,
        ),
        (RISK, f"{MINE} | what would my income be if I lost 5 territories?", "territories", 12),
        (RISK, f"{MINE} | if I had 24 territories, what would my income be?", "territories", 24),
        (RISK, f"{MIENS} | avec un territoire de plus, je touche combien ?", "territories", 18),
        (
            RISK,
            "j'ai 4 énergies | avec 2 énergies de plus, je peux acheter une station ?",
            "energy",
            6,
        ),
        (
            RISK,
            f"{THREE} | if Ann lost 3 territories, what would her income be?",
            "territories",
            14,
        ),
        (RISK, f"{THREE} | what is my income? | and if I take 4 from Bob?", "territories", 18),
        (RISK, "income for 18 territories? | and if I take 4 and lose 1?", "territories", 21),
        (TRUCKER, "j'ai 5 marchandises | taxe sur les marchandises si j'en jette 2 ?", "goods", 3),
        (
            TRUCKER,
            "speed trap with 7 engines, the slowest has 3 | and if the slowest had 2 more?",
            "engines",
            7,
        ),
    ],
)
def test_a_supposition_starts_from_what_is_known(sit, game, talk, name, count):
    assert last(sit, game, talk).answer.ruling.inputs[name] == count


def test_a_supposition_leaves_the_count_as_it_was(sit):
    sitting = sit(RISK, MINE, "what would my income be if I lost 5 territories?")
    assert sitting.say("how many territories do I have?").value == 17


@pytest.mark.parametrize(
    ("question", "count"),
    [
        ("j'avais 20 territoires, j'en ai perdu 6 puis repris 2, quel est mon revenu ?", 16),
        ("I had 21 territories and lost 2, then 2 more. Income?", 17),
        ("I started with 18 territories, lost 2 to Ann and 3 to Bob, what do I collect?", 13),
        ("Ann has 18 territories and I have 3 more than her, what's my income?", 21),
        ("I had 18 territories, lost 3, now I have 15. Income?", 15),
    ],
)
def test_every_step_of_a_count_is_taken(question, count):
    assert Referee().ask(question, RISK).ruling.inputs["territories"] == count


def test_an_input_that_is_itself_a_gain_is_no_step(sit):
    talk = f"{MINE} | if I take 3 territories, do I get the conquest bonus?"
    assert last(sit, RISK, talk).answer.ruling.inputs["territories"] == 3


@pytest.mark.parametrize(
    ("game", "talk"),
    [
        (RISK, "if I had 3 more territories, what would my income be?"),
        (RISK, f"{MINE} | say I grab 4 territories, what do I collect?"),
        (RISK, f"{MINE} | income with 5 new territories?"),
        (RISK, f"{MINE} | if I lost half my territories what would my income be?"),
        (RISK, f"{MIENS} | après avoir perdu 3 territoires, quel est mon revenu ?"),
        (RISK, f"{MIENS} | s'il me manquait 4 territoires, quel serait mon revenu ?"),
        (RISK, "I had 18 territories, Ann took 3 and Bob took 2. What's my income?"),
        (RISK, f"{THREE} | what is my income? | and if Ann takes 3 from me?"),
        (RISK, f"{THREE} | what is my income? | and if I had 3 more than Ann?"),
        (RISK, f"{THREE} | if Ann had 3 more territories, what would my income be?"),
        (TRUCKER, "speed trap, I have 6 engines and the slowest has 2 | and if he had 2 more?"),
        (
            "spyrium",
            "I have 2 buildings | what does 1 more building cost, at £4 with 1 other worker?",
        ),
        (TRUCKER, "radar : moi 9, Léa 4, Paul 6. Paul paie combien ?"),
    ],
)
def test_what_cannot_be_followed_gets_no_ruling(sit, game, talk):
    reply = last(sit, game, talk).to_dict()
    assert (reply["ruling"], reply["value"]) == (None, None)


@pytest.mark.parametrize(
    "line",
    [
        "I took 4 territories and lost 1, what's my income?",
        "I take 2 territories from Ann and she takes 1 back",
    ],
)
def test_a_count_that_has_changed_unseen_is_forgotten(sit, line):
    sitting = sit(RISK, *THREE.split(" | "), line)
    assert sitting.say("how many territories do I have?").value is None


def test_a_total_of_several_players_is_not_the_count_of_each(sit):
    sitting = sit(RISK, *THREE.split(" | "))
    sitting.say("Ann and Bob have 30 territories in all")
    assert sitting.say("how many territories does Bob have?").value == 11


def test_more_after_a_payment_is_no_gain(sit):
    talk = "I have 10 credits | I pay 3 credits and 2 more credits | how many credits do I have?"
    assert last(sit, TRUCKER, talk).value == 5


def test_more_of_a_purse_is_not_the_purse(sit):
    talk = "I have 5 credits | union ship with 7 crew, if I had 3 more credits could I afford it?"
    assert last(sit, TRUCKER, talk).answer.value is True
