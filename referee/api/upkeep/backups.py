"""Backing the library up, and restoring it."""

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
from referee.library.restore import restore as add_games
from referee.library.shelf import OWN_FILES, Shelf


def backup(rulebooks: Rulebooks, path: Path) -> list[str]:
    """A damaged library is saved too, and then raises a `LibraryError` that names the damage."""
    library, path = rulebooks.library, expanded(path)
    # A library that cannot be written needs no lock, and needs its backup all the more.
    with library.writing() if os.access(library.corpus, os.W_OK) else nullcontext():
        damage = [each for game in library.ids() for each in _damage(library.shelf(game))]
        written, games = write(library, path, replaces=not damage)
    if damage:
        kept = f" {path} is an earlier backup, and was kept." if written != path else ""
        raise LibraryError(
            f"All was saved to {written}, but `restore` leaves out a damaged game.{kept} "
            f"Mend this, then back up again:\n" + "\n".join(damage)
        )
    return games


def _damage(shelf: Shelf) -> Iterator[str]:
    reads: list[Callable[[], object]] = [partial(shelf.read, path) for path in shelf.source_files()]
    reads += [partial(shelf.load, shape) for shape in OWN_FILES]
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
                rulebooks.catalogue.note(done.game)
            reports.append(RestoredGame(done.game, done.change, done.remarks))
    except LibraryError as error:
        if reports:
            raise LibraryError(
                f"{error} Those up to {reports[-1].game} were restored: run it again for the rest."
            ) from error
        raise
    return reports
