"""Operations that change the library or report on it.

Answering a question needs none of them, so each module is imported when first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["backups", "export", "games", "health", "house_rules", "ingest", "page", "review"]

if TYPE_CHECKING:
    from referee.api.upkeep import backups, export, games, health, house_rules, ingest, page, review
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(name)
        return import_module(f"{__name__}.{name}")
