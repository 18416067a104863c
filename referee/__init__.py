"""Cited rulings on board games, offline, from scans of their rulebooks.

The names in `api/public.py` are the public API, and are imported from here. Every module may
change from one release to the next.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from referee.api.public import *  # noqa: F403
else:  # nothing is loaded until it is used, to keep start-up short

    def __getattr__(name):
        if name == "__all__":
            return __dir__()
        if name == "Referee":  # all that most programs need, and quicker to load alone
            return import_module("referee.api.referee").Referee
        if name[:1].isupper() and name in __dir__():
            return getattr(import_module("referee.api.public"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return [name for name in dir(import_module("referee.api.public")) if name[0] != "_"]
