"""Former name of `game_store`."""

from referee.library.files import natural_key
from referee.library.game_store import CHECKER

natural = natural_key

__all__ = ["CHECKER", "natural"]
