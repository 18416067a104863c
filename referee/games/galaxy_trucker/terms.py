"""Input types and small helpers that many cards share."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, Literal

from referee.rules import Count, Length, Trace, Whole

LAST_ROUND = 3

Round = Annotated[int, Whole(1, LAST_ROUND)]
Roll = Annotated[int, Whole(2, 12)]
ByPlayer = Annotated[list[Count], Length(1)]  # leader first

# The Rough Road cards that hold during a flight.
RoughRoad = Literal[
    "piercing_projectiles",
    "explosive_goods",
    "explosive_batteries",
    "meteoric_inversion",
    "dead_zone",
    "costly_energy",
    "bad_luck",
    "panic",
    "indemnities",
    "space_junk",
    "defective_connectors",
    "somersault",
    "metal_fatigue",
    "cosmic_psychosis",
    "remorseless_fate",
    "stiff_competition",
    "rival_fire",
    "paranoia",
    "infected_goods",
    "union_ship",
]
InForce = Sequence[RoughRoad]


def rule_of(card: RoughRoad) -> str:
    return card.replace("_", "-")


def as_number(strength: Fraction) -> float:
    """A strength for a result: 2 or 2.5, where a fraction would be written "5/2"."""
    return int(strength) if strength.denominator == 1 else float(strength)


def indemnity(trace: Trace, crew: int) -> int:
    return trace.multiply("indemnity", crew, "indemnity_credits")
