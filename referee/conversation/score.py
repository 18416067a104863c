"""The final score sheet: each line of the game's checker for each player, then the winner."""

from typing import Any

from referee.answering.answer import Answer
from referee.conversation import players
from referee.conversation.plan import Score
from referee.conversation.reply import Refused, Reply
from referee.conversation.rulings import cases, replies
from referee.conversation.scene import Scene
from referee.conversation.state import Asked, Sheet
from referee.rules.inputs import Input, Many, Whole, WrongValue
from referee.rules.ruling import Step
from referee.text.phrase import Phrase
from referee.text.words import fold

_SKIPS = ("", "-", "skip", "pass", "passe", "none", "aucun", "aucune", "rien", "nothing")
_NOES = ("no", "non", "0")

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


def begin(scene: Scene) -> Reply:
    if not scene.rulebook or not scene.plan.score:
        scene.refuse(_NO_SHEET)
    if not scene.state.listed:
        return scene.ask(Asked("players", _WHO_PLAYS[scene.language], "players"))
    scene.state.sheet, scene.state.asked = Sheet(), None
    return Reply(missing=[wanted[1].name] if (wanted := _wanted(scene)) else [])


def prompt(scene: Scene) -> tuple[str, str] | None:
    """The name of the next line, and the question that asks for it."""
    if not (wanted := _wanted(scene)):
        return None
    player, input, checker = wanted
    label = scene.game.label(checker, input.name, scene.language)
    is_tie = checker != _score(scene).checker
    if is_tie and input.name in _score(scene).ties:
        label = _score(scene).ties[input.name][scene.language]
    may_skip = not is_tie and (not input.required or isinstance(input.kind, Many))
    said = scene.say(_ASK, label=label) + cases.hint(scene, checker, input.name)
    return input.name, scene.headed(player, said + _OPTIONAL[scene.language] if may_skip else said)


def hear(scene: Scene, line: str) -> Reply | None:
    sheet, wanted = scene.state.sheet, _wanted(scene)
    if not sheet or not wanted:
        return None
    (player, input, checker), score = wanted, _score(scene)
    if "?" in line or not replies.is_listing(line):
        return None
    if players.names_another(scene, line, [player]):
        scene.refuse(_NOT_THEIRS, player=scene.called(player))
    if checker != score.checker:
        number = _read(scene, checker, Input(input.name, Whole()), line)
        sheet.ties.setdefault(input.name, []).append(number)
        return _close(scene, sheet) or Reply()
    lines = sheet.lines.setdefault(player, {})
    is_list = isinstance(input.kind, Many)
    is_skipped = fold(line) in _SKIPS or (is_list and fold(line) in _NOES)
    if is_skipped and (is_list or not input.required):
        lines[input.name] = [] if input.required else None
    else:
        lines[input.name] = _read(scene, checker, input, "0" if is_skipped else line)
    if _open_line(scene, lines):
        return Reply()
    given = {name: value for name, value in lines.items() if value is not None}
    answer = scene.rulebook.rule(score.checker, given, scene.language)
    if answer.missing:  # a skipped line that the others cannot do without
        for name in answer.missing:
            lines.pop(name, None)
        return Reply(message=answer.message)
    if not answer.ruling:
        del sheet.lines[player]
        return Reply(answer=answer, refused=True)
    sheet.totals[player] = answer.ruling.result[score.result]
    own = Reply(answer=answer, message=scene.headed(player, answer.ruling.verdict), detail="brief")
    if not (last := _close(scene, sheet)):
        return own
    last.earlier = [own]
    return last


def _score(scene: Scene) -> Score:
    return scene.plan.score or scene.refuse(_NO_SHEET)


def _read(scene: Scene, checker: str, input: Input, line: str) -> Any:
    is_number = isinstance(input.kind, Whole) and line.isdecimal()
    value = line if is_number else replies.value_of(scene, checker, input, line)
    try:
        return input.kind.read(value)
    except WrongValue:
        answer = scene.rulebook.rule(checker, {input.name: value or "?"}, scene.language)
        is_told = answer.status == "invalid"
        raise Refused(
            Reply(message=answer.message if is_told else input.kind.describe(scene.language))
        ) from None


def _open_line(scene: Scene, lines: dict[str, Any]) -> Input | None:
    score = _score(scene)
    for name, input in scene.game.checker(score.checker).inputs.items():
        if name not in lines and (name not in score.only_with or lines.get(score.only_with[name])):
            return input
    return None


def _wanted(scene: Scene) -> tuple[str, Input, str] | None:
    """The player, the input and the checker of the next line."""
    sheet, seated, score = scene.state.sheet, scene.state.players, scene.plan.score
    if not sheet or not score:
        return None
    for player in seated:
        if player not in sheet.totals and (input := _open_line(scene, sheet.lines.get(player, {}))):
            return player, input, score.checker
    answer = _winner(scene, sheet)
    if not (answer and answer.missing and score.winner):
        return None
    input = scene.game.checker(score.winner).inputs[answer.missing[0]]
    return seated[len(sheet.ties.get(input.name, ()))], input, score.winner


def _winner(scene: Scene, sheet: Sheet) -> Answer | None:
    seated, checker = scene.state.players, _score(scene).winner
    if not checker or len(seated) < 2 or len(sheet.totals) < len(seated):
        return None
    ties = {name: values for name, values in sheet.ties.items() if len(values) == len(seated)}
    scores = [sheet.totals[player] for player in seated]
    return scene.rulebook.rule(checker, {"scores": scores, **ties}, scene.language)


def _close(scene: Scene, sheet: Sheet) -> Reply | None:
    if _wanted(scene):
        return None
    answer, seated = _winner(scene, sheet), scene.state.players
    scene.state.sheet = None
    ranked = sorted(sheet.totals.items(), key=lambda each: -each[1])
    best = [scene.called(player) for player, total in ranked if total == ranked[0][1]]
    message = scene.say(_TIED if best[1:] else _HIGHEST, players=best)
    if answer and answer.ruling:
        winners = [scene.called(seated[at - 1]) for at in answer.ruling.result["winners"]]
        message = scene.say(_WINNER, players=winners)
        answer.ruling.verdict = players.with_names(scene, answer.ruling.verdict)
        answer.ruling.steps = [
            Step(players.with_names(scene, step.text), step.rule) for step in answer.ruling.steps
        ]
        message = answer.ruling.verdict if winners[1:] else message
    elif answer and answer.status == "invalid":  # more players than the game has seats
        answer = None
    elif not seated[1:] and (solo := _score(scene).solo):
        answer = scene.rulebook.rule(solo, {"score": ranked[0][1]}, scene.language)
        message = answer.ruling.verdict if answer.ruling else message
    rows = [(scene.called(player), str(total)) for player, total in ranked]
    return Reply(answer=answer, message=message, rows=rows, detail="brief")
