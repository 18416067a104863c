"""From a player's words to a checker and its inputs. Knows no game."""

from msgspec import Struct

from referee.rules.game import Game


class Situation(Struct):
    checker: str
    inputs: dict[str, object]
    unsure: list[str]


def understand(question: str, game: Game) -> Situation | None:
    return None
