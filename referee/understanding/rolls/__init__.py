"""Read what a player says about a dice table: which table, and what was rolled."""

from referee.understanding.rolls.naming import tables_named
from referee.understanding.rolls.question import roll_asked
from referee.understanding.rolls.values import read_rolls

__all__ = ["read_rolls", "roll_asked", "tables_named"]
