"""Fill in the final score sheet, line by line for each player, and name the winner."""

import re
from typing import Any

from msgspec.structs import replace

from referee.answering.answer import Answer
from referee.conversation import players, replies
from referee.conversation.config import Score
from referee.conversation.context import Context
from referee.conversation.reply import Refused, Reply
from referee.conversation.rulings import cases
from referee.conversation.state import OpenQuestion, Sheet
from referee.rules.inputs import Input, Many, Whole, WrongValue
from referee.rules.ruling import Step
from referee.text.phrase import Phrase
from referee.text.utterance import Utterance
from referee.text.words import fold
from referee.understanding.replies import is_listing

_SKIPS = ("", "-", "skip", "pass", "passe", "none", "aucun", "aucune", "rien", "nothing")
_NOES = ("no", "non", "0")
_TERMS = re.compile(r"\d+(?:(?:, | and | et )\d+)+")  # "4, 8 and 9"
_NO_SHEET = Phrase(
    "I have no score sheet for this game.", "Je n'ai pas de feuille de score pour ce jeu."
)
_WHO_PLAYS = Phrase("Who played? (Ann, Bob and me)", "Qui a joué ? (Léa, Tom et moi)")
_OPTIONAL = Phrase(" [- if none]", " [- si aucun]")
_ASK = Phrase("{label}?", "{label} ?")
_NOT_THEIRS = Phrase(
    "This line is for {player}. “undo” goes back one line.",
    "Cette ligne est pour {player}. « défaire » revient d'une ligne.",
)
_WINNER = Phrase("Winner: {players:and}.", "Victoire : {players:and}.")
_HIGHEST = Phrase("Highest total: {players:and}.", "Meilleur total : {players:and}.")
_TIED = Phrase(
    "A tie: {players:and}. The rules at hand don't say how to break it.",
    "Égalité : {players:and}. Les règles dont je dispose ne la départagent pas.",
)


def begin(ctx: Context) -> Reply:
    """Open a score sheet, or first ask who played."""
    if not ctx.rulebook or not ctx.config.score:
        ctx.refuse(_NO_SHEET)
    if not ctx.state.all_named:
        return ctx.ask(OpenQuestion("players", ctx.say(_WHO_PLAYS), "players"))
    ctx.state.sheet, ctx.state.asked = Sheet(), None
    return Reply(missing=[wanted[1].name] if (wanted := _next_line(ctx)) else [])


def handle_players_reply(ctx: Context, line: Utterance) -> Reply | None:
    """Seat the players who are listed, and open their sheet."""
    if not (ctx.asked("players") and (names := players.names_in(ctx, line.text))):
        return None
    seated = players.seat(ctx, names)
    return replace(begin(ctx), message=seated.message)


def next_prompt(ctx: Context) -> tuple[str, str] | None:
    """The name of the next line, and the question that asks for it."""
    if not (wanted := _next_line(ctx)):
        return None
    player, input, checker = wanted
    label = ctx.game.label(checker, input.name, ctx.language)
    is_tie = checker != _score(ctx).checker
    if is_tie and input.name in _score(ctx).ties:
        label = _score(ctx).ties[input.name][ctx.language]
    may_skip = not is_tie and (not input.required or isinstance(input.kind, Many))
    said = ctx.say(_ASK, label=label) + cases.hint(ctx, checker, input.name)
    return input.name, ctx.with_name(player, said + ctx.say(_OPTIONAL) if may_skip else said)


def handle_score_line(ctx: Context, line: Utterance) -> Reply | None:
    """Enter the next line of the sheet. A player's last one gives their total."""
    sheet, wanted = ctx.state.sheet, _next_line(ctx)
    if ctx.state.asked or not (sheet and wanted and is_listing(line)):
        return None
    (player, input, checker), score = wanted, _score(ctx)
    if players.names_another(ctx, line, [player]):
        ctx.refuse(_NOT_THEIRS, player=ctx.name_of(player))
    if checker != score.checker:
        number = _read(ctx, checker, Input(input.name, Whole()), line)
        _note_tie(ctx, sheet, input.name, player, number)
        return _close(ctx, sheet) or Reply()
    lines = sheet.lines.setdefault(player, {})
    is_list = isinstance(input.kind, Many)
    is_skipped = fold(line.text) in _SKIPS or (is_list and fold(line.text) in _NOES)
    if is_skipped and (is_list or not input.required):
        lines[input.name] = [] if input.required else None
    else:
        lines[input.name] = _read(ctx, checker, input, Utterance("0") if is_skipped else line)
    if _next_input(ctx, lines):
        return Reply()
    given = {name: value for name, value in lines.items() if value is not None}
    answer = ctx.rule(score.checker, given)
    if answer.missing:  # a skipped line that the others cannot do without
        for name in answer.missing:
            lines.pop(name, None)
        return Reply(message=answer.message)
    if not answer.ruling:
        del sheet.lines[player]
        return Reply(answer=answer, refused=True)
    sheet.totals[player] = answer.ruling.result[score.result]
    own = Reply(answer=answer, message=ctx.with_name(player, answer.ruling.verdict), detail="brief")
    if not (last := _close(ctx, sheet)):
        return own
    last.earlier = [own]
    return last


