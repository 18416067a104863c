"""Checkers for the board: room on a planet, moves, targets, set-up and the end of the game."""

from collections.abc import Sequence
from typing import Annotated

from referee.games import Result, players_with
from referee.games.astronuts.pieces import COLOURS, Colour, Planet
from referee.rules import Count, Length, Trace, Whole, checker


@checker(cites="colony-room")
def colony_room(trace: Trace, planet: Planet, colonies: Count) -> Result:
    room = trace.number(f"{planet}_planet_colonies")
    trace.step("planet_holds", planet=planet, room=room, colonies=colonies)
    if colonies > room:
        trace.impossible("past_the_room", colonies=colonies)
    trace.verdict("room" if colonies < room else "no_room", left=room - colonies)
    return {"allowed": colonies < room}


@checker(cites="one-ship-a-space")
def enter_space(trace: Trace, occupied: bool) -> Result:
    trace.verdict("space_taken" if occupied else "space_free")
    return {"allowed": not occupied}


@checker(cites="astroholes")
def astrohole(trace: Trace, exit_occupied: bool = False) -> Result:
    trace.step("jump")
    trace.caveat("free_jump")
    trace.verdict("space_taken" if exit_occupied else "jump_allowed")
    return {"allowed": not exit_occupied}


@checker(cites="attack")
def attack_target(trace: Trace, distance: Count, targets: Annotated[int, Whole(1)] = 1) -> Result:
    if distance == 0:
        trace.silent("same_space")
    if distance > 1:
        trace.ignore("targets")
        trace.verdict("too_far", spaces=distance - 1)
        return {"allowed": False, "defender_chooses": False}
    trace.verdict("defender_chooses" if targets > 1 else "in_range", targets=targets)
    return {"allowed": True, "defender_chooses": targets > 1}


@checker(cites="build-ship")
def build_ship(trace: Trace, ships: Count, nuts: Sequence[Colour]) -> Result:
    fleet, needed, held = trace.number("ships"), trace.number("ship_nuts"), len(set(nuts))
    if ships > fleet:
        trace.impossible("too_many_ships", fleet=fleet)
    trace.step("colours_held", held=held, needed=needed)
    if ships == fleet:
        trace.verdict("fleet_complete", fleet=fleet)
    elif held < needed:
        trace.verdict("lacks_colours", colours=[each for each in COLOURS if each not in nuts])
    else:
        trace.verdict("may_build", actions=trace.number("ship_actions"), nuts=needed)
    return {"allowed": ships < fleet and held >= needed}


@checker(cites="setup-nuts")
def setup(
    trace: Trace,
    players: Annotated[int, Whole(2, 4)] | None = None,
    small_planets: Count | None = None,
    large_planets: Count | None = None,
) -> Result:
    ships, colonies, per_set = (trace.number(name) for name in ("ships", "colonies", "set_nuts"))
    small, large = trace.number("small_planet_nuts"), trace.number("large_planet_nuts")
    hand = trace.number("starting_nuts")
    trace.step("each_set", ships=ships, colonies=colonies, nuts=per_set)
    trace.step("home_planet")
    bank = None
    if small_planets is not None or large_planets is not None:
        if small_planets is None or large_planets is None:
            trace.need("small_planets" if small_planets is None else "large_planets")
        dealt = small * small_planets + large * large_planets
        dealt += hand * (players or trace.need("players"))
        box = per_set * len(COLOURS)
        if (bank := box - dealt) < 0:
            trace.impossible("too_few_nuts", dealt=dealt, box=box)
        trace.step("bank", box=box, dealt=dealt, bank=bank)
        if players != len(COLOURS):
            trace.caveat("all_nuts_in_play")
    trace.verdict("setup", small=small, large=large, hand=hand)
    return {
        "ships": ships,
        "colonies": colonies,
        "starting_nuts": hand,
        "small_planet_nuts": small,
        "large_planet_nuts": large,
        "bank": bank,
    }


@checker(cites="end-no-nuts")
def game_end(
    trace: Trace, colonies: Annotated[list[Count], Length(2, 4)], nuts_left: Count
) -> Result:
    most, goal = max(colonies), trace.number("colonies_to_win")
    trace.step("most_colonies", most=most, goal=goal)
    if most > goal and most > (in_a_set := trace.number("colonies")):
        trace.impossible("past_the_set", most=most, colonies=in_a_set)
    trace.step("nuts_left", nuts=nuts_left)
    if nuts_left > (box := trace.limit("set_nuts") * len(COLOURS)):
        trace.impossible("past_the_box", nuts=nuts_left, box=box)
    if most < goal and nuts_left:
        trace.verdict("game_goes_on")
        return {"over": False, "winners": []}
    winners = players_with(most, colonies)
    if most < goal:
        trace.step("finish_the_turn")
    if len(winners) > 1:
        trace.caveat("shared_win")
    rule = "end-colonies" if most >= goal else "end-no-nuts"
    trace.verdict("shared_win" if len(winners) > 1 else "winner", rule, winners=winners, most=most)
    return {"over": True, "winners": winners}
