"""Astronuts' colours, actions and technologies, as input types and constants."""

from typing import Annotated, Literal, get_args

from referee.rules import Count, Length

Colour = Literal["red", "violet", "yellow", "orange"]
Planet = Literal["small", "large"]
Manoeuvre = Literal["cross", "land"]
Action = Literal[
    "move", "take_off", "extract", "colonise", "build_ship", "attack", "technology", "trade"
]

FACES = range(1, 7)
COLOURS: tuple[Colour, ...] = get_args(Colour)
ACTIONS: tuple[Action, ...] = get_args(Action)
SHIP_ACTIONS: tuple[Action, ...] = ("move", "take_off", "extract", "colonise", "attack")

# A technology goes by the colour of the NUT that buys it.
POWER_LASER: Colour = "red"
TIME_WARP: Colour = "yellow"
EXTRA_ENERGY: Colour = "orange"

# How many NUTS of each colour, in the order of COLOURS.
Nuts = Annotated[list[Count], Length(len(COLOURS), len(COLOURS))]
