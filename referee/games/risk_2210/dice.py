"""Checkers for which dice each side rolls, and the losses of a roll."""

from collections.abc import Sequence
from typing import Annotated

from referee.games import Result
from referee.games.risk_2210.pieces import (
    COMMANDERS,
    MOST_ATTACKERS,
    MOST_DEFENDERS,
    PLAIN_DIE,
    STRONG_DIE,
    Attackers,
    Commander,
    Defenders,
    Terrain,
    commander_keys,
)
from referee.rules import Count, Length, Trace, Whole, checker

Die = Annotated[int, Whole(1, STRONG_DIE)]

HOME_TERRAIN: dict[Commander, Terrain] = {"land": "land", "naval": "water", "space": "moon"}


def dice_for(units: int, strong: int) -> tuple[int, ...]:
    """The sides of each die, largest first."""
    return tuple(STRONG_DIE if unit < strong else PLAIN_DIE for unit in range(units))


def dice_names(dice: Sequence[int]) -> list[str]:
    return [f"d{sides}" for sides in dice]


def who_loses(attacker_losses: int, defender_losses: int) -> str:
    """The key of the saying for the losses of one roll."""
    if attacker_losses and defender_losses:
        return "both_lose"
    return "defender_loses" if defender_losses else "attacker_loses"


def strong_attackers(
    trace: Trace, units: int, commanders: Sequence[Commander], origin: Terrain, target: Terrain
) -> int:
    """How many of the attacking units roll a d8."""
    trace.assume("commanders")
    if len(set(commanders)) < len(commanders):
        trace.impossible("commander_twice")
    if len(commanders) > units:
        trace.impossible("too_many_commanders", commanders=len(commanders), units=units)
    if not HOME_TERRAIN.keys() & commanders:
        trace.ignore("origin", "target")
    strong = [
        commander
        for commander in commanders
        if commander == "nuclear" or HOME_TERRAIN.get(commander) in (origin, target)
    ]
    for commander in commanders:
        trace.cite("attack-commander")
        trace.caveat("d8_in_attack")
        if commander in HOME_TERRAIN:
            key = "commander_d8" if commander in strong else "commander_d6"
            trace.step(key, commander=commander_keys([commander]), origin=origin, target=target)
        else:
            trace.step(f"{commander}_die")
    return len(strong)


def strong_defenders(trace: Trace, units: int, commanders: int, station: bool) -> int:
    """How many of the defending units roll a d8."""
    if commanders > units:
        trace.impossible("too_many_commanders", commanders=commanders, units=units)
    if commanders > len(COMMANDERS):
        trace.impossible("commander_twice")
    if station:
        trace.ignore("commanders", "defending_commanders")
        trace.step("station_d8")
        return units
    if commanders:
        trace.step("defenders_d8", commanders=commanders)
        trace.caveat("d8_in_defence")
    return commanders


@checker(cites="attack-units")
def attack_dice(
    trace: Trace,
    units: Attackers,
    commanders: Sequence[Commander] = (),
    origin: Terrain = "land",
    target: Terrain = "land",
) -> Result:
    trace.step("die_each", "attack-units", units=units)
    dice = dice_for(units, strong_attackers(trace, units, commanders, origin, target))
    rule = "attack-commander" if commanders else "attack-units"
    trace.verdict("attacker_rolls", rule, dice=dice_names(dice))
    return {"dice": list(dice)}


@checker(cites="defence-units")
def defence_dice(
    trace: Trace, units: Defenders, commanders: Count = 0, station: bool = False
) -> Result:
    trace.step("die_each", "defence-units", units=units)
    dice = dice_for(units, strong_defenders(trace, units, commanders, station))
    rule = "defence-station" if station else "defence-commander" if commanders else "defence-units"
    trace.verdict("defender_rolls", rule, dice=dice_names(dice))
    return {"dice": list(dice)}


@checker(cites="losses")
def battle(
    trace: Trace,
    attacker: Annotated[list[Die], Length(1, MOST_ATTACKERS)],
    defender: Annotated[list[Die], Length(1, MOST_DEFENDERS)],
) -> Result:
    attack, defence = sorted(attacker, reverse=True), sorted(defender, reverse=True)
    pairs = list(zip(attack, defence, strict=False))
    if len(attack) + len(defence) > 2:
        trace.step("highest_first", attack=attack, defence=defence)
        trace.caveat("highest_first")
    for strike, guard in pairs:
        key = "pair_won" if strike > guard else "pair_lost" if strike < guard else "pair_tied"
        trace.step(key, strike=strike, guard=guard)
    won = sum(strike > guard for strike, guard in pairs)
    lost = len(pairs) - won
    trace.verdict(who_loses(lost, won), units=won or lost)
    return {"attacker_losses": lost, "defender_losses": won}
