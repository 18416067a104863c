"""With the player aid ingested, each rule is tied to the line that states it."""

import pytest

from referee import Referee
from referee.games import built_in

GAME = "risk-2210"
RULINGS = [
    ("battle", {"attacker": [6, 2], "defender": [3]}, 37),
    ("attack_dice", {"units": 2}, 30),
    ("attack_dice", {"units": 2, "commanders": ["land"]}, 31),
    ("defence_dice", {"units": 2, "commanders": 1}, 33),
    ("defence_dice", {"units": 2, "station": True}, 34),
    ("conquest_odds", {"attackers": 4, "defenders": 2}, 37),
    ("can_attack", {"origin": "land", "target": "water"}, 27),
    ("can_attack", {"origin": "land", "target": "moon"}, 28),
    ("can_attack", {"origin": "moon", "target": "land"}, 29),
    ("purchase", {"commanders": 1}, 14),
    ("purchase", {"stations": 1}, 15),
    ("purchase", {"cards": 5}, 18),
    ("income", {"territories": 12}, 9),
    ("conquest_bonus", {"territories": 3}, 43),
    ("setup", {"players": 4}, 88),
    ("winner", {"scores": [3, 4]}, 50),
    ("winner", {"scores": [4, 4], "energy": [0, 1]}, 52),
    ("final_score", {"territories": 12}, 54),
]


@pytest.fixture(scope="module")
def referee(shared, tmp_path_factory):
    referee = Referee(tmp_path_factory.mktemp("library"))
    referee.ingest(shared / "rulebooks" / f"{GAME}.txt", GAME)
    return referee


@pytest.mark.parametrize(("checker", "inputs", "line"), RULINGS)
def test_a_ruling_cites_its_line_first(referee, checker, inputs, line):
    first, last = referee.rule(f"{GAME}.{checker}", inputs).citations[0].lines

    assert first <= line <= last


def test_the_linked_rules_are_exactly_those_drawn_from_the_text(referee):
    linked = {rule for passage in referee.export(GAME).passages for rule in passage.rules}

    rules = built_in()[GAME].digest.rules
    assert linked == {f"{GAME}.{id}" for id, rule in rules.items() if rule.cues}
