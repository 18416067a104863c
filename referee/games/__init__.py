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
from referee.shipped import CORPUS

# What a checker returns: the keys of its ruling's `result`. A Struct does too, and is used where
# keys have defaults.
Result = dict[str, Any]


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
