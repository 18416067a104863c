"""The built-in games, and what their checkers share.

Each game is a package here and a folder in `corpus/`; both are found by name.
"""

import pkgutil
from collections.abc import Iterator, Sequence
from functools import cache, partial
from importlib import import_module
from typing import Any

from referee.rules.checker import Checker
from referee.rules.digest import Digest
from referee.rules.game import AnyChecker, Game
from referee.rules.trace import Trace
from referee.shipped import CORPUS
from referee.text.phrase import Phrase

# What a checker returns: the keys of its ruling's `result`. A Struct does too, and is used where
# keys have defaults.
Result = dict[str, Any]

TOO_MANY_PLAYERS = Phrase(
    "That cannot be: this game seats at most {most}.",
    "C'est impossible : ce jeu se joue à {most} au plus.",
)


def check_players(trace: Trace, players: int) -> None:
    """Stop if there are more players than the game seats."""
    if players > (most := trace.limit("most_players")):
        trace.impossible(TOO_MANY_PLAYERS, trace.digest.numbers["most_players"][0], most=most)


def players_with(value: int, values: Sequence[int]) -> list[int]:
    """The players, numbered from 1, who have this value."""
    return [player for player, each in enumerate(values, 1) if each == value]


@cache
def built_in() -> dict[str, Game]:
    """The built-in games by id. A game's checkers are imported when first used."""
    ids = sorted(names.parent.name for names in CORPUS.glob("*/game.toml"))
    return {id: Game(id, Digest(CORPUS / id), partial(_checkers, id)) for id in ids}


def _checkers(game: str) -> Iterator[AnyChecker]:
    package = import_module(f"{__name__}.{game.replace('-', '_')}")
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        members = vars(import_module(module.name)).values()
        yield from (member for member in members if isinstance(member, Checker))
