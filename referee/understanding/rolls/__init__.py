"""Rolls on the dice tables that were found in a game's rulebooks."""

from referee.understanding.rolls.naming import Alike, named
from referee.understanding.rolls.question import asked
from referee.understanding.rolls.values import value

__all__ = ["Alike", "asked", "named", "value"]
