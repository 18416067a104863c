"""Rolls on the dice tables that were found in a game's rulebooks."""

from referee.search.rolls.naming import Alike, named
from referee.search.rolls.question import Asked, asked
from referee.search.rolls.tables import Found, Miss, Table, tables
from referee.search.rolls.values import value

__all__ = ["Alike", "Asked", "Found", "Miss", "Table", "asked", "named", "tables", "value"]
