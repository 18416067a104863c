"""The checker for the powers on the Winter side of a player's board."""

from typing import Literal

from msgspec import Struct

from referee.games.solenia.scoring import WINTER_2D
from referee.rules import Trace, checker


class Power(Struct):
    storage: int = 0
    resources: int = 0
    permanent: bool = False
    stars: int | None = 0  # None: they depend on the deliveries, which `visible_resources` counts


@checker(cites="winter-1a")
def winter_power(trace: Trace, power: Literal["1A", "1B", "2C", "2D", "3E", "3F"]) -> Power:
    rule = f"winter-{power.lower()}"
    match power:
        case "1A":
            storage = trace.number("winter_1a_storage")
            trace.verdict("power_1a", rule, spaces=storage)
            return Power(storage=storage)
        case "1B":
            resources = trace.number("winter_1b_resources")
            trace.verdict("power_1b", rule, resources=resources)
            return Power(resources=resources)
        case "2C" | "3E":
            trace.verdict(f"power_{power.lower()}", rule, uses=trace.number("permanent_uses"))
            return Power(permanent=True)
        case "2D":
            rate, cap = WINTER_2D.rate_and_cap(trace)
            trace.verdict("power_2d", rule, rate=rate, cap=cap)
            return Power(stars=None)
        case "3F":
            stars = trace.number("winter_3f_stars")
            trace.verdict("power_3f", rule, stars=stars)
            return Power(stars=stars)
