"""A whole turn: whose it is, its moves as they are said, and its end."""

from msgspec.structs import replace

from referee.conversation import plan, players
from referee.conversation.kept import facts
from referee.conversation.lexicon import Item, kinds, telling
from referee.conversation.reply import Reply
from referee.conversation.rulings import cases
from referee.conversation.rulings.roles import is_duel, narrowed
from referee.conversation.scene import Scene
from referee.conversation.state import STRANGER, Case, Turn
from referee.conversation.turn import replaying
from referee.conversation.turn.moves import Line, Said, case_for, moves_in, words_of
from referee.text.phrase import Phrase

_OTHERS_TURN = Phrase(
    "It is the turn of: {player}. “End turn” passes it on.",
    "C'est le tour de : {player}. « Fin du tour » passe la main.",
)
_OUT_OF_TURN = Phrase(
    "It is the turn of: {player}. To change that: “turn {other}”.",
    "C'est le tour de : {player}. Pour en changer : « tour de {other} ».",
)
_OWN_RIVAL = Phrase(
    "It is the turn of: {player}. The target must be another player.",
    "C'est le tour de : {player}. La cible doit être un autre joueur.",
)
_OVER = Phrase("The turn is over.", "Le tour est fini.")
_NEXT = Phrase("To play: {player}.", "Au tour de : {player}.")
_NOT_PLAYED = Phrase(
    "Taken as a question, not as a move: the turn is unchanged.",
    "Pris comme une question, pas comme un coup : le tour est inchangé.",
)
_ONE_AT_A_TIME = Phrase(
    "I cannot follow all of that: play those moves one at a time.",
    "Je ne suis pas tout : jouez ces coups un par un.",
)
_UNSPENT = Phrase("{turn}, and that turn is over.", "{turn}, et ce tour est fini.")
_LAPSED = Phrase(
    "A new turn: what held for the last one has lapsed.",
    "Nouveau tour : ce qui valait pour le précédent prend fin.",
)
_NO_TURN = Phrase(
    "No turn is under way. To play one, begin: “{example}”.",
    "Aucun tour n'est en cours. Pour en jouer un, commencez par : « {example} ».",
)


def hear(scene: Scene, line: str) -> Reply | None:
    if not (rules := scene.plan.turn):
        return None
    if scene.state.turn and "?" not in line and (reply := replaying.again(scene, rules, line)):
        return reply
    if not (read := moves_in(scene, rules, line)):
        return None
    first, turn = read.moves[0], scene.state.turn
    if first.verb == rules.opens:
        return _open(scene, rules, line, read)
    among = players.meant(scene, read.subject) if read.subject else []
    is_bare = not (first.verb or due(scene))
    if turn and is_bare and len(first.arguments) == len(rules.moves[rules.asks].numbers):
        first.verb = rules.asks
        return _outside(scene, rules, line, read)
    if turn and (not among or turn.player in among):
        players.refuse_unseated(scene, read.subject)
        return _play_all(scene, rules, read)
    if first.verb and not rules.moves[first.verb].checker:
        if turn:
            scene.refuse(_OTHERS_TURN, player=scene.called(turn.player))
        if (first.arguments or among) and not scene.rulebook.understand(line):
            scene.refuse(_NO_TURN, example=rules.example)
    return _outside(scene, rules, line, read)


def _open(scene: Scene, rules: plan.Turn, line: str, read: Line) -> Reply | None:
    state, turn = scene.state, scene.state.turn
    if not read.moves[0].arguments and not read.subject:
        return None  # a word to look up
    among = _openers(scene, read.subject)
    player = scene.speaker or (among[0] if len(among) == 1 else STRANGER)
    expected = _next_to_open(scene)
    is_out_of_turn = expected and player != expected
    if read.is_recalled and (player == STRANGER or is_live(scene) or is_out_of_turn):
        return _outside(scene, rules, line, read)
    if player == STRANGER:
        return players.ask_speaker(scene, line, among)
    if turn and turn.player == player and is_live(scene):
        return _play_all(scene, rules, read)
    if turn and (due(scene) or (is_out_of_turn and is_live(scene))):
        scene.refuse(_OTHERS_TURN, player=scene.called(turn.player))
    if expected and is_out_of_turn:
        scene.refuse(_OUT_OF_TURN, player=scene.called(expected), other=scene.called(player))
    unspent = [scene.say(_UNSPENT, turn=standing(scene))] if is_live(scene) else []
    facts.lapse(scene)
    players.join(scene, player)
    held = state.facts.get(player, {})
    state.active = player
    state.turn = Turn(player, {name: held[name] for name in rules.facts if name in held})
    if reply := _play_all(scene, rules, read):
        reply.notes = unspent + reply.notes
    return reply


def _next_to_open(scene: Scene) -> str | None:
    """Who is to begin the next turn, if that is known."""
    turn = scene.state.turn
    return players.next_after(scene, turn.player) if turn and turn.moves else scene.state.active


