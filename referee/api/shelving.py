"""Naming games, removing them, and backing them up."""

import os
import unicodedata
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path

from referee.api import keeping
from referee.api.reports import Removal, RestoredGame
from referee.api.rulebook import Rulebook
from referee.api.rulebooks import Rulebooks
from referee.errors import LibraryError, UsageError
from referee.games import built_in
from referee.library.changes import one_line
from referee.library.home import LONGEST_ID, id_for
from referee.text.spelling import did_you_mean
from referee.text.terms import telling
from referee.text.words import slug


def rename(rulebooks: Rulebooks, rulebook: Rulebook, name: str) -> str:
    """The game's id, which follows its name unless the game is built in."""
    library = rulebooks.library
    with library.writing():
        name = _free(rulebooks, rulebook, name)
        id = rulebook.id if rulebook.id in built_in() or not slug(name) else id_for(name)
        if id != rulebook.id and rulebooks.open(id).exists:
            raise UsageError(f"There is already a game {id}. Choose another name.")
        about = rulebook.shelf.about()
        about.name = name
        rulebook.shelf.store(about)
        if id != rulebook.id:
            library.move(rulebook.id, id)
            rulebooks.catalogue.note(rulebook.id)
        rulebooks.catalogue.note(id)
    return id


def alias(
    rulebooks: Rulebooks, rulebook: Rulebook, add: Iterable[str], remove: Iterable[str]
) -> None:
    with rulebooks.library.writing():
        about = rulebook.shelf.about()
        own = {slug(each): each for each in about.aliases}
        for name in remove:
            if not own.pop(slug(name), None):
                raise UsageError(
                    f"You gave {rulebook.id} no alias “{name[:100]}”."
                    f"{did_you_mean(name, about.aliases)}"
                )
        for name in add:
            if not slug(name) or not telling(name, None):
                raise UsageError(f"“{name[:100]}” could not tell a game in a question.")
            own[slug(name)] = _free(rulebooks, rulebook, name)
        about.aliases = list(own.values())
        rulebook.shelf.store(about)
        rulebooks.catalogue.note(rulebook.id)


def _free(rulebooks: Rulebooks, rulebook: Rulebook, typed: str) -> str:
    name = one_line(typed)
    if not any(map(str.isalnum, name)) or len(name) > LONGEST_ID:
        raise UsageError(f"A name has letters or digits, and at most {LONGEST_ID} characters.")
    other = rulebooks.names().get(slug(name), rulebook.id) if slug(name) else rulebook.id
    if other != rulebook.id and rulebooks.open(other).exists:
        raise UsageError(
            f"“{name}” already names {other}. Choose another name, "
            f"or ingest the files there: referee ingest FILE --game {other}"
        )
    return name


def removal(rulebook: Rulebook, source: str | None) -> Removal:
    if not rulebook.files:
        raise UsageError(f"{rulebook.id} is built in, and the library holds nothing of it.")
    files = [file for file, _, _ in rulebook.shelf.originals()]
    if source is None:
        held = keeping.game_report(rulebook)
        return Removal(
            game=rulebook.id,
            sources=files,
            numbers=held.numbers,
            notes=held.notes,
            corrections=held.corrections,
            others=tuple(path.as_posix() for path in rulebook.shelf.others()),
        )
    if (file := unicodedata.normalize("NFC", source)) not in files:
        raise UsageError(
            f"{rulebook.id} has no source “{source[:100]}”.{did_you_mean(source, files)} "
            f"`referee games {rulebook.id}` lists them."
        )
    return Removal(game=rulebook.id, sources=[file])


def remove(rulebooks: Rulebooks, rulebook: Rulebook, source: str | None) -> Removal:
    """Corrections outlive their file, for a better scan of it."""
    lost = removal(rulebook, source)
    with rulebooks.library.writing():
        if source is None:
            rulebooks.library.discard(rulebook.id)
        else:
            rulebook.shelf.discard(lost.sources[0])
        rulebooks.catalogue.note(rulebook.id)
    return lost


def backup(rulebooks: Rulebooks, path: Path) -> list[str]:
    from referee.library.backup import write  # zipfile is slow to import

    library = rulebooks.library
    # A library that cannot be written needs no lock, and needs its backup all the more.
    with library.writing() if os.access(library.corpus, os.W_OK) else nullcontext():
        return write(library, path.expanduser())


def restore(rulebooks: Rulebooks, path: Path) -> list[RestoredGame]:
    from referee.library.restore import restore

    reports = []
    try:
        for done in restore(rulebooks.library, path.expanduser()):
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
