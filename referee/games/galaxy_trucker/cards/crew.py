"""Cards that cost crew."""

from msgspec.structs import replace

from referee.games import Result
from referee.games.galaxy_trucker.ship.flight import Flight
from referee.games.galaxy_trucker.ship.model import Part, Ship, Spot
from referee.games.galaxy_trucker.ship.notation import TypedShip
from referee.games.galaxy_trucker.ship.report import report
from referee.games.galaxy_trucker.ship.squares import RepeatedSpots
from referee.games.galaxy_trucker.terms import InForce, indemnity
from referee.rules import Count, Trace, checker


@checker(cites="crew-limit")
def crew_limit(
    trace: Trace,
    engines: Count,
    crew: Count,
    in_force: InForce = (),
    ship: TypedShip | None = None,
    cabins: RepeatedSpots | None = None,
) -> Result:
    lost = max(crew - engines, 0)
    trace.step("crew_capped", engines=engines, crew=crew)
    return _lose_crew(trace, lost, in_force, ship, cabins, humans_only=False) | {"crew_lost": lost}


@checker(cites="infected-goods")
def infected_goods(
    trace: Trace,
    goods: Count,
    aliens: Count,
    in_force: InForce = (),
    ship: TypedShip | None = None,
    cabins: RepeatedSpots | None = None,
) -> Result:
    over = max(goods - aliens, 0)
    trace.step("infected", goods=goods, aliens=aliens, over=over)
    lost = over * trace.number("humans_per_infected_block")
    return _lose_crew(trace, lost, in_force, ship, cabins, humans_only=True) | {"humans_lost": lost}


def _lose_crew(
    trace: Trace,
    lost: int,
    in_force: InForce,
    ship: Ship | None,
    cabins: list[Spot] | None,
    humans_only: bool,
) -> Result:
    result: Result = {}
    if lost and cabins:
        if len(cabins) != lost:
            trace.impossible("wrong_cabins", lost=lost, given=len(cabins))
        flight = Flight(trace, ship or trace.need("ship"), in_force)
        for spot in flight.existing(cabins):
            _take_one(flight, spot, humans_only)
        result = report(flight, conclude=False)
    elif lost:
        trace.assume("in_force")
        if ship:
            _note_cabins_not_given(Flight(trace, ship), lost, humans_only)
        if "indemnities" in in_force:
            result["indemnities"] = indemnity(trace, lost)
    saying = "lose_humans" if humans_only else "lose_crew"
    trace.verdict(saying if lost else "keep_crew", lost=lost)
    return result


def _note_cabins_not_given(flight: Flight, lost: int, humans_only: bool) -> None:
    cabins = [part for part in flight.ship.parts.values() if _can_take_from(part, humans_only)]
    if not flight.ship.unspecified_spots() and lost > (aboard := sum(map(flight.crew_in, cabins))):
        flight.trace.impossible("past_the_crew", aboard=aboard)
    flight.trace.step("cabins_untold")


def _can_take_from(cabin: Part, humans_only: bool) -> bool:
    return cabin.has_humans if humans_only else cabin.has_crew


def _take_one(flight: Flight, spot: Spot, humans_only: bool) -> None:
    cabin = flight.ship.parts[spot]
    if not _can_take_from(cabin, humans_only):
        flight.trace.impossible("nobody_to_take", spot=str(spot))
    left = replace(cabin, load=flight.crew_in(cabin) - 1, colour="")
    flight.ship.parts[spot] = left
    flight.crew_lost += 1
