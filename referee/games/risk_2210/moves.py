"""Checkers for where units may go: attacking, moving into a conquest, and fortifying."""

from collections.abc import Sequence

from referee.games import Result
from referee.games.risk_2210.pieces import Attackers, Commander, Terrain, commander_keys
from referee.rules import Count, Trace, checker

ESCORTS: dict[Terrain, Commander] = {"water": "naval", "moon": "space"}


@checker(cites="declare-attack")
def can_attack(
    trace: Trace,
    origin: Terrain,
    target: Terrain,
    commanders: Sequence[Commander] = (),
    from_station: bool = False,
    adjacent: bool = True,
    landing_site: bool = True,
    command_card: bool = False,
    devastated: bool = False,
) -> Result:
    launch = origin != "moon" and target == "moon"
    descent = origin == "moon" and target != "moon"
    escorted = [terrain for terrain in ESCORTS if terrain in (origin, target)]
    if launch or descent:
        trace.ignore("adjacent")
    if not launch:
        trace.ignore("from_station", "landing_site")
    if not descent:
        trace.ignore("command_card")
    if escorted:
        trace.assume("commanders")
    if target != "land":
        trace.ignore("devastated")

    def refuse(key: str, rule: str | None = None, **values: object) -> Result:
        trace.verdict(key, rule, **values)
        return {"allowed": False}

    if devastated:
        return refuse("devastated")
    if descent and not command_card:
        return refuse("no_descent")
    if not (adjacent or launch or descent):
        return refuse("not_adjacent")
    for terrain in escorted:
        rule, escort = f"attack-{terrain}", commander_keys([ESCORTS[terrain]])
        trace.caveat(f"{terrain}_needs_commander")
        if ESCORTS[terrain] not in commanders:
            return refuse("no_escort", rule, commander=escort)
        trace.step("escort", rule, commander=escort)
    if launch:
        trace.cite("landing-sites")
        if not (from_station and landing_site):
            return refuse("no_landing_site" if from_station else "no_launch")
        trace.verdict("launch")
    elif descent:
        trace.verdict("descent")
    else:
        rule = f"attack-{escorted[0]}" if escorted else "declare-attack"
        trace.verdict("may_attack", rule, origin=origin, target=target)
    return {"allowed": True}


@checker(cites="move-in")
def move_in(
    trace: Trace, declared: Attackers, units: Count | None = None, moving: Count | None = None
) -> Result:
    """`units` are those on the attacking territory once the last defender has fallen."""
    trace.step("declared_move", declared=declared)
    most = None if units is None else _spare(trace, units)
    if most is not None and most < declared:
        trace.impossible("could_not_declare", units=units, declared=declared)
    too_few = moving is not None and moving < declared
    too_many = moving is not None and most is not None and moving > most
    if too_many:
        trace.verdict("too_many_move", most=most)
    elif too_few:
        trace.verdict("too_few_move", least=declared)
    elif moving is not None:
        if most is None and moving > declared:
            trace.step("garrison_unchecked")
        trace.verdict("may_move", moving=moving)
    elif most is None:
        trace.verdict("move_at_least", least=declared)
    else:
        trace.verdict("move_between" if most > declared else "move_just", least=declared, most=most)
    return {"allowed": not (too_few or too_many), "least": declared, "most": most}


@checker(cites="capture-station")
def capture_station(trace: Trace, stations_owned: Count) -> Result:
    limit = trace.number("most_stations")
    if stations_owned > limit:
        trace.impossible("too_many_stations", limit=limit)
    trace.step("stations_held", stations=stations_owned, limit=limit)
    replaced = stations_owned < limit
    trace.verdict("station_replaced" if replaced else "station_destroyed")
    return {"replaced": replaced, "stations": stations_owned + replaced}


@checker(cites="fortify")
def fortify(
    trace: Trace,
    connected: bool,
    units: Count | None = None,
    moving: Count | None = None,
    already_fortified: bool = False,
) -> Result:
    if already_fortified:
        trace.caveat("one_move")
    if already_fortified or not connected:
        trace.verdict("fortified_already" if already_fortified else "no_path")
        return {"allowed": False, "most": 0}
    trace.step("path")
    most = None if units is None else _spare(trace, units)
    if most is None:
        trace.caveat("one_stays")
        trace.verdict("fortify_freely")
        return {"allowed": True, "most": None}
    allowed = most > 0 and (moving or 0) <= most
    if not allowed:
        trace.verdict("too_many_move" if most else "none_to_spare", most=most)
    else:
        trace.verdict("may_move" if moving else "fortify_up_to", moving=moving, most=most)
    return {"allowed": allowed, "most": most}


def _spare(trace: Trace, units: int) -> int:
    garrison = trace.number("units_left_behind")
    spare = max(units - garrison, 0)
    trace.step("spare", units=units, garrison=garrison, spare=spare)
    return spare
