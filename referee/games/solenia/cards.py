"""Checkers for playing an Airship card."""

from referee.games import Result
from referee.rules import Count, Trace, checker


@checker(cites="tile-voyage")
def voyage(trace: Trace, spaces: Count, discount: bool = False) -> Result:
    resources = trace.multiply("spaces_skipped", spaces, "resources_per_space")
    if discount:
        off = trace.number("voyage_discount")
        resources = max(0, resources - off)
        trace.step("voyage_discount", off=off, resources=resources)
    trace.verdict("voyage_costs" if resources else "voyage_free", resources=resources)
    return {"resources": resources}


@checker(cites="zero-card")
def zero_card(trace: Trace, extra_advance: bool = False, counts_as_one: bool = False) -> Result:
    value, advances, stars = 0, trace.number("zero_advances"), 0
    trace.step("zero_advances", advances=advances)
    rule = "zero-card"
    if counts_as_one:
        rule, value = "tile-zero-as-one", trace.number("zero_counts_as")
        trace.step("zero_counts_as", value=value)
    if extra_advance:
        rule, extra = "tile-extra-advance", trace.number("extra_advances")
        advances += extra
        stars = trace.number("extra_advance_stars")
        trace.step("extra_advance", extra=extra, stars=stars)
    played = {"value": value, "advances": advances, "stars": stars}
    trace.verdict("zero_with_star" if extra_advance else "zero_played", rule, **played)
    return played
