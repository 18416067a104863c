"""Checkers for the market: which deck fills it, what its cards pay and what they cost."""

from typing import Annotated, Literal

from referee.games import Result
from referee.rules import Count, Trace, Whole, checker

Players = Annotated[int, Whole(2, 5)]
Round = Annotated[int, Whole(1, 6)]
Kind = Literal["building", "technique", "character"]
Replace = Literal["none", "other", "same_symbol"]

_RULE_OF_KIND = {"character": "activate", "technique": "technique"}
_RULE_OF_BUILDING = {"none": "site-cost", "other": "replace", "same_symbol": "replace-same-symbol"}


@checker(cites="decks")
def deck(trace: Trace, round: Round) -> Result:
    first_b, first_c = trace.number("deck_b_round"), trace.number("deck_c_round")
    letter = "C" if round >= first_c else "B" if round >= first_b else "A"
    trace.step("deck_changes", first_b=first_b, first_c=first_c)
    trace.verdict("deck", round=round, deck=letter, cards=trace.number("market_cards"))
    return {"deck": letter}


@checker(cites="character-tokens")
def character_tokens(trace: Trace, players: Players) -> Result:
    fewer = trace.number("tokens_fewer_than_players")
    tokens = max(0, players - fewer)
    trace.step("tokens_by_players", players=players, fewer=fewer, tokens=tokens)
    trace.verdict("character_tokens", tokens=tokens)
    return {"tokens": tokens}


@checker(cites="earn")
def earn(trace: Trace, other_workers: Count) -> Result:
    _check_workers(trace, other_workers)
    pounds = trace.multiply("workers_pay", other_workers, "pounds_per_worker")
    trace.cite("withdrawn-worker")
    trace.caveat("withdrawn_not_counted")
    trace.verdict("earns" if pounds else "earn_nothing", pounds=pounds)
    return {"pounds": pounds}


@checker(cites="activate")
def cost(
    trace: Trace,
    kind: Kind,
    price: Count,
    other_workers: Count,
    buildings: Count | None = None,
    replace: Replace = "none",
    money: Count | None = None,
) -> Result:
    _check_workers(trace, other_workers)
    if kind == "building" and replace == "same_symbol":
        discount = trace.number("same_symbol_discount")
        printed, price = price, max(0, price - discount)
        trace.step("discounted_price", printed=printed, discount=discount, price=price)
        if printed < discount:
            trace.caveat("discount_floor")
    else:
        trace.step("printed_price", price=price)

    parts = [price, trace.multiply("workers_cost", other_workers, "surcharge_per_worker")]
    trace.caveat("withdrawn_not_counted")
    if kind == "building":
        rule = _RULE_OF_BUILDING[replace]
        parts.append(_site_cost(trace, buildings, replace))
    else:
        rule = _RULE_OF_KIND[kind]
        trace.ignore("replace")
        trace.step(f"about_{kind}")

    pounds = sum(parts)
    trace.step("total_cost", parts=parts, pounds=pounds)
    result = {"pounds": pounds, "buildings_added": int(kind == "building" and replace == "none")}
    if money is None:
        trace.verdict("costs", rule, kind=kind, pounds=pounds)
        return result | {"affordable": None}
    verdict = "can_afford" if money >= pounds else "cannot_afford"
    trace.verdict(verdict, rule, kind=kind, pounds=pounds, gap=abs(money - pounds))
    return result | {"affordable": money >= pounds}


def _check_workers(trace: Trace, others: int) -> None:
    each = trace.limit("starting_workers") + trace.limit("reserve_workers")
    if others >= (most := each * trace.limit("most_players")):
        trace.impossible("past_the_box", workers=others + 1, most=most)


def _site_cost(trace: Trace, buildings: int | None, replace: Replace) -> int:
    if replace != "none":
        trace.step("no_site_cost", _RULE_OF_BUILDING[replace])
        return 0
    if buildings is None:
        trace.need("buildings", rule="site-cost")
    return trace.multiply("site_cost", buildings, "site_cost_per_building")
