"""Checkers for the solo game: the virtual player's turns and the final rating."""

from collections.abc import Sequence
from itertools import pairwise

from referee.games import Result
from referee.games.solenia.pieces import CardValue, Side
from referee.rules import D6, Count, Trace, checker

RING = 6  # spaces around the Giant Airship

# From the worst to the best. Each but the first starts at the named number `<band>_from`.
BANDS = ("unworthy", "harsh", "pleasant", "attractive", "eldorado", "godlike")


@checker(cites="solo-end")
def solo_rating(trace: Trace, score: Count) -> Result:
    starts = [trace.number(f"{name}_from") for name in BANDS[1:]]
    labels = [
        f"<{starts[0]}",
        *(f"{low}-{next_low - 1}" for low, next_low in pairwise(starts)),
        f">={starts[-1]}",
    ]
    rank = sum(score >= start for start in starts)
    band = labels[rank]
    rule = f"rating-{BANDS[rank]}"
    trace.step("in_band", rule, score=score, band=band)
    trace.verdict(f"rated_{BANDS[rank]}", rule, score=score, band=band)
    return {"band": band}


@checker(cites="solo-die")
def solo_placement(
    trace: Trace,
    die: D6,
    player_spaces: Sequence[D6] = (),
    virtual_spaces: Sequence[D6] = (),
    adjacent_free: bool = True,
) -> Result:
    if die in player_spaces and die in virtual_spaces:
        trace.impossible("two_cards", space=die)
    trace.assume("player_spaces", "virtual_spaces")
    trace.step("die_points", die=die)
    trace.caveat("diagram_lost")
    if die in virtual_spaces:
        trace.step("hits_virtual", space=die)
        if adjacent_free:
            trace.ignore("player_spaces")
            trace.verdict("adjacent_choice", space=die)
            return {"outcome": "adjacent_choice", "space": None}
        trace.step("nothing_adjacent")
        trace.caveat("next_free_space")
        moved = blocked = "solo-no-adjacent"
    else:
        trace.ignore("adjacent_free")
        if die not in player_spaces:
            trace.verdict("placed", space=die)
            return {"outcome": "place", "space": die}
        trace.step("hits_player", space=die)
        moved, blocked = "solo-your-card", "solo-no-room"

    taken = {*player_spaces, *virtual_spaces}
    clockwise = [*range(die + 1, RING + 1), *range(1, die)]
    space = next((space for space in clockwise if space not in taken), None)
    if space is None:
        trace.verdict("discarded", blocked)
        return {"outcome": "discard", "space": None}
    trace.verdict("placed_further", moved, space=space)
    return {"outcome": "place", "space": space}


@checker(cites="solo-delivery")
def solo_turn(trace: Trace, city: Side | None = None, card: CardValue | None = None) -> Result:
    """What follows the virtual player's card. `delivery` is the row whose last tile it takes."""
    if city is None and card is None:
        trace.need("city")
    trace.assume("city")
    trace.step("gains_nothing")
    if card is not None:
        trace.verdict("virtual_zero" if card == 0 else "virtual_other", card=card)
    if city:
        trace.step("row_refilled")
        trace.verdict("virtual_delivers", city=city, advances=card == 0)
    return {"delivery": city, "airship_advances": None if card is None else card == 0}


@checker(cites="solo-setup")
def solo_setup(trace: Trace, upgrade_tiles: bool = False) -> Result:
    cards = trace.number("solo_cards")
    trace.step("as_for_two")
    if upgrade_tiles:
        trace.step("pick_a_set", sets=trace.number("solo_upgrade_sets"))
    trace.step("virtual_starts")
    trace.verdict("solo_setup", cards=cards)
    return {"virtual_cards": cards}


@checker(cites="solo-end")
def solo_end(trace: Trace, cards_played: Count) -> Result:
    """The virtual player goes first, so the player's last card is the game's last."""
    cards = trace.number("solo_cards")
    if cards_played > cards:
        trace.impossible("too_many_cards", cards=cards)
    left = cards - cards_played
    trace.step("cards_played", played=cards_played, cards=cards)
    trace.verdict("solo_goes_on" if left else "solo_over", left=left)
    return {"over": not left, "cards_left": left}
