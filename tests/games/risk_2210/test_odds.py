"""The odds, against every roll counted one by one and against published figures."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.games import built_in
from referee.games.risk_2210.chances import Army, fight, roll
from referee.games.risk_2210.odds import LARGEST_ARMY, MOST_BARS

HANDFULS = {n: [(8,) * strong + (6,) * (n - strong) for strong in range(n + 1)] for n in (1, 2, 3)}
faces = st.integers(1, 8)
armies = st.builds(Army, st.integers(1, 25), st.integers(0, 3))


def rule(checker, **inputs):
    return built_in()["risk-2210"].rule(checker, inputs).ruling


def chance(**inputs):
    return Fraction(rule("conquest_odds", **inputs).result["probability"])


@cache
def every_roll(attack, defence):
    ways = Counter()
    for dice in product(*(range(sides) for sides in attack + defence)):
        strikes, guards = sorted(dice[: len(attack)]), sorted(dice[len(attack) :])
        lost = won = 0
        while strikes and guards:
            if strikes.pop() > guards.pop():
                won += 1
            else:
                lost += 1
        ways[lost, won] += 1
    return {losses: Fraction(n, prod(attack + defence)) for losses, n in ways.items()}


@cache
def every_fight(attack, defence):
    """Each army is its units' dice, in the order that they are kept."""
    if not attack or not defence:
        return Fraction(bool(attack))
    return sum(
        share * every_fight(attack[: len(attack) - lost], defence[: len(defence) - won])
        for (lost, won), share in every_roll(attack[:3], defence[:2]).items()
    )


@pytest.mark.parametrize("attack", HANDFULS[1] + HANDFULS[2] + HANDFULS[3])
@pytest.mark.parametrize("defence", HANDFULS[1] + HANDFULS[2])
def test_a_roll_agrees_with_brute_force(attack, defence):
    assert roll(attack, defence) == every_roll(attack, defence)


@given(
    plain=st.integers(0, 7),
    commanders=st.lists(
        st.sampled_from(["land", "naval", "space", "nuclear", "diplomat"]), unique=True
    ),
    guards=st.integers(0, 7),
    leaders=st.integers(0, 3),
    station=st.booleans(),
)
def test_a_landing_agrees_with_brute_force(plain, commanders, guards, leaders, station):
    strong = len({"land", "naval", "nuclear"} & set(commanders))
    attack = (8,) * strong + (6,) * (plain + len(commanders) - strong)
    defence = (8,) * leaders + (8 if station else 6,) * guards

    assert every_fight(attack, defence) == chance(
        attackers=len(attack),
        defenders=len(defence),
        commanders=commanders,
        defending_commanders=leaders,
        station=station,
        origin="water",
    )


def test_three_dice_against_two_give_the_published_counts():
    outcomes = rule("battle_odds", attacker_dice=3, defender_dice=2).result["outcomes"]

    counts = {each["defender_losses"]: Fraction(each["probability"]) * 7776 for each in outcomes}
    assert counts == {2: 2890, 1: 2611, 0: 2275}


def test_ten_against_ten_gives_osbornes_figure():
    assert round(chance(attackers=10, defenders=10), 3) == Fraction("0.568")


@given(armies, armies)
def test_a_fight_ends_with_one_side_gone_and_its_odds_sum_to_one(attack, defence):
    endings = fight(attack, defence)

    assert sum(endings.values()) == 1
    assert all((lost == attack.units) != (won == defence.units) for lost, won in endings)


@given(st.lists(faces, min_size=1, max_size=3), st.lists(faces, min_size=1, max_size=2))
def test_a_battle_loses_as_many_units_as_the_fewer_dice_in_any_order(attacker, defender):
    result = rule("battle", attacker=attacker, defender=defender).result

    assert sum(result.values()) == min(len(attacker), len(defender))
    assert result == rule("battle", attacker=attacker[::-1], defender=sorted(defender)).result


@given(st.integers(1, 20), st.integers(1, 20))
def test_a_d8_helps_the_side_that_rolls_it(attackers, defenders):
    sides = {"attackers": attackers, "defenders": defenders}

    assert (
        chance(**sides, station=True)
        <= chance(**sides, defending_commanders=1)
        < chance(**sides)
        < chance(**sides, commanders=["nuclear"])
    )


@given(st.integers(1, 60), st.integers(1, 60), st.booleans())
def test_a_few_bars_cover_every_ending_once(attackers, defenders, station):
    ruling = rule("conquest_odds", attackers=attackers, defenders=defenders, station=station)
    *victories, defeat = ruling.figures[0].bars

    spans = [[int(end) for end in bar.label.split("–")] for bar in victories]
    assert [n for span in spans for n in range(span[0], span[-1] + 1)] == list(range(attackers))
    assert len(victories) < MOST_BARS
    won = sum(bar.value for bar in victories)
    assert won == pytest.approx(float(Fraction(ruling.result["probability"])))
    assert won + defeat.value == pytest.approx(1)


@pytest.mark.parametrize("defenders", [1, LARGEST_ARMY])
def test_the_largest_fight_can_be_written_out(defenders):
    sides = {"attackers": LARGEST_ARMY, "defenders": defenders}

    assert 0 < chance(**sides, commanders=["land"], defending_commanders=1) < 1
