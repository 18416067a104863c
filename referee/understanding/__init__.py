"""From a player's words to a checker and its inputs. Nothing here knows a particular game."""

from typing import Any

from referee.rules.game import Game
from referee.text.utterance import Utterance
from referee.understanding.proposal import Proposal
from referee.understanding.reader import Situation, reader_of
from referee.understanding.slots import Frame
from referee.understanding.tagging import Tagged
from referee.understanding.vocabulary import Vocabulary

__all__ = ["Situation", "Tagged"]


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


def best_guess(utterance: Utterance, game: Game, checker: str) -> dict[str, Any]:
    """The likeliest inputs of a line that is known to be for this checker, however doubtful."""
    reader = reader_of(game)
    return Proposal(reader.tag(utterance), reader.frames[checker], reader.model, reader.run).inputs


def unknown_words(utterance: Utterance, game: Game, checker: str) -> list[str]:
    """The words of a line that are neither the checker's nor common to all games."""
    from referee.understanding.objections import role_of

    reader = reader_of(game)
    known = reader.frames[checker], reader.topics, reader.model.general.familiar
    tokens = reader.tag(utterance).tokens
    return [each.word for each in tokens if role_of(each, *known) in ("strange", "elsewhere")]
