"""Writes that happen whole or not at all, and reads that name a damaged file."""

import os
import re
import shutil
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import BinaryIO, TypeVar

import msgspec
from msgspec.structs import asdict, replace

from referee.errors import LibraryError
from referee.library.source import FORMAT

T = TypeVar("T")
UNFINISHED = ".unfinished-"
DEVICE = re.compile(r"con|prn|aux|nul|com[0-9]|lpt[0-9]")  # on Windows, whatever the extension
# Seconds. Windows replaces no file that is open, if only to a reader or a virus scanner.
_WAITS = (0.01, 0.05, 0.2, 0.5, 1.0) if sys.platform == "win32" else ()


class DamagedError(LibraryError):
    """One file of the library is not what it should be."""


class Versioned(msgspec.Struct):
    format: int


@contextmanager
def guarded(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise LibraryError(
            f"The library at {folder} cannot be used: {error.strerror or error}. It is as it was. "
            "Free some space or mend its permissions, or set REFEREE_HOME to another folder."
        ) from error


def stamp(paths: Iterable[Path]) -> bytes:
    """It differs whenever one of the files does."""
    marks = []
    for path in paths:
        with suppress(OSError):
            status = path.stat()
            marks.append((path.name, status.st_size, status.st_mtime_ns, status.st_ino))
    return repr(marks).encode()


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` only once it is whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # Not tempfile's: on Windows it tries for ever in a folder that is forbidden.
    draft = path.with_name(UNFINISHED + os.urandom(8).hex())
    try:
        with open(draft, "xb", opener=partial(os.open, mode=0o600)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        move(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()


def move(path: Path, to: Path) -> None:
    """A file or a folder, in one step."""
    for seconds in _WAITS:
        with suppress(PermissionError):
            path.replace(to)
            return
        time.sleep(seconds)
    path.replace(to)


def write(path: Path, data: bytes | Path) -> None:
    """Write these bytes, or a copy of that file."""
    content = data.open("rb") if isinstance(data, Path) else BytesIO(data)
    with content, replacing(path) as file:
        shutil.copyfileobj(content, file)


def write_json(path: Path, value: msgspec.Struct) -> None:
    with replacing(path) as file:
        file.writelines(piece.encode() for piece in _readable(value))


def read_json(path: Path, shape: type[T], remedy: str) -> T:
    with guarded(path.parent):
        data = path.read_bytes().removeprefix(b"\xef\xbb\xbf")
    try:
        if (found := msgspec.json.decode(data, type=Versioned).format) > FORMAT:
            raise LibraryError(
                f"{path} is in format {found}, and this referee knows format {FORMAT}. "
                "It was left untouched: upgrade referee."
            )
        return msgspec.json.decode(data, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise DamagedError(f"{path} is damaged ({error}). {remedy}") from error


def _readable(value: msgspec.Struct) -> Iterator[str]:
    """JSON with a line for each key, down to those of a passage, and one passage at a time."""
    lists = {name: each for name, each in asdict(value).items() if isinstance(each, list) and each}
    head = msgspec.to_builtins(replace(value, **dict.fromkeys(lists, (None,))))
    for place, (key, each) in enumerate(head.items()):
        yield f"{',' if place else '{'}\n {_inline(key)}: "
        if key in lists:
            for number, item in enumerate(lists[key]):
                yield f"{',' if number else '['}\n  {_lines(msgspec.to_builtins(item), 2)}"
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
    return msgspec.json.encode(value).decode()
