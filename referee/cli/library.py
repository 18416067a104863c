"""The commands `show`, `export`, `games`, `reindex` and `doctor`."""

from typing import Annotated, Literal

import typer

from referee.api.referee import Referee
from referee.cli import terminal
from referee.cli.options import Game, Json, Lang, MaybeGame
from referee.cli.views import library as views
from referee.cli.views.markdown import markdown
from referee.errors import ExitCode

app = typer.Typer()


@app.command("show")
def show(
    game: Game,
    passage: Annotated[str, typer.Argument(help="Its id, as an answer gives it.")],
    around: Annotated[int, typer.Option(min=0, max=1000, help="Passages on each side.")] = 1,
    lang: Lang = None,
    json: Json = False,
) -> None:
    """Read a passage in its context, with what the clean-up changed.

    \b
    referee show astronuts fate-3-4
    """
    context = Referee().show(game, passage, around=around, lang=lang or "en")
    terminal.report(context, json, views.context(context, lang or "en"))


@app.command("export")
def export(
    game: Game, format: Annotated[Literal["json", "md"], typer.Option("--format")] = "json"
) -> None:
    """Print a game's cleaned rulebook.

    \b
    referee export astronuts --format md > astronuts.md
    """
    rulebook = Referee().export(game)
    if not rulebook.passages:
        terminal.complain(f"Nothing of {rulebook.game} was ingested: run `referee ingest FILE`.")
    if format == "json":
        terminal.print_json(rulebook)
    else:
        print(markdown(rulebook))


@app.command("games")
def games(game: MaybeGame = None, json: Json = False) -> None:
    """List the games with their sources and health, or tell all of one.

    \b
    referee games
    referee games astronuts
    """
    reports = Referee().games(game)
    view = views.game(reports[0]) if game else views.games(reports)
    terminal.report({"games": reports}, json, view)


@app.command("reindex")
def reindex(json: Json = False) -> None:
    """Build the search indexes anew from the corpus files.

    \b
    referee reindex
    """
    reports = Referee().reindex()
    problems = [problem for report in reports for problem in report.problems]
    indexed = sum(not report.problems for report in reports)
    terminal.report({"games": reports}, json, f"Games indexed: {indexed}.")
    for problem in problems:
        terminal.complain(problem)
    raise typer.Exit(ExitCode.UNUSABLE_LIBRARY if problems else ExitCode.DONE)


@app.command("doctor")
def doctor(json: Json = False) -> None:
    """Check the library, SQLite and Tesseract, and say what to mend.

    \b
    referee doctor
    """
    checks = Referee().doctor()
    terminal.report({"checks": checks}, json, views.checks(checks))
    raise typer.Exit(max(check.exit_code for check in checks))
