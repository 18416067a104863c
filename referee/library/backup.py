"""Write the library to a zip file, and check such a file before it is unpacked."""

import codecs
import os
import re
import stat
import struct
import zipfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence, Set
from contextlib import contextmanager
from itertools import count
from pathlib import Path, PurePosixPath
from typing import BinaryIO, NamedTuple

import msgspec
from msgspec.structs import replace

from referee.errors import LibraryError, RefereeError, UnreadableFileError, UsageError
from referee.library import files, output
from referee.library.changes import About, Choices, Corrections, Notes, Numbers
from referee.library.game_store import USER_FILES, GameStore, UserFile
from referee.library.home import SITTING, Library, is_game_id
from referee.library.source import FORMAT

LARGEST_UNPACKED = 100 * 10**9  # bytes: 9,000 games with 10 MB of scans each
LARGEST_JSON = 250 * 10**6  # which is read whole

_MARKER = "library.json"
_TOPS = {_MARKER, "corpus", SITTING.partition("/")[0]}
_SAFE = re.compile(
    rf"(?!\.|(?:{files.DEVICE.pattern})(?:\.|$))"
    r'[^\x00-\x1f\ud800-\udfff\\:*?"<>|]{1,200}(?<![. ])',
    re.I,
)
_DEEPEST = 5  # names in a path, from a game's folder down
_LONGEST_PATH = 1400  # characters: more than any safe one has
_FORMAT = re.compile(rb'\W{0,20}"format"\s{0,9}:\s{0,9}(\d{1,9})')
_HEAD = 100  # bytes of a JSON file, which hold its format
_PIECE = 2**20  # bytes
_BROKEN = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    EOFError,
    OverflowError,
    RuntimeError,
    ValueError,
)

Members = dict[str, list[zipfile.ZipInfo]]  # by game


class Written(NamedTuple):
    path: Path
    games: list[str]
    fuller: Path | None  # where the earlier backup now is, if it holds what this one lacks


def write(library: Library, path: Path, replaces: bool) -> Written:
    """Write the backup, without indexes and caches.

    Unless `replaces` is set, an earlier backup at `path` stays and this one is written beside it.
    """
    if files.is_forbidden(library.corpus):  # it would pass for an empty one
        raise LibraryError(f"{library.corpus} cannot be read. Mend its permissions.")
    with files.reporting_os_errors(library.folder):
        by_game = {game: _files_to_save(library.store(game)) for game in library.ids()}
        found = [file for each in by_game.values() for file in each]
        found += filter(Path.is_file, [library.folder / SITTING])
        for file in found:  # or a forbidden one would pass for a failure to write
            file.open("rb").close()
        size = sum(file.stat().st_size for file in found)
    if not (saved := {file.relative_to(library.folder).as_posix(): file for file in found}):
        raise UsageError(f"The library at {library.folder} is empty: there is nothing to back up.")
    if size > LARGEST_UNPACKED:
        raise UsageError(f"A backup holds at most {_size()}. Copy {library.corpus} instead.")
    fuller = None
    with output.reporting(path):
        if path.exists() and not _is_backup(path):
            raise UsageError(f"{path} exists and is no backup. Name another file.")
        if path.exists() and not replaces:
            path = _beside(path, "damaged")
        if output.is_inside(path, library.corpus):
            raise UsageError(f"{path} is inside the library. Name a file elsewhere.")
        try:
            with output.replacing(path) as unfinished:
                _pack(saved, unfinished)
                if path.exists() and _holds_more(path, saved):
                    files.move(path, fuller := _beside(path, "earlier"))
        finally:
            if fuller and not path.exists():
                files.move(fuller, path)
    return Written(path, [game for game in by_game if by_game[game]], fuller)


def _pack(saved: dict[str, Path], into: BinaryIO) -> None:
    with zipfile.ZipFile(into, "w", strict_timestamps=False) as archive:
        # Dated 1980: zipfile refuses the time of a clock that was never set.
        archive.writestr(zipfile.ZipInfo(_MARKER), msgspec.json.encode(files.Versioned(FORMAT)))
        for name, file in saved.items():
            archive.write(file, name, zipfile.ZIP_DEFLATED, compresslevel=3)


