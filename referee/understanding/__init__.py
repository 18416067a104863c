"""From a player's words to a checker and its inputs. Nothing here knows a particular game."""

from typing import Any

from referee.rules.game import Game
from referee.text.utterance import Utterance
from referee.understanding.proposal import Proposal
from referee.understanding.reader import Situation, reader_of
from referee.understanding.rereading import situation_in
from referee.understanding.slots import Frame
from referee.understanding.tagging import Tagged
from referee.understanding.vocabulary import Vocabulary

__all__ = ["Situation", "Tagged"]

_LIKELY = 0.75


def understand(utterance: Utterance, game: Game) -> Situation | None:
    """None if the line holds no situation that one of the game's checkers is clearly for."""
    if not game.digest.labels:
        return None
    return situation_in(utterance, reader_of(game), game.digest.results)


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


def likely_inputs(utterance: Utterance, game: Game, checker: str) -> dict[str, Any]:
    """Those of `best_guess` that are clearly likelier than any other value."""
    reader = reader_of(game)
    proposal = Proposal(reader.tag(utterance), reader.frames[checker], reader.model, reader.run)
    chances = proposal.chance_of_inputs()
    return {name: value for name, value in proposal.inputs.items() if chances[name] > _LIKELY}


def read_as(utterance: Utterance, game: Game, checker: str) -> Situation | None:
    """The inputs of a line that is known to be for this checker, with those that are in doubt."""
    reader = reader_of(game)
    return reader.read_as(utterance, checker) if checker in reader.frames else None


def likely_checkers(utterance: Utterance, game: Game) -> dict[str, float]:
    """Each checker's chance, if the line is known to be for one. The likeliest comes first."""
    return reader_of(game).likeliest(utterance)


def is_whole(situation: Situation, game: Game) -> bool:
    """Whether it has all that its checker requires, and nothing in doubt."""
    return reader_of(game).is_whole(situation)


def unknown_words(utterance: Utterance, game: Game, checker: str) -> list[str]:
    """The words of a line that are neither the checker's nor common to all games."""
    from referee.understanding.objections import role_of

    reader = reader_of(game)
    known = reader.frames[checker], reader.topics, reader.model.general.familiar
    tokens = reader.tag(utterance).tokens
    return [each.word for each in tokens if role_of(each, *known) in ("strange", "elsewhere")]
