"""Rough Road cards that change which cards are played."""

from collections.abc import Sequence
from typing import Annotated

from referee.games import Result
from referee.games.galaxy_trucker.terms import Round
from referee.rules import Trace, Whole, checker

Place = Annotated[int, Whole(1, 99)]


@checker(cites="tough-trip")
def tough_trip(trace: Trace, round: Round) -> Result:
    pile, piles = trace.number(f"pile_cards_{round}"), trace.number("adventure_piles")
    trace.step("usual_deck", round=round, piles=piles, pile=pile)
    trace.caveat("same_as_the_pile")
    trace.caveat("deck_from_base")
    trace.verdict("cards_added", added=pile, cards=pile * piles + pile)
    return {"added": pile, "cards": pile * piles + pile}


@checker(cites="time-loop")
def time_loop(trace: Trace, cards: Place, used: Sequence[Place] = ()) -> Result:
    if used and max(used) > cards:
        trace.impossible("no_such_card", place=max(used), cards=cards)
    trace.assume("used")
    order = [place for place in range(cards, 0, -1) if place not in used]
    trace.verdict("replay" if order else "no_replay", order=order)
    return {"order": order, "replayed": len(order)}


@checker(cites="nasty-surprise")
def nasty_surprise(trace: Trace, construction: bool) -> Result:
    trace.caveat("construction_symbol")
    trace.verdict("draw_again" if construction else "card_stays")
    return {"draw_again": construction}
