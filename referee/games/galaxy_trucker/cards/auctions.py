"""Cards that are bid for."""

from referee.games import Result, players_with
from referee.games.galaxy_trucker.ship.damage import blasts, give_up, lose_at
from referee.games.galaxy_trucker.ship.flight import Flight
from referee.games.galaxy_trucker.ship.model import Spot
from referee.games.galaxy_trucker.ship.notation import TypedShip
from referee.games.galaxy_trucker.ship.report import report
from referee.games.galaxy_trucker.ship.squares import Line, Spots
from referee.games.galaxy_trucker.terms import ByPlayer, InForce
from referee.rules import Trace, checker


@checker(cites="sabotage-auction")
def sabotage_auction(
    trace: Trace,
    bids: ByPlayer,
    row: Line | None = None,
    column: Line | None = None,
    ship: TypedShip | None = None,
    in_force: InForce = (),
    keep: Spots | None = None,
) -> Result:
    best = players_with(max(bids), bids)
    if len(best) > 1:
        trace.step("tied_bids", players=best, bid=max(bids))
    trace.verdict("saboteur", winner=best[-1], bid=max(bids))
    result: Result = {"winner": best[-1]}
    if not (row or column):
        return result
    if (barred := trace.number("sabotage_barred_line")) in (row, column):
        trace.verdict("barred_square", barred=barred)
        return result | {"allowed": False}
    spot = Spot(row or trace.need("row"), column or trace.need("column"))
    trace.verdict("sabotaged_square", spot=str(spot))
    if not ship:
        return result | {"allowed": True}
    if spot in ship.parts and (blasts(ship, [spot], in_force) or "space_junk" in in_force):
        trace.caveat("sabotage_destroys")
    flight = Flight(trace, ship, in_force, keep)
    lose_at(flight, spot, destroyed=True)
    return result | {"allowed": True} | report(flight)


def _sole_winner(trace: Trace, bids: list[int]) -> int | None:
    if not max(bids):
        trace.verdict("no_bids")
        return None
    if len(best := players_with(max(bids), bids)) > 1:
        trace.silent("tie_unknown", players=best, bid=max(bids))
    return best[0]


@checker(cites="engine-auction")
def engine_auction(
    trace: Trace,
    bids: ByPlayer,
    ship: TypedShip | None = None,
    discard: Spots | None = None,
    in_force: InForce = (),
    keep: Spots | None = None,
) -> Result:
    winner, sold = _sole_winner(trace, bids), max(bids)
    credits = trace.number("engine_sale_credits") if winner else 0
    result: Result = {"winner": winner, "engines_lost": sold, "credits": credits}
    if winner:
        trace.verdict("engines_sold", winner=winner, sold=sold, credits=credits)
    if not (winner and ship and discard):
        return result
    flight = Flight(trace, ship, in_force, keep)
    if len(flight.existing(discard)) != sold:
        trace.impossible("wrong_count", count=sold, given=len(discard))
    for spot in discard:
        if ship.parts[spot].kind not in ("engine", "component"):
            trace.impossible("not_an_engine", part=flight.names(spot))
    give_up(flight, discard, handed_over=True)
    return result | report(flight)


@checker(cites="wreck-auction")
def wreck_auction(trace: Trace, bids: ByPlayer) -> Result:
    trace.caveat("wreck_start")
    if winner := _sole_winner(trace, bids):
        trace.verdict("wreck_won", winner=winner, bid=max(bids))
    return {"winner": winner}
