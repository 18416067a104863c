"""Backing the library up, and restoring it."""

import os
from contextlib import nullcontext
from pathlib import Path

from referee.api.keeping.reports import RestoredGame
from referee.api.rulebooks import Rulebooks
from referee.errors import LibraryError
from referee.library.backup import write
from referee.library.restore import restore as add_games


def backup(rulebooks: Rulebooks, path: Path) -> list[str]:
    library = rulebooks.library
    # A library that cannot be written needs no lock, and needs its backup all the more.
    with library.writing() if os.access(library.corpus, os.W_OK) else nullcontext():
        return write(library, path.expanduser())


def restore(rulebooks: Rulebooks, path: Path) -> list[RestoredGame]:
    reports = []
    try:
        for done in add_games(rulebooks.library, path.expanduser()):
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
