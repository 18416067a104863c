"""The commands `rename`, `alias`, `remove`, `backup` and `restore`."""

from pathlib import Path
from typing import Annotated

import typer

from referee.api.referee import Referee
from referee.cli import terminal
from referee.cli.options import Game, Json
from referee.cli.views import library as views
from referee.cli.views.parts import counted
from referee.errors import ExitCode, UsageError

app = typer.Typer()


@app.command("rename")
def rename(
    game: Game, name: Annotated[list[str], typer.Argument(metavar="NAME")], json: Json = False
) -> None:
    """Give a game another name. Its id follows, unless it is built in.

    \b
    referee rename scan-0042 "Love Letter"
    """
    referee = Referee()
    was = referee.id_of(game)
    (report,) = referee.games(referee.rename(was, " ".join(name)))
    message = f"{was} is now called {report.name}. Its id is {report.id}."
    terminal.report(report, json, message)


@app.command("alias")
def alias(
    game: Game,
    names: Annotated[list[str] | None, typer.Argument(help="With none, they are listed.")] = None,
    remove: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Drop one.")] = None,
    json: Json = False,
) -> None:
    """Add names that a game also goes by, in questions and commands.

    \b
    referee alias catan "Les Colons" settlers
    referee alias catan --remove settlers
    """
    referee = Referee()
    game = referee.id_of(game)
    if names or remove:
        referee.alias(game, *(names or ()), remove=remove or ())
    (report,) = referee.games(game)
    message = f"is also called: {', '.join(report.aliases)}" if report.aliases else "has no alias"
    terminal.report(report, json, f"{report.name} {message}.")


@app.command("remove")
def remove(
    game: Game,
    source: Annotated[str | None, typer.Option(metavar="FILE", help="Only this file.")] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
    json: Json = False,
) -> None:
    """Remove a game from the library, or one of its files. It asks first.

    \b
    referee remove catan
    referee remove catan --source blurred.jpg --yes
    """
    referee = Referee()
    removal = referee.remove(game, source, dry_run=True)
    if not yes:
        terminal.show(views.removal(removal, "This will delete"), stderr=json)
        if not terminal.is_interactive():
            raise UsageError("Nothing was removed. In a pipe it cannot ask: add --yes.")
        try:
            reply = terminal.read("Remove? [y/N] ").lower()
        except (EOFError, KeyboardInterrupt):
            reply = ""
            print()
        if reply not in ("y", "yes", "o", "oui"):
            terminal.show("Nothing was removed.", stderr=json)
            return
    removal = referee.remove(game, source)
    terminal.report(removal, json, views.removal(removal, "Deleted") if yes else "Removed.")


@app.command("backup")
def backup(
    file: Annotated[Path, typer.Argument(help="The zip file to write.", readable=False)],
    json: Json = False,
) -> None:
    """Save the library, with your changes and the sitting, to one file.

    An earlier backup of that name that holds more is kept beside it.

    \b
    referee backup referee.zip
    """
    remarks: list[str] = []
    games = Referee().backup(file, remark=remarks.append)
    message = f"{counted(len(games), 'game')} saved to {file}."
    terminal.report({"games": games, "remarks": remarks}, json, " ".join([message, *remarks]))


@app.command("restore")
def restore(
    file: Annotated[Path, typer.Argument(help="Made by `referee backup`.", readable=False)],
    json: Json = False,
) -> None:
    """Add a backup's games to the library. Nothing there is lost.

    \b
    referee restore referee.zip
    """
    remarks: list[str] = []
    games = Referee().restore(file, remark=remarks.append)
    terminal.report({"games": games, "remarks": remarks}, json, views.restored(games, remarks))
    failed = any(each.change == "failed" for each in games)
    raise typer.Exit(ExitCode.UNREADABLE_FILE if failed else ExitCode.DONE)
