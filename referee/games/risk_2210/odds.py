"""Checkers for the exact odds of one roll and of a whole conquest, with a chart of losses."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import Annotated

from referee.games import Result
from referee.games.risk_2210.chances import Army, Losses, fight, roll
from referee.games.risk_2210.dice import (
    dice_for,
    dice_names,
    strong_attackers,
    strong_defenders,
    who_loses,
)
from referee.games.risk_2210.pieces import (
    MOST_ATTACKERS,
    MOST_DEFENDERS,
    Attackers,
    Commander,
    Defenders,
    Terrain,
)
from referee.rules import Bar, Chart, Count, Trace, Whole, checker
from referee.text.phrase import percent

# Each unit adds up to 5.6 digits to a fraction, and Python writes out no more than 4,300.
LARGEST_ARMY = 300
MOST_BARS = 12
RARE = Fraction(1, 200)  # a tail with less than this chance shares one bar

Units = Annotated[int, Whole(0, LARGEST_ARMY)]


@checker(cites="losses")
def battle_odds(
    trace: Trace,
    attacker_dice: Attackers,
    defender_dice: Defenders,
    station: bool = False,
    commanders: Sequence[Commander] = (),
    defending_commanders: Count = 0,
    origin: Terrain = "land",
    target: Terrain = "land",
) -> Result:
    strong = strong_attackers(trace, attacker_dice, commanders, origin, target)
    attack = dice_for(attacker_dice, strong)
    strong = strong_defenders(trace, defender_dice, defending_commanders, station)
    defence = dice_for(defender_dice, strong)
    _opening_roll(trace, attack, defence)
    chances = roll(attack, defence)
    bars, told, outcomes = [], [], []
    for (lost, won), chance in chances.items():
        label = trace.say(f"{who_loses(lost, won)}_bar", units=won or lost)
        bars.append(_bar(trace, label, chance))
        told.append(trace.say("outcome", label=label, chance=chance))
        outcomes.append({"attacker_losses": lost, "defender_losses": won, "probability": chance})
    means = _mean_losses(trace, chances)
    trace.show(Chart(trace.say("one_roll"), bars))
    trace.verdict("roll_odds", outcomes=told)
    return {"outcomes": outcomes} | means


@checker(cites="losses")
def conquest_odds(
    trace: Trace,
    attackers: Units,
    defenders: Units,
    station: bool = False,
    commanders: Sequence[Commander] = (),
    defending_commanders: Count = 0,
    origin: Terrain = "land",
    target: Terrain = "land",
) -> Result:
    trace.step("armies", attackers=attackers, defenders=defenders)
    attack = Army(attackers, strong_attackers(trace, attackers, commanders, origin, target))
    defence = Army(defenders, strong_defenders(trace, defenders, defending_commanders, station))
    endings = fight(attack, defence)
    win_chances = [
        sum((chance for (lost, _), chance in endings.items() if lost == n), Fraction())
        for n in range(attackers)
    ]
    if attackers and defenders:
        _opening_roll(
            trace,
            dice_for(min(attackers, MOST_ATTACKERS), attack.strong),
            dice_for(min(defenders, MOST_DEFENDERS), defence.strong),
        )
        trace.step("to_the_end")
        if commanders or (defending_commanders and not station):
            trace.step("commanders_last")
            trace.caveat("plain_units_first")
        trace.show(_losses_chart(trace, win_chances))
    chance, means = sum(win_chances, Fraction()), _mean_losses(trace, endings)
    trace.verdict("conquest_odds", chance=chance)
    return {"probability": chance} | means


def _opening_roll(trace: Trace, attack: Sequence[int], defence: Sequence[int]) -> None:
    trace.step("dice_against", attack=dice_names(attack), defence=dice_names(defence))
    if len(attack) + len(defence) > 2:
        trace.caveat("highest_first")


def _mean_losses(trace: Trace, chances: dict[Losses, Fraction]) -> Result:
    attacker, defender = (
        round(sum(losses[side] * float(chance) for losses, chance in chances.items()), 4)
        for side in (0, 1)
    )
    trace.step("mean_losses", attacker=attacker, defender=defender)
    return {"mean_attacker_losses": attacker, "mean_defender_losses": defender}


def _losses_chart(trace: Trace, win_chances: list[Fraction]) -> Chart:
    """Chart the chance of winning with each number of losses. The last bar is defeat."""
    bars = []
    for span in _spans(win_chances, MOST_BARS - 1):
        label = str(span[0]) if len(span) == 1 else f"{span[0]}–{span[-1]}"
        bars.append(_bar(trace, label, sum((win_chances[n] for n in span), Fraction())))
    defeat = _bar(trace, trace.say("defeat_bar"), 1 - sum(win_chances, Fraction()), marked=True)
    return Chart(trace.say("cost_of_conquest"), [*bars, defeat])


def _spans(chances: list[Fraction], most: int) -> list[range]:
    """Even spans over the likely values, with one more for each rare tail."""
    if len(chances) <= most:
        return [range(n, n + 1) for n in range(len(chances))]
    if sum(chances) <= 2 * RARE:
        return [range(len(chances))]
    first, last = _tail(chances), len(chances) - _tail(chances[::-1])
    width = ceil((last - first) / (most - 2))
    cuts = sorted({0, len(chances), *range(first, min(last + width, len(chances)), width)})
    return list(map(range, cuts, cuts[1:]))


def _tail(chances: list[Fraction]) -> int:
    """How many of the first values are, all together, rare."""
    length, total = 0, chances[0]
    while total < RARE:
        length += 1
        total += chances[length]
    return length


def _bar(trace: Trace, label: str, chance: Fraction, marked: bool = False) -> Bar:
    return Bar(label, float(chance), percent(chance, trace.language), marked)
