"""The `referee` command. No rule of any game is here."""

import os
import sys

import typer

from referee.cli import answers, checker, house, ingest, library, review, shelving, table, terminal
from referee.errors import ExitCode, RefereeError, UsageError
from referee.text.spelling import closest

app = typer.Typer(
    name="referee",
    help="Cited rulings on board games, offline. Describe the situation, in French or English.",
    epilog='Try: referee "astronuts, I declared 4 and rolled a 5"',
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 80},
)
for commands in (answers, table, house, ingest, review, library, shelving):
    app.add_typer(commands.app)
app.add_typer(checker.app, name="checker")

_OWN_OPTIONS = ("-h", "--help", "--version", "--install-completion", "--show-completion")


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"referee {version('rulebook-referee')}")
        raise typer.Exit


@app.callback()
def _options(
    version: bool = typer.Option(
        False, "--version", callback=_show_version, is_eager=True, help="Show the version."
    ),
) -> None:
    pass


def main() -> None:
    terminal.prepare()
    try:
        app(_with_command(sys.argv[1:]), prog_name="referee")
    except RefereeError as error:
        terminal.complain(str(error))
        sys.exit(error.exit_code)
    except BrokenPipeError:  # the reader has had enough, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(ExitCode.DONE)


def _with_command(arguments: list[str]) -> list[str]:
    """`referee TEXT` is `referee ask TEXT`."""
    known = [
        (group.name if isinstance(group.name, str) else command.name) or ""
        for group in app.registered_groups
        if group.typer_instance
        for command in group.typer_instance.registered_commands
    ]
    if not arguments or arguments[0] in (*known, *_OWN_OPTIONS):
        return arguments
    if arguments[0].isalpha() and (meant := closest(arguments[0], known, likeness=75)):
        raise UsageError(
            f"There is no command {arguments[0]}. Did you mean {meant}? "
            f"To ask about it: referee ask {arguments[0]}"
        )
    return ["ask", *arguments]
