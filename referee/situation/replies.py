from referee.rules.game import Game


def value_in(text: str, game: Game, checker: str, name: str) -> object:
    return text
