"""Checkers for the set-up, and for what a player may do during a round."""

from typing import Annotated, Literal

from msgspec import Struct

from referee.games import Result, check_players
from referee.games.spyrium.market import Players, Round
from referee.rules import Count, Trace, Whole, checker

Action = Literal[
    "place_worker", "event", "earn", "activate", "use_building", "pass", "back_to_phase_one"
]
Spot = Literal["two_cards", "card_and_gap", "two_gaps", "on_card", "edge"]

_RULE_OF_PHASE_TWO_ACTION = {
    "earn": "earn",
    "activate": "activate",
    "use_building": "use-building",
    "pass": "pass",
}


class Move(Struct):
    allowed: bool  # in the phase that the player is in
    after_changing_phase: bool = False


@checker(cites="setup-supplies")
def setup(trace: Trace, players: Players | None = None) -> Result:
    start: Result = {
        "workers": trace.number("starting_workers"),
        "reserve_workers": trace.number("reserve_workers"),
        "crystals": trace.number("starting_crystals"),
        "pounds": trace.number("starting_pounds"),
        "discs": trace.number("discs"),
        "score": trace.number("starting_score"),
        "residence": trace.number("starting_residence"),
    }
    if players:
        trace.step("same_for_all", players=players)
    trace.step("reserve", workers=start["reserve_workers"])
    trace.step("discs", **start)
    trace.verdict("setup", **start)
    return start


@checker(cites="change-phase")
def phase_action(trace: Trace, action: Action, phase: Annotated[int, Whole(1, 2)]) -> Move:
    if action == "event":
        rule = "event" if phase == 1 else "event-phase-two"
        trace.verdict("event_in_either_phase", rule, uses=trace.number("event_uses"))
        return Move(allowed=True)
    if action in _RULE_OF_PHASE_TWO_ACTION:
        rule = _RULE_OF_PHASE_TWO_ACTION[action]
        trace.step("belongs_to_phase_two", rule, action=action)
        if phase == 1:
            trace.verdict("change_phase_first")
            return Move(allowed=False, after_changing_phase=True)
        trace.verdict("pass_in_phase_two" if action == "pass" else "in_phase_two", rule)
        return Move(allowed=True)
    if action == "place_worker":
        trace.step("placing_is_phase_one")
        trace.verdict("may_place" if phase == 1 else "no_more_placing")
    else:
        trace.verdict("still_in_phase_one" if phase == 1 else "no_way_back")
    return Move(allowed=phase == 1)


@checker(cites="place-worker")
def place_worker(trace: Trace, spot: Spot) -> Result:
    allowed = spot in ("two_cards", "card_and_gap")
    trace.step("where_workers_go")
    trace.verdict("good_spot" if allowed else "bad_spot", spot=spot)
    return {"allowed": allowed}


@checker(cites="event")
def event(trace: Trace, times_used: Count) -> Result:
    uses = trace.number("event_uses")
    trace.step("event_uses", uses=uses, used=times_used)
    trace.verdict("event_open" if times_used < uses else "event_spent")
    return {"allowed": times_used < uses}


@checker(cites="character-tokens")
def use_character(trace: Trace, tokens_left: Count) -> Result:
    """For a character that takes tokens."""
    trace.verdict("character_open" if tokens_left else "character_spent", tokens=tokens_left)
    return {"allowed": tokens_left > 0}


@checker(cites="pass")
def may_pass(trace: Trace, workers: Count) -> Result:
    if workers > (most := trace.limit("starting_workers") + trace.limit("reserve_workers")):
        trace.impossible("past_the_workers", workers=workers, most=most)
    trace.verdict("withdraw_first" if workers else "may_pass", workers=workers)
    return {"allowed": not workers}


@checker(cites="round-end")
def round_end(trace: Trace, still_playing: Count, round: Round | None = None) -> Result:
    check_players(trace, still_playing)
    if still_playing:
        trace.verdict("round_goes_on", players=still_playing)
        return {"over": False, "game_over": False}
    last = None if round is None else round >= trace.number("rounds")
    if last:
        trace.step("all_passed")
        trace.verdict("game_over", round=round)
    else:
        for step in ("all_passed", "clear_market", "clear_event", "new_first_player"):
            trace.step(step)
        trace.verdict("round_over")
    return {"over": True, "game_over": last}
