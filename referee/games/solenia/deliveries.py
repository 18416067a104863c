"""Checkers for whether a delivery can be made, and what a tile adds to it."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from referee.games import Result
from referee.games.solenia.pieces import Resource, Side
from referee.rules import Count, Trace, checker

Equivalence = Literal["wood_wheat", "stone_water"]

_EQUIVALENT: dict[Resource, tuple[Equivalence, Resource]] = {
    "wood": ("wood_wheat", "wheat"),
    "wheat": ("wood_wheat", "wood"),
    "stone": ("stone_water", "water"),
    "water": ("stone_water", "stone"),
}


class Delivery(Struct):
    allowed: bool  # by everything that the inputs let us check
    spent: list[Resource] = []  # from the stock
    lacking: list[Resource] = []


@checker(cites="tile-any-city")
def delivery(
    trace: Trace,
    tile: Side | None = None,
    city: Side | None = None,
    any_city: bool = False,
    needs: Sequence[Resource] | None = None,
    stock: Sequence[Resource] | None = None,
    equivalent: Sequence[Equivalence] = (),
    permanent: Sequence[Resource] = (),
) -> Delivery:
    """Rules on the city, on the resources, or on both: whichever the player describes."""
    about_resources = needs is not None or stock is not None or bool(equivalent or permanent)
    about_city = bool(tile and city) or not about_resources
    if not about_city or tile == city:
        trace.ignore("any_city")
    accepted = not about_city or _city_accepts(trace, tile, city, any_city)
    if not (accepted and about_resources):
        trace.verdict("right_city" if accepted else "wrong_city", tile=tile, city=city)
        return Delivery(accepted)

    rule = "tile-equivalence" if equivalent else "delivery-cost"
    if permanent and not equivalent:
        rule = _permanent_rule(permanent[0])
    _need_all(trace, rule, needs=needs, stock=stock)
    trace.assume("equivalent", "permanent")
    trace.caveat("basic_payment")
    spent, lacking = _pay(trace, needs or (), stock or (), equivalent, permanent)
    if lacking:
        trace.verdict("lacks_resources", rule, lacking=_listed(trace, lacking))
        return Delivery(False, lacking=lacking)
    trace.verdict("delivers" if spent else "delivers_free", rule, spent=_listed(trace, spent))
    return Delivery(True, spent)


@checker(cites="winter-2c")
def permanent_resource(
    trace: Trace,
    use: Literal["delivery", "voyage"],
    times_used: Count = 0,
    resource: Resource | None = None,
) -> Result:
    if resource is None:
        trace.cite("winter-3e")
    rule = _permanent_rule(resource or "wheat")
    if use == "voyage":
        trace.ignore("times_used")
        trace.verdict("not_for_voyages", rule)
        return {"allowed": False}
    uses = trace.number("permanent_uses")
    trace.step("permanent_uses", rule, uses=uses, used=times_used)
    trace.verdict("permanent_ready" if times_used < uses else "permanent_spent", rule)
    return {"allowed": times_used < uses}


@checker(cites="tile-delivery-bonus")
def delivery_bonus(
    trace: Trace, favoured: Side, day: Count | None = None, night: Count | None = None
) -> Result:
    if day is None and night is None:
        trace.need("day", "night")
    trace.assume("day", "night")
    stars = 0
    for side, made in (("day", day), ("night", night)):
        if made is not None:
            rate = "higher_delivery_bonus" if side == favoured else "lower_delivery_bonus"
            stars += trace.multiply("bonus_line", made, rate, side=side)
    if stars > trace.number("half_tile_cap"):
        trace.caveat("paid_during_play")
    trace.verdict("delivery_bonus", stars=stars)
    return {"stars": stars}


def _city_accepts(trace: Trace, tile: Side | None, city: Side | None, any_city: bool) -> bool:
    _need_all(trace, "tile-any-city", tile=tile, city=city)
    trace.caveat("basic_delivery")
    if accepts := tile == city or any_city:
        trace.step("city_accepts" if tile == city else "any_city", tile=tile, city=city)
    return accepts


def _pay(
    trace: Trace,
    needs: Sequence[Resource],
    stock: Sequence[Resource],
    equivalent: Sequence[Equivalence],
    permanent: Sequence[Resource],
) -> tuple[list[Resource], list[Resource]]:
    """What leaves the stock, and what is lacking. A permanent resource is free: it goes first."""
    uses = trace.number("permanent_uses") if permanent else 0
    owed, held, lasting = Counter(needs), Counter(stock), Counter(dict.fromkeys(permanent, uses))
    spent: list[Resource] = []
    for purse, swapped in ((lasting, False), (held, False), (lasting, True), (held, True)):
        for wanted in owed:
            pair, twin = _EQUIVALENT[wanted]
            given = twin if swapped else wanted
            count = min(owed[wanted], purse[given])
            if not count or (swapped and pair not in equivalent):
                continue
            owed[wanted] -= count
            purse[given] -= count
            if purse is held:
                spent += [given] * count
                key, rule = "paid_from_stock", "delivery-cost"
            else:
                key, rule = "paid_by_permanent", _permanent_rule(given)
            trace.step(key, rule, count=count, given=given)
            if swapped:
                trace.step("stands_for", given=given, wanted=wanted)
                if purse is lasting:
                    trace.caveat("permanent_equivalent")
    return spent, list(owed.elements())


def _permanent_rule(resource: Resource) -> str:
    return "winter-2c" if resource in ("wheat", "water") else "winter-3e"


def _listed(trace: Trace, resources: Sequence[Resource]) -> list[str]:
    return [trace.say(f"some_{each}", count=count) for each, count in Counter(resources).items()]


def _need_all(trace: Trace, rule: str, **inputs: object) -> None:
    if missing := [name for name, value in inputs.items() if value is None]:
        trace.need(*missing, rule=rule)
