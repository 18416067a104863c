"""Solenia's resources, sides and card values, as input types."""

from typing import Annotated, Literal

from referee.rules import Whole

Resource = Literal["wood", "wheat", "stone", "water"]
Side = Literal["day", "night"]
CardValue = Annotated[int, Whole(0, 2)]
