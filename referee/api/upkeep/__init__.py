"""Changing the library, and reporting on it. Asking needs none of it, so each part loads late."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["backups", "export", "games", "health", "house_rules", "ingest", "review"]

if TYPE_CHECKING:
    from referee.api.upkeep import backups, export, games, health, house_rules, ingest, review
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(name)
        return import_module(f"{__name__}.{name}")
