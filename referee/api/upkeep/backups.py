"""Back the library up, and restore it."""

import os
from contextlib import nullcontext
from pathlib import Path

from referee.answering.rulebooks import Rulebooks
from referee.api.upkeep.reports import RestoredGame
from referee.errors import LibraryError
from referee.library.backup import write
from referee.library.files import expanded
from referee.library.restore import restore as add_games


def backup(rulebooks: Rulebooks, path: Path) -> list[str]:
    """Write a backup and return its games. Damaged ones are saved too, then named in an error."""
    library, path = rulebooks.library, expanded(path)
    # A library that cannot be written needs no lock, and needs its backup all the more.
    with library.writing() if os.access(library.corpus, os.W_OK) else nullcontext():
        damage = [str(error) for game in library.ids() for error in library.store(game).damage()]
        written, games = write(library, path, replaces=not damage)
    if damage:
        kept = f" {path} is an earlier backup, and was kept." if written != path else ""
        raise LibraryError(
            f"All was saved to {written}, but `restore` leaves out a damaged game.{kept} "
            f"Mend this, then back up again:\n" + "\n".join(damage)
        )
    return games


def restore(rulebooks: Rulebooks, path: Path) -> list[RestoredGame]:
    reports = []
    try:
        for game, change, remarks in add_games(rulebooks.library, expanded(path)):
            if change in ("added", "merged"):
                rulebooks.refresh(game)
            reports.append(RestoredGame(game, change, remarks))
    except LibraryError as error:
        if reports:
            raise LibraryError(
                f"{error} Those up to {reports[-1].game} were restored: run it again for the rest."
            ) from error
        raise
    return reports
