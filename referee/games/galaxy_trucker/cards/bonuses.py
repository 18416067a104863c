"""Cards that pay the arrival bonuses early."""

from typing import Annotated

from referee.games import Result, players_with
from referee.games.galaxy_trucker.terms import ByPlayer, Round
from referee.rules import Trace, Whole, checker

_PAID_PLACES = 4


def _prize(trace: Trace, winners: list[int], round: int) -> Result:
    credits = trace.number(f"prettiest_bonus_{round}")
    trace.caveat("bonus_amounts")
    saying = "prize_shared" if len(winners) > 1 else "prize_won"
    trace.verdict(saying, players=winners, credits=credits)
    return {"winners": winners, "credits": credits}


@checker(cites="prettiest-ship")
def prettiest_ship(trace: Trace, connectors: ByPlayer, round: Round) -> Result:
    trace.step("fewest_open", count=min(connectors))
    return _prize(trace, players_with(min(connectors), connectors), round)


@checker(cites="biggest-ship")
def biggest_ship(trace: Trace, components: ByPlayer, round: Round) -> Result:
    trace.step("most_components", count=max(components))
    if len(winners := players_with(max(components), components)) > 1:
        trace.caveat("biggest_ship_tie")
    return _prize(trace, winners, round)


@checker(cites="order-bonus")
def order_bonus(trace: Trace, place: Annotated[int, Whole(1, 5)], round: Round) -> Result:
    if place > _PAID_PLACES:
        trace.silent("fifth_place")
    credits = trace.number(f"finish_bonus_{round}_{place}")
    trace.caveat("bonus_amounts")
    trace.verdict("place_paid", place=place, round=round, credits=credits)
    return {"credits": credits}
