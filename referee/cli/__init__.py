"""The `referee` command: load the module of the subcommand, run it, and report errors."""

import atexit
import gc
import os
import sys
from collections.abc import Collection
from importlib import import_module

import typer

from referee.cli import streams, terminal
from referee.errors import ExitCode, RefereeError, UsageError, has_room, is_lack_of_memory

# Each module's commands, so that only the one at hand is loaded.
_MODULES = {
    "answers": ("ask", "search", "rule", "fate", "card", "roll"),
    "table": ("table",),
    "house": ("set", "note"),
    "ingest": ("ingest",),
    "review": ("review", "correct"),
    "page": ("page",),
    "library": ("show", "export", "games", "reindex", "doctor"),
    "games": ("rename", "alias", "remove", "backup", "restore"),
    "checker": ("checker",),
    "semantic": ("semantic",),
}
COMMANDS = [command for commands in _MODULES.values() for command in commands]
_GC_THRESHOLD = 100_000
_NUMPY_BYTES = 90_000_000
_OWN_OPTIONS = ("-h", "--help", "--version", "--install-completion", "--show-completion")


class _RoomForNumpy:
    """Raise a `MemoryError` before NumPy is loaded in too little: its OpenBLAS would exit 1."""

    def find_spec(self, name: str, path: object, target: object = None, /) -> None:
        if name == "numpy" and not has_room(_NUMPY_BYTES):
            raise MemoryError


def main() -> None:
    # Most of what a command loads lives to its end, so looking for garbage in it only takes time.
    gc.set_threshold(_GC_THRESHOLD)
    atexit.register(gc.freeze)
    # Our matrices are small, and each idle thread of NumPy and OpenCV takes memory and time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # OCR's threads wait this long for Python after each call to OpenCV, while spaCy loads.
    sys.setswitchinterval(0.0005)
    sys.meta_path.insert(0, _RoomForNumpy())
    streams.prepare()
    try:
        arguments = _with_command(sys.argv[1:])
        application({*arguments[:1]} & {*COMMANDS} or COMMANDS)(arguments, prog_name="referee")
    except RefereeError as error:
        terminal.complain(str(error))
        sys.exit(error.exit_code)
    except KeyboardInterrupt:  # before Typer is there to catch it
        sys.exit(streams.INTERRUPTED)
    except Exception as error:
        if not is_lack_of_memory(error):
            raise
        terminal.complain("There is not enough memory. Close other programs, and try again.")
        sys.exit(ExitCode.UNUSABLE_LIBRARY)
    finally:
        sys.stdout.flush()  # at exit, it would be too late to report a failure


def application(commands: Collection[str]) -> typer.Typer:
    """The Typer application, with the modules of these commands loaded."""
    app = typer.Typer(
        name="referee",
        help="Cited rulings on board games, offline. Describe the situation, in French or English.",
        epilog='Try: referee "astronuts, I declared 4 and rolled a 5"',
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 80},
    )
    app.callback()(_options)
    for module, own in _MODULES.items():
        if any(command in commands for command in own):
            app.add_typer(import_module(f"{__name__}.{module}").app)
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"referee {version('rulebook-referee')}")
        raise typer.Exit


def _options(
    version: bool = typer.Option(
        False, "--version", callback=_show_version, is_eager=True, help="Show the version."
    ),
) -> None:
    pass


def _with_command(arguments: list[str]) -> list[str]:
    """Put `ask` before arguments that start with no command, unless they start with a typo."""
    if not arguments or arguments[0] in (*COMMANDS, *_OWN_OPTIONS):
        return arguments
    from referee.text.spelling import closest

    if arguments[0].isalpha() and (meant := closest(arguments[0], COMMANDS, likeness=75)):
        raise UsageError(
            f"There is no command {arguments[0]}. Did you mean {meant}? "
            f"To ask about it: referee ask {arguments[0]}"
        )
    return ["ask", *arguments]
