"""A whole turn. Each move is added to those before, and the turn's checker replays them all."""

from msgspec.structs import replace

from referee.api.answer import Answer
from referee.rules.inputs import Choice, Whole
from referee.table import cases, facts, plan, players
from referee.table.lexicon import kinds, lexicon, telling
from referee.table.moves import Line, Said, moves_in, words_of
from referee.table.reply import Refused, Reply
from referee.table.roles import narrowed
from referee.table.scene import Scene
from referee.table.state import STRANGER, TABLE, Case, Turn
from referee.text.phrase import Phrase

_OTHERS_TURN = Phrase(
    "It is the turn of: {player}. “End turn” passes it on.",
    "C'est le tour de : {player}. « Fin du tour » passe la main.",
)
_OVER = Phrase("The turn is over.", "Le tour est fini.")
_NEXT = Phrase("To play: {player}.", "Au tour de : {player}.")
_NOT_PLAYED = Phrase(
    "Taken as a question, not as a move: the turn is unchanged.",
    "Pris comme une question, pas comme un coup : le tour est inchangé.",
)
_NO_TURN = Phrase(
    "No turn is under way. To play one, begin: “{example}”.",
    "Aucun tour n'est en cours. Pour en jouer un, commencez par : « {example} ».",
)
_NO_DIE = Phrase("Your last move had no die to roll again.", "Votre dernier coup n'a pas de dé.")
_WHICH_DIE = Phrase(
    "Say which die: “reroll the first” or “reroll the second”, with what it gives.",
    "Dites quel dé : « relance le premier » ou « relance le second », avec son résultat.",
)
_TO_SET = Phrase(
    " Give it once with `referee set {game} {name}=…`, then play the move again.",
    " Donnez-le une fois avec `referee set {game} {name}=…`, puis rejouez ce coup.",
)
_ORDINALS = lexicon("ordinal", {"0": "first, premier", "1": "second, deuxieme"})


def hear(scene: Scene, line: str) -> Reply | None:
    if not (rules := scene.plan.turn):
        return None
    if scene.state.turn and "?" not in line and (reply := _again(scene, rules, line)):
        return reply
    if not (read := moves_in(scene, rules, line)):
        return None
    first, turn = read.moves[0], scene.state.turn
    among = players.meant(scene, read.subject) if read.subject else []
    if first.verb == rules.opens:
        if not first.arguments and not read.subject:
            return None
        among = among or ([scene.state.active] if scene.state.active else [])
        among = among or scene.state.players or [scene.state.me]
        player = scene.speaker or (among[0] if len(among) == 1 else STRANGER)
        if read.is_recalled and (player == STRANGER or (turn and turn.player == player)):
            return None
        if player == STRANGER:
            return players.ask_speaker(scene, line, among)
        if not turn or turn.player != player or not is_live(scene):
            _begin(scene, rules, player)
    elif not turn:
        return _outside(scene, rules, read)
    elif among and turn.player not in among:
        if first.verb and rules.moves[first.verb].checker:
            return None
        scene.refuse(_OTHERS_TURN, player=scene.called(turn.player))
    replies: list[Reply] = []
    for said in read.moves:
        said.verb = said.verb or due(scene)
        if not said.verb or not (reply := _move(scene, rules, said, read)):
            if not replies:
                return None
            scene.refuse(_NOT_PLAYED)
        replies.append(reply)
        if reply.missing:
            break
    replies[-1].rows = [("", each.headline) for each in replies[:-1] if each.detail != "brief"]
    return replies[-1]


def aside(scene: Scene, line: str) -> list[str]:
    """What to say of a line that looked like a move and was not played."""
    rules = scene.plan.turn
    if not rules or "?" in line:
        return []
    if not scene.state.turn:
        read = moves_in(scene, rules, line)
        is_move = read and read.moves[0].verb and not rules.moves[read.moves[0].verb].checker
        return [scene.say(_NO_TURN, example=rules.example)] if is_move else []
    is_move = "verb" in kinds(telling(scene.scan(line, words_of(rules)))[:2])
    return [_NOT_PLAYED[scene.language]] if is_move else []


