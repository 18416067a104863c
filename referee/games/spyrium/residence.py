"""Checkers for the residence track: income, and the choice that the house symbol gives."""

from typing import Literal

from msgspec import Struct

from referee.games import Result
from referee.rules import Count, Trace, checker

SPACES = 5  # of the track


class Residence(Struct):
    """With no choice made, `position` and `points` are what each option would give."""

    allowed: bool
    position: int
    points: int
    options: list[str] = []


@checker(cites="income")
def income(trace: Trace, position: Count) -> Result:
    _spaces_ahead(trace, position)
    trace.verdict("income", pounds=position)
    return {"pounds": position}


@checker(cites="residence")
def residence(
    trace: Trace, position: Count, choice: Literal["advance", "score"] | None = None
) -> Residence:
    ahead = _spaces_ahead(trace, position)
    if choice == "score":
        trace.verdict("residence_scored", points=position)
        return Residence(True, position, position)
    if not ahead:
        trace.verdict("residence_at_top", "residence-advance" if choice else None, points=position)
        if choice:
            return Residence(False, position, 0)
        return Residence(True, position, position, ["score"])
    trace.cite("residence-advance")
    if choice:
        trace.verdict("residence_advanced", position=ahead[0])
        return Residence(True, ahead[0], 0)
    trace.cite("residence-score")
    trace.verdict("residence_choice", position=ahead[0], points=position)
    return Residence(True, ahead[0], position, ["advance", "score"])


def _spaces_ahead(trace: Trace, position: int) -> list[int]:
    later = (trace.number(f"residence_space_{place}") for place in range(2, SPACES + 1))
    track = [trace.number("starting_residence"), *later]
    if position not in track:
        trace.impossible("off_the_track", position=position, track=track)
    trace.step("residence_position", position=position, track=track)
    return track[track.index(position) + 1 :]
