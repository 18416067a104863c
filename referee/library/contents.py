"""A game's list of its sources, by which a lost one is missed, and is made anew as what it was.

It only repeats what the sources say, so a game is whole without it.
"""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from referee.errors import LibraryError
from referee.library import files
from referee.library.source import FORMAT, Role

FILE = "contents.json"


class Listed(Struct, frozen=True, order=True):
    file: str
    role: Role
    language: str


class _Contents(Struct):
    format: int
    sources: list[Listed]


def read(folder: Path) -> dict[str, Listed]:
    """The sources by name. Empty if the list is absent or unreadable: `fault` tells of that."""
    with suppress(LibraryError):
        return {each.file: each for each in _stored(folder)}
    return {}


def fault(folder: Path) -> str | None:
    try:
        _stored(folder)
    except LibraryError as error:
        return str(error)
    return None


def write(folder: Path, sources: Iterable[Listed]) -> None:
    """Replace the list if it has changed. One of a newer format is an error."""
    listed = sorted(sources)
    with suppress(files.DamagedError):
        if listed and listed == _stored(folder):
            return
    if listed:
        files.write_json(folder / FILE, _Contents(FORMAT, listed))
    else:
        (folder / FILE).unlink(missing_ok=True)


def drop(folder: Path, file: str) -> None:
    """Take a source off the list, even on a full disk."""
    if (listed := read(folder)).pop(file, None):
        try:
            write(folder, listed.values())
        except OSError:
            (folder / FILE).unlink()


def _stored(folder: Path) -> list[Listed]:
    if not os.path.isfile(folder / FILE):  # noqa: PTH113 (Path raises in a forbidden folder)
        return []
    remedy = "Delete it: the game's next ingest makes it again."
    return files.read_json(folder / FILE, _Contents, remedy).sources
