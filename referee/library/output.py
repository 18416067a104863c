"""Write a file that the user has named: a backup, a picture or a web page."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from referee.errors import OutputError, UsageError
from referee.library import files

# The name is at fault, and not the disk. Windows says EINVAL of a sign that it forbids.
_BAD_NAME = ("ENOENT", "ENOTDIR", "EISDIR", "EEXIST", "ENAMETOOLONG", "ELOOP", "EINVAL")


@contextmanager
def reporting(path: Path, remedy: str = "Name another file") -> Iterator[None]:
    """Turn an `OSError` into an error that names the file, the cause and the remedy."""
    try:
        yield
    except OSError as error:
        said = f"{path} cannot be written: {error.strerror or error}. {remedy}"
        if errno.errorcode.get(error.errno or 0) in _BAD_NAME:
            raise UsageError(f"{said}.") from error
        raise OutputError(f"{said}, or free some space or mend its permissions.") from error


def is_inside(path: Path, folder: Path) -> bool:
    return _real(folder) in _real(path).parents


def followed(path: Path) -> Path:
    """The file that a link leads to. Any other path stays as it was typed."""
    return _real(path) if os.path.islink(path) else path  # noqa: PTH114 (Path may raise)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """As `files.replacing`, but a link, a device and a file's permissions are respected."""
    mode = 0
    with suppress(FileNotFoundError):
        mode = path.stat().st_mode
    if mode and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    if mode and not stat.S_ISREG(mode):
        with path.open("wb") as device:
            yield device
        return
    with files.replacing(followed(path)) as file:
        if mode:
            with suppress(OSError):  # not every disk has permissions
                Path(file.name).chmod(stat.S_IMODE(mode))
        yield file


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # `resolve` raises a RuntimeError on a loop of links
