"""The built-in games. Each is a package here and a folder in `corpus/`, and nothing else."""

import pkgutil
from collections.abc import Iterator
from functools import cache, partial
from importlib import import_module

from referee.rules.checker import Checker
from referee.rules.digest import Digest
from referee.rules.game import AnyChecker, Game
from referee.shipped import CORPUS


@cache
def built_in() -> dict[str, Game]:
    ids = sorted(names.parent.name for names in CORPUS.glob("*/game.toml"))
    return {id: Game(id, Digest(CORPUS / id), partial(_checkers, id)) for id in ids}


def _checkers(game: str) -> Iterator[AnyChecker]:
    package = import_module(f"{__name__}.{game.replace('-', '_')}")
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        members = vars(import_module(module.name)).values()
        yield from (member for member in members if isinstance(member, Checker))
