"""Cards that act on the ship itself, with no projectile."""

from collections.abc import Callable
from typing import Literal

from referee.games import Result
from referee.games.galaxy_trucker.ship import damage
from referee.games.galaxy_trucker.ship.flight import Flight
from referee.games.galaxy_trucker.ship.model import UNKNOWN_SIDE, Part, Spot
from referee.games.galaxy_trucker.ship.notation import TypedShip
from referee.games.galaxy_trucker.ship.report import report
from referee.games.galaxy_trucker.ship.squares import Spots
from referee.games.galaxy_trucker.terms import InForce, Roll
from referee.rules import Trace, checker


def _holding(flight: Flight, holds: Callable[[Part], bool]) -> list[Spot]:
    """The components that hold crew or a load. Squares typed `#` are taken to hold nothing."""
    if flight.ship.unspecified_spots():
        flight.assume("unspecified_is_empty")
    return [spot for spot in flight.ship.spots() if holds(flight.ship.parts[spot])]


@checker(cites="leaks")
def leaks(
    trace: Trace, ship: TypedShip, exposed: Spots | None = None, in_force: InForce = ()
) -> Result:
    flight = Flight(trace, ship, in_force)
    leaking = damage.exposed(flight, _holding(flight, lambda part: part.is_loaded), exposed)
    trace.step("leaking" if leaking else "sealed", parts=flight.names(*leaking))
    damage.empty(flight, leaking)
    result = report(flight, conclude=not leaking)
    if leaking:
        trace.verdict("emptied", parts=flight.names(*leaking))
    return result | {"emptied": leaking}


@checker(cites="panic")
def panic(
    trace: Trace, ship: TypedShip, exposed: Spots | None = None, in_force: InForce = ()
) -> Result:
    flight = Flight(trace, ship, in_force)
    fleeing = damage.exposed(flight, _holding(flight, lambda part: part.has_crew), exposed)
    flight.apply("panic", "panicked" if fleeing else "calm", parts=flight.names(*fleeing))
    damage.empty(flight, fleeing)
    return report(flight) | {"emptied": fleeing}


@checker(cites="metal-fatigue")
def metal_fatigue(
    trace: Trace,
    ship: TypedShip,
    row: Roll,
    column: Roll,
    in_force: InForce = (),
    keep: Spots | None = None,
) -> Result:
    flight = Flight(trace, ship, in_force, keep)
    damage.lose_at(flight, Spot(row, column), destroyed=False)
    return report(flight)


@checker(cites="cosmic-psychosis")
def cosmic_psychosis(
    trace: Trace,
    ship: TypedShip,
    row: Roll,
    column: Roll,
    human_cabin: bool | None = None,
    in_force: InForce = (),
    keep: Spots | None = None,
) -> Result:
    spot = Spot(row, column)
    if spot in ship.unspecified_spots():
        if human_cabin is None:
            trace.ask("human_cabin", "ask_human_cabin", spot=str(spot))
        if human_cabin:
            ship.parts[spot] = Part("cabin", sides=ship.parts[spot].sides)
    flight = Flight(trace, ship, in_force, keep)
    mad = spot in ship.parts and ship.parts[spot].has_humans
    trace.step("madness" if mad else "sanity", spot=str(spot))
    if mad:
        damage.destroy(flight, [spot])
    return report(flight)


@checker(cites="remorseless-fate")
def remorseless_fate(
    trace: Trace,
    event: Literal["epidemic", "stardust"],
    ship: TypedShip,
    exposed: Spots | None = None,
    in_force: InForce = (),
    keep: Spots | None = None,
) -> Result:
    flight = Flight(trace, ship, in_force, keep)
    if event == "stardust":
        lost = damage.exposed(flight, ship.spots(), exposed)
        trace.caveat("remorseless_once")
    else:
        lost = _infected(flight)
        trace.caveat("events_from_base")
        trace.caveat("abandoned_cabins")
    trace.step(f"{event}_takes" if lost else f"{event}_spares", parts=flight.names(*lost))
    if lost:
        damage.drop(flight, lost)
    return report(flight)


def _infected(flight: Flight) -> list[Spot]:
    """The crewed cabins that are joined to another."""
    ship, crewed = flight.ship, _holding(flight, lambda part: part.has_crew)
    between = (met for spot in crewed for other, met in ship.contacts(spot) if other in crewed)
    if {UNKNOWN_SIDE} in between:
        flight.assume("touching_is_joined")
    return [spot for spot in crewed if any(other in crewed for other in ship.joined(spot))]


@checker(cites="ransom")
def ransom(
    trace: Trace,
    pays: bool,
    destroyed: bool | None = None,
    ship: TypedShip | None = None,
    in_force: InForce = (),
    keep: Spots | None = None,
) -> Result:
    if pays:
        credits = trace.number("ransom_credits")
        trace.verdict("ransom_paid", credits=credits)
        return {"credits": credits}
    if destroyed is None:
        trace.ask("destroyed", "ask_ransom")
    if not destroyed:
        trace.silent("ransom_unknown")
    trace.caveat("ransom_end")
    trace.verdict("ransom_refused")
    if not ship:
        return {"credits": 0}
    if len(start := ship.spots("starting_cabin")) != 1:
        trace.impossible("no_single_start")
    flight = Flight(trace, ship, in_force, keep)
    damage.destroy(flight, start)
    return {"credits": 0} | report(flight)
