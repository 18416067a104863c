"""The old home of `Mistake`, which is now in `rules.recipes.format`."""

from referee.rules.recipes.format import Mistake

__all__ = ["Mistake"]
