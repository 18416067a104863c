"""Warn of a misspelt key among a game's house rules, which a command would pass over unseen."""

from functools import cache
from pathlib import Path

from referee.cli import terminal
from referee.library.changes import Notes, Numbers
from referee.library.home import Library


@cache  # once is enough for a batch or a sitting
def warn(home: Path, game: str | None) -> None:
    if game:
        store = Library(home).store(game)
        for finding, is_to_mend in (*store.ignored_keys(Numbers), *store.ignored_keys(Notes)):
            if is_to_mend:
                terminal.complain(finding)
