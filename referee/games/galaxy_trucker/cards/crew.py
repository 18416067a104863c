"""Cards that cost crew."""

from referee.games.galaxy_trucker.terms import InForce, Result, indemnity
from referee.rules import Count, Trace, checker


def _lose(trace: Trace, saying: str, lost: int, in_force: InForce) -> Result:
    if not lost:
        trace.ignore("in_force")
    owed = indemnity(trace, lost) if lost and "indemnities" in in_force else 0
    trace.verdict(saying if lost else "keep_crew", lost=lost)
    return {"indemnities": owed} if owed else {}


@checker(cites="crew-limit")
def crew_limit(trace: Trace, engines: Count, crew: Count, in_force: InForce = ()) -> Result:
    lost = max(crew - engines, 0)
    trace.step("crew_capped", engines=engines, crew=crew)
    return {"crew_lost": lost} | _lose(trace, "lose_crew", lost, in_force)


@checker(cites="infected-goods")
def infected_goods(trace: Trace, goods: Count, aliens: Count, in_force: InForce = ()) -> Result:
    over = max(goods - aliens, 0)
    trace.step("infected", goods=goods, aliens=aliens, over=over)
    lost = over * trace.number("humans_per_infected_block")
    return {"humans_lost": lost} | _lose(trace, "lose_humans", lost, in_force)
