"""From a player's words to a checker and its inputs. Knows no game."""

from referee.rules.game import Game
from referee.understanding.reader import Situation, reader_of

__all__ = ["Situation", "understand"]


def understand(question: str, game: Game) -> Situation | None:
    """None if the question holds no situation that one of the game's checkers is clearly for."""
    return reader_of(game).understand(question) if game.digest.labels else None
