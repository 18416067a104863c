"""The commands that answer: ask, search, rule, fate, card and roll."""

import re
from contextlib import suppress
from random import Random
from typing import Annotated, NoReturn

import typer

from referee.answering.answer import Answer
from referee.api.referee import Referee
from referee.cli import batch as batch_mode
from referee.cli import house_keys, options, terminal
from referee.cli.options import Game, GameOption, Json, Lang, Seed
from referee.errors import ExitCode, UsageError

app = typer.Typer()

_EXIT_CODES = {
    "not_found": ExitCode.NOT_FOUND,
    "invalid": ExitCode.USAGE,
    "needs_input": ExitCode.NEEDS_INPUT,
}
_LAST_GAME = "cache/last-game"
_NO_TABLE = "No dice table was found in this game's ingested files."
# What a player types may start with a dash: "-1 at the die".
_FREE_TEXT = {"ignore_unknown_options": True}


@app.command("ask", context_settings=_FREE_TEXT)
def ask(
    text: Annotated[list[str] | None, typer.Argument(help="The situation or question.")] = None,
    game: GameOption = None,
    lang: Lang = None,
    json: Json = False,
    why: Annotated[bool, typer.Option("--why", help="Show each step and passage.")] = False,
    batch: Annotated[
        str | None, typer.Option(metavar="FILE|-", help="Answer one JSON request a line.")
    ] = None,
) -> None:
    """Rule on a situation, or find the passage that answers a question.

    \b
    referee "j'ai fait 3 puis 4 au tableau du destin"
    referee ask "who goes first?" --game spyrium
    """
    referee = Referee()
    if (batch is None) == (text is None):
        raise UsageError('Give either a question or --batch FILE: referee "who goes first?"')
    if batch is not None:
        batch_mode.run(referee, batch, game, lang)
        return
    if unknown := [word for word in text or () if re.fullmatch(r"--[a-z-]+(=.*)?", word)]:
        raise UsageError(f"There is no option {unknown[0]}: see `referee ask --help`.")
    usual = None
    if not json:
        with suppress(OSError, UnicodeError):
            usual = (referee.home / _LAST_GAME).read_text("ascii")
    answer = referee.ask(" ".join(text or ()), game, lang=lang, usual_game=usual)
    _exit_with(referee, answer, json, is_brief=not why)


@app.command("search")
def search(text: list[str], lang: Lang = None, json: Json = False) -> None:
    """Find which games have a rule on something.

    \b
    referee search "trade with another player"
    """
    referee = Referee()
    answers = referee.search(" ".join(text), lang=lang, remark=terminal.complain)
    if json:
        terminal.print_json({"answers": [answer.to_dict() for answer in answers]})
    else:
        from referee.cli.views.search import games_found

        terminal.show(games_found(answers))
    raise typer.Exit(ExitCode.DONE if answers else ExitCode.NOT_FOUND)


@app.command("rule")
def rule(
    checker: Annotated[str | None, typer.Argument(metavar="GAME.CHECKER")] = None,
    inputs: Annotated[list[str] | None, typer.Argument(metavar="NAME=VALUE...")] = None,
    lang: Lang = None,
    json: Json = False,
) -> None:
    """Run one checker. With no inputs, show what it takes.

    \b
    referee rule astronuts
    referee rule astronuts.attack attacker_roll=5 defender_roll=6 power_laser=yes
    referee rule risk-2210.battle attacker=6,4,1 defender=5,5
    """
    referee, lang = Referee(), lang or "en"
    is_one = checker is not None and "." in checker
    if checker and (inputs or (json and is_one)):
        _exit_with(referee, referee.rule(checker, options.values(inputs), lang=lang), json)
    checkers = referee.checkers(checker, lang=lang)
    if json:
        terminal.print_json({"checkers": [each.to_dict() for each in checkers]})
        return
    from referee.cli.views import checkers as views

    terminal.show(views.inputs(checkers[0], lang) if is_one else views.listing(checkers))
    if checker and is_one and not any(input.required for input in checkers[0].inputs):
        print()
        _exit_with(referee, referee.rule(checker, lang=lang), json)


@app.command("fate", context_settings=_FREE_TEXT)
def fate(
    dice: Annotated[list[str] | None, typer.Argument(metavar="3-4 [NAME=VALUE...]")] = None,
    roll: Annotated[bool, typer.Option("--roll", help="Roll the two dice.")] = False,
    seed: Seed = None,
    lang: Lang = None,
    json: Json = False,
) -> None:
    """Resolve an entry of the Fate Table.

    \b
    referee fate 3-4
    referee fate 2 1 roll=5
    referee fate --roll
    """
    typed = " ".join(word for word in dice or () if "=" not in word)
    rolled = re.findall(r"(?<!\d)-?[^\s,/–-]+|(?<=\d[-–])[^\s,/]+", typed)
    if len(rolled) > 2 or (rolled and roll):
        raise UsageError("Give two dice or --roll: `referee fate 3-4`, `referee fate 2 1 roll=5`.")
    if roll:
        rolled = Random(seed).choices("123456", k=2)
    inputs = options.values([word for word in dice or () if "=" in word])
    first, second, *_ = (*rolled, None, None)
    referee = Referee()
    _exit_with(referee, referee.fate(first, second, inputs, lang=lang or "en"), json)


@app.command("card")
def card(
    words: Annotated[list[str], typer.Argument(metavar="NAME [NAME=VALUE...]")],
    game: GameOption = None,
    lang: Lang = None,
    json: Json = False,
) -> None:
    """Show a whole card and, given its numbers, resolve it.

    \b
    referee card "union ship" crew=6
    referee card "le flic avec son radar"
    """
    name = " ".join(word for word in words if "=" not in word)
    inputs = options.values([word for word in words if "=" in word])
    referee = Referee()
    _exit_with(referee, referee.card(name, inputs, game=game, lang=lang), json)


@app.command("roll", context_settings=_FREE_TEXT)
def roll(
    game: Game,
    table: Annotated[str | None, typer.Argument(help="Its name, or a part of it.")] = None,
    value: Annotated[list[str] | None, typer.Argument(help="Else the dice are rolled.")] = None,
    seed: Seed = None,
    lang: Lang = None,
    json: Json = False,
) -> None:
    """Resolve a dice table found in a rulebook. With no table, list them.

    \b
    referee roll mordheim
    referee roll mordheim "serious injuries" 63
    """
    referee = Referee()
    if table is not None:
        typed = " ".join(value) if value else None
        _exit_with(referee, referee.roll(game, table, typed, lang=lang or "en", seed=seed), json)
    tables = referee.dice_tables(game)
    listed = "\n".join(f"{dice:>6}  {name}" for name, dice in tables.items())
    terminal.report({"tables": tables}, json, listed or _NO_TABLE)


def _exit_with(referee: Referee, answer: Answer, json: bool, is_brief: bool = False) -> NoReturn:
    """Print the answer and exit. Without `json`, remember its game for the next question."""
    house_keys.warn(referee.home, answer.game)
    if json:
        terminal.print_json(answer.to_dict())
    else:
        from referee.cli.conversation import converse

        answer = converse(referee, answer, is_brief)
        if answer.game and answer.status != "invalid":
            with suppress(OSError):
                (referee.home / _LAST_GAME).parent.mkdir(parents=True, exist_ok=True)
                (referee.home / _LAST_GAME).write_text(answer.game, "ascii")
    raise typer.Exit(_EXIT_CODES.get(answer.status, ExitCode.DONE))
