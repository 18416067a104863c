"""Set up the standard streams, so that no character and no failure to write gives a traceback."""

import codecs
import errno
import io
import os
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TextIO

from referee.errors import ExitCode, UnreadableFileError

CLOSED_PIPE = 141  # what a shell reports for a program that SIGPIPE ended
INTERRUPTED = 130  # and for Ctrl-C

_ASCII = {"×": "x", "−": "-", "–": "-", "—": "-", "→": ">", "│": "|", "·": "-", "█": "#", "’": "'"}
_ASCII |= {"“": '"', "”": '"', "«": '"', "»": '"', "„": '"', "œ": "oe", "≥": ">=", "•": "*"}


def prepare() -> None:
    codecs.register_error("nearest", _to_ascii)
    sys.stdout = _guarded(sys.stdout, _Output)
    sys.stderr = _guarded(sys.stderr, _Errors)
    # Windows gives pipes and files a legacy code page, which would garble an export or a question.
    if sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING"):
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
                stream.reconfigure(encoding="utf-8")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")


@contextmanager
def reading() -> Iterator[None]:
    """Name a standard input that cannot be read, such as the one that `nohup` leaves."""
    try:
        yield
    except OSError as error:
        raise UnreadableFileError(
            f"The input cannot be read: {error.strerror}. Give it through a pipe, or from a file."
        ) from error


class _Errors(io.BufferedWriter):
    """A stream that goes quiet once it fails: the exit code still tells what happened."""

    def write(self, data: Any, /) -> int:
        with self._watching():
            return super().write(data)
        return len(data)

    def flush(self) -> None:
        with self._watching():
            super().flush()

    @contextmanager
    def _watching(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())
            self._failed(error)

    def _failed(self, error: OSError) -> None:
        pass


class _Output(_Errors):
    """A stream that ends the command once it fails. Typer and rich would exit 1, "not found"."""

    def _failed(self, error: OSError) -> None:
        is_closed_on_windows = sys.platform == "win32" and error.errno == errno.EINVAL
        if isinstance(error, BrokenPipeError) or is_closed_on_windows:  # as by `head`
            sys.exit(CLOSED_PIPE)
        print(
            f"referee: The output cannot be written: {error.strerror}. Free some space, or send "
            "it elsewhere. Any change that the command has made is kept.",
            file=sys.stderr,
        )
        sys.exit(ExitCode.UNUSABLE_LIBRARY)


def _guarded(stream: TextIO | None, kind: type[_Errors]) -> TextIO:
    if stream is None:  # it is closed: writing to a file that is open for reading fails alike
        closed = io.FileIO(os.open(os.devnull, os.O_RDONLY), "w")
        return io.TextIOWrapper(kind(closed), "utf-8", "nearest")
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    raw: Any = getattr(stream.buffer, "raw", stream.buffer)  # `python -u` has no buffer
    by_line = stream.line_buffering or stream.write_through
    return io.TextIOWrapper(kind(raw), stream.encoding, "nearest", line_buffering=by_line)


def _to_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    odd = error.object[error.start : error.end]
    plain = (
        _ASCII.get(char) or unicodedata.normalize("NFKD", char).encode("ascii", "ignore").decode()
        for char in odd
    )
    return "".join(char or "?" for char in plain), error.end
