"""Cards that send meteors or cannon fire. Given a ship and the rolls, they play them on it."""

from collections.abc import Sequence
from typing import Annotated, Literal

from referee.games import Result
from referee.games.galaxy_trucker.ship.flight import Flight
from referee.games.galaxy_trucker.ship.impacts import volley
from referee.games.galaxy_trucker.ship.model import Side
from referee.games.galaxy_trucker.ship.notation import TypedShip
from referee.games.galaxy_trucker.ship.shots import MOST_SHOTS, Projectile, Shot
from referee.games.galaxy_trucker.ship.squares import Line, Spots
from referee.games.galaxy_trucker.terms import InForce, Roll
from referee.rules import Count, Length, Trace, checker

Rolls = Annotated[list[Roll], Length(0, MOST_SHOTS)]


def _shots_from_rolls(
    trace: Trace,
    count: int,
    rolls: Sequence[int] | None,
    projectile: Projectile,
    side: Side,
    defended: bool | None = None,
) -> list[Shot]:
    if count > MOST_SHOTS:
        trace.impossible("too_many_projectiles", count=count, most=MOST_SHOTS)
    if rolls is None or len(rolls) < count:
        trace.ask("rolls", "ask_rolls", count=count)
    if len(rolls) > count:
        trace.impossible("too_many_rolls", count=count, rolls=len(rolls))
    return [Shot(projectile, side, roll, defended) for roll in rolls]


@checker(cites="stiff-competition")
def stiff_competition(
    trace: Trace,
    stronger_behind: Count,
    ship: TypedShip | None = None,
    rolls: Rolls | None = None,
    in_force: InForce = (),
    keep: Spots | None = None,
) -> Result:
    count = stronger_behind * trace.number("shots_per_rival")
    trace.verdict("rivals_fire" if count else "no_rivals", shots=count)
    if not (ship and count):
        return {"shots": count}
    shots = _shots_from_rolls(trace, count, rolls, "heavy_fire", "rear")
    return {"shots": count} | volley(Flight(trace, ship, in_force, keep), shots)


@checker(cites="blackmail")
def blackmail(
    trace: Trace,
    amount: Count,
    pays: bool,
    column: Line | None = None,
    ship: TypedShip | None = None,
    in_force: InForce = (),
    keep: Spots | None = None,
) -> Result:
    trace.verdict("blackmail_paid" if pays else "blackmail_refused", credits=amount)
    result: Result = {"credits": amount if pays else 0, "shots": int(not pays)}
    if pays or not ship:
        return result
    shot = Shot("heavy_fire", "rear", column or trace.need("column"), rolled=False)
    return result | volley(Flight(trace, ship, in_force, keep), [shot])


@checker(cites="paranoia")
def paranoia(
    trace: Trace,
    lands: bool = True,
    ship: TypedShip | None = None,
    roll: Roll | None = None,
    in_force: InForce = (),
    keep: Spots | None = None,
) -> Result:
    trace.verdict("natives_fire" if lands else "natives_hold")
    if not (ship and lands):
        return {"shots": int(lands)}
    shot = Shot("heavy_fire", "front", roll or trace.need("roll"))
    return {"shots": 1} | volley(Flight(trace, ship, in_force, keep), [shot])


@checker(cites="rival-fire")
def rival_fire(
    trace: Trace,
    moment: Literal["launch", "new_leader"],
    followed: bool = True,
    ship: TypedShip | None = None,
    roll: Roll | None = None,
    in_force: InForce = (),
    defended: bool | None = None,
    dead_column: Line | None = None,
    keep: Spots | None = None,
) -> Result:
    trace.caveat("rival_fire_sideways")
    trace.verdict(f"fire_at_{moment}" if followed else "nobody_behind")
    if not (ship and followed):
        return {"shots": int(followed)}
    shot = Shot("light_fire", "rear", roll or trace.need("roll"), defended)
    return {"shots": 1} | volley(Flight(trace, ship, in_force, keep, dead_column), [shot])


@checker(cites="space-junk")
def space_junk(
    trace: Trace,
    fallen: Count,
    ship: TypedShip | None = None,
    rolls: Rolls | None = None,
    in_force: InForce = (),
    exposed: Spots | None = None,
    defended: bool | None = None,
    dead_column: Line | None = None,
    keep: Spots | None = None,
) -> Result:
    trace.caveat("only_fallen_junk")
    trace.verdict("junk_incoming" if fallen else "no_junk", fallen=fallen)
    if not (ship and fallen):
        if fallen and "meteoric_inversion" in in_force:
            trace.step("inverted", "meteoric-inversion", was="large_meteor", now="small_meteor")
            trace.verdict("small_junk_incoming", fallen=fallen)
        return {"meteors": fallen}
    shots = _shots_from_rolls(trace, fallen, rolls, "large_meteor", "front", defended)
    flight = Flight(trace, ship, [*in_force, "space_junk"], keep, dead_column)
    return {"meteors": fallen} | volley(flight, shots, exposed)


@checker(cites="edge-meteors")
def edge_meteors(
    trace: Trace,
    ship: TypedShip,
    in_force: InForce = (),
    exposed: Spots | None = None,
    defended: bool | None = None,
    dead_column: Line | None = None,
    keep: Spots | None = None,
) -> Result:
    occupied = [column for column in ship.columns if ship.line("front", column)]
    if not occupied:
        trace.impossible("no_ship_left")
    edges = [occupied[0], occupied[-1]]
    trace.step("edges", left=edges[0], right=edges[1])
    trace.caveat("edge_columns")
    shots = [Shot("large_meteor", "front", column, defended, rolled=False) for column in edges]
    flight = Flight(trace, ship, in_force, keep, dead_column)
    return {"columns": edges} | volley(flight, shots, exposed)
