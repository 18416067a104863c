"""Apply a loss to a ship: explosions, then pieces that fall off, then crew who leave."""

from collections.abc import Collection, Sequence

from referee.games.galaxy_trucker.ship.flight import Flight
from referee.games.galaxy_trucker.ship.model import UNKNOWN_SIDE, Part, Ship, Spot
from referee.games.galaxy_trucker.terms import RoughRoad

EXPLODES_UNDER: dict[str, RoughRoad] = {"hold": "explosive_goods", "battery": "explosive_batteries"}


def blasts(
    ship: Ship, destroyed: Sequence[Spot], in_force: Collection[str]
) -> dict[Spot, list[Spot]]:
    """Each component that explodes, in turn, with those that it is the first to destroy."""
    chain, gone = list(destroyed), set(destroyed)
    found = {}
    for spot in chain:  # which grows as it is walked
        part = ship.parts[spot]
        if part.is_loaded and EXPLODES_UNDER.get(part.kind) in in_force:
            found[spot] = [other for other in ship.around(spot) if other not in gone]
            chain += found[spot]
            gone.update(found[spot])
    return found


def destroy(flight: Flight, spots: Sequence[Spot]) -> None:
    """Destroy these components, and those that their explosions reach."""
    ship, trace = flight.ship, flight.trace
    chain = blasts(ship, spots, flight.in_force)
    gone = [*spots, *(victim for victims in chain.values() for victim in victims)]
    for spot in gone:
        if ship.parts[spot].kind == "plating":
            trace.silent("plating_unknown", spot=str(spot))
    for spot, victims in chain.items():
        card, part = EXPLODES_UNDER[ship.parts[spot].kind], flight.names(spot)
        if ship.parts[spot].load is None:
            flight.assume("taken_as_loaded", part=part)
        saying = "explodes" if victims else "explodes_alone"
        flight.apply(card, saying, card=card, part=part, victims=flight.names(*victims))
    may_explode = any(card in flight.in_force for card in EXPLODES_UNDER.values())
    if may_explode and set(gone) & set(ship.unspecified_spots()):
        flight.assume("unspecified_is_empty")
    flight.destroyed += gone
    _lose(flight, gone)


def drop(flight: Flight, spots: Sequence[Spot]) -> None:
    """Make these components fall off, which sets off no explosion."""
    _lose(flight, _record_fall(flight, spots))


def lose_at(flight: Flight, spot: Spot, destroyed: bool) -> None:
    """Lose whatever is on this square, if anything."""
    if spot not in flight.ship.parts:
        flight.trace.step("nothing_there", spot=str(spot))
    elif destroyed:
        flight.trace.step("part_destroyed", part=flight.names(spot))
        destroy(flight, [spot])
    else:
        flight.trace.step("part_falls", part=flight.names(spot))
        drop(flight, [spot])


def fit(flight: Flight, spot: Spot, part: Part) -> None:
    """Put a component on a square. One that it replaces takes its crew, or its alien, with it."""
    supported = _supported_aliens(flight.ship)
    if spot in flight.ship.parts:
        _count_crew(flight, spot)
    flight.ship.parts[spot] = part
    _crew_leave(flight, supported - {spot})


def give_up(flight: Flight, spots: Sequence[Spot], handed_over: bool = False) -> None:
    """Discard components. Those that are handed over to somebody leave no space junk."""
    if spots:
        flight.trace.step("given_up", parts=flight.names(*spots))
        flight.handed_over += spots if handed_over else []
        drop(flight, spots)


def empty(flight: Flight, spots: Sequence[Spot]) -> None:
    for spot in spots:
        _count_crew(flight, spot)
        flight.ship.parts[spot] = flight.ship.parts[spot].emptied()


def exposed(flight: Flight, spots: Sequence[Spot], listed: Sequence[Spot] | None) -> list[Spot]:
    """Those of these components with an open connector, by the grid or else by the player."""
    known = {spot: flight.ship.is_exposed(spot) for spot in spots}
    if listed is None and (unknown := [spot for spot in spots if known[spot] is None]):
        flight.trace.ask("exposed", "ask_exposed", parts=flight.names(*unknown))
    for spot in flight.existing(listed or []):
        if flight.ship.is_exposed(spot) is False:
            flight.trace.impossible("cannot_be_exposed", spot=str(spot))
    return [spot for spot in spots if known[spot] or spot in (listed or [])]


