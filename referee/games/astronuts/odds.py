"""Exact odds, and when a Time Warp betters them."""

from collections.abc import Callable
from fractions import Fraction
from typing import Literal

from msgspec import Struct

from referee.games.astronuts.pieces import FACES
from referee.games.astronuts.rolls import actions_won, bonus
from referee.rules import D6, Bar, Chart, Trace, checker
from referee.text.phrase import decimal, percent

Worth = Callable[[int], Fraction]  # what each face of the die is worth to its owner
Purpose = Literal["actions", "attack", "defence", "cross", "land"]


class Odds(Struct):
    probability: Fraction
    reroll: list[int]


class Declaration(Struct):
    best: list[int]
    means: list[Fraction]


class Advice(Struct):
    reroll: bool
    kept: Fraction
    rerolled: Fraction


def mean(worth: Worth) -> Fraction:
    return sum(map(worth, FACES), Fraction()) / len(FACES)


def with_warp(worth: Worth, warp: bool) -> Worth:
    """A player who may roll again does so whenever that is better on average."""
    fresh = mean(worth)
    return (lambda face: max(worth(face), fresh)) if warp else worth


def beats(edge: int, other_roll: int | None = None) -> Worth:
    """The chance that a face, plus this edge, is more than the other die, rolled or not."""
    if other_roll is None:
        return lambda face: mean(lambda other: Fraction(face + edge > other))
    return lambda face: Fraction(face + edge > other_roll)


def reaches(needed: int) -> Worth:
    return lambda face: Fraction(face >= needed)


def action_count(trace: Trace, declared: int, extra: int = 0) -> Worth:
    return lambda face: Fraction(actions_won(trace, declared, face) + extra)


def attackers_edge(trace: Trace, power_laser: bool, mega_shield: bool) -> int:
    if laser := bonus(trace, "laser_bonus", power_laser):
        trace.step("laser_adds", bonus=laser)
    if shield := bonus(trace, "shield_bonus", mega_shield):
        trace.step("shield_adds", bonus=shield)
    return laser - shield


@checker(cites="attack")
def attack_odds(
    trace: Trace, power_laser: bool = False, mega_shield: bool = False, time_warp: bool = False
) -> Odds:
    plain = beats(attackers_edge(trace, power_laser, mega_shield))
    trace.step("winning_pairs", pairs=int(mean(plain) * len(FACES) ** 2))
    trace.caveat("tie")
    worth = with_warp(plain, time_warp)
    poor = [face for face in FACES if worth(face) > plain(face)]
    if time_warp:
        trace.step("warp_on", faces=poor)
        trace.caveat("one_reroll")
    bars = [Bar(str(f), float(worth(f)), percent(worth(f), trace.language)) for f in FACES]
    trace.show(Chart(trace.say("by_attack_die"), bars))
    trace.verdict("attack_odds", chance=mean(worth))
    return Odds(mean(worth), reroll=poor)


@checker(cites="declaration-met")
def best_declaration(
    trace: Trace, extra_energy: bool = False, time_warp: bool = False
) -> Declaration:
    extra = bonus(trace, "extra_energy_actions", extra_energy)
    means = {n: mean(with_warp(action_count(trace, n, extra), time_warp)) for n in FACES}
    most = max(means.values())
    best = [declared for declared in FACES if means[declared] == most]
    trace.step("mean_actions", factor=trace.number("declaration_factor"))
    trace.cite("declaration-missed")
    trace.caveat("declared_is_doubled")
    if time_warp:
        worth = action_count(trace, best[0])
        trace.step("warp_on", faces=[face for face in FACES if worth(face) < mean(worth)])
        trace.caveat("one_reroll")
    bars = [Bar(str(n), float(m), decimal(m, trace.language), n in best) for n, m in means.items()]
    trace.show(Chart(trace.say("by_declaration"), bars))
    trace.verdict("best_declaration", best=best, mean=most)
    return Declaration(best, list(means.values()))


@checker(cites="time-warp")
def reroll(
    trace: Trace,
    purpose: Purpose,
    roll: D6,
    declared: D6 | None = None,
    other_roll: D6 | None = None,
    power_laser: bool = False,
    mega_shield: bool = False,
) -> Advice:
    """Whether to spend the turn's Time Warp on this die, leaving later rolls out of account."""
    trace.ignore("declared")
    if purpose in ("attack", "defence"):
        trace.cite("attack")
        edge = attackers_edge(trace, power_laser, mega_shield)
        # The defender needs only to tie, which is one point easier than to beat.
        worth = beats(edge if purpose == "attack" else 1 - edge, other_roll)
    else:
        trace.ignore("other_roll", "power_laser", "mega_shield")
        if purpose == "actions":
            worth = action_count(trace, declared or trace.need("declared"))
        else:
            worth = reaches(trace.number(f"asteroid_{purpose}_roll"))
    kept, fresh = worth(roll), mean(worth)
    measure = "warp_actions" if purpose == "actions" else "warp_chances"
    trace.step(measure, roll=roll, kept=kept, fresh=fresh)
    trace.caveat("one_reroll")
    trace.verdict("warp" if fresh > kept else "keep", roll=roll)
    return Advice(fresh > kept, kept, fresh)
