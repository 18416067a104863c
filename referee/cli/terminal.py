"""Read and write at a terminal or a pipe, in any encoding. Text is never treated as markup."""

import codecs
import json
import os
import re
import shutil
import sys
import textwrap
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

import typer

from referee.cli import streams
from referee.text.encoding import printable

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

WIDEST = 100
# JSON leaves these raw, though a terminal obeys them or a reader of lines breaks at them.
_CONTROLS = re.compile("[\\x7f-\\x9f]|\\u2028|\\u2029")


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
    made.width = min(made.width or WIDEST, WIDEST)  # at COLUMNS=0, rich would print nothing
    return made


def show(renderable: "RenderableType", stderr: bool = False) -> None:
    with console(stderr).capture() as captured:
        console(stderr).print(printable(renderable) if isinstance(renderable, str) else renderable)
    # Layout pads lines with spaces, which nobody wants in a pipe or a pasted answer.
    lines = (line.rstrip(" ") for line in captured.get().splitlines())
    print("\n".join(lines), file=sys.stderr if stderr else sys.stdout, flush=True)


def show_path(path: str) -> None:
    """Print a path on a line of its own and in one piece, to be copied or clicked."""
    print(printable(path), flush=True)


def open_file(path: str) -> None:
    """Open a file in the system's viewer, if it has one."""
    if sys.platform == "win32":  # Typer runs `start`, which only a shell knows
        with suppress(OSError):
            os.startfile(path)
    else:
        typer.launch(path)


def report(value: object, json: bool, view: "RenderableType") -> None:
    """Print `value` as JSON if asked to, or else show the view."""
    if json:
        print_json(value)
    else:
        show(view)


def read(prompt: str) -> str:
    """Read a line. A piped one is echoed, so that the output can be followed."""
    if not sys.stdin:
        raise EOFError
    with streams.reading():
        reply = input(prompt).strip()
    if not is_interactive():
        print(printable(reply))
    return reply


def print_json(value: object) -> None:
    """Print on one line. The value may be, or hold, the results of the API."""
    is_utf8 = codecs.lookup(sys.stdout.encoding).name == "utf-8"
    text = json.dumps(value, ensure_ascii=not is_utf8, default=lambda result: result.to_dict())
    print(_CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text), flush=True)


def complain(message: str) -> None:
    """Print an error message to standard error."""
    message = f"referee: {printable(message)}"
    if sys.stderr.isatty():  # a terminal would break it in mid-word; a log wants one line
        width = min(shutil.get_terminal_size().columns, WIDEST)
        message = "\n".join(
            textwrap.fill(line, width, break_on_hyphens=False) for line in message.split("\n")
        )
    print(message, file=sys.stderr)


def is_interactive() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()
