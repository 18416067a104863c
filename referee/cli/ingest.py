"""The `ingest` command."""

import glob
import os
from pathlib import Path
from typing import Annotated, Literal

import typer

from referee.api.referee import Referee
from referee.cli import terminal
from referee.cli.options import GameOption, Json
from referee.cli.views import ingest as views
from referee.errors import UsageError
from referee.library.files import expanded, natural_key
from referee.text.encoding import printable

app = typer.Typer()


@app.command("ingest")
def ingest(
    paths: Annotated[list[str] | None, typer.Argument(help="Files or folders.")] = None,
    game: GameOption = None,
    errata: Annotated[
        bool, typer.Option("--errata", help="It corrects the rulebook, and ranks above it.")
    ] = False,
    faq: Annotated[bool, typer.Option("--faq", help="It explains the rulebook.")] = False,
    again: Annotated[
        str | None, typer.Option(metavar="GAME", help="Redo a game from its kept originals.")
    ] = None,
    lang: Annotated[
        str | None, typer.Option(help="fr, en or any Tesseract language; else it is detected.")
    ] = None,
    password: Annotated[str | None, typer.Option(help="Of a locked PDF.")] = None,
    json: Json = False,
) -> None:
    """Add rulebooks: scans, photos, PDF, Word, EPUB, web pages, spreadsheets or text.

    \b
    referee ingest rules.pdf
    referee ingest photos/ --game catan
    referee ingest errata.pdf --game catan --errata
    """
    if bool(paths) == (again is not None):
        raise UsageError("Give either files or --again GAME: referee ingest rules.pdf")
    if errata + faq + (again is not None) > 1:
        raise UsageError("Give only one of --errata, --faq and --again.")
    role: Literal["errata", "faq"] | None = "errata" if errata else "faq" if faq else None
    referee = Referee()
    with views.progress_bar() as bar:
        task = bar.add_task("", total=None)

        def advance(file: str, done: int, pages: int) -> None:
            # One page has no halfway. Given None, `reset` would keep the total of the file before.
            bar.tasks[0].total = pages if pages > 1 else None
            bar.reset(task, description=printable(file), completed=done)

        def ask_password(file: str) -> str:
            bar.stop()
            try:
                typed: str = typer.prompt(
                    f"Password of {printable(file)}", hide_input=True, err=True
                )
            except typer.Abort:  # Ctrl-C or Ctrl-D: Typer would exit 1, "not found"
                raise KeyboardInterrupt from None
            bar.start()
            return typed

        unlock = password or (ask_password if terminal.is_interactive() else None)
        if again is not None:
            report = referee.ingest_again(again, lang=lang, password=unlock, progress=advance)
        else:
            files = [file for typed in paths or () for file in _expand(typed)]
            report = referee.ingest(
                files, game, role=role, lang=lang, password=unlock, progress=advance
            )
    if json:
        terminal.print_json(report)
    elif report.ingested:
        terminal.show(views.report(report))
    for failure in report.failures:
        terminal.complain(f"{failure.path}: {failure.message}")
    raise typer.Exit(max((failure.exit_code for failure in report.failures), default=0))


def _expand(typed: str) -> list[Path]:
    """The files that an argument names. The shells of Windows leave `*.jpg` and `~` to us."""
    if os.path.lexists(typed):
        return [Path(typed)]
    path = expanded(typed)
    pattern = "*".join(map(glob.escape, str(path).split("*")))  # brackets are part of the name
    found = glob.glob(pattern)  # noqa: PTH207 (it may be absolute)
    return [Path(each) for each in sorted(found, key=natural_key)] or [path]
