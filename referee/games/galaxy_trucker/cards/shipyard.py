"""Checkers that draw a ship or count its strength, and the cards that rearrange it."""

from msgspec.structs import replace

from referee.games import Result
from referee.games.galaxy_trucker.ship import strength
from referee.games.galaxy_trucker.ship.damage import fit
from referee.games.galaxy_trucker.ship.defences import lacks_cells
from referee.games.galaxy_trucker.ship.drawing import draw, label, part_names
from referee.games.galaxy_trucker.ship.faults import faults
from referee.games.galaxy_trucker.ship.flight import Flight
from referee.games.galaxy_trucker.ship.model import Part, Ship, Spot
from referee.games.galaxy_trucker.ship.notation import TypedShip, write
from referee.games.galaxy_trucker.ship.report import report
from referee.games.galaxy_trucker.ship.squares import Component, Line, write_part
from referee.games.galaxy_trucker.terms import InForce, Roll, as_number
from referee.rules import Count, Square, Trace, checker


@checker(cites="ship-grid")
def draw_ship(trace: Trace, ship: TypedShip) -> Result:
    in_full = {spot: Square(write_part(part)) for spot, part in ship.parts.items()}
    draw(trace, "your_ship", ship, in_full)
    pieces = len(ship.pieces())
    trace.verdict(
        "ship_in_pieces" if pieces > 1 else "ship_whole", count=len(in_full), pieces=pieces
    )
    return {"components": len(in_full), "pieces": pieces, "ship": write(ship)}


@checker(cites="base-strength")
def ship_strength(
    trace: Trace,
    ship: TypedShip,
    double_engines: Count = 0,
    double_cannons: Count = 0,
    in_force: InForce = (),
    dead_column: Line | None = None,
) -> Result:
    flight = Flight(trace, ship, in_force, dead_column=dead_column)
    trace.caveat("strength_from_base")
    if ship.unspecified_spots():
        flight.assume("unspecified_has_no_strength")
    engines = strength.engines(flight, double_engines)
    cannons = strength.cannons(flight, double_cannons)
    if cells := flight.energy_cost(double_engines + double_cannons):
        if lacks_cells(flight, cells):
            trace.impossible("too_few_cells", cells=cells)
        trace.step("doubles_cost", cells=cells)
    flight.note_unused_cards()
    draw(trace, "your_ship", ship)
    trace.verdict(
        "strengths", flight.deciding_rule("base-strength"), engines=engines, cannons=cannons
    )
    return {"engines": engines, "cannons": as_number(cannons), "cells": cells}


@checker(cites="dead-zone")
def dead_zone(trace: Trace, ship: TypedShip, column: Roll) -> Result:
    if column not in ship.columns:
        trace.verdict("column_off_board", column=column)
        return {"reroll": True, "dead": []}
    dead = [spot for spot in ship.line("front", column) if ship.parts[spot].kind != "plating"]
    marks = {spot: Square(f"[{label(ship, spot)}]", "noted") for spot in dead}
    draw(trace, "your_ship", ship, marks, "legend_dead")
    parts = part_names(trace, ship, dead)
    trace.verdict("column_dead" if dead else "column_harmless", column=column, parts=parts)
    return {"reroll": False, "dead": dead}


@checker(cites="somersault")
def somersault(trace: Trace, ship: TypedShip) -> Result:
    for spot in ship.spots("engine"):
        if _target(ship, spot) in ship.parts:
            trace.impossible("engine_blocked", spot=str(spot))
    turned = ship.turned()
    if any(not ship.parts[spot].facing for spot in ship.spots("cannon")):
        trace.step("assumed", assumption=trace.say("cannons_face_front"))
    driving = [spot for spot in turned.spots("engine") if turned.aim(spot) == "rear"]
    trace.step("half_turn", front=turned.rows[0], left=turned.columns[0])
    trace.caveat("numbers_turn_too")
    draw(trace, "ship_before", ship)
    draw(trace, "ship_after", turned)
    trace.verdict("turned", driving=len(driving), engines=len(ship.spots("engine")))
    return {"driving": driving, "ship": write(turned)}


@checker(cites="spare-parts")
def spare_parts(
    trace: Trace,
    ship: TypedShip | None = None,
    component: Component | None = None,
    row: Line | None = None,
    column: Line | None = None,
    in_force: InForce = (),
) -> Result:
    if not (component or row or column):
        shown = trace.number("spare_parts_shown")
        trace.verdict("parts_shown", shown=shown)
        return {"shown": shown}
    if not (ship and component and row and column):
        given = {"ship": ship, "component": component, "row": row, "column": column}
        trace.need(*(name for name, value in given.items() if not value))
    spot = Spot(row, column)
    flight = Flight(trace, ship, in_force)
    if reason := _why_it_does_not_fit(flight, spot, component):
        trace.verdict("does_not_fit", reason=reason)
        return {"allowed": False, "ship": write(ship)}
    fit(flight, spot, _as_delivered(trace, component))
    if flight.crew_lost:
        trace.step("lose_crew", lost=flight.crew_lost)
    result = report(flight, conclude=False)
    saying = "part_swapped" if spot in ship.parts else "part_added"
    trace.verdict(saying, part=part_names(trace, flight.ship, [spot]))
    return {"allowed": True} | result


def _target(ship: Ship, spot: Spot) -> Spot | None:
    """The square that an engine or cannon points at."""
    return ship.beside(spot, side) if (side := ship.aim(spot)) else None


def _as_delivered(trace: Trace, part: Part) -> Part:
    if part.kind == "hold":
        trace.step("comes_empty")
        return part.emptied()
    if part.is_cabin or part.kind == "battery":
        trace.step("comes_filled")
    if part.kind == "cabin" and part.load is None and not part.colour:
        return replace(part, load=trace.number("humans_per_cabin"))
    return part


def _why_it_does_not_fit(flight: Flight, spot: Spot, part: Part) -> str:
    """Why the component cannot go there; empty if it can."""
    trace, before = flight.trace, flight.ship
    after = replace(before, parts=before.parts | {spot: part})
    if spot.row not in before.rows or spot.column not in before.columns:
        return trace.say("off_grid")
    if fault := next(faults(after), None):
        return fault[trace.language]
    for other in before.spots("engine", "cannon"):
        if spot not in before.parts and _target(before, other) == spot:
            return trace.say("in_the_way", part=part_names(trace, before, [other]))
    if part.kind == "engine" and _target(after, spot) in after.parts:
        return trace.say("engine_blocked", spot=str(spot))
    if part.kind == "engine" and "front" in part.facing:
        if "somersault" not in flight.in_force:
            return trace.say("engine_faces_front")
        flight.apply("somersault", "engine_faces_front")
    return trace.say("not_attached") if len(after.pieces()) > len(before.pieces()) else ""
