"""A move is added to those before it, and the turn's checker replays them all."""

from collections.abc import Mapping

from msgspec.structs import replace

from referee.answering.answer import Answer
from referee.conversation import plan
from referee.conversation.kept import facts
from referee.conversation.lexicon import kinds, lexicon, telling
from referee.conversation.reply import Refused, Reply
from referee.conversation.rulings import carrying
from referee.conversation.scene import Scene
from referee.conversation.state import TABLE
from referee.rules.inputs import Choice, Kind, Whole
from referee.text.phrase import Phrase

_TO_SET = Phrase(
    " Give it once with `referee set {game} {name}=…`, then play the move again.",
    " Donnez-le une fois avec `referee set {game} {name}=…`, puis rejouez ce coup.",
)
_NO_DIE = Phrase("Your last move had no die to roll again.", "Votre dernier coup n'a pas de dé.")
_WHICH_DIE = Phrase(
    "Say which die: “reroll the first” or “reroll the second”, with what it gives.",
    "Dites quel dé : « relance le premier » ou « relance le second », avec son résultat.",
)
_SAID_SINCE = Phrase(
    "That roll changed what you have told me since. “undo” that, then roll again.",
    "Ce jet a changé ce que vous m'avez dit depuis. Tapez « défaire », puis relancez.",
)
_ASSUMED = Phrase(
    "{facts}, as at the start of a game. Correct it in plain words.",
    "{facts}, comme en début de partie. Corrigez-le en toutes lettres.",
)
_ORDINALS = lexicon("ordinal", {"0": "first, premier", "1": "second, deuxieme"})


def try_out(scene: Scene, rules: plan.Turn, verb: str) -> None:
    """A move that no roll would make legal is refused before its dice are asked for."""
    inputs = scene.game.checker(rules.moves[verb].checker or "").inputs
    best = {name: _best(each.kind) for name, each in inputs.items()}
    _replay(scene, rules, [*_corrected(scene, rules), written(rules, verb, best)])


def _best(kind: Kind) -> object:
    if isinstance(kind, Whole):
        return kind.high
    return kind.options[0] if isinstance(kind, Choice) else False


def written(rules: plan.Turn, verb: str, inputs: Mapping[str, object]) -> str:
    form = rules.moves[verb].written
    return " ".join(Phrase(form, form).fill("en", inputs, str).split())


def _corrected(scene: Scene, rules: plan.Turn, kept: int | None = None) -> list[str]:
    """The moves so far, then those that tell what was said of the player since."""
    turn = scene.state.turn
    assert turn
    moves = turn.moves[:kept]
    for name, verb in rules.facts.items():
        value = scene.state.fact(turn.player, name)
        if value is not None and value != turn.result.get(name, turn.start.get(name)):
            moves.append(" ".join([verb, *(value if isinstance(value, list) else [str(value)])]))
    return moves


def _replay(scene: Scene, rules: plan.Turn, moves: list[str], tells: bool = False) -> Answer:
    """The ruling on the last move alone. An illegal one is refused."""
    assert scene.state.turn
    start = scene.state.turn.start
    earlier, answer = (
        scene.rulebook.rule(rules.checker, {"moves": "; ".join(each), **start}, scene.language)
        for each in (moves[:-1], moves)
    )
    if answer.missing and answer.message:  # a number that the text has lost
        answer.message += scene.say(_TO_SET, game=scene.rulebook.id, name=answer.missing[0])
    if not (answer.ruling and earlier.ruling):
        answer = replace(answer, status="invalid", understood=None, missing=[], prompts={})
        raise Refused(Reply(answer=answer))
    ruling, is_allowed = answer.ruling, answer.ruling.result["allowed"]
    first = len(earlier.ruling.steps) if moves[:-1] else 0
    if tells and is_allowed and (at := ruling.result["outcome"]) is not None:
        ruling.verdict = f"{ruling.steps.pop(at).text} {ruling.verdict}"
    # A legal move's last step counts the actions left, as the verdict does.
    ruling.steps = ruling.steps[first : -1 if is_allowed else None]
    ruling.caveats = [each for each in ruling.caveats if each not in earlier.ruling.caveats]
    used = {step.rule for step in ruling.steps}
    cited = [each for each in answer.citations if used & {*each.rules}]
    if not (is_allowed and cited):
        cited = list({each.id: each for each in answer.citations[:1] + cited}.values())
    answer.citations = cited
    if not is_allowed:
        raise Refused(Reply(answer=answer, detail="brief"))
    return answer


def play(
    scene: Scene, rules: plan.Turn, move: str, kept: int | None = None, tells: bool = True
) -> Reply:
    """`kept` is how many earlier moves stand. If it `tells`, the outcome heads the verdict."""
    state, turn = scene.state, scene.state.turn
    assert turn
    moves = [*_corrected(scene, rules, kept), move]
    answer = _replay(scene, rules, moves, tells)
    assert answer.ruling
    turn.moves, turn.result = moves, answer.ruling.result
    notes = [
        note
        for name in rules.sets
        for note in carrying.keep(scene, TABLE, name, turn.result[name] or None)
    ]
    news = {name: turn.result[name] for name in rules.facts}
    known = {name: state.fact(turn.player, name) for name in news}
    changed = [name for name in news if news[name] != known[name] and (known[name] or news[name])]
    for name in changed:
        facts.put(scene, turn.player, name, news[name])
    if changed:
        told = facts.summary(scene, turn.player, changed)
        told = told if moves[1:] else scene.say(_ASSUMED, facts=told)
        notes.append(scene.headed(turn.player, told))
    if not rules.moves[move.split()[0]].checker:
        state.case = state.topic = state.asked = None
    return Reply(answer=answer, notes=notes, detail="brief")


def again(scene: Scene, rules: plan.Turn, line: str) -> Reply | None:
    """Roll one's last die again: "reroll 5"."""
    assert scene.state.turn
    items = telling(scene.scan(line, _ORDINALS | lexicon("again", {"": rules.again})))
    numbers = [item.value for item in items if item.kind == "number"]
    allowed = {"again", "ordinal", "number", "me", "roll", "and", "with"}
    if "again" not in kinds(items) or not kinds(items) <= allowed or numbers[1:]:
        return None
    verb, *arguments = (scene.state.turn.moves or [rules.closes])[-1].split()
    dice = rules.moves[verb].dice or scene.refuse(_NO_DIE)
    picked = [dice[item.number] for item in items if item.kind == "ordinal" and dice[1:]]
    place = picked[0] if picked else scene.refuse(_WHICH_DIE) if dice[1:] else dice[0]
    if _is_told_since(scene, rules):
        scene.refuse(_SAID_SINCE)
    arguments[place] += f">{numbers[0] if numbers else scene.throw(1)[0]}"
    scene.state.case = scene.state.asked = None
    return play(scene, rules, " ".join([verb, *arguments]), kept=-1)


def _is_told_since(scene: Scene, rules: plan.Turn) -> bool:
    """Whether a fact that the last move changed was then corrected: it cannot be taken back."""
    turn = scene.state.turn
    assert turn
    inputs = {"moves": "; ".join(turn.moves[:-1]), **turn.start}
    earlier = scene.rulebook.rule(rules.checker, inputs, scene.language).ruling
    assert earlier
    return any(
        scene.state.fact(turn.player, name) not in (None, turn.result[name])
        for name in rules.facts
        if earlier.result[name] != turn.result[name]
    )
