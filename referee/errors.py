"""What can go wrong. Each message names the cause and the remedy."""

from enum import IntEnum

# As OpenCV, C++, the loader of libraries and the system say it.
_NO_MEMORY = ("Insufficient memory", "bad_alloc", "failed to map segment", "Cannot allocate memory")
_SOME_ROOM = 40_000_000  # bytes


class ExitCode(IntEnum):
    DONE = 0
    NOT_FOUND = 1
    USAGE = 2
    NEEDS_INPUT = 3
    UNREADABLE_FILE = 4
    MISSING_TESSERACT = 5
    UNUSABLE_LIBRARY = 6


class RefereeError(Exception):
    """A failure that the user can mend."""

    exit_code = ExitCode.USAGE


class UsageError(RefereeError):
    """An unknown game, checker or passage, or a request that makes no sense."""


class OutputError(UsageError):
    """A file that was asked for cannot be written: its disk is full, or refuses it."""

    exit_code = ExitCode.UNUSABLE_LIBRARY


class UnreadableFileError(RefereeError):
    """A file is missing, empty, damaged, too large or of no known format."""

    exit_code = ExitCode.UNREADABLE_FILE


class PasswordError(UnreadableFileError):
    """A file is locked, and its password was not given or is wrong."""


class MissingTesseractError(RefereeError):
    """Tesseract or one of its language packs is not installed."""

    exit_code = ExitCode.MISSING_TESSERACT


class LibraryError(RefereeError):
    """The library cannot be read or written. It is as it was."""

    exit_code = ExitCode.UNUSABLE_LIBRARY


def is_lack_of_memory(error: Exception) -> bool:
    if isinstance(error, MemoryError) or any(words in str(error) for words in _NO_MEMORY):
        return True
    # Compiled code, an import or a thread may fail for it with any error, and without saying so.
    return not isinstance(error, RefereeError) and not has_room(_SOME_ROOM)


def has_room(size: int) -> bool:
    """Whether this many more bytes of memory can be had. They are only reserved, so it is quick."""
    try:
        bytes(size)
    except MemoryError:
        return False
    return True
