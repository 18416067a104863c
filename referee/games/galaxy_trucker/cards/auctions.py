"""Cards that are bid for."""

from referee.games.galaxy_trucker.terms import ByPlayer, Result, players_with
from referee.rules import Trace, checker


@checker(cites="sabotage-auction")
def sabotage_auction(trace: Trace, bids: ByPlayer) -> Result:
    best = players_with(max(bids), bids)
    if len(best) > 1:
        trace.step("tied_bids", players=best, bid=max(bids))
    trace.verdict("saboteur", winner=best[-1], bid=max(bids))
    return {"winner": best[-1]}
