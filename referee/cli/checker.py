"""`referee checker`: write a checker of your own, as a small data file."""

from typing import Annotated

import typer

from referee.api.referee import Referee
from referee.cli import terminal
from referee.cli.options import Game, Json
from referee.cli.views import own_checkers as views
from referee.errors import ExitCode, UsageError

app = typer.Typer(
    name="checker",
    help="Make a checker for any ingested rule, without programming.",
    no_args_is_help=True,
)


@app.command("new")
def new(
    game: Game,
    passage: Annotated[str, typer.Argument(help="Its id, or a few of its words.")],
    name: Annotated[str, typer.Argument(help="What to call the checker.")],
    json: Json = False,
) -> None:
    """Start a checker's file from a passage.

    \b
    referee checker new harbour "market pays" sale
    """
    made = Referee().new_checker(game, passage, name)
    if json:
        terminal.print_json(made)
    else:
        views.show_new(made)


@app.command("test")
def test(
    game: Game,
    name: Annotated[str | None, typer.Argument(help="Else all of the game's.")] = None,
    json: Json = False,
) -> None:
    """Check the file, its citation and its cases, and say what to mend.

    \b
    referee checker test harbour sale
    """
    reports = Referee().own_checkers(game, name)
    if not reports:
        raise UsageError(views.NONE)
    if json:
        terminal.print_json({"checkers": reports})
    else:
        views.show_tested(reports)
    is_sound = not any(each.mistakes or each.warnings for each in reports)
    raise typer.Exit(ExitCode.DONE if is_sound else ExitCode.USAGE)


@app.command("list")
def list_(game: Game, json: Json = False) -> None:
    """List your checkers, each with its file and whether it rules.

    \b
    referee checker list harbour
    """
    reports = Referee().own_checkers(game)
    if json:
        terminal.print_json({"checkers": reports})
    else:
        views.show_listed(reports)
