"""The checker for a landing: the Fate entry, its follow-up die and the player's choice."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from referee.games.astronuts.fate_table import (
    GIFTS,
    SHIP_BREAKDOWNS,
    Effect,
    Gift,
    effect_of,
    entry_name,
    entry_of,
    is_number_missing,
    rule_of,
)
from referee.games.astronuts.pieces import COLOURS, Colour, Nuts
from referee.rules import D6, Trace, checker


class Fate(Struct):
    entry: str
    effect: Effect
    passed: bool | None = None
    options: list[str] = []  # of a choice that is still open
    nuts: list[Colour] = []  # received from the bank
    technology: Colour | None = None


@checker(cites="landing")
def fate(
    trace: Trace,
    first: D6,
    second: D6,
    roll: D6 | None = None,
    colours: Sequence[Colour] | None = None,
    gift: Gift | None = None,
    bank: Nuts | None = None,
) -> Fate:
    entry = entry_of((first, second))
    trace.step(
        "fate_dice", rule_of(entry), first=first, second=second, name=entry_name(trace, entry)
    )
    granted = entry
    if gift and effect_of(trace, entry).kind == "any_gift":
        trace.step("gift_chosen", name=entry_name(trace, gift))
        granted = gift
    effect = effect_of(trace, granted)
    outcome = Fate(entry, effect)
    verdict: str = effect.kind
    if effect.kind in ("find_nuts", "choose_nuts", "swap"):
        trace.assume("bank")
    if effect.on and effect.kind not in ("ship_lost", "ship_test"):
        trace.caveat("this_turn_only")

    if effect.kind in ("colony_test", "ship_test") and roll is not None:
        outcome.passed = roll >= effect.amount
        verdict += "_passed" if outcome.passed else "_failed"
    elif entry in SHIP_BREAKDOWNS:
        verdict = "forbids_ship"
    elif is_number_missing(trace, entry):
        verdict = "free_colonies_lost"
    elif effect.kind == "any_gift":
        outcome.options = list(GIFTS)
        for option in GIFTS:
            trace.step("gift_option", rule_of(option), name=entry_name(trace, option))
    elif effect.kind == "find_nuts":
        outcome.nuts = _take_from_bank(trace, effect.colours, bank)
        verdict = "receives" if outcome.nuts else "receives_nothing"
    elif effect.kind in ("choose_nuts", "swap", "technology"):
        verdict = _choose(trace, outcome, colours, bank) or verdict

    trace.verdict(
        f"fate_{verdict}",
        rule_of(entry),
        amount=effect.amount,
        on=effect.on[:1],
        roll=roll,
        nuts=outcome.nuts,
        count=len(outcome.nuts),
        technology=f"technology_{outcome.technology}",
    )
    return outcome


def _choose(
    trace: Trace, outcome: Fate, colours: Sequence[Colour] | None, bank: list[int] | None
) -> str | None:
    """Apply the player's choice, or list the options. Return the verdict's key, if it changes."""
    effect = outcome.effect
    if effect.kind == "technology":
        bank = None
    if bank is not None and not any(bank):
        _take_from_bank(trace, (), bank)
        return "receives_nothing"
    if colours is None:
        outcome.options = [c for i, c in enumerate(COLOURS) if bank is None or bank[i]]
        trace.step("colour_options", rule_of(outcome.entry), colours=outcome.options)
        return None
    most = 1 if effect.kind == "technology" else effect.amount
    if len(colours) > most or (len(colours) < most and effect.kind != "swap" and bank is None):
        trace.impossible("choose_colours", rule_of(outcome.entry), most=most, given=len(colours))
    if effect.kind == "technology":
        outcome.technology = colours[0]
        return "technology_given"
    outcome.nuts = _take_from_bank(trace, colours, bank)
    if not outcome.nuts:
        return "receives_nothing"
    return "swapped" if effect.kind == "swap" else "receives"


def _take_from_bank(trace: Trace, wanted: Sequence[Colour], bank: list[int] | None) -> list[Colour]:
    """Those of the wanted NUTS that the bank has; all of them if its stock is unknown."""
    if bank is None:
        return list(wanted)
    drawn = Counter(wanted) & Counter(dict(zip(COLOURS, bank, strict=True)))
    if drawn.total() < len(wanted) or not any(bank):
        trace.step("bank_lacks")
        trace.caveat("empty_bank")
    return list(drawn.elements())
