"""Back the library up, and restore it."""

import os
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path

from referee.answering.rulebooks import Rulebooks
from referee.api.upkeep.reports import RestoredGame
from referee.errors import LibraryError
from referee.library.backup import write
from referee.library.files import expanded
from referee.library.output import followed
from referee.library.restore import restore as add_games

Remark = Callable[[str], None]  # told what concerns no one game


def backup(rulebooks: Rulebooks, path: Path, remark: Remark | None) -> list[str]:
    """Write a backup and return its games. Damaged ones are saved too, then named in an error."""
    library, path = rulebooks.library, followed(expanded(path))
    # A library that cannot be written needs no lock, and needs its backup all the more.
    with library.writing() if os.access(library.corpus, os.W_OK) else nullcontext():
        stores = [library.store(game) for game in library.ids()]
        damage = [str(error) for store in stores for error in store.damage()]
        losses = [loss for store in stores for loss in store.losses()]
        written = write(library, path, replaces=not (damage or losses))
    if damage or losses:
        kept = f" {path} is an earlier backup, and was kept." if written.path != path else ""
        flaw = "`restore` leaves out a damaged game" if damage else "the library is damaged"
        raise LibraryError(
            f"All was saved to {written.path}, but {flaw}.{kept} "
            f"Mend this, then back up again:\n" + "\n".join(damage + losses)
        )
    if written.fuller and remark:
        remark(f"The earlier backup holds what this one lacks, and is kept as {written.fuller}.")
    return written.games


def restore(rulebooks: Rulebooks, path: Path, remark: Remark | None) -> list[RestoredGame]:
    reports = []
    restored = add_games(rulebooks.library, expanded(path), remark or (lambda _: None))
    try:
        for game, change, remarks in restored:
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