def due(scene: Scene) -> str | None:
    turn = scene.state.turn
    return turn.result.get("waiting") if turn else None


def is_live(scene: Scene) -> bool:
    turn = scene.state.turn
    return bool(turn and turn.moves and (turn.result["actions"] or due(scene)))


def standing(scene: Scene) -> str | None:
    rules, turn = scene.plan.turn, scene.state.turn
    if not (rules and turn and turn.moves):
        return None
    return scene.headed(turn.player, scene.say(rules.left, **turn.result))


def roll_due(scene: Scene) -> Reply | None:
    rules, verb = scene.plan.turn, due(scene)
    if not (rules and verb and rules.moves[verb].dice) or verb == rules.opens:
        return None
    dice = scene.throw(len(rules.moves[verb].dice))
    return _move(scene, rules, Said(verb, [*map(str, dice)]), Line([], None, None, False))


def finish(scene: Scene, reply: Reply) -> Reply:
    """A move whose dice are all known now is played."""
    case, rules = scene.state.case, scene.plan.turn
    if not (rules and case and case.move and reply.answer and reply.answer.ruling):
        return reply
    ruling, verb, case.move = reply.answer.ruling, case.move, None
    before = scene.state.turn.result.get("waiting") if scene.state.turn else None
    played = _play(scene, rules, _written(scene, rules, verb, ruling.assumed | ruling.inputs))
    if played.answer and played.answer.ruling:
        told = {step.text for step in ruling.steps} | {ruling.verdict}
        ruling.steps += [step for step in played.answer.ruling.steps if step.text not in told]
        reply.notes = played.notes + [played.headline] * (due(scene) not in (None, before))
    return reply


def end(scene: Scene, next: str | None = None) -> Reply:
    state, rules = scene.state, scene.plan.turn
    reply = Reply()
    if rules and is_live(scene):
        reply = _play(scene, rules, rules.closes)
    facts.lapse(scene)
    if not next and state.listed and state.active in state.players:
        next = state.players[(state.players.index(state.active) + 1) % len(state.players)]
    state.turn, state.active, state.asked = None, next, None
    reply.message = _OVER[scene.language]
    if next:
        players.join(scene, next)
        reply.message += " " + scene.say(_NEXT, player=scene.called(next))
    return reply


def _begin(scene: Scene, rules: plan.Turn, player: str) -> None:
    facts.lapse(scene)
    players.join(scene, player)
    held = scene.state.facts.get(player, {})
    scene.state.active = player
    scene.state.turn = Turn(player, {name: held[name] for name in rules.facts if name in held})


def _outside(scene: Scene, rules: plan.Turn, read: Line) -> Reply | None:
    """With no turn under way, a terse "fate 3 4" is still a situation."""
    said = read.moves[0]
    if read.moves[1:] or read.subject or read.target or not said.verb:
        return None
    case = _case(scene, rules.moves[said.verb], said) if said.arguments or said.rolls else None
    return cases.resolve(scene, case) if case else None


def _move(scene: Scene, rules: plan.Turn, said: Said, read: Line) -> Reply | None:
    assert said.verb and scene.state.turn
    move = rules.moves[said.verb]
    if said.verb == rules.closes:
        return end(scene)
    if not move.checker:
        reply = _play(scene, rules, " ".join([said.verb, *said.arguments]))
        return roll_due(scene) or reply if said.rolls else reply
    if not (case := _case(scene, move, said)):
        return None
    rival = players.meant(scene, read.target) if read.target else players.everyone(scene)
    case.move, case.cast = said.verb, narrowed({"actor": [scene.state.turn.player], "rival": rival})
    if any(name not in case.inputs for name in move.numbers):
        _try_out(scene, rules, said.verb, move)
    return finish(scene, cases.resolve(scene, case))


