"""Cards whose meteors and shots are pictures, missing from the text: the player types them."""

from fractions import Fraction
from typing import Literal

from referee.games import Result
from referee.games.galaxy_trucker.ship.flight import Flight
from referee.games.galaxy_trucker.ship.impacts import volley
from referee.games.galaxy_trucker.ship.notation import TypedShip
from referee.games.galaxy_trucker.ship.shots import Shots
from referee.games.galaxy_trucker.ship.squares import Line, Spots
from referee.games.galaxy_trucker.terms import InForce, as_number
from referee.rules import Count, Trace, checker


def _play_shots(
    trace: Trace,
    ship: TypedShip | None,
    shots: Shots | None,
    in_force: InForce,
    exposed: Spots | None,
    dead_column: int | None,
    keep: Spots | None,
) -> Result:
    if not ship and not shots:
        return {}
    if not shots:
        trace.ask("shots", "ask_shots")
    flight = Flight(trace, ship or trace.need("ship"), in_force, keep, dead_column)
    return volley(flight, shots, exposed)


@checker(cites="meteor-field")
def detour(
    trace: Trace,
    hazard: Literal["meteor_field", "second_meteor_field", "crossfire"],
    through: bool,
    ship: TypedShip | None = None,
    shots: Shots | None = None,
    in_force: InForce = (),
    exposed: Spots | None = None,
    dead_column: Line | None = None,
    keep: Spots | None = None,
) -> Result:
    trace.rest_on(hazard.replace("_", "-"))
    if not through:
        days = trace.number(f"{hazard}_days")
        trace.verdict("keep_clear", days=days)
        return {"days": days}
    trace.caveat(f"{hazard}_icons")
    trace.verdict("fly_through")
    return {"days": 0} | _play_shots(trace, ship, shots, in_force, exposed, dead_column, keep)


@checker(cites="leader-under-fire")
def leader_under_fire(
    trace: Trace,
    players: Count,
    ship: TypedShip | None = None,
    shots: Shots | None = None,
    in_force: InForce = (),
    exposed: Spots | None = None,
    dead_column: Line | None = None,
    keep: Spots | None = None,
) -> Result:
    if players < (least := trace.number("leader_attack_players")):
        trace.verdict("leader_spared", least=least)
        return {"attacked": False}
    trace.caveat("leader_icons")
    trace.verdict("leader_attacked", players=players)
    damage = _play_shots(trace, ship, shots, in_force, exposed, dead_column, keep)
    return {"attacked": True} | damage


@checker(cites="ambush")
def ambush(
    trace: Trace,
    front: Count,
    side_or_rear: Count,
    double_front: Count = 0,
    double_side_or_rear: Count = 0,
    purple_alien: bool = False,
    ship: TypedShip | None = None,
    shots: Shots | None = None,
    in_force: InForce = (),
    exposed: Spots | None = None,
    dead_column: Line | None = None,
    keep: Spots | None = None,
) -> Result:
    if double_front or double_side_or_rear:
        each = trace.number("double_strength")
        trace.step("doubles_count", each=each)
        trace.caveat("strength_from_base")
        front += double_front * each
        side_or_rear += double_side_or_rear * each
    divisor = trace.number("ambush_front_divisor")
    halved = Fraction(front, divisor)
    trace.step("ambush_count", front=front, divisor=divisor, halved=halved, others=side_or_rear)
    strength = halved + side_or_rear
    if purple_alien and strength:
        bonus = trace.number("alien_bonus")
        strength += bonus
        trace.step("alien_helps", colour="purple", bonus=bonus, total=strength)
        trace.caveat("strength_from_base")
    trace.caveat("ambush_icons")
    trace.verdict("ambush_strength", strength=strength)
    weakest = ship if shots else None  # a ship alone does not say that it is: only its shots do
    damage = _play_shots(trace, weakest, shots, in_force, exposed, dead_column, keep)
    return {"strength": as_number(strength)} | damage
