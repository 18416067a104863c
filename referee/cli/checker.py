"""`referee checker`: write a checker of your own, or vet those read from the rulebook."""

from typing import Annotated

import typer
from rich.console import Group

from referee.api.referee import Referee
from referee.cli import terminal
from referee.cli.options import Game, Json
from referee.cli.views import derived
from referee.cli.views import own_checkers as views
from referee.cli.views.parts import spaced
from referee.errors import ExitCode, UsageError

Names = Annotated[list[str], typer.Argument(help="As `referee checker list` shows them.")]

app = typer.Typer(
    name="checker",
    help="Vet the checkers read from a rulebook, or make one without programming.",
    no_args_is_help=True,
)


@app.command("new")
def new(
    game: Game,
    passage: Annotated[
        str, typer.Argument(help="Its id or a few of its words, or a derived checker's name.")
    ],
    name: Annotated[str, typer.Argument(help="What to call the checker.")],
    json: Json = False,
) -> None:
    """Start a checker's file from a passage, or from what was derived from it.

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
    """List your checkers, then those read from the rulebook, each beside its rule.

    \b
    referee checker list harbour
    """
    referee = Referee()
    own, read = referee.own_checkers(game), referee.derived_checkers(game)
    if json:
        terminal.print_json({"checkers": own, "derived": read})
        return
    if own or not read:
        views.show_listed(own)
    if read:
        terminal.show(Group(*[" "][: len(own)], derived.listing(referee.id_of(game), read)))


@app.command("confirm")
def confirm(game: Game, names: Names, json: Json = False) -> None:
    """Vouch for checkers read from the rulebook. They rule, with no warning.

    \b
    referee checker confirm harbour herrings_per_boat
    """
    referee = Referee()
    _show_chosen(referee, game, referee.confirm_checkers(game, *names), json)


@app.command("drop")
def drop(game: Game, names: Names, json: Json = False) -> None:
    """Stop checkers read from the rulebook. `confirm` brings one back.

    \b
    referee checker drop harbour herrings_per_boat
    """
    referee = Referee()
    _show_chosen(referee, game, referee.drop_checkers(game, *names), json)


def _show_chosen(referee: Referee, game: str, ids: list[str], json: bool) -> None:
    chosen = [each for each in referee.derived_checkers(game) if each.id in ids]
    terminal.report({"derived": chosen}, json, Group(*spaced(map(derived.checker, chosen))))
