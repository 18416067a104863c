"""Write the library to a zip file, and check such a file before it is unpacked."""

import os
import re
import stat
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path, PurePosixPath

import msgspec

from referee.errors import UnreadableFileError, UsageError
from referee.library import files
from referee.library.home import Library, is_game_id
from referee.library.source import FORMAT

LARGEST_UNPACKED = 100 * 10**9  # bytes: 9,000 games with 10 MB of scans each
LARGEST_JSON = 250 * 10**6  # which is read whole

_MARKER = "library.json"
_SAFE = re.compile(
    rf'(?!\.|(?:{files.DEVICE.pattern})(?:\.|$))[^\x00-\x1f\\:*?"<>|]{{1,200}}(?<![. ])', re.I
)
_DEEPEST = 5  # names in a path, from a game's folder down
_LONGEST_PATH = 1400  # characters: more than any safe one has
_FORMAT = re.compile(rb'\W{0,20}"format"\s{0,9}:\s{0,9}(\d{1,9})')
_HEAD = 100  # bytes of a JSON file, which hold its format
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError)

Members = dict[str, list[zipfile.ZipInfo]]  # by game


def write(library: Library, path: Path, replaces: bool) -> tuple[Path, list[str]]:
    """Write the backup, without indexes and caches. Return its path and the games in it.

    Unless `replaces` is set, an earlier backup at `path` stays and this one is written beside it.
    """
    with files.reporting_os_errors(library.folder):
        by_game = {game: _files_to_save(library.corpus / game) for game in library.ids()}
    saved = [file for each in by_game.values() for file in each]
    if not saved:
        raise UsageError(f"The library at {library.folder} is empty: there is nothing to back up.")
    try:
        if path.exists() and not _is_backup(path):
            raise UsageError(f"{path} exists and is no backup. Name another file.")
        if path.exists() and not replaces:
            beside = (path.with_stem(f"{path.stem}.damaged-{n}") for n in count(1))
            path = next(each for each in beside if not each.exists())
        if library.corpus.resolve() in path.resolve().parents:
            raise UsageError(f"{path} is inside the library. Name a file elsewhere.")
        if sum(file.stat().st_size for file in saved) > LARGEST_UNPACKED:
            raise UsageError(f"A backup holds at most {_size()}. Copy {library.corpus} instead.")
        with (
            files.replacing(path) as unfinished,
            zipfile.ZipFile(unfinished, "w", strict_timestamps=False) as archive,
        ):
            archive.writestr(_MARKER, msgspec.json.encode(files.Versioned(FORMAT)))
            for file in saved:
                name = file.relative_to(library.folder).as_posix()
                archive.write(file, name, zipfile.ZIP_DEFLATED, compresslevel=3)
    except OSError as error:
        raise UsageError(
            f"The backup could not be written: {error.filename or path}: {error.strerror}. "
            "Name a file in a folder that can be written and has room."
        ) from error
    return path, [game for game in by_game if by_game[game]]


def _files_to_save(folder: Path) -> list[Path]:
    def raise_unless_a_file(error: OSError) -> None:  # os.walk would skip an unreadable folder
        if not isinstance(error, NotADirectoryError):
            raise error

    walked = os.walk(folder, onerror=raise_unless_a_file)
    found = (Path(parent, name) for parent, _, names in walked for name in names)
    inside = {file: file.relative_to(folder).parts for file in found}
    visible = sorted(file for file in inside if not any(part[0] == "." for part in inside[file]))
    if odd := [file for file in visible if not _is_safe(inside[file])]:
        raise UsageError(f"{odd[0]} could not be restored on every system. Rename it or move it.")
    return visible


def _is_safe(parts: Sequence[str]) -> bool:
    """Whether the path is valid on every system, and stays inside its folder."""
    return len(parts) <= _DEEPEST and all(map(_SAFE.fullmatch, parts))


def _parent_folders(name: str) -> Sequence[PurePosixPath]:
    return PurePosixPath(*name.split("/")[: _DEEPEST + 2]).parents


def _is_backup(path: Path) -> bool:
    """Whether the file is a backup of ours, and so may be replaced."""
    if not path.is_file():
        return False
    try:
        with zipfile.ZipFile(path) as archive, archive.open(_MARKER) as marker:
            tops = {name.partition("/")[0] for name in archive.namelist()}
            return tops == {_MARKER, "corpus"} and bool(_FORMAT.match(marker.read(_HEAD)))
    except (*_BROKEN, KeyError):
        return False


def _size() -> str:
    return f"{LARGEST_UNPACKED // 10**9} GB"


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn zipfile's errors into one that names the damaged backup."""
    try:
        yield
    except _BROKEN as error:
        raise UnreadableFileError(
            f"{path} is damaged, or is no backup ({error}). `referee backup FILE` makes one."
        ) from error


@contextmanager
def opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, Members]]:
    """Open and check a backup. Give the archive and its members by game."""
    try:
        with reading(path):
            archive = zipfile.ZipFile(path)
    except OSError as error:
        raise UnreadableFileError(f"{path}: {error.strerror}. Check its name.") from error
    with archive:
        with reading(path):
            members = _checked(archive, path)
        yield archive, members


def _checked(archive: zipfile.ZipFile, path: Path) -> Members:
    """The members by game, or an error if any is unsafe to unpack.

    Declared sizes can be trusted, since zipfile never unpacks more than a member declares.
    """

    def refusal(reason: str) -> UnreadableFileError:
        return UnreadableFileError(f"{path} was refused, and nothing restored: {reason}.")

    if _MARKER not in archive.namelist():
        raise refusal("it is no backup of a library. `referee backup FILE` makes one")
    if sum(each.file_size for each in archive.infolist()) > LARGEST_UNPACKED:
        raise refusal(f"it unpacks to over {_size()}")
    members: Members = defaultdict(list)
    seen = set()
    folders = {str(up).lower() for name in archive.namelist() for up in _parent_folders(name)}
    for member in archive.infolist():
        name = member.orig_filename[:_LONGEST_PATH]
        parts = member.orig_filename.removesuffix("/").split("/")
        if stat.S_IFMT(member.external_attr >> 16) not in (0, stat.S_IFREG, stat.S_IFDIR):
            raise refusal(f"“{name}” is a link, not a file")
        if not (_is_safe(parts[:2]) and _is_safe(parts[2:])) or name.lower() in seen:
            raise refusal(f"“{name}” is no safe name for a file of the library")
        if name.lower() in folders:
            raise refusal(f"“{name}” is both a file and a folder")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise refusal(f"“{name}” is not packed as `referee backup` packs")
        seen.add(name.lower())
        if name.endswith(".json") and member.file_size > LARGEST_JSON:
            raise refusal(f"“{name}” unpacks to over {LARGEST_JSON // 10**6} MB")
        if len(parts) > 2 and parts[0] == "corpus" and not member.is_dir():
            if not is_game_id(parts[1]):
                raise refusal(f"“{parts[1]}” is no game id")
            members[parts[1]].append(member)
    for member in archive.infolist():
        if member.filename.endswith(".json"):
            with archive.open(member) as file:
                if found := _FORMAT.match(file.read(_HEAD)):
                    files.refuse_newer(path, int(found[1]))
    return members
