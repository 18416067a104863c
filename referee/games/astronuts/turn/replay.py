"""Replay a turn, and stop at its first illegal move."""

from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from typing import Annotated

from referee.games import Result
from referee.games.astronuts.pieces import COLOURS, TIME_WARP, Colour, Nuts
from referee.games.astronuts.turn.moves import VERBS, Moves
from referee.games.astronuts.turn.state import Illegal, Move, Ship, Turn, Visit, refuse
from referee.rules import Trace, Whole, checker

_ONLY_WHEN_DUE = ("declare", "fate", "roll", "choose")
# Not moves of the game: at any time, players may tell what they really have.
_CORRECTIONS = ("hand", "owns", "fleet")


@checker(cites="actions")
def turn(
    trace: Trace,
    moves: Moves,
    technologies: Sequence[Colour] = (),
    nuts: Sequence[Colour] = COLOURS,
    ships: Annotated[int, Whole(0, 3)] = 1,
    bank: Nuts | None = None,
) -> Result:
    trace.assume("technologies", "bank")
    # Where the ships stand is not known, so each may act as if on a planet until it moves.
    fleet = [Ship(Visit()) for _ in range(ships)] or [Ship(None, "build-ship", lost=True)]
    state = Turn(Counter(nuts), list(dict.fromkeys(technologies)), fleet, deepcopy(bank))
    actions_after: list[int] = []
    for move in moves:
        after = deepcopy(state)
        after.outcome = None
        try:
            if move.verb not in _CORRECTIONS:
                _begin(trace, after, move)
            VERBS[move.verb].play(trace, after, move)
        except Illegal:
            break
        state = after
        actions_after.append(state.actions)
        trace.step("actions_left", actions=state.actions)
    else:
        trace.verdict(f"turn_{state.waiting or 'stands'}", actions=state.actions)
    visit = state.ship.visit or Visit()
    return {
        "allowed": len(actions_after) == len(moves),
        "actions": state.actions,
        "actions_after": actions_after,  # the actions left after each move that was played
        "waiting": state.waiting,
        "nuts": sorted(state.nuts.elements(), key=COLOURS.index),
        "technologies": state.technologies,
        "ships": state.fleet,
        "colonies_founded": state.colonies_founded,
        "targets_destroyed": state.targets_destroyed,
        "warp_used": state.warp_used,
        "fate": visit.fate or next(reversed(state.active_bans), None),  # for the active ship
        "founded": visit.founded,  # colonies, since it landed
        "outcome": state.outcome,  # the index of the step that gives the last move's outcome
    }


def _begin(trace: Trace, state: Turn, move: Move) -> None:
    """Refuse a move that is not due, and spend the Time Warp on its re-rolls."""
    if state.waiting and move.verb != state.waiting:
        refuse(trace, f"first_{state.waiting}")
    if not state.waiting and move.verb in _ONLY_WHEN_DUE:
        refuse(trace, f"no_{move.verb}_due")
    for place, first in move.warped:
        if (move.verb, place) == ("attack", 1):
            continue  # the defender's die, and the defender's Time Warp
        if TIME_WARP not in state.technologies:
            refuse(trace, "no_time_warp")
        trace.caveat("one_reroll")
        if state.warp_used:
            refuse(trace, "warp_spent")
        state.warp_used = True
        trace.step("warped", first=first, second=move.numbers[place])
