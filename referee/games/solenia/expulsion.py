"""The checker for what a card yields when the Giant Airship's advance expels it."""

from typing import Annotated, Literal

from msgspec import Struct

from referee.games.solenia.pieces import CardValue
from referee.rules import Trace, Whole, checker

Power = Literal["island", "one_resource", "two_resources", "star"]
Tile = Literal["none", "double_ones", "two_stars"]


class Yield(Struct):
    resources: int = 0
    stars: int = 0


@checker(cites="expel-island")
def expulsion(
    trace: Trace,
    power: Power,
    amount: Annotated[int, Whole(1, 2)] | None = None,
    on_city: bool = False,
    right_island: bool | None = None,
    tile: Tile = "none",
    value: CardValue | None = None,
) -> Yield:
    rule = f"expel-{power.replace('_', '-')}"
    tile_rule = f"tile-{tile.replace('_', '-')}"
    if power != "island":
        trace.ignore("on_city")
    if tile != "none" and value is None:
        trace.need("value", rule=tile_rule)

    if tile == "two_stars" and value == 2:
        if power != "star":
            trace.silent("no_star_to_raise", tile_rule)
        stars = trace.number("expelled_two_stars")
        trace.step("anywhere", tile_rule, stars=stars, usual=trace.number("expelled_stars"))
        trace.verdict("yields_stars", tile_rule, count=stars)
        return Yield(stars=stars)

    count = _base_yield(trace, rule, power, amount, False if on_city else right_island)
    trace.step(f"printed_{power}", rule, count=count)
    if tile == "double_ones" and value == 1:
        factor = trace.number("expulsion_factor")
        trace.step("doubled", count=count, factor=factor, total=count * factor)
        count, rule = count * factor, tile_rule
    elif tile != "none":
        trace.step("tile_idle", tile_rule, value=value)

    if power == "star" or (power == "island" and on_city):
        trace.verdict("yields_stars" if count else "yields_nothing", rule, count=count)
        return Yield(stars=count)
    trace.verdict(f"yields_{power}", rule, count=count)
    return Yield(resources=2 * count if power == "two_resources" else count)


def _base_yield(
    trace: Trace, rule: str, power: Power, amount: int | None, right_island: bool | None
) -> int:
    """How many of each thing the card gives, before any tile applies."""
    match power:
        case "island":
            return amount or trace.need("amount", rule=rule)
        case "one_resource":
            return trace.number("expelled_resource")
        case "two_resources":
            return trace.number("expelled_each_resource")
        case "star":
            if right_island is None:
                trace.need("right_island", rule=rule)
            return trace.number("expelled_stars") if right_island else 0
