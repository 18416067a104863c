"""The commands for house rules: `set` and `note`."""

from typing import Annotated

import typer

from referee.api.referee import Referee
from referee.cli import house_keys, options, terminal
from referee.cli.options import Game, Json, Lang
from referee.cli.views import house as views
from referee.errors import UsageError

app = typer.Typer()


@app.command("set")
def set_numbers(
    game: Game,
    pairs: Annotated[list[str] | None, typer.Argument(metavar="[NAME=VALUE...]")] = None,
    unset: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Take one back, as NAME= does.")
    ] = None,
    lang: Lang = None,
    json: Json = False,
) -> None:
    """List a game's numbers, fill one in, or make a house rule.

    \b
    referee set astronuts
    referee set astronuts colonies_to_win=10
    referee set galaxy-trucker illegal_aliens_fine_3=6
    referee set astronuts --unset colonies_to_win
    """
    referee = Referee()
    values = options.values([*(pairs or ()), *(f"{name}=" for name in unset or ())])
    if values:
        referee.set_numbers(game, values)
    numbers = referee.numbers(game, lang=lang or "en")
    game = referee.id_of(game)
    house_keys.warn(referee.home, game)
    view = views.changed(list(values), numbers) if values else views.numbers(game, numbers)
    terminal.report({"game": game, "numbers": numbers}, json, view)


@app.command("note")
def note(
    game: Game,
    text: Annotated[list[str] | None, typer.Argument(help="With none, they are listed.")] = None,
    about: Annotated[
        str | None,
        typer.Option(metavar="RULE|PASSAGE", help="What to show it beside; else its words tell."),
    ] = None,
    remove: Annotated[str | None, typer.Option(metavar="ID", help="Take one back.")] = None,
    json: Json = False,
) -> None:
    """Add a house rule or an erratum in words, or list them.

    \b
    referee note astronuts "No attacks during the first round."
    referee note astronuts
    referee note astronuts --remove note-1
    """
    referee = Referee()
    game = referee.id_of(game)
    house_keys.warn(referee.home, game)
    if (text and remove is not None) or (about and not text):
        raise UsageError("Give a note's text, or --remove ID: see `referee note --help`.")
    if text:
        added = referee.note(game, " ".join(text), about=about)
        terminal.report(added, json, views.notes(referee, game, [added]))
        return
    if remove is not None:
        referee.take_back(game, id := "note-" + remove.removeprefix("note-"))
        if not json:
            terminal.show(f"{id} was taken back.")
            return
    notes = referee.notes(game)
    terminal.report({"game": game, "notes": notes}, json, views.notes(referee, game, notes))
