"""Cards that cost credits."""

from typing import Annotated

from referee.games import Result
from referee.games.galaxy_trucker.terms import LAST_ROUND, Round, indemnity
from referee.rules import Count, Trace, Whole, checker


def _pay(trace: Trace, credits: int, saying: str = "pay") -> Result:
    trace.verdict(saying if credits else "pay_nothing", credits=credits)
    return {"credits": credits}


def _charge(trace: Trace, saying: str, number: str, over: int, **values: int) -> int:
    """Add the step that charges the rate named `number` for each unit `over`. Return the total."""
    over, rate = max(over, 0), trace.number(number)
    trace.step(saying, None, over=over, rate=rate, credits=over * rate, **values)
    return over * rate


@checker(cites="speed-trap")
def speed_trap(trace: Trace, engines: Count, slowest: Count) -> Result:
    if engines <= slowest:
        trace.step("slowest", engines=engines)
        return _pay(trace, 0)
    over = engines - slowest
    fine = _charge(trace, "speeding", "speeding_factor", over, engines=engines, slowest=slowest)
    return _pay(trace, fine)


@checker(cites="component-tax")
def component_tax(trace: Trace, count: Count) -> Result:
    free = trace.number("untaxed_components")
    tax = _charge(
        trace, "components_over", "component_tax_credits", count - free, count=count, free=free
    )
    return _pay(trace, tax)


@checker(cites="energy-tax")
def energy_tax(trace: Trace, cells: Count, consumers: Count) -> Result:
    spare = cells - consumers
    tax = _charge(
        trace, "cells_over", "energy_tax_credits", spare, cells=cells, consumers=consumers
    )
    return _pay(trace, tax)


@checker(cites="goods-tax")
def goods_tax(trace: Trace, goods: Count) -> Result:
    return _pay(trace, _charge(trace, "goods_taxed", "goods_tax_credits", goods, goods=goods))


@checker(cites="illegal-aliens")
def illegal_aliens(trace: Trace, aliens: Annotated[int, Whole(0, 3)]) -> Result:
    trace.step("aliens_aboard", aliens=aliens)
    return _pay(trace, trace.number(f"illegal_aliens_fine_{aliens}") if aliens else 0)


@checker(cites="indemnities")
def indemnities(trace: Trace, crew_lost: Count) -> Result:
    return _pay(trace, indemnity(trace, crew_lost), "pay_on_arrival")


@checker(cites="union-ship")
def union_ship(trace: Trace, crew: Count) -> Result:
    payment = _charge(trace, "wages", "union_wage", crew, crew=crew)
    trace.verdict("pay_wages", payment=payment)
    return {"payment": payment}


@checker(cites="made-to-order")
def made_to_order(trace: Trace, unused: Count, round: Round | None = None) -> Result:
    if round:
        pile = trace.number(f"ordered_components_{round}")
        if unused > pile:
            trace.impossible("more_than_ordered", pile=pile, round=round, unused=unused)
        trace.step("ordered", round=round, pile=pile)
    elif unused > (pile := trace.number(f"ordered_components_{LAST_ROUND}")):
        trace.step("past_any_order", unused=unused, pile=pile)
    owed = _charge(trace, "unused", "unused_component_credits", unused, unused=unused)
    return _pay(trace, owed, "pay_on_arrival")
