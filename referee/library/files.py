"""File helpers: atomic writes, and JSON reads that name a damaged file."""

import codecs
import errno
import os
import re
import shutil
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import msgspec
from msgspec.structs import asdict

from referee.errors import LibraryError
from referee.library.source import FORMAT
from referee.text.words import fold

T = TypeVar("T")
UNFINISHED = ".unfinished-"
DEVICE = re.compile(r"con|prn|aux|nul|com[0-9]|lpt[0-9]")  # on Windows, whatever the extension
# Seconds. Windows replaces no file that is open, if only to a reader or a virus scanner.
_WAITS = (0.01, 0.05, 0.2, 0.5, 1.0) if sys.platform == "win32" else ()


class DamagedError(LibraryError):
    """A file of the library cannot be parsed, or is gone."""


class Versioned(msgspec.Struct):
    format: int


@contextmanager
def reporting_os_errors(folder: Path) -> Iterator[None]:
    """Turn an `OSError` into a `LibraryError` that names the folder and the remedy."""
    try:
        yield
    except OSError as error:
        raise LibraryError(
            f"The library at {folder} cannot be used: {error.strerror or error}. It is as it was. "
            "Free some space or mend its permissions, or set REFEREE_HOME to another folder."
        ) from error


def expanded(typed: Path | str) -> Path:
    """The path with `~` expanded, which the shells of Windows leave to the command."""
    return Path(os.path.expanduser(typed))  # noqa: PTH111 (Path raises on ~nobody)


def is_forbidden(folder: Path) -> bool:
    """Whether the folder exists but cannot be read. It must not then pass for an empty one."""
    is_there = os.path.isdir(folder)  # noqa: PTH112 (Path raises in a forbidden folder)
    return is_there and not os.access(folder, os.R_OK | os.X_OK)


def natural_key(name: str) -> list[str]:
    """A sort key that puts page2 before page10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", fold(name))]


def stamp(paths: Iterable[Path]) -> bytes:
    """A fingerprint that changes whenever one of the files does."""
    marks = []
    for path in paths:
        with suppress(OSError):
            status = path.stat()
            marks.append((path.name, status.st_size, status.st_mtime_ns, status.st_ino))
    return repr(marks).encode()


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Open a file to write, which replaces `path` atomically once it is complete."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # Not tempfile's: on Windows it tries for ever in a folder that is forbidden.
    temporary = path.with_name(UNFINISHED + os.urandom(8).hex())
    try:
        with temporary.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        move(temporary, path)
    finally:
        with suppress(OSError):
            temporary.unlink()


def move(path: Path, to: Path) -> None:
    """Move a file or a folder atomically."""
    if path.is_dir() and to.is_file():  # Windows would put the folder in the file's place
        raise FileExistsError(errno.EEXIST, f"a file named {to.name} is in the way")
    for seconds in _WAITS:
        with suppress(PermissionError):
            path.replace(to)
            return
        time.sleep(seconds)
    path.replace(to)


def write(path: Path, data: bytes | Path) -> None:
    """Atomically write these bytes, or a copy of that file."""
    with replacing(path) as file:
        if isinstance(data, bytes):
            file.write(data)
        else:
            with data.open("rb") as content:  # closed first, as it may be the one replaced
                shutil.copyfileobj(content, file)


def write_json(path: Path, value: msgspec.Struct | dict[str, Any]) -> None:
    keys = value if isinstance(value, dict) else asdict(value)
    with replacing(path) as file:
        file.writelines(piece.encode(errors="surrogateescape") for piece in _pretty_json(keys))


def read_json(path: Path, shape: type[T], remedy: str) -> T:
    """Read a stored file. If it is damaged, the error's message ends with `remedy`."""
    data = json_bytes(path)
    with reporting_damage(path, remedy):
        refuse_newer(path, msgspec.json.decode(data, type=Versioned).format)
        return msgspec.json.decode(data, type=shape)


def json_bytes(path: Path) -> bytes:
    with reporting_os_errors(path.parent):
        return path.read_bytes().removeprefix(codecs.BOM_UTF8)


@contextmanager
def reporting_damage(path: Path, remedy: str) -> Iterator[None]:
    try:
        yield
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise DamagedError(f"{path} is damaged ({error}). {remedy}") from error


def refuse_newer(path: Path, format: int) -> None:
    if format > FORMAT:
        raise LibraryError(
            f"{path} is in format {format}, and this referee knows format {FORMAT}. "
            "It was left untouched: upgrade referee."
        )


def _pretty_json(keys: dict[str, Any]) -> Iterator[str]:
    """JSON with a line for each key, down to those of a passage, and one passage at a time."""
    for place, (key, each) in enumerate(keys.items()):
        yield f"{',' if place else '{'}\n {_inline(key)}: "
        if isinstance(each, list) and each:
            for number, item in enumerate(each):
                plain = msgspec.to_builtins(item) if isinstance(item, msgspec.Struct) else item
                yield f"{',' if number else '['}\n  {_lines(plain, 2)}"
            yield "\n ]"
        else:
            yield _lines(each, 1)
    yield "\n}\n"


def _lines(value: object, depth: int) -> str:
    if not isinstance(value, dict) or not value:
        return _inline(value)
    indent = "\n" + " " * depth
    keys = (f"{indent} {_inline(key)}: {_inline(each)}" for key, each in value.items())
    return "{" + ",".join(keys) + indent + "}"


def _inline(value: object) -> str:
    return msgspec.json.encode(value).decode(
        errors="surrogateescape"
    )  # an unknown key is kept as it is
