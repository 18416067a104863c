"""The solo game: the virtual player's turns and the final rating."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from referee.rules import D6, Count, Trace, checker

RING = 6  # spaces around the Giant Airship

# From the worst to the best. Each but the first starts at the named number `<band>_from`.
BANDS = ("unworthy", "harsh", "pleasant", "attractive", "eldorado", "godlike")


class Rating(Struct):
    band: str


class Placement(Struct):
    outcome: Literal["place", "adjacent_choice", "discard"]
    space: int | None = None


@checker(cites="solo-end")
def solo_rating(trace: Trace, score: Count) -> Rating:
    rank, low, next_low = 0, 0, None
    for better in reversed(range(1, len(BANDS))):
        start = trace.number(f"{BANDS[better]}_from")
        if score >= start:
            rank, low = better, start
            break
        next_low = start
    if next_low is None:
        band = f">={low}"
    else:
        band = f"{low}-{next_low - 1}" if rank else f"<{next_low}"
    rule = f"rating-{BANDS[rank]}"
    trace.step("in_band", rule, score=score, band=band)
    trace.verdict(f"rated_{BANDS[rank]}", rule, score=score, band=band)
    return Rating(band)


@checker(cites="solo-die")
def solo_placement(
    trace: Trace,
    die: D6,
    player_spaces: Sequence[D6] = (),
    virtual_spaces: Sequence[D6] = (),
    adjacent_free: bool = True,
) -> Placement:
    if die in player_spaces and die in virtual_spaces:
        trace.impossible("two_cards", space=die)
    trace.step("die_points", die=die)
    trace.caveat("diagram_lost")
    if die in virtual_spaces:
        trace.step("hits_virtual", space=die)
        if adjacent_free:
            trace.ignore("player_spaces")
            trace.verdict("adjacent_choice", space=die)
            return Placement("adjacent_choice")
        trace.step("nothing_adjacent")
        trace.caveat("next_free_space")
        moved = blocked = "solo-no-adjacent"
    else:
        trace.ignore("adjacent_free")
        if die not in player_spaces:
            trace.verdict("placed", space=die)
            return Placement("place", die)
        trace.step("hits_player", space=die)
        moved, blocked = "solo-your-card", "solo-no-room"

    taken = {*player_spaces, *virtual_spaces}
    clockwise = ((die + turn) % RING + 1 for turn in range(RING))
    space = next((space for space in clockwise if space not in taken), None)
    if space is None:
        trace.verdict("discarded", blocked)
        return Placement("discard")
    trace.verdict("placed_further", moved, space=space)
    return Placement("place", space)