def _score(ctx: Context) -> Score:
    return ctx.config.score or ctx.refuse(_NO_SHEET)


def _read(ctx: Context, checker: str, input: Input, line: Utterance) -> Any:
    """The line's value. One that the input cannot take is refused, in the checker's words."""
    is_sum = isinstance(input.kind, Whole) and _TERMS.fullmatch(line.text)
    line = Utterance("+".join(re.findall(r"\d+", line.text))) if is_sum else line
    value = replies.value_of(ctx, checker, input, line)
    try:
        return input.kind.read(value)
    except WrongValue:
        answer = ctx.rule(checker, {input.name: value or "?"})
        is_told = answer.status == "invalid"
        raise Refused(
            Reply(message=answer.message if is_told else input.kind.describe(ctx.language))
        ) from None


def _next_input(ctx: Context, lines: dict[str, Any]) -> Input | None:
    score = _score(ctx)
    for name, input in ctx.inputs_of(score.checker).items():
        if name not in lines and (name not in score.only_with or lines.get(score.only_with[name])):
            return input
    return None


def _next_line(ctx: Context) -> tuple[str, Input, str] | None:
    """The player, the input and the checker of the next line."""
    sheet, seated, score = ctx.state.sheet, ctx.state.players, ctx.config.score
    if not sheet or not score:
        return None
    for player in seated:
        if player not in sheet.totals and (input := _next_input(ctx, sheet.lines.get(player, {}))):
            return player, input, score.checker
    answer = _winner(ctx, sheet)
    if not (answer and answer.missing and score.winner):
        return None
    input = ctx.inputs_of(score.winner)[answer.missing[0]]
    return _still_to_ask(ctx, sheet, input.name)[0], input, score.winner


def _still_to_ask(ctx: Context, sheet: Sheet, name: str) -> list[str]:
    """The players who are level at the top, and have not given this tie-break yet."""
    seated = ctx.state.players
    settled = [each for each in sheet.ties.values() if len(each) == len(seated)]
    ranks = [(sheet.totals[who], *(each[at] for each in settled)) for at, who in enumerate(seated)]
    told = len(sheet.ties.get(name, ()))
    return [
        who for who, rank in zip(seated[told:], ranks[told:], strict=True) if rank == max(ranks)
    ]


def _note_tie(ctx: Context, sheet: Sheet, name: str, player: str, number: int) -> None:
    """The players who are out of the running are not asked, and get 0."""
    seated, told = ctx.state.players, sheet.ties.setdefault(name, [])
    is_last = _still_to_ask(ctx, sheet, name) == [player]
    told += [*[0] * (seated.index(player) - len(told)), number]
    told += [0] * (len(seated) - len(told)) * is_last


def _winner(ctx: Context, sheet: Sheet) -> Answer | None:
    seated, checker = ctx.state.players, _score(ctx).winner
    if not checker or len(seated) < 2 or len(sheet.totals) < len(seated):
        return None
    ties = {name: values for name, values in sheet.ties.items() if len(values) == len(seated)}
    scores = [sheet.totals[player] for player in seated]
    return ctx.rule(checker, {"scores": scores, **ties})


def _close(ctx: Context, sheet: Sheet) -> Reply | None:
    """Once the sheet is full, put it away and name the winner."""
    if _next_line(ctx):
        return None
    answer, seated = _winner(ctx, sheet), ctx.state.players
    ctx.state.sheet = None
    ranked = sorted(sheet.totals.items(), key=lambda each: -each[1])
    best = [ctx.name_of(player) for player, total in ranked if total == ranked[0][1]]
    message = ctx.say(_TIED if best[1:] else _HIGHEST, players=best)
    if answer and answer.ruling:
        winners = [ctx.name_of(seated[at - 1]) for at in answer.ruling.result["winners"]]
        message = ctx.say(_WINNER, players=winners)
        answer.ruling.verdict = players.with_names(ctx, answer.ruling.verdict)
        answer.ruling.steps = [
            Step(players.with_names(ctx, step.text), step.rule) for step in answer.ruling.steps
        ]
        message = answer.ruling.verdict if winners[1:] else message
    elif answer and answer.status == "invalid":  # more players than the game has seats
        answer = None
    elif not seated[1:] and (solo := _score(ctx).solo):
        answer = ctx.rule(solo, {"score": ranked[0][1]})
        message = answer.ruling.verdict if answer.ruling else message
    rows = [(ctx.name_of(player), str(total)) for player, total in ranked]
    return Reply(answer=answer, message=message, rows=rows, detail="brief")
