"""Playing an Airship card."""

from msgspec import Struct

from referee.rules import Count, Trace, checker


class Voyage(Struct):
    resources: int


@checker(cites="tile-voyage")
def voyage(trace: Trace, spaces: Count, discount: bool = False) -> Voyage:
    rate = trace.number("resources_per_space")
    resources = rate * spaces
    trace.step("spaces_skipped", spaces=spaces, rate=rate, resources=resources)
    if discount:
        off = trace.number("voyage_discount")
        resources = max(0, resources - off)
        trace.step("voyage_discount", off=off, resources=resources)
    trace.verdict("voyage_costs" if resources else "voyage_free", resources=resources)
    return Voyage(resources)
