"""Decide whether a shield or a cannon stops a shot, and spend the cells that it takes."""

from msgspec.structs import replace

from referee.games.galaxy_trucker.ship.flight import Flight
from referee.games.galaxy_trucker.ship.model import Ship, Spot
from referee.games.galaxy_trucker.ship.shots import Shot


def is_stopped(flight: Flight, shot: Shot, battery: Spot | None) -> bool:
    trace, ship = flight.trace, flight.ship
    if shot.projectile == "heavy_fire":
        trace.step("unstoppable")
        return False
    by_cannon = shot.projectile == "large_meteor"
    ready = flight.working(_cannons(flight, shot) if by_cannon else _shields(flight, shot))
    if free := [spot for spot in ready if by_cannon and not ship.parts[spot].double]:
        _note_assumed_aim(flight, free[0])
        trace.step("shot_down", part=flight.names(free[0]))
        return True
    if shot.defended is False:
        trace.step("not_defended")
        return False
    if not ready:
        return _stopped_by_undrawn(flight, shot, battery)
    _note_assumed_aim(flight, ready[0])
    if (cells := _power_defence(flight, shot, battery)) is None:
        return False
    if shot.defended is None:
        flight.assume("energy_is_spent")
    trace.step("powered_defence", part=flight.names(ready[0]), cells=cells)
    return True


def _shields(flight: Flight, shot: Shot) -> list[Spot]:
    ship = flight.ship
    return [spot for spot in ship.spots("shield") if shot.side in ship.parts[spot].facing]


def _cannons(flight: Flight, shot: Shot) -> list[Spot]:
    facing = [s for s in flight.ship.spots("cannon") if flight.before.aim(s) == shot.side]
    if shot.side in ("left", "right"):
        return [spot for spot in facing if abs(spot.row - shot.line) <= 1]
    in_line = [spot for spot in facing if spot.column == shot.line]
    near = [spot for spot in facing if abs(spot.column - shot.line) == 1]
    if shot.side == "front" or in_line or not near:
        return in_line
    # The base game has no large meteor from behind, so it gives no reach for that side.
    if shot.defended is None:
        flight.trace.ask("defended", "ask_rear_cannon", parts=flight.names(*near))
    return near if shot.defended else []


def _note_assumed_aim(flight: Flight, spot: Spot) -> None:
    if not flight.ship.parts[spot].facing:
        flight.assume("cannons_face_front")


def _stopped_by_undrawn(flight: Flight, shot: Shot, battery: Spot | None) -> bool:
    """Whether a defence that the grid does not show, on a square typed `#`, stops the shot."""
    trace, ship = flight.trace, flight.ship
    defence = "cannon" if shot.projectile == "large_meteor" else "shield"
    unspecified = ship.unspecified_spots() or [
        s for s in ship.spots(defence) if not ship.parts[s].facing
    ]
    if not shot.defended:
        trace.step(f"no_{defence}", side=f"from_{shot.side}")
        if unspecified:
            flight.assume("no_hidden_defence")
        return False
    if not unspecified:
        trace.impossible("cannot_defend")
    if defence == "cannon":
        flight.assume("single_cannon")
        trace.step("shot_down", part=[trace.say(defence)])
    else:
        cells = _power_defence(flight, shot, battery)
        trace.step("powered_defence", part=[trace.say(defence)], cells=cells)
    return True


def _power_defence(flight: Flight, shot: Shot, battery: Spot | None) -> int | None:
    """The cells spent on one defence, or None if there are too few."""
    cost = flight.energy_cost(1)
    if spend_cells(flight, cost, battery, claimed=bool(shot.defended)):
        return cost
    if shot.defended:
        flight.trace.impossible("too_few_cells", cells=cost)
    flight.trace.step("too_few_cells", cells=cost)
    return None


def lacks_cells(flight: Flight, cells: int) -> bool:
    """Whether the grid shows batteries, and shows for sure that they cannot pay."""
    ship = flight.ship
    if not ship.spots("battery") or ship.unspecified_spots():
        return False
    return not _may_hold(ship, _charged(flight), cells)


def spend_cells(
    flight: Flight, cells: int, first: Spot | None = None, claimed: bool = False
) -> bool:
    """Take cells from the batteries, if there are enough. `claimed`: the player says there are."""
    ship = flight.ship
    if first and flight.before.parts[first].kind != "battery":
        flight.trace.impossible("not_a_battery", spot=str(first))
    charged = _charged(flight)
    charged.sort(key=lambda spot: (spot != first, ship.parts[spot].load is None))
    undrawn = ship.unspecified_spots() and (claimed or not flight.before.spots("battery"))
    if not (_may_hold(ship, charged, cells) or undrawn):
        return False
    flight.cells_spent += cells
    for spot in charged:
        load = ship.parts[spot].load
        if not cells or load is None:
            break
        if len(charged) > 1 and spot != first:
            flight.assume("battery_used", spot=str(spot))
        ship.parts[spot] = replace(ship.parts[spot], load=max(load - cells, 0))
        cells = max(cells - load, 0)
    if cells:
        flight.assume("cells_elsewhere")
    return True


def _charged(flight: Flight) -> list[Spot]:
    ship = flight.ship
    return flight.working([spot for spot in ship.spots("battery") if ship.parts[spot].is_loaded])


def _may_hold(ship: Ship, batteries: list[Spot], cells: int) -> bool:
    """One whose charge is not typed may hold any number."""
    loads = [ship.parts[spot].load for spot in batteries]
    return None in loads or sum(load or 0 for load in loads) >= cells
