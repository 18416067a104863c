"""Checkers for playing an Airship card."""

from msgspec import Struct

from referee.games import Result
from referee.rules import Count, Trace, checker


class Zero(Struct):
    value: int
    advances: int
    stars: int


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
def zero_card(trace: Trace, extra_advance: bool = False, counts_as_one: bool = False) -> Zero:
    played = Zero(value=0, advances=trace.number("zero_advances"), stars=0)
    trace.step("zero_advances", advances=played.advances)
    rule = "zero-card"
    if counts_as_one:
        rule, played.value = "tile-zero-as-one", trace.number("zero_counts_as")
        trace.step("zero_counts_as", value=played.value)
    if extra_advance:
        rule, extra = "tile-extra-advance", trace.number("extra_advances")
        played.advances += extra
        played.stars = trace.number("extra_advance_stars")
        trace.step("extra_advance", extra=extra, stars=played.stars)
    verdict = "zero_with_star" if extra_advance else "zero_played"
    trace.verdict(verdict, rule, value=played.value, advances=played.advances, stars=played.stars)
    return played
