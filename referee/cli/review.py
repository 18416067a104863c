"""The commands that correct a scan: `review` and `correct`."""

import os
import re
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Group

from referee.api.referee import EditAction, Referee
from referee.cli import terminal
from referee.cli.options import Game, Json
from referee.cli.reviewer import Reviewer
from referee.cli.views import house as views
from referee.errors import UsageError
from referee.library import output
from referee.library.files import expanded

app = typer.Typer()


@app.command("review")
def review(
    game: Game,
    html: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Write a page: each passage beside its crop.", readable=False
        ),
    ] = None,
    password: Annotated[str | None, typer.Option(help="Of a locked PDF, to show it.")] = None,
    json: Json = False,
) -> None:
    """Go through what the clean-up was unsure of.

    Doubts that affect a ruling come first. Type the right text, or accept, skip
    or quit; help lists the rest. An icon is named once for its whole file. Then
    confirm or drop each checker read from the book. Each step is saved at once.

    \b
    referee review galaxy-trucker
    referee review galaxy-trucker --html review.html
    """
    referee = Referee()
    game = referee.id_of(game)
    if html is not None:
        html = expanded(html)
        is_there = os.path.isfile(html)  # noqa: PTH113 (Path raises in a forbidden folder)
        if is_there and html.suffix.lower() not in (".html", ".htm"):
            raise UsageError(f"{html} exists and is no web page. Name another file.")
        page = referee.review_page(game, password=password)
        with output.reporting(html), output.replacing(html) as file:
            file.write(page.encode())
    if json:
        terminal.print_json(referee.review(game))
    elif html is not None:
        terminal.show(f"Written: {html}. Open it in a browser.")
    else:
        raise typer.Exit(Reviewer(referee, game, password).run())


def _option(metavar: str, help: str) -> object:
    return typer.Option(metavar=metavar, help=help)


@app.command("correct", context_settings={"ignore_unknown_options": True})
def correct(
    game: Game,
    passage: Annotated[str | None, typer.Argument(help="Its id, or its rule's.")] = None,
    old: Annotated[str | None, typer.Argument(help="Words that it has.")] = None,
    new: Annotated[str | None, typer.Argument(help="What they should be.")] = None,
    everywhere: Annotated[
        bool, typer.Option("--all", help="With OLD NEW and no passage: throughout the book.")
    ] = False,
    source: Annotated[str | None, _option("FILE", "With --all: in this file only.")] = None,
    accept: Annotated[str | None, _option("WORDS", "These doubtful words are right.")] = None,
    split: Annotated[str | None, _option("WORDS", "Start a new passage at these words.")] = None,
    merge: Annotated[bool, typer.Option("--merge", help="Join the next passage to it.")] = False,
    title: Annotated[str | None, _option("TEXT", "Give it this title.")] = None,
    mark: Annotated[
        str | None, _option("KIND", "Such as boilerplate, noise, rule, card or example.")
    ] = None,
    link: Annotated[str | None, _option("RULE", "It states this rule.")] = None,
    unlink: Annotated[str | None, _option("RULE", "It does not state this rule.")] = None,
    remove: Annotated[str | None, _option("ID", "Take a correction back.")] = None,
    json: Json = False,
) -> None:
    """Correct a passage, or list your corrections.

    \b
    referee correct galaxy-trucker union-ship dermer dernier
    referee correct catan --all sctflement settlement
    referee correct catan --all "[icon A]" wool
    referee correct catan 3f2a9c01d4 --split "The robber"
    referee correct catan 3f2a9c01d4 --mark boilerplate
    referee correct catan
    referee correct catan --remove fix-2
    """
    referee = Referee()
    game = referee.id_of(game)
    for word in (passage, old, new):  # unknown options are let through, for words such as -4
        if word and re.fullmatch(r"--[a-z].*", word):
            raise UsageError(f"There is no option {word[:40]}: see `referee correct --help`.")
    options: dict[EditAction, str | None] = {
        "accept": accept,
        "split": split,
        "merge": "" if merge else None,
        "title": title,
        "mark": mark,
        "link": link,
        "unlink": unlink,
    }
    edits = [(action, value) for action, value in options.items() if value is not None]
    if everywhere or source is not None:
        if not everywhere or passage is None or old is None or new or edits or remove:
            raise UsageError(
                f"Give no passage, and two texts: referee correct {game} --all OLD NEW"
            )
        made = referee.correct_all(game, passage, old, source=source)
        terminal.report(made, json, Group(*views.correction(made)))
        return
    asked = len(edits) + (old is not None)
    if asked != (passage is not None) or (old is None) != (new is None) or (remove and passage):
        raise UsageError(
            f"Give a passage and one change: referee correct {game} PASSAGE OLD NEW. "
            "`referee correct --help` shows the others."
        )
    if passage is not None:
        if old is not None and new is not None:
            made = referee.correct(game, passage, old, new)
        else:
            made = referee.edit(game, passage, *edits[0])
        terminal.report(made, json, Group(*views.correction(made)))
        return
    if remove is not None:
        referee.take_back(game, id := "fix-" + remove.removeprefix("fix-"))
    every = referee.corrections(game)
    listed = {"game": game, "corrections": every}
    if remove is None:
        terminal.report(listed, json, views.corrections(game, every))
    else:
        unfit = views.unfit(game, [each for each in every if each.state == "unfit"])
        terminal.report(listed, json, Group(f"{id} was taken back.", *unfit))