def _beside(path: Path, label: str) -> Path:
    names = (path.with_stem(f"{path.stem}.{label}-{number}") for number in count(1))
    return next(each for each in names if not each.exists())


def _holds_more(earlier: Path, saved: dict[str, Path]) -> bool:
    """Whether a backup has a file, or one of the user's changes, that these files lack."""
    shapes = {shape.FILE: shape for shape in USER_FILES}
    try:
        with opened(earlier) as (archive, _):
            for name in archive.namelist():
                if name not in saved:
                    if name != _MARKER and not name.endswith("/"):
                        return True
                elif name.count("/") == 2 and (shape := shapes.get(name.rpartition("/")[2])):
                    then, now = archive.read(name), saved[name].read_bytes()
                    if then != now and _changes(then, shape) - _changes(now, shape):
                        return True
    except (*_BROKEN, msgspec.DecodeError, RefereeError):  # what it holds cannot be told
        return True
    return False


def _changes(data: bytes, shape: type[UserFile]) -> Set[Hashable]:
    """What a user's file holds, each thing as `restore` would know it again."""
    content: UserFile = msgspec.json.decode(data.removeprefix(codecs.BOM_UTF8), type=shape)
    match content:
        case About():
            return {content.name, *content.aliases} - {""}
        case Numbers():
            return set(content.numbers)
        case Notes():
            return {note.text for note in content.notes}
        case Corrections():
            return {replace(each, id="") for each in content.corrections}
        case Choices():
            return {each.name for each in content.choices}


def _files_to_save(store: GameStore) -> list[Path]:
    def raise_unless_a_file(error: OSError) -> None:  # os.walk would skip an unreadable folder
        if not isinstance(error, NotADirectoryError):
            raise error

    folder, leftovers = store.folder, store.leftovers()
    walked = os.walk(folder, onerror=raise_unless_a_file)
    found = (Path(parent, name) for parent, _, names in walked for name in names)
    inside = {file: file.relative_to(folder).parts for file in found if file not in leftovers}
    visible = sorted(file for file in inside if not any(part[0] == "." for part in inside[file]))
    uses = Counter(str(file).lower() for file in visible)  # some disks tell no capitals
    if odd := [x for x in visible if uses[str(x).lower()] > 1 or not _is_safe(inside[x])]:
        raise UsageError(f"{odd[0]} could not be restored on every system. Rename it or move it.")
    if odd := [file for file in visible if not file.is_file()]:  # reading a pipe would block
        raise UsageError(f"{odd[0]} is no ordinary file, or is a broken link. Move it away.")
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
            return {_MARKER} < tops <= _TOPS and bool(_FORMAT.match(marker.read(_HEAD)))
    except (*_BROKEN, KeyError):
        return False


def _size() -> str:
    return f"{LARGEST_UNPACKED // 10**9} GB"


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    """Turn the errors of zipfile and of the disk into one that names the backup."""
    try:
        yield
    except OSError as error:
        raise UnreadableFileError(
            f"{path}: {error.strerror or error}. Check its name, its permissions and its disk."
        ) from error
    except _BROKEN as error:
        raise UnreadableFileError(
            f"{path} is damaged, or is no backup ({error}). `referee backup FILE` makes one."
        ) from error


@contextmanager
def opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, Members]]:
    """Open and check a backup. Give the archive and its members by game."""
    with _reading(path):
        archive = zipfile.ZipFile(path)
    with archive:
        with _reading(path):
            members = _checked(archive, path)
        yield archive, members


def unpacked(archive: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    """A member, piece by piece, so that a failure to read it is told from one to write it."""
    with _reading(Path(str(archive.filename))), archive.open(name) as packed:
        while piece := packed.read(_PIECE):
            yield piece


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
        if member.header_offset < 0:  # zipfile would seek there, and raise an OSError
            raise zipfile.BadZipFile("a file starts before the archive")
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
