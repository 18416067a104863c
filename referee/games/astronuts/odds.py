"""Checkers for exact odds, and for whether to spend a Time Warp re-roll."""

from collections.abc import Callable
from fractions import Fraction
from typing import Literal

from referee.games import Result
from referee.games.astronuts.pieces import FACES
from referee.games.astronuts.rolls import actions_won, bonus
from referee.rules import D6, Bar, Chart, Trace, checker
from referee.text.phrase import decimal, percent

FaceValue = Callable[[int], Fraction]  # what each face of the die is worth to its owner
Purpose = Literal["actions", "attack", "defence", "cross", "land"]


def mean(value_of: FaceValue) -> Fraction:
    return sum(map(value_of, FACES), Fraction()) / len(FACES)


def with_warp(value_of: FaceValue, warp: bool) -> FaceValue:
    """A player who may roll again does so whenever that is better on average."""
    average = mean(value_of)
    return (lambda face: max(value_of(face), average)) if warp else value_of


def beats(edge: int, other_roll: int | None = None) -> FaceValue:
    """The chance that a face, plus this edge, is more than the other die, rolled or not."""
    if other_roll is None:
        return lambda face: mean(lambda other: Fraction(face + edge > other))
    return lambda face: Fraction(face + edge > other_roll)


def reaches(needed: int) -> FaceValue:
    return lambda face: Fraction(face >= needed)


def action_count(trace: Trace, declared: int, extra: int = 0) -> FaceValue:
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
) -> Result:
    without_warp = beats(attackers_edge(trace, power_laser, mega_shield))
    trace.step("winning_pairs", pairs=int(mean(without_warp) * len(FACES) ** 2))
    trace.caveat("tie")
    value_of = with_warp(without_warp, time_warp)
    rerolled_faces = [face for face in FACES if value_of(face) > without_warp(face)]
    if time_warp:
        trace.step("warp_on", faces=rerolled_faces)
        trace.caveat("one_reroll")
    bars = [Bar(str(f), float(value_of(f)), percent(value_of(f), trace.language)) for f in FACES]
    trace.show(Chart(trace.say("by_attack_die"), bars))
    trace.verdict("attack_odds", chance=mean(value_of))
    return {"probability": mean(value_of), "reroll": rerolled_faces}


@checker(cites="declaration-met")
def best_declaration(trace: Trace, extra_energy: bool = False, time_warp: bool = False) -> Result:
    extra = bonus(trace, "extra_energy_actions", extra_energy)
    means = {n: mean(with_warp(action_count(trace, n, extra), time_warp)) for n in FACES}
    most = max(means.values())
    best = [declared for declared in FACES if means[declared] == most]
    trace.step("mean_actions", factor=trace.number("declaration_factor"))
    trace.cite("declaration-missed")
    trace.caveat("declared_is_doubled")
    if time_warp:
        value_of = action_count(trace, best[0])
        trace.step("warp_on", faces=[face for face in FACES if value_of(face) < mean(value_of)])
        trace.caveat("one_reroll")
    bars = [Bar(str(n), float(m), decimal(m, trace.language), n in best) for n, m in means.items()]
    trace.show(Chart(trace.say("by_declaration"), bars))
    trace.verdict("best_declaration", best=best, mean=most)
    return {"best": best, "means": list(means.values())}


@checker(cites="time-warp")
def reroll(
    trace: Trace,
    purpose: Purpose,
    roll: D6,
    declared: D6 | None = None,
    other_roll: D6 | None = None,
    power_laser: bool = False,
    mega_shield: bool = False,
) -> Result:
    """Whether to spend the turn's Time Warp on this die, leaving later rolls out of account."""
    if purpose in ("attack", "defence"):
        trace.cite("attack")
        trace.assume("other_roll")
        edge = attackers_edge(trace, power_laser, mega_shield)
        # The defender needs only to tie, which is one point easier than to beat.
        value_of = beats(edge if purpose == "attack" else 1 - edge, other_roll)
    else:
        trace.ignore("power_laser", "mega_shield")
        if purpose == "actions":
            value_of = action_count(trace, declared or trace.need("declared"))
        else:
            value_of = reaches(trace.number(f"asteroid_{purpose}_roll"))
    kept, average = value_of(roll), mean(value_of)
    measure = "warp_actions" if purpose == "actions" else "warp_chances"
    trace.step(measure, roll=roll, kept=kept, fresh=average)
    trace.caveat("one_reroll")
    trace.verdict("warp" if average > kept else "keep", roll=roll)
    return {"reroll": average > kept, "kept": kept, "rerolled": average}
