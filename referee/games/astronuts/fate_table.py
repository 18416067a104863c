"""The 36 entries of the Fate Table, as effects."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Struct

from referee.games.astronuts.pieces import ACTIONS, COLOURS, SHIP_ACTIONS, Action, Colour
from referee.rules import Trace
from referee.rules.inputs import Choice

EffectKind = Literal[
    "ship_lost",
    "turn_lost",
    "forbids",
    "colony_test",  # a colony founded here lives on `amount` or more
    "ship_test",  # the ship goes on with `amount` or more
    "extra_actions",
    "extra_nuts",
    "lose_actions",
    "gain_actions",
    "nothing",
    "swap",
    "no_action_needed",
    "free_colonies",
    "find_nuts",
    "choose_nuts",
    "technology",
    "colony_elsewhere",
    "teleport",
    "new_ship",
    "any_gift",
]


class Effect(Struct, frozen=True):
    kind: EffectKind
    on: tuple[Action, ...] = ()
    amount: int = 0
    colours: tuple[Colour, ...] = ()


class _Row(Struct, frozen=True):
    kind: EffectKind
    on: tuple[Action, ...] = ()
    number: str | None = None  # the named number that gives its amount
    colours: tuple[Colour, ...] = ()
    caveat: str | None = None


MISSING_NUMBER = "fraternisation_colonies"  # of 4-6; until it is given, only the first is sure

_TABLE = {
    "1-1": _Row("ship_lost", SHIP_ACTIONS, caveat="other_actions_stand"),
    "1-2": _Row("turn_lost", ACTIONS),
    "1-3": _Row("forbids", ("extract",)),
    "1-4": _Row("forbids", ("colonise",)),
    "1-5": _Row("forbids", ("move", "take_off")),
    "1-6": _Row("forbids", ("attack",)),
    "2-1": _Row("colony_test", ("colonise",), "toxic_air_roll"),
    "2-2": _Row("colony_test", ("colonise",), "thin_air_roll"),
    "2-3": _Row("extra_actions", ("extract",), "hot_surface_actions"),
    "2-4": _Row("extra_actions", ("extract",), "icy_surface_actions"),
    "2-5": _Row("extra_actions", ("take_off",), "deadly_gravity_actions"),
    "2-6": _Row("extra_actions", ("take_off",), "odd_gravity_actions"),
    "3-1": _Row("ship_test", SHIP_ACTIONS, "orks_roll"),
    "3-2": _Row("ship_test", SHIP_ACTIONS, "animals_roll"),
    "3-3": _Row("lose_actions", (), "floating_natives_actions"),
    "3-4": _Row("extra_nuts", ("extract",), "extraction_fee", caveat="natives_take_money"),
    "3-5": _Row("extra_nuts", ("colonise",), "colony_tax", caveat="tax_on_top"),
    "3-6": _Row("extra_actions", ("take_off",), "fond_natives_actions"),
    "4-1": _Row("nothing"),
    "4-2": _Row("swap", (), "traders_nuts"),
    "4-3": _Row("swap", (), "bankers_nuts"),
    "4-4": _Row("no_action_needed", ("colonise",)),
    "4-5": _Row("free_colonies", ("colonise",), "support_colonies"),
    "4-6": _Row("free_colonies", ("colonise",), MISSING_NUMBER, caveat="lost_number"),
    "5-1": _Row("find_nuts", colours=("red", "violet")),
    "5-2": _Row("find_nuts", colours=("yellow", "orange")),
    "5-3": _Row("choose_nuts", (), "liquid_nuts"),
    "5-4": _Row("choose_nuts", (), "glittering_nuts"),
    "5-5": _Row("find_nuts", colours=COLOURS),
    "5-6": _Row("choose_nuts", (), "worship_nuts"),
    "6-1": _Row("technology"),
    "6-2": _Row("gain_actions", (), "time_masters_actions"),
    "6-3": _Row("colony_elsewhere"),
    "6-4": _Row("teleport"),
    "6-5": _Row("new_ship"),
    "6-6": _Row("any_gift"),
}

SHIP_BREAKDOWNS = ("1-5", "1-6")  # the text names the ship; its other bans hold for the player
FREE_COLONIES = ("4-5", "4-6")
GIFTS = ("6-1", "6-2", "6-3", "6-4", "6-5")
Entry = Annotated[str, Choice(tuple(_TABLE))]
Gift = Annotated[str, Choice(GIFTS)]


def entry_of(dice: Sequence[int]) -> str:
    return "-".join(map(str, dice))


def rule_of(entry: str) -> str:
    return f"fate-{entry}"


def is_number_missing(trace: Trace, entry: str) -> bool:
    """Whether the entry needs the number that the text lacks, and no player has set it."""
    return entry == "4-6" and MISSING_NUMBER not in trace.house


def effect_of(trace: Trace, entry: str) -> Effect:
    row = _TABLE[entry]
    trace.cite(rule_of(entry))
    if row.caveat:
        trace.caveat(row.caveat)
    number = "first_free_colonies" if is_number_missing(trace, entry) else row.number
    amount = trace.number(number) if number else len(row.colours)
    return Effect(row.kind, row.on, amount, row.colours)


def entry_name(trace: Trace, entry: str) -> str:
    """The entry's name, such as "3-5, Tax inspector"."""
    return trace.digest.rules[rule_of(entry)].title[trace.language]
