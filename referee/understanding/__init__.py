"""From a player's words to a checker and its inputs. Nothing here knows a particular game."""

from referee.rules.game import Game
from referee.text.utterance import Utterance
from referee.understanding.reader import Situation, reader_of
from referee.understanding.slots import Frame
from referee.understanding.tagging import Tagged
from referee.understanding.vocabulary import Vocabulary

__all__ = ["Situation", "Tagged", "frame_of", "tag", "understand", "vocabulary_of"]


def understand(utterance: Utterance, game: Game) -> Situation | None:
    """None if the line holds no situation that one of the game's checkers is clearly for."""
    return reader_of(game).understand(utterance) if game.digest.labels else None


def tag(utterance: Utterance, game: Game) -> Tagged:
    """The line with its typos mended, and the game's things and the numbers found in it."""
    return reader_of(game).tag(utterance)


def vocabulary_of(game: Game) -> Vocabulary:
    return reader_of(game).vocabulary


def frame_of(game: Game, checker: str) -> Frame | None:
    """A checker's inputs with their words. None if plain language does not reach it."""
    return reader_of(game).frames.get(checker)
