"""`referee checker`: write a checker of your own, as a small data file."""

from typing import TYPE_CHECKING, Annotated

import typer

from referee.api.referee import Referee
from referee.cli import terminal
from referee.cli.options import Game, Json
from referee.errors import ExitCode, UsageError
from referee.text.encoding import printable

if TYPE_CHECKING:
    from referee.api.own_checkers.writing import OwnCheckerReport

app = typer.Typer(
    name="checker",
    help="Make a checker for any ingested rule, without programming.",
    no_args_is_help=True,
)

_NONE = "You have no checker in this game. Start one: referee checker new GAME PASSAGE NAME"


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
        terminal.print_json(made.to_dict())
        return
    _say("  ", made.quote)
    print(f"\nFill in this file:\n  {printable(made.path)}")
    print(f"Then run:\n  referee checker test {made.id.replace('.', ' ')}")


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
        raise UsageError(_NONE)
    if json:
        terminal.print_json({"checkers": [each.to_dict() for each in reports]})
    for report in () if json else reports:
        _say("", f"{report.id}: {_state(report)}", "bold red" if report.mistakes else "bold green")
        if report.mistakes or report.warnings:
            print(f"  {printable(report.path)}")
        for each in (*report.mistakes, *report.warnings):
            _say("  - ", ": ".join(filter(None, (each.key, each.message))))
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
        terminal.print_json({"checkers": [each.to_dict() for each in reports]})
        return
    for report in reports:
        title = f" ({report.title})" if report.title else ""
        _say("", f"{report.id}{title}: {_state(report)}", "red" if report.mistakes else "")
        print(f"  {printable(report.path)}")
    if not reports:
        _say("", _NONE)
    elif any(each.mistakes for each in reports):
        _say("", f"To see what to mend: referee checker test {reports[0].id.split('.')[0]}")


def _state(report: "OwnCheckerReport") -> str:
    from referee.cli.views.parts import counted

    if report.mistakes:
        return f"no rulings, {counted(len(report.mistakes), 'mistake')} to mend."
    if report.warnings:
        return f"it rules, but is not reached by {counted(len(report.warnings), 'question')}."
    return f"ready, {counted(report.cases, 'case')} passed."


def _say(lead: str, text: str, style: str = "") -> None:
    from referee.cli.views.parts import Hanging, plain  # Rich is slow to import

    terminal.show(Hanging(lead, plain(text, style)))
