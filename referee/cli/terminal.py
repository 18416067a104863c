"""Writing to a terminal or a pipe, whatever its encoding. Text is never read as markup."""

import codecs
import io
import json
import os
import re
import shutil
import sys
import textwrap
import unicodedata
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from referee.text.encoding import printable

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

WIDEST = 100
# JSON leaves these raw, though a terminal obeys them or a reader of lines breaks at them.
_CONTROLS = re.compile("[\\x7f-\\x9f]|\\u2028|\\u2029")
_PLAIN = {"×": "x", "−": "-", "–": "-", "—": "-", "→": ">", "│": "|", "·": "-", "█": "#", "’": "'"}
_PLAIN |= {"“": '"', "”": '"', "«": '"', "»": '"', "„": '"', "œ": "oe", "≥": ">=", "•": "*"}


def prepare() -> None:
    codecs.register_error("nearest", _nearest)
    # Windows gives pipes and files a legacy code page, which would maim an export or a question.
    if sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING"):
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
                stream.reconfigure(encoding="utf-8")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="nearest")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")


def _nearest(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    odd = error.object[error.start : error.end]
    plain = (
        _PLAIN.get(char) or unicodedata.normalize("NFKD", char).encode("ascii", "ignore").decode()
        for char in odd
    )
    return "".join(char or "?" for char in plain), error.end


@cache
def console(stderr: bool = False) -> "Console":
    from rich.console import Console, detect_legacy_windows  # not needed for JSON

    # `show` prints the colour codes itself, which an old Windows console would spell out.
    made = Console(
        stderr=stderr,
        markup=False,
        highlight=False,
        emoji=False,
        color_system=None if detect_legacy_windows() else "auto",
    )
    made.width = min(made.width, WIDEST)
    return made


def show(renderable: "RenderableType", stderr: bool = False) -> None:
    with console(stderr).capture() as captured:
        console(stderr).print(printable(renderable) if isinstance(renderable, str) else renderable)
    # Layout pads lines with spaces, which nobody wants in a pipe or a pasted answer.
    lines = (line.rstrip(" ") for line in captured.get().splitlines())
    print("\n".join(lines), file=sys.stderr if stderr else sys.stdout, flush=True)


def report(value: object, json: bool, view: Callable[[], "RenderableType"]) -> None:
    """For programs, or else for people."""
    if json:
        print_json(value)
    else:
        show(view())


def read(prompt: str) -> str:
    """A line that was typed or piped. A piped one is shown, so that the output can be followed."""
    if not sys.stdin:
        raise EOFError
    reply = input(prompt).strip()
    if not is_interactive():
        print(printable(reply))
    return reply


def print_json(value: object) -> None:
    is_utf8 = codecs.lookup(sys.stdout.encoding).name == "utf-8"
    text = json.dumps(value, ensure_ascii=not is_utf8)
    print(_CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text), flush=True)


def complain(message: str) -> None:
    said = f"referee: {printable(message)}"
    if sys.stderr.isatty():  # a terminal would break it in mid-word; a log wants one line
        width = min(shutil.get_terminal_size().columns, WIDEST)
        said = "\n".join(
            textwrap.fill(line, width, break_on_hyphens=False) for line in said.split("\n")
        )
    print(said, file=sys.stderr)


def is_interactive() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()
