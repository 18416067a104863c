"""The `page` command."""

from pathlib import Path
from typing import Annotated

import typer

from referee.api.referee import Referee
from referee.cli import terminal
from referee.cli.options import Game, Json, Lang
from referee.cli.views.page import marked_page

app = typer.Typer()


@app.command("page")
def page(
    game: Game,
    passage: Annotated[str, typer.Argument(help="Its id, as an answer gives it.")],
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write it here: .png, .jpg or .pdf.", readable=False),
    ] = None,
    password: Annotated[str | None, typer.Option(help="Of a locked PDF.")] = None,
    lang: Lang = None,
    json: Json = False,
) -> None:
    """See the printed page, with a passage marked.

    Without --out, the picture goes to the library's cache and, at a terminal,
    is opened. A file with no pages gives the lines around the passage.

    \b
    referee page catan 3f2a9c01d4
    referee page astronuts fate-3-4 --out fate.png
    """
    drawn = Referee().page(game, passage, out, password=password, lang=lang or "en")
    terminal.report(drawn, json, marked_page(drawn, lang or "en"))
    if not json:
        terminal.show_path(drawn.path)
        if out is None and drawn.pages and terminal.is_interactive():
            terminal.open_file(drawn.path)
