"""Options and arguments that several commands share."""

from typing import Annotated

import typer

from referee.api.referee import Referee
from referee.errors import UsageError
from referee.library import named_file
from referee.text.words import Language


def _complete_game(typed: str) -> list[str]:
    return [id for id in Referee().game_ids() if id.startswith(typed)]


Json = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
Lang = Annotated[Language | None, typer.Option("--lang", help="The language to answer in.")]
Seed = Annotated[int | None, typer.Option(help="Makes the dice repeatable.")]
Game = Annotated[str, typer.Argument(help="A game's id or name.", autocompletion=_complete_game)]
MaybeGame = Annotated[
    str | None, typer.Argument(help="A game's id or name.", autocompletion=_complete_game)
]
GameOption = Annotated[
    str | None, typer.Option("--game", "-g", help="The game's id.", autocompletion=_complete_game)
]


def values(pairs: list[str] | None) -> dict[str, object]:
    """Read `name=value` arguments. `name=@file` takes the value from a file."""
    found: dict[str, object] = {}
    for pair in pairs or ():
        name, equals, value = pair.partition("=")
        name = name.strip().lower().replace("-", "_")
        if not equals or name in found:
            raise UsageError(f"Give each input once, as name=value, not “{pair[:100]}”.")
        found[name] = named_file.read(value[1:]) if value[:1] == "@" else value
    return found
