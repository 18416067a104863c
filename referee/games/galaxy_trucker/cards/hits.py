"""One hit or one loss, under whatever Rough Road cards are in force."""

from referee.games import Result
from referee.games.galaxy_trucker.ship.damage import lose_at
from referee.games.galaxy_trucker.ship.flight import Flight
from referee.games.galaxy_trucker.ship.impacts import strike
from referee.games.galaxy_trucker.ship.model import Side, Spot
from referee.games.galaxy_trucker.ship.notation import TypedShip
from referee.games.galaxy_trucker.ship.report import report
from referee.games.galaxy_trucker.ship.shots import Projectile, Shot
from referee.games.galaxy_trucker.ship.squares import Line, Spots
from referee.games.galaxy_trucker.terms import InForce, Roll
from referee.rules import Count, Trace, checker


@checker(cites="base-hits")
def hit(
    trace: Trace,
    ship: TypedShip,
    projectile: Projectile,
    side: Side,
    roll: Roll,
    in_force: InForce = (),
    open_connector: bool | None = None,
    next_open_connector: bool | None = None,
    defended: bool | None = None,
    battery: Spots | None = None,
    dead_column: Line | None = None,
    keep: Spots | None = None,
) -> Result:
    def is_open(spot: Spot, side: Side, depth: int) -> bool:
        answer = next_open_connector if depth else open_connector
        if answer is None:
            input = "next_open_connector" if depth else "open_connector"
            trace.ask(input, "ask_open", part=flight.names(spot), side=f"from_{side}")
        return answer

    flight = Flight(trace, ship, in_force, keep, dead_column)
    chosen = flight.existing(battery)[0] if battery else None
    strike(flight, Shot(projectile, side, roll, defended), is_open, chosen)
    return report(flight, flight.deciding_rule("base-hits"))


@checker(cites="base-falling")
def lose_component(
    trace: Trace,
    ship: TypedShip,
    row: Line,
    column: Line,
    destroyed: bool = True,
    in_force: InForce = (),
    keep: Spots | None = None,
) -> Result:
    flight = Flight(trace, ship, in_force, keep)
    lose_at(flight, Spot(row, column), destroyed)
    return report(flight, flight.deciding_rule("base-falling"))


@checker(cites="bad-luck")
def bad_luck(trace: Trace, anyone_affected: bool, rerolls: Count = 0) -> Result:
    left = max(trace.number("bad_luck_rerolls") - rerolls, 0)
    if anyone_affected:
        trace.ignore("rerolls")
        trace.verdict("roll_stands")
    else:
        trace.verdict("roll_again" if left else "no_more_rerolls", left=left)
    return {"reroll": bool(left) and not anyone_affected}