def _case(scene: Scene, move: plan.Move, said: Said) -> Case | None:
    if not move.checker:
        return None
    declared = scene.game.checker(move.checker).inputs
    numbers = [int(each) for each in said.arguments if each.lstrip("-").isdigit()]
    inputs: dict[str, object] = dict(zip(move.numbers, numbers, strict=False))
    choices = {
        option: name
        for name, each in declared.items()
        for option in (each.kind.options if isinstance(each.kind, Choice) else ())
    }
    for word in (each for each in said.arguments if not each.lstrip("-").isdigit()):
        if word not in move.flags and word not in choices:
            return None
        inputs |= {move.flags[word]: True} if word in move.flags else {choices[word]: word}
    for name in move.numbers if said.rolls else ():
        if name not in inputs and name not in scene.plan.chosen:
            inputs[name] = scene.throw(1)[0]
    is_whole = len(numbers) <= len(move.numbers)
    return cases.case_of(scene, "", move.checker, inputs) if is_whole else None


def _try_out(scene: Scene, rules: plan.Turn, verb: str, move: plan.Move) -> None:
    """A move that no roll would make legal is refused before its dice are asked for."""
    assert scene.state.turn and move.checker
    inputs = {
        name: each.kind.high
        if isinstance(each.kind, Whole)
        else each.kind.options[0]
        if isinstance(each.kind, Choice)
        else False
        for name, each in scene.game.checker(move.checker).inputs.items()
    }
    _replay(scene, rules, [*_corrected(scene, rules), _written(scene, rules, verb, inputs)])


def _written(scene: Scene, rules: plan.Turn, verb: str, inputs: dict[str, object]) -> str:
    written = rules.moves[verb].written
    return " ".join(Phrase(written, written).fill("en", inputs, str).split())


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


def _replay(scene: Scene, rules: plan.Turn, moves: list[str]) -> Answer:
    """The ruling on the last move alone. An illegal one is refused."""
    assert scene.state.turn
    start = scene.state.turn.start
    earlier, answer = (
        scene.rulebook.rule(rules.checker, {"moves": "; ".join(each), **start}, scene.language)
        for each in (moves[:-1], moves)
    )
    if answer.missing and answer.message:
        answer.message += scene.say(_TO_SET, game=scene.rulebook.id, name=answer.missing[0])
    if not (answer.ruling and earlier.ruling):
        raise Refused(Reply(answer=replace(answer, understood=None, missing=[], status="invalid")))
    ruling, is_allowed = answer.ruling, answer.ruling.result["allowed"]
    # Each move's last step counts the actions left, which the verdict does too.
    ruling.steps = ruling.steps[
        len(earlier.ruling.steps) if moves[:-1] else 0 : -1 if is_allowed else None
    ]
    ruling.caveats = [each for each in ruling.caveats if each not in earlier.ruling.caveats]
    used = {step.rule for step in ruling.steps}
    cited = [each for each in answer.citations if used & {*each.rules}]
    answer.citations = (
        cited
        if is_allowed and cited
        else [*{each.id: each for each in answer.citations[:1] + cited}.values()]
    )
    if not is_allowed:
        raise Refused(Reply(answer=answer, detail="brief"))
    return answer


def _play(scene: Scene, rules: plan.Turn, move: str, kept: int | None = None) -> Reply:
    turn = scene.state.turn
    assert turn
    moves = [*_corrected(scene, rules, kept), move]
    answer = _replay(scene, rules, moves)
    assert answer.ruling
    turn.moves, turn.result = moves, answer.ruling.result
    changed = []
    for name in (*rules.facts, *rules.sets):
        owner = facts.owner_of(scene, name, turn.player)
        value = turn.result[name] or None if owner == TABLE else turn.result[name]
        if value != scene.state.fact(owner, name):
            facts.put(scene, owner, name, value)
            changed += [name] * (owner != TABLE and bool(value or name in turn.start))
    if not rules.moves[move.split()[0]].checker:
        scene.state.case = scene.state.topic = scene.state.asked = None
    notes = (
        [scene.headed(turn.player, facts.summary(scene, turn.player, changed))] if changed else []
    )
    return Reply(answer=answer, notes=notes, detail="brief")


def _again(scene: Scene, rules: plan.Turn, line: str) -> Reply | None:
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
    arguments[place] += f">{numbers[0] if numbers else scene.throw(1)[0]}"
    scene.state.case = scene.state.asked = None
    return _play(scene, rules, " ".join([verb, *arguments]), kept=-1)