def _spread_panic(flight: Flight) -> None:
    """A cabin beside a lost component is open there, unless that side was smooth."""
    if "panic" not in flight.in_force:
        return
    ship = flight.ship
    if fleeing := [
        spot
        for spot in ship.spots()
        if ship.parts[spot].has_crew and (ship.is_exposed(spot) or _joined_to_a_loss(flight, spot))
    ]:
        flight.apply("panic", "panicked", parts=flight.names(*fleeing))
        empty(flight, fleeing)


def _joined_to_a_loss(flight: Flight, spot: Spot) -> bool:
    before = flight.before
    return spot in before.parts and any(s not in flight.ship.parts for s in before.joined(spot))


def _record_fall(flight: Flight, spots: Sequence[Spot]) -> Sequence[Spot]:
    if blasts(flight.ship, spots, flight.in_force):
        flight.trace.caveat("only_destroyed_explodes")
    flight.fallen += spots
    return spots


def _lose(flight: Flight, spots: Sequence[Spot]) -> None:
    ship = flight.ship
    supported = _supported_aliens(ship)
    hulls = ship.pieces()  # more than one on a board in two halves
    if len(flight.before.pieces()) > 1:
        flight.assume("separate_hulls")
    if any(met == {UNKNOWN_SIDE} for spot in ship.parts for _, met in ship.contacts(spot)):
        flight.assume("touching_is_joined")
    _remove(flight, spots)
    for hull in map(set, hulls):
        pieces = [piece for piece in ship.pieces() if piece[0] in hull]
        if len(pieces) > 1:
            kept = _piece_to_keep(flight, pieces)
            loose = [spot for piece in pieces if piece != kept for spot in piece]
            flight.trace.step("fall_off", parts=flight.names(*loose))
            flight.trace.caveat("falling_from_base")
            _remove(flight, _record_fall(flight, loose))
    _crew_leave(flight, supported)


def _crew_leave(flight: Flight, supported: set[Spot]) -> None:
    """`supported` are the cabins whose alien had life support before the change."""
    ship = flight.ship
    if leaving := sorted((supported & ship.parts.keys()) - _supported_aliens(ship)):
        flight.trace.step("alien_leaves", parts=flight.names(*leaving))
        flight.trace.caveat("crew_from_base")
        empty(flight, leaving)
    _spread_panic(flight)


def _remove(flight: Flight, spots: Sequence[Spot]) -> None:
    for spot in spots:
        _count_crew(flight, spot)
        flight.ship.remove(spot)


def _count_crew(flight: Flight, spot: Spot) -> None:
    part = flight.ship.parts[spot]
    if part.has_crew:
        flight.crew_lost += flight.crew_in(part)
    elif part.kind == "component" and "indemnities" in flight.in_force:
        flight.assume("unspecified_is_empty")


def _piece_to_keep(flight: Flight, pieces: list[list[Spot]]) -> list[Spot]:
    """The player's choice; failing that, the only piece known to have humans to fly it."""
    for spot in flight.keep:
        for piece in pieces:
            if spot in piece:
                flight.trace.step("piece_kept", pieces=len(pieces), spot=str(spot))
                return piece
    parts = flight.ship.parts
    crewed = [piece for piece in pieces if any(parts[spot].has_humans for spot in piece)]
    if len(crewed) != 1:
        options = [flight.trace.say("piece", size=len(each), spot=str(each[0])) for each in pieces]
        flight.trace.ask("keep", "ask_keep", options=options)
    cabin = next(spot for spot in crewed[0] if parts[spot].has_humans)
    flight.assume("crewed_piece_kept", pieces=len(pieces), spot=str(cabin))
    return crewed[0]


def _supported_aliens(ship: Ship) -> set[Spot]:
    aliens = (cabin for cabin in ship.spots("cabin") if ship.parts[cabin].colour)
    return {cabin for cabin in aliens if ship.life_support_of(cabin)}
