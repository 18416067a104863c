"""The checker for an action's cost, given the Fate entry in force."""

from msgspec import Struct

from referee.games.astronuts.fate_table import (
    FREE_COLONIES,
    MISSING_NUMBER,
    Entry,
    effect_of,
    entry_name,
    is_number_missing,
    rule_of,
)
from referee.games.astronuts.pieces import Action
from referee.rules import Count, Trace, checker

# For each action: its rule, and the named numbers of its price in actions and in NUTS.
PRICES: dict[Action, tuple[str, str, str | None]] = {
    "move": ("move", "move_actions", None),
    "take_off": ("move", "move_actions", None),
    "extract": ("extract", "extract_actions", None),
    "colonise": ("colonise", "colony_actions", "colony_nuts"),
    "build_ship": ("build-ship", "ship_actions", "ship_nuts"),
    "attack": ("attack", "attack_actions", None),
    "technology": ("technology", "technology_actions", "technology_nuts"),
    "trade": ("trade", "trade_actions", None),
}
_GIFT_OF = {"technology": "technology", "colonise": "colony_elsewhere", "build_ship": "new_ship"}


class Cost(Struct):
    allowed: bool
    actions: int | None = None
    nuts: int | None = None


@checker(cites="actions")
def cost(
    trace: Trace, action: Action, spaces: Count = 1, fate: Entry | None = None, founded: Count = 0
) -> Cost:
    rule, in_actions, in_nuts = PRICES[action]
    actions, nuts = trace.number(in_actions), trace.number(in_nuts) if in_nuts else 0
    if action in ("move", "take_off"):
        actions *= spaces
        trace.step("price_of_move", spaces=spaces, actions=actions)
    else:
        trace.ignore("spaces")
        trace.step(f"price_of_{action}", rule, actions=actions, nuts=nuts)
    if action != "colonise" or fate not in FREE_COLONIES:
        trace.ignore("founded")
    trace.assume("fate")
    if fate:
        price = _price_under_fate(trace, fate, action, actions, nuts, founded)
        if price != (actions, nuts):
            trace.caveat("this_turn_only")
            rule = rule_of(fate)
        if price is None:
            trace.verdict("forbidden", rule, action=action, name=entry_name(trace, fate))
            return Cost(allowed=False)
        actions, nuts = price
    verdict = "costs" if nuts else "costs_actions" if actions else "costs_nothing"
    trace.verdict(verdict, rule, action=action, actions=actions, nuts=nuts)
    return Cost(True, actions, nuts)


def _price_under_fate(
    trace: Trace, entry: str, action: Action, actions: int, nuts: int, founded: int
) -> tuple[int, int] | None:
    """The price in actions and NUTS under this entry; None if it forbids the action."""
    effect = effect_of(trace, entry)
    step: str = effect.kind
    if action not in effect.on:
        step = "gift" if effect.kind == _GIFT_OF.get(action) else "nothing"
    elif effect.kind in ("ship_lost", "turn_lost", "forbids"):
        return None
    elif effect.kind == "extra_actions":
        actions += effect.amount
    elif effect.kind == "extra_nuts":
        nuts += effect.amount
    elif effect.kind == "no_action_needed":
        actions = 0
    elif effect.kind == "free_colonies":
        if founded < effect.amount:
            actions = nuts = 0
        elif is_number_missing(trace, entry):
            trace.need(MISSING_NUMBER, rule=rule_of(entry))
        else:
            step = "free_colonies_spent"
    trace.step(f"under_{step}", rule_of(entry), name=entry_name(trace, entry), amount=effect.amount)
    return actions, nuts
