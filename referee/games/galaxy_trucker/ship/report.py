"""Close a ruling on a ship: draw it before and after, and total the losses and fees."""

from referee.games import Result
from referee.games.galaxy_trucker.ship.drawing import draw, label
from referee.games.galaxy_trucker.ship.flight import Flight
from referee.games.galaxy_trucker.ship.model import Ship
from referee.games.galaxy_trucker.ship.notation import write
from referee.games.galaxy_trucker.terms import indemnity
from referee.rules import Square


def report(flight: Flight, rule: str | None = None, conclude: bool = True) -> Result:
    """The ship's losses as a result. With `conclude`, they are also the verdict, citing `rule`."""
    trace, lost = flight.trace, len(flight.destroyed) + len(flight.fallen)
    result = _fees(flight)
    flight.note_unused_cards()
    if _has_humans(flight.before) and not _has_humans(flight.ship):
        trace.step("no_humans_drawn" if flight.ship.unspecified_spots() else "no_humans")
        trace.caveat("crew_from_base")
    _draw(flight)
    losses = {"components": lost, "crew": flight.crew_lost, "cells": flight.cells_spent}
    listed = [trace.say(f"count_{what}", count=count) for what, count in losses.items() if count]
    if conclude:
        trace.verdict("losses" if listed else "unharmed", rule, losses=listed)
    return result | {
        "lost": lost,
        "destroyed": sorted(flight.destroyed),
        "fallen": sorted(flight.fallen),
        "crew_lost": flight.crew_lost,
        "cells_spent": flight.cells_spent,
        "ship": write(flight.ship),
    }


def _fees(flight: Flight) -> Result:
    fees: Result = {}
    if flight.crew_lost and "indemnities" in flight.in_force:
        flight.applied.append("indemnities")
        fees["indemnities"] = indemnity(flight.trace, flight.crew_lost)
    if "space_junk" in flight.in_force and (flight.fallen or flight.destroyed):
        flight.trace.caveat("only_fallen_junk")
        fees["junk"] = junk = len(flight.fallen) - len(flight.handed_over)
        if junk:
            flight.apply("space_junk", "junk_shed", fallen=junk)
    return fees


def _has_humans(ship: Ship) -> bool:
    return any(part.has_humans for part in ship.parts.values())


def _draw(flight: Flight) -> None:
    trace, before, after = flight.trace, flight.before, flight.ship
    gone = dict.fromkeys(flight.destroyed, "*") | dict.fromkeys(flight.fallen, "~")
    changed = [spot for spot in after.parts if label(before, spot) != label(after, spot)]
    if not gone and not changed:
        draw(trace, "ship_unchanged", after)
        return
    doomed = {spot: Square(f"[{label(before, spot)}]", "lost") for spot in gone}
    draw(trace, "ship_before", before, doomed, "legend_before" if gone else "legend_parts")
    marks = {spot: Square(sign, "lost") for spot, sign in gone.items()}
    marks |= {spot: Square(f"({label(after, spot)})", "noted") for spot in changed}
    draw(trace, "ship_after", after, marks, "legend_after")
