"""Checkers for income, and for what Energy buys."""

from collections.abc import Sequence

from referee.games import Result
from referee.games.risk_2210.pieces import COMMANDERS, CONTINENT_SIZES, Region
from referee.rules import Count, Trace, checker


def check_territories(trace: Trace, territories: int, regions: Sequence[Region] = ()) -> None:
    """Stop if the boards have fewer territories than that, or if these regions take more."""
    if territories > (most := trace.limit("most_territories")):
        trace.impossible("past_the_boards", territories=territories, most=most)
    land = sum(CONTINENT_SIZES.get(each, 0) for each in set(regions))
    least = max(0, land - trace.limit("devastated_territories"))
    least = max(len(set(regions)), least + len(set(regions) - CONTINENT_SIZES.keys()))
    if territories < least:
        trace.impossible("too_few_territories", regions=list(regions), territories=territories)


def region_bonuses(trace: Trace, regions: Sequence[Region]) -> list[int]:
    trace.assume("regions")
    bonuses = {region: trace.number(f"{region}_bonus") for region in regions}
    for region, bonus in bonuses.items():
        trace.step("region_bonus", region=region, bonus=bonus)
    return list(bonuses.values())


@checker(cites="income")
def income(
    trace: Trace, territories: Count, regions: Sequence[Region] = (), stations: Count = 0
) -> Result:
    check_territories(trace, territories, regions)
    divisor, floor = trace.number("territories_per_unit"), trace.number("least_income")
    share = territories // divisor
    trace.step("share", territories=territories, divisor=divisor, share=share)
    if share < floor:
        trace.step("least_income", floor=floor)
    parts = [max(share, floor), *region_bonuses(trace, regions)]
    energy = units = sum(parts)
    if regions:
        trace.step("income_sum", parts=parts, total=energy)
    if stations:
        if stations > (limit := trace.number("most_stations")):
            trace.impossible("past_the_stations", stations=stations, limit=limit)
        if stations > territories:
            trace.impossible("past_the_territories", stations=stations, territories=territories)
        units += trace.multiply("station_units", stations, "station_units")
    trace.verdict("income", energy=energy, units=units)
    return {"energy": energy, "units": units}


@checker(cites="commander-cost")
def purchase(
    trace: Trace,
    commanders: Count = 0,
    stations: Count = 0,
    cards: Count = 0,
    energy: Count | None = None,
    stations_owned: Count | None = None,
    already_hired: bool = False,
    station_there: bool = False,
    deck_commander: bool = True,
) -> Result:
    if stations_owned and stations_owned > (limit := trace.limit("most_stations")):
        trace.impossible("past_the_stations", stations=stations_owned, limit=limit)
    cost, rules = 0, []
    for item, count, condition in (
        ("commander", commanders, "already_hired"),
        ("station", stations, "station_there"),
        ("card", cards, "deck_commander"),
    ):
        if count:
            cost += trace.multiply(f"{item}_price", count, f"{item}_cost")
            rules.append(f"{item}-cost")
        else:
            trace.ignore(condition)
    rule = rules[0] if rules else None
    in_all = stations + (stations_owned or 0)
    most_stations = trace.number("most_stations") if in_all else 0
    most_cards = trace.number("most_cards") if cards else 0
    if energy is None:
        trace.step("energy_unchecked", rule)
    if stations_owned is None and 0 < stations <= most_stations:
        trace.step("stations_unchecked", limit=most_stations)

    # Each refusal becomes a step, and the last is the verdict.
    if energy is not None and cost > energy:
        trace.verdict("too_dear", rule, cost=cost, energy=energy)
    if commanders and already_hired:
        trace.verdict("already_hired")
    if commanders > len(COMMANDERS):
        trace.verdict("commander_limit", limit=len(COMMANDERS))
    if stations and station_there:
        trace.verdict("station_there")
    if in_all > most_stations:
        trace.verdict("station_limit", stations=in_all, limit=most_stations)
    if cards and not deck_commander:
        trace.verdict("no_deck_commander")
    if cards > most_cards:
        trace.verdict("card_limit", cards=cards, limit=most_cards)
    allowed = trace.conclusion is None
    if allowed:
        key = "costs" if energy is None else "affordable"
        trace.verdict(key, rule, cost=cost, left=(energy or 0) - cost)
    return {"cost": cost, "allowed": allowed, "stations_built": stations}


@checker(cites="play-cost")
def play_card(
    trace: Trace, commander_in_play: bool, cost: Count | None = None, energy: Count | None = None
) -> Result:
    if not commander_in_play:
        trace.verdict("card_needs_commander")
        return {"allowed": False, "energy_left": energy}
    trace.step("card_has_commander")
    if energy is None:
        key = "play_and_pay" if cost is None else "play_for"
        trace.verdict(key, "play-commander" if cost is None else "play-cost", cost=cost)
        return {"allowed": True, "energy_left": None}
    if cost is None:
        trace.need("cost")
    if cost > energy:
        trace.verdict("too_dear", cost=cost, energy=energy)
        return {"allowed": False, "energy_left": energy}
    trace.step("card_discarded")
    trace.verdict("affordable", cost=cost, left=energy - cost)
    return {"allowed": True, "energy_left": energy - cost}


@checker(cites="conquest-bonus")
def conquest_bonus(trace: Trace, territories: Count, commander_in_play: bool = True) -> Result:
    check_territories(trace, territories)
    needed = trace.number("bonus_territories")
    trace.step("conquered", territories=territories, needed=needed)
    trace.caveat("contested_only")
    if territories < needed:
        trace.ignore("commander_in_play")
        trace.verdict("no_bonus", short=needed - territories)
        return {"earned": False, "energy": 0, "cards": 0}
    energy = trace.number("bonus_energy")
    cards = trace.number("bonus_cards") if commander_in_play else 0
    trace.verdict("bonus" if commander_in_play else "bonus_no_card", energy=energy, cards=cards)
    return {"earned": True, "energy": energy, "cards": cards}
