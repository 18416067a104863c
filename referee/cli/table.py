"""The `table` command: a sitting at a prompt, or from a pipe."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated

import typer

from referee.api.referee import Referee
from referee.cli import house_keys, streams, terminal
from referee.cli.options import MaybeGame, Seed
from referee.cli.views.table import Screen
from referee.conversation.reply import Reply
from referee.conversation.sitting import Sitting

app = typer.Typer()

_LONGEST_READ = 10_000  # characters; the sitting refuses even shorter lines


@app.command("table")
def table(
    game: MaybeGame = None,
    new: Annotated[bool, typer.Option("--new", help="Start afresh.")] = False,
    seed: Seed = None,
    json: Annotated[bool, typer.Option("--json", help="Print one JSON answer a line.")] = False,
) -> None:
    """Open a prompt that follows the game, or resume the last one.

    \b
    referee table astronuts
    referee table galaxy-trucker --new --seed 7
    referee table --json < lines.txt
    """
    referee = Referee()
    sitting = referee.table(game, new=new, seed=seed)
    screen, lines = Screen(referee), _stdin_lines(sitting)
    with suppress(KeyboardInterrupt):
        if not json:
            screen.greet(_warned(sitting.greet()))
        if not json and terminal.is_interactive():
            from referee.cli.prompt import typed_lines  # slow to import

            lines = typed_lines(sitting, lambda: screen.prompt)
        for line in lines:
            reply = _warned(sitting.say(line))
            house_keys.warn(referee.home, reply.game)
            if json:
                terminal.print_json(reply.to_dict())
            else:
                screen.show(line, reply)
            if reply.leaving:
                break


def _warned(reply: Reply) -> Reply:
    """Write a reply's warnings to standard error, and give it back."""
    for warning in reply.warnings:
        terminal.complain(warning)
    return reply


def _stdin_lines(sitting: Sitting) -> Iterator[str]:
    """The lines of a pipe. An empty one is skipped, unless it ends a drawing or skips a score."""

    def is_drawing() -> bool:
        return bool(sitting.state.asked and sitting.state.asked.kind == "drawing")

    def read() -> str:
        with streams.reading():
            return sys.stdin.readline(_LONGEST_READ) if sys.stdin else ""

    while line := read():
        rest = line
        while rest and not rest.endswith("\n"):
            rest = read()
        if line.strip() or is_drawing() or sitting.state.sheet:
            yield line.rstrip("\r\n")
    if is_drawing():
        yield ""
