"""Back the library up, and restore it."""

import os
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import partial
from pathlib import Path

from referee.answering.rulebooks import Rulebooks
from referee.api.upkeep.reports import RestoredGame
from referee.errors import LibraryError
from referee.library.backup import write
from referee.library.files import expanded
from referee.library.game_store import USER_FILES, GameStore
from referee.library.restore import restore as add_games


def backup(rulebooks: Rulebooks, path: Path) -> list[str]:
    """Write a backup and return its games. Damaged ones are saved too, then named in an error."""
    library, path = rulebooks.library, expanded(path)
    # A library that cannot be written needs no lock, and needs its backup all the more.
    with library.writing() if os.access(library.corpus, os.W_OK) else nullcontext():
        damage = [each for game in library.ids() for each in _damage(library.store(game))]
        written, games = write(library, path, replaces=not damage)
    if damage:
        kept = f" {path} is an earlier backup, and was kept." if written != path else ""
        raise LibraryError(
            f"All was saved to {written}, but `restore` leaves out a damaged game.{kept} "
            f"Mend this, then back up again:\n" + "\n".join(damage)
        )
    return games


def _damage(store: GameStore) -> Iterator[str]:
    reads: list[Callable[[], object]] = [partial(store.read, path) for path in store.source_files()]
    reads += [partial(store.load, shape) for shape in USER_FILES]
    for read in reads:
        try:
            read()
        except LibraryError as error:
            yield str(error)


def restore(rulebooks: Rulebooks, path: Path) -> list[RestoredGame]:
    reports = []
    try:
        for done in add_games(rulebooks.library, expanded(path)):
            if done.change in ("added", "merged"):
                rulebooks.catalogue.update(done.game)
            reports.append(RestoredGame(done.game, done.change, done.remarks))
    except LibraryError as error:
        if reports:
            raise LibraryError(
                f"{error} Those up to {reports[-1].game} were restored: run it again for the rest."
            ) from error
        raise
    return reports
