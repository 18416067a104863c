"""Cards that cost credits."""

from typing import Annotated

from referee.games import Result
from referee.games.galaxy_trucker.terms import LAST_ROUND, Round, indemnity
from referee.rules import Count, Trace, Whole, checker


def _pay(trace: Trace, credits: int, saying: str = "pay") -> Result:
    trace.verdict(saying if credits else "pay_nothing", credits=credits)
    return {"credits": credits}


@checker(cites="speed-trap")
def speed_trap(trace: Trace, engines: Count, slowest: Count) -> Result:
    if engines <= slowest:
        trace.step("slowest", engines=engines)
        return _pay(trace, 0)
    over = engines - slowest
    fine = trace.multiply("speeding", over, "speeding_factor", engines=engines, slowest=slowest)
    return _pay(trace, fine)


@checker(cites="component-tax")
def component_tax(trace: Trace, count: Count) -> Result:
    free = trace.number("untaxed_components")
    over = max(count - free, 0)
    tax = trace.multiply("components_over", over, "component_tax_credits", held=count, free=free)
    return _pay(trace, tax)


@checker(cites="energy-tax")
def energy_tax(trace: Trace, cells: Count, consumers: Count) -> Result:
    over = max(cells - consumers, 0)
    tax = trace.multiply("cells_over", over, "energy_tax_credits", cells=cells, consumers=consumers)
    return _pay(trace, tax)


@checker(cites="goods-tax")
def goods_tax(trace: Trace, goods: Count) -> Result:
    return _pay(trace, trace.multiply("goods_taxed", goods, "goods_tax_credits"))


@checker(cites="illegal-aliens")
def illegal_aliens(trace: Trace, aliens: Annotated[int, Whole(0, 3)]) -> Result:
    trace.step("aliens_aboard", aliens=aliens)
    return _pay(trace, trace.number(f"illegal_aliens_fine_{aliens}") if aliens else 0)


@checker(cites="indemnities")
def indemnities(trace: Trace, crew_lost: Count) -> Result:
    return _pay(trace, indemnity(trace, crew_lost), "pay_on_arrival")


@checker(cites="union-ship")
def union_ship(trace: Trace, crew: Count) -> Result:
    payment = trace.multiply("wages", crew, "union_wage")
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
        trace.impossible("past_any_order", unused=unused, pile=pile)
    owed = trace.multiply("unused", unused, "unused_component_credits")
    return _pay(trace, owed, "pay_on_arrival")
