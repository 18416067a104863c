"""Cards about energy and engines."""

from math import ceil

from referee.games import Result
from referee.games.galaxy_trucker.ship.damage import give_up
from referee.games.galaxy_trucker.ship.defences import spend_cells
from referee.games.galaxy_trucker.ship.flight import Flight
from referee.games.galaxy_trucker.ship.notation import TypedShip
from referee.games.galaxy_trucker.ship.report import report
from referee.games.galaxy_trucker.ship.squares import Line, Spots
from referee.games.galaxy_trucker.ship.strength import defective_joints, minus_defective_joints
from referee.games.galaxy_trucker.terms import InForce
from referee.rules import Count, Trace, checker


@checker(cites="electrical-test")
def electrical_test(
    trace: Trace,
    consumers: Count,
    cells: Count,
    ship: TypedShip | None = None,
    discard: Spots | None = None,
    in_force: InForce = (),
    dead_column: Line | None = None,
    keep: Spots | None = None,
) -> Result:
    each = trace.number("tested_per_cell")
    needed = ceil(consumers / each)
    paid = min(needed, cells)
    lost = max(consumers - paid * each, 0)
    trace.step("testing", each=each, consumers=consumers, needed=needed, cells=cells)
    if "costly_energy" in in_force:
        trace.silent("costly_test_unknown")
    trace.verdict("untested" if lost else "all_tested", paid=paid, lost=lost)
    result: Result = {"cells_paid": paid, "components_lost": lost}
    if not ship:
        return result
    flight = Flight(trace, ship, in_force, keep, dead_column)
    untested = flight.existing(discard or [])
    if len(untested) < lost:
        trace.ask("discard", "ask_untested", count=lost)
    if len(untested) > lost:
        trace.impossible("wrong_count", count=lost, given=len(untested))
    for spot in untested:
        if not ship.parts[spot].double and ship.parts[spot].kind not in ("shield", "component"):
            trace.impossible("uses_no_energy", part=flight.names(spot))
    if not spend_cells(flight, paid, claimed=True):
        trace.impossible("too_few_cells", cells=paid)
    give_up(flight, untested)
    return result | report(flight)


@checker(cites="defective-connectors")
def defective_connectors(
    trace: Trace,
    engines: Count,
    joints: Count,
    ship: TypedShip | None = None,
    discard: Spots | None = None,
    in_force: InForce = (),
    keep: Spots | None = None,
) -> Result:
    """`engines` and `joints` are those that are left once `discard` has gone."""
    result: Result = {}
    if ship and discard:
        flight = Flight(trace, ship, in_force, keep)
        sure, possible = defective_joints(ship)
        for spot in flight.existing(discard):
            if not any(spot in joint for joint in sure + possible):
                trace.impossible("no_defective_joint", part=flight.names(spot))
        give_up(flight, discard)
        result = report(flight)
        flight.assume("counted_after_discard")
    strength = minus_defective_joints(trace, engines, joints)
    trace.verdict("engine_strength", strength=strength)
    return result | {"strength": strength}


@checker(cites="costly-energy")
def costly_energy(trace: Trace, uses: Count, boosted: Count = 0) -> Result:
    trace.caveat("costly_energy_sideways")
    each = trace.number("cells_per_use") + trace.number("energy_surcharge")
    cells = uses * each
    trace.step("plain_uses", uses=uses, each=each, cells=cells)
    if boosted:
        cells += trace.multiply("boosted_uses", boosted, "boosted_use_cells")
    trace.verdict("spend_cells", cells=cells)
    return {"cells": cells}
