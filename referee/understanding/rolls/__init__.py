"""Rolls on the dice tables that were found in a game's rulebooks."""

from referee.understanding.rolls.naming import Alike, named
from referee.understanding.rolls.question import Asked, asked
from referee.understanding.rolls.tables import Found, Miss, Table, tables
from referee.understanding.rolls.values import value

__all__ = ["Alike", "Asked", "Found", "Miss", "Table", "asked", "named", "tables", "value"]
