"""Exact probabilities of a roll and of a fight. The sums use integers, for speed."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import lcm, prod

from msgspec import Struct

from referee.games.risk_2210.dice import dice_for
from referee.games.risk_2210.pieces import MOST_ATTACKERS, MOST_DEFENDERS, PLAIN_DIE, STRONG_DIE

Losses = tuple[int, int]  # the attacker's, then the defender's

# A roll that costs n units has a chance that is a whole number of 1 / SCALE ** n: it has at most
# four dice if n is 1, and five if n is 2. So all the ways to the same losses share a denominator.
SCALE = lcm(PLAIN_DIE, STRONG_DIE) ** (MOST_ATTACKERS + 1)


class Army(Struct, frozen=True):
    units: int
    strong: int  # those that roll a d8: always rolled, and lost last


def roll(attack: tuple[int, ...], defence: tuple[int, ...]) -> dict[Losses, Fraction]:
    """The chance of each outcome of one roll of dice with these sides."""
    pairs = min(len(attack), len(defence))
    ways: Counter[Losses] = Counter()
    for (strikes, n), (guards, m) in product(_best(attack, pairs), _best(defence, pairs)):
        won = sum(strike > guard for strike, guard in zip(strikes, guards, strict=True))
        ways[pairs - won, won] += n * m
    return {losses: Fraction(n, prod(attack + defence)) for losses, n in sorted(ways.items())}


def fight(attack: Army, defence: Army) -> dict[Losses, Fraction]:
    """The chance of each ending, when both sides roll all the dice they can until one is gone."""
    endings: dict[Losses, Fraction] = {}
    # For each number of units lost in all, the weight of each number lost by the attacker.
    pending: dict[int, Counter[int]] = {0: Counter({0: 1})}
    while pending:
        gone = min(pending)
        for lost, weight in pending.pop(gone).items():
            attackers = min(attack.units - lost, MOST_ATTACKERS)
            defenders = min(defence.units - (gone - lost), MOST_DEFENDERS)
            if not attackers or not defenders:
                endings[lost, gone - lost] = Fraction(weight, SCALE**gone)
                continue
            after = gone + min(attackers, defenders)
            if after not in pending:
                pending[after] = Counter()
            for loss, factor in _weights(attackers, attack.strong, defenders, defence.strong):
                pending[after][lost + loss] += weight * factor
    return endings


def _best(dice: tuple[int, ...], kept: int) -> list[tuple[tuple[int, ...], int]]:
    """Each set of highest faces, with the number of ways to roll it."""
    rolls = product(*(range(1, sides + 1) for sides in dice))
    return list(Counter(tuple(sorted(faces, reverse=True)[:kept]) for faces in rolls).items())


@cache
def _weights(
    attackers: int, strong_attackers: int, defenders: int, strong_defenders: int
) -> list[tuple[int, int]]:
    """Each loss that the attacker may take in a roll, with its chance as a whole number."""
    chances = roll(dice_for(attackers, strong_attackers), dice_for(defenders, strong_defenders))
    return [(losses[0], int(chance * SCALE ** sum(losses))) for losses, chance in chances.items()]
