"""Checkers for the score track's bonuses and the final count."""

from collections.abc import Sequence
from typing import Annotated, Literal

from referee.games import Result, players_with
from referee.rules import Count, Length, Trace, checker

Reward = Literal["worker", "money"]


@checker(cites="bonus")
def bonus(trace: Trace, before: Count, after: Count, first_choice: Reward | None = None) -> Result:
    first, second = trace.number("first_bonus_points"), trace.number("second_bonus_points")
    reached = [points for points in (first, second) if before < points <= after]
    trace.step("score_moves", before=before, after=after, first=first, second=second)
    if not reached:
        ahead = [points for points in (first, second) if points > max(before, after)]
        trace.verdict("bonus_ahead" if ahead else "bonuses_behind", points=min(ahead, default=0))
        return {"thresholds": []}

    trace.cite("bonus-worker")
    pounds = trace.number("bonus_pounds")
    if second in reached:
        trace.caveat("score_track_meant")
    if len(reached) == 2:
        verdict = "both_bonuses"
    elif first in reached:
        verdict = f"first_bonus_{first_choice}" if first_choice else "first_bonus"
    else:
        verdict = f"second_bonus_after_{first_choice}" if first_choice else "second_bonus"
    trace.verdict(verdict, first=first, second=second, pounds=pounds)
    return {"thresholds": reached}


@checker(cites="final-score")
def final_score(
    trace: Trace, track: Count, buildings: Count, techniques: Sequence[Count]
) -> Result:
    trace.step("track_points", points=track)
    trace.step("building_points", points=buildings)
    lines = [track, buildings]
    for place, worth in enumerate(techniques, 1):
        cap = trace.number("technique_cap")
        lines.append(min(worth, cap))
        line = "technique_capped" if worth > cap else "technique_points"
        trace.step(line, place=place, worth=worth, points=lines[-1])
    trace.step("total_points", lines=lines, points=sum(lines))
    trace.verdict("final_score", points=sum(lines))
    return {"points": sum(lines)}


@checker(cites="winner")
def winner(trace: Trace, scores: Annotated[list[Count], Length(2, 5)]) -> Result:
    best = max(scores)
    winners = players_with(best, scores)
    if len(winners) > 1:
        trace.silent("no_tie_break", players=winners, points=best)
    trace.step("totals", scores=scores)
    trace.verdict("winner", player=winners[0], points=best)
    return {"winners": winners}