def _openers(scene: Scene, subject: Item | None) -> list[str]:
    """Who may be opening a turn. Where the keyboard goes round, "I" names nobody."""
    state = scene.state
    if subject and (subject.kind != "me" or state.me in players.everyone(scene)):
        return players.meant(scene, subject)
    if player := state.active if is_live(scene) else _next_to_open(scene):
        return [player]
    return state.players or [state.me]


def _play_all(scene: Scene, rules: plan.Turn, read: Line) -> Reply | None:
    replies: list[Reply] = []
    for said in read.moves:
        said.verb = said.verb or due(scene)
        is_open = scene.state.turn and not (replies and replies[-1].missing)
        if not (is_open and said.verb and (reply := _move(scene, rules, said, read))):
            return scene.refuse(_ONE_AT_A_TIME) if replies else None
        replies.append(reply)
    replies[-1].earlier = replies[:-1] + replies[-1].earlier
    return replies[-1]


def takes_up(scene: Scene, case: Case, line: str) -> list[str]:
    """A situation that is the very roll that the turn waits for is played; no other changes it."""
    rules, verb = scene.plan.turn, due(scene)
    if not rules or "if" in kinds(scene.scan(line)):
        return []
    if verb and rules.moves[verb].checker == case.checker:
        case.move = verb
    elif rules.moves[rules.opens].checker == case.checker and not is_live(scene):
        scene.state.active, scene.state.turn = _next_to_open(scene), None
        return [_LAPSED[scene.language]] if facts.lapse(scene) else []
    elif scene.state.turn:
        case.supposed = True
    return []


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
    return _move(scene, rules, Said(verb, [*map(str, dice)]), Line([]))


def finish(scene: Scene, reply: Reply) -> Reply:
    """A move whose dice are all known now is played."""
    case, rules = scene.state.case, scene.plan.turn
    if not (rules and case and case.move and reply.answer and reply.answer.ruling):
        return reply
    ruling, verb, case.move = reply.answer.ruling, case.move, None
    before = due(scene)
    played = replaying.play(
        scene, rules, replaying.written(rules, verb, ruling.assumed | ruling.inputs), tells=False
    )
    if played.answer and played.answer.ruling:
        told = {step.text for step in ruling.steps} | {ruling.verdict}
        ruling.steps += [step for step in played.answer.ruling.steps if step.text not in told]
        reply.notes = played.notes
        if due(scene) not in (None, before):
            reply.notes.append(played.headline)
    return reply


def end(scene: Scene, player: str | None = None) -> Reply:
    """The turn goes to that player, or else to the next."""
    state, rules = scene.state, scene.plan.turn
    reply = Reply()
    if rules and is_live(scene):
        reply = replaying.play(scene, rules, rules.closes)
    facts.lapse(scene)
    player = player or players.next_after(scene, state.active)
    state.turn, state.active, state.asked = None, player, None
    reply.message = _OVER[scene.language]
    if player:
        players.join(scene, player)
        reply.message += " " + scene.say(_NEXT, player=scene.called(player))
    return reply


def _outside(scene: Scene, rules: plan.Turn, line: str, read: Line) -> Reply | None:
    """A move that is not of the turn under way, such as "fate 3 4", is still a situation."""
    said = read.moves[0]
    if read.moves[1:] or not said.verb or not (said.arguments or said.rolls or read.subject):
        return None
    if not (case := case_for(scene, rules.moves[said.verb], said, line)):
        return None
    case.supposed = bool(scene.state.turn)
    reply = cases.resolve(scene, case)
    if case.supposed and not reply.notes:
        reply.notes.append(_NOT_PLAYED[scene.language])
    return reply


def _move(scene: Scene, rules: plan.Turn, said: Said, read: Line) -> Reply | None:
    assert said.verb and scene.state.turn
    move = rules.moves[said.verb]
    if said.verb == rules.closes:
        return end(scene)
    if not move.checker:
        reply = replaying.play(scene, rules, " ".join([said.verb, *said.arguments]))
        rolled = roll_due(scene) if said.rolls else None
        return replace(rolled, earlier=[reply]) if rolled else reply
    if not (case := case_for(scene, move, said, "")):
        return None
    rival = players.meant(scene, read.target) if read.target else players.everyone(scene)
    if is_duel(scene, case.checker):
        players.refuse_unseated(scene, read.target)
        if read.target and read.target[:2] == ("player", scene.state.turn.player):
            scene.refuse(_OWN_RIVAL, player=read.target.value)
    case.move, case.cast = said.verb, narrowed({"actor": [scene.state.turn.player], "rival": rival})
    if any(name not in case.inputs for name in move.numbers):
        replaying.try_out(scene, rules, said.verb)
    return finish(scene, cases.resolve(scene, case))
