"""Follow a turn: whose it is, its moves as they are said, and its end."""

from msgspec.structs import replace

from referee.conversation import facts, players
from referee.conversation.config import TurnRules
from referee.conversation.context import Context
from referee.conversation.reply import Refused, Reply
from referee.conversation.rulings import cases
from referee.conversation.rulings.roles import is_duel, keep_apart
from referee.conversation.state import STRANGER, Case, Turn
from referee.conversation.turn.moves import TypedMove, TypedMoves, case_for, move_words, moves_in
from referee.conversation.turn.replay import Replay, awaited_move, is_under_way
from referee.text.phrase import Phrase
from referee.text.utterance import Utterance
from referee.understanding.asked import asked
from referee.understanding.lexicon import Item, kinds, table_words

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
TO_PLAY = Phrase("To play: {player}.", "Au tour de : {player}.")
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
_AFTER = Phrase("Yes. After that: {verdict}", "Oui. Ensuite : {verdict}")


def handle_moves(ctx: Context, line: Utterance) -> Reply | None:
    """Play the moves of a line, if it is that player's turn. Otherwise they may be a question."""
    rules = ctx.config.turn
    if not (rules and (read := moves_in(ctx, rules, line))):
        return None
    first, turn = read.moves[0], ctx.state.turn
    if first.verb == rules.opens:
        return _open_turn(ctx, rules, line, read)
    among = players.candidates(ctx, read.subject) if read.subject else []
    is_bare = not (first.verb or awaited_move(ctx))
    if turn and is_bare and len(first.arguments) == len(rules.moves[rules.asks].numbers):
        first.verb = rules.asks
        return _as_question(ctx, rules, line, read)
    if turn and (not among or turn.player in among):
        players.refuse_unseated(ctx, read.subject)
        return _play_all(ctx, rules, read)
    if first.verb and not rules.moves[first.verb].checker:
        if turn:
            ctx.refuse(_OTHERS_TURN, player=ctx.name_of(turn.player))
        if (first.arguments or among) and not ctx.rulebook.understand(line):
            ctx.refuse(_NO_TURN, example=rules.example)
    return _as_question(ctx, rules, line, read)


def handle_may_question(ctx: Context, line: Utterance) -> Reply | None:
    """Try a move of the turn that is under way, without playing it: "can I buy the shield?"."""
    rules, turn = ctx.config.turn, ctx.state.turn
    if not (rules and turn and turn.moves) or awaited_move(ctx):
        return None
    items = ctx.label(line, table_words("may"))
    if "may" not in kinds(items) or not (question := asked(line)) or question.kind != "yes_no":
        return None
    plain = Utterance(" ".join(item.text for item in items if item.kind not in ("may", "aside")))
    read = moves_in(ctx, rules, plain)
    if not (read and read.moves[0].verb) or read.moves[0].verb in (rules.opens, rules.closes):
        return None
    if read.subject and not players.may_be(ctx, read.subject, [turn.player]):
        return None
    before = ctx.conversation.copy()
    try:
        reply, is_allowed = _play_all(ctx, rules, read), True
    except Refused as refusal:
        reply, is_allowed = refusal.reply, False
    ctx.conversation = before
    if not (reply and reply.answer and reply.answer.ruling):
        return None
    verdict = reply.answer.ruling.verdict
    reply.answer.value = is_allowed
    reply.answer.ruling.verdict = ctx.say(_AFTER, verdict=verdict) if is_allowed else verdict
    return Reply(answer=reply.answer, notes=[ctx.say(_NOT_PLAYED)], detail="brief")


def link_to_turn(ctx: Context, case: Case, line: Utterance) -> list[str]:
    """Make a case a move if the turn waits for that roll, and else a "what if". Gives notes."""
    rules, verb = ctx.config.turn, awaited_move(ctx)
    if not rules or "if" in kinds(ctx.label(line)):
        return []
    if verb and rules.moves[verb].checker == case.checker:
        case.move = verb
    elif rules.moves[rules.opens].checker == case.checker and not is_under_way(ctx):
        ctx.state.active, ctx.state.turn = _next_to_open(ctx), None
        return [ctx.say(_LAPSED)] if facts.expire_turn(ctx) else []
    elif ctx.state.turn:
        case.is_what_if = True
    return []


def not_played_note(ctx: Context, line: Utterance) -> str | None:
    """A note for a line that looked like a move and was not played."""
    rules = ctx.config.turn
    if not rules or "?" in line.text:
        return None
    if not ctx.state.turn:
        read = moves_in(ctx, rules, line)
        is_move = read and read.moves[0].verb and not rules.moves[read.moves[0].verb].checker
        return ctx.say(_NO_TURN, example=rules.example) if is_move else None
    is_move = "verb" in kinds(ctx.keywords(line, move_words(rules))[:2])
    return ctx.say(_NOT_PLAYED) if is_move else None


def status(ctx: Context) -> str | None:
    """Whose turn it is, and what they have left."""
    rules, turn = ctx.config.turn, ctx.state.turn
    if not (rules and turn and turn.moves):
        return None
    return ctx.with_name(turn.player, ctx.say(rules.left, **turn.result))


def roll_awaited(ctx: Context) -> Reply | None:
    """Roll the dice of the move that the turn waits for, and play it."""
    rules, verb = ctx.config.turn, awaited_move(ctx)
    if not (rules and verb and rules.moves[verb].dice) or verb == rules.opens:
        return None
    dice = ctx.throw(len(rules.moves[verb].dice))
    return _play_one(ctx, rules, TypedMove(verb, [*map(str, dice)]), TypedMoves([]))


def end(ctx: Context, player: str | None = None) -> Reply:
    """End the turn. The next is that player's, or else that of the next in order."""
    state, rules = ctx.state, ctx.config.turn
    reply = Reply()
    if rules and is_under_way(ctx):
        reply = Replay(ctx).play(rules.closes)
    facts.expire_turn(ctx)
    player = player or players.next_after(ctx, state.active)
    state.turn, state.active, state.asked = None, player, None
    reply.message = ctx.say(_OVER)
    if player:
        players.join(ctx, player)
        reply.message += " " + ctx.say(TO_PLAY, player=ctx.name_of(player))
    return reply


def _open_turn(ctx: Context, rules: TurnRules, line: Utterance, read: TypedMoves) -> Reply | None:
    """Start a turn with its opening move, unless it is another player's."""
    state, turn = ctx.state, ctx.state.turn
    if not read.moves[0].arguments and not read.subject:
        return None  # a word to look up
    among = _openers(ctx, read.subject)
    player = ctx.speaker or (among[0] if len(among) == 1 else STRANGER)
    expected = _next_to_open(ctx)
    is_out_of_turn = expected and player != expected
    if read.is_recalled and (player == STRANGER or is_under_way(ctx) or is_out_of_turn):
        return _as_question(ctx, rules, line, read)
    if player == STRANGER:
        return players.ask_speaker(ctx, line, among)
    if turn and turn.player == player and is_under_way(ctx):
        return _play_all(ctx, rules, read)
    if turn and (awaited_move(ctx) or (is_out_of_turn and is_under_way(ctx))):
        ctx.refuse(_OTHERS_TURN, player=ctx.name_of(turn.player))
    if expected and is_out_of_turn:
        ctx.refuse(_OUT_OF_TURN, player=ctx.name_of(expected), other=ctx.name_of(player))
    unspent = [ctx.say(_UNSPENT, turn=status(ctx))] if is_under_way(ctx) else []
    facts.expire_turn(ctx)
    players.join(ctx, player)
    held = state.facts.get(player, {})
    state.active = player
    state.turn = Turn(player, {name: held[name] for name in rules.facts if name in held})
    if reply := _play_all(ctx, rules, read):
        reply.notes = unspent + reply.notes
    return reply


def _next_to_open(ctx: Context) -> str | None:
    """Who is to begin the next turn, if that is known."""
    turn = ctx.state.turn
    return players.next_after(ctx, turn.player) if turn and turn.moves else ctx.state.active


def _openers(ctx: Context, subject: Item | None) -> list[str]:
    """Who may be opening a turn. If the players share the keyboard, "I" names nobody."""
    state = ctx.state
    if subject and (subject.kind != "me" or state.me in players.everyone(ctx)):
        return players.candidates(ctx, subject)
    if player := state.active if is_under_way(ctx) else _next_to_open(ctx):
        return [player]
    return state.players or [state.me]


def _play_all(ctx: Context, rules: TurnRules, read: TypedMoves) -> Reply | None:
    """Play each move. The last one's reply holds the others' as `earlier`."""
    replies: list[Reply] = []
    for said in read.moves:
        said.verb = said.verb or awaited_move(ctx)
        is_open = ctx.state.turn and not (replies and replies[-1].missing)
        if not (is_open and said.verb and (reply := _play_one(ctx, rules, said, read))):
            return ctx.refuse(_ONE_AT_A_TIME) if replies else None
        replies.append(reply)
    replies[-1].earlier = replies[:-1] + replies[-1].earlier
    return replies[-1]


def _as_question(ctx: Context, rules: TurnRules, line: Utterance, read: TypedMoves) -> Reply | None:
    """Rule on a move that is not of the turn under way, such as "fate 3 4", without playing it."""
    said = read.moves[0]
    if read.moves[1:] or not said.verb or not (said.arguments or said.rolls or read.subject):
        return None
    if not (case := case_for(ctx, rules.moves[said.verb], said, line)):
        return None
    case.is_what_if = bool(ctx.state.turn)
    reply = cases.resolve(ctx, case)
    if case.is_what_if and not reply.notes:
        reply.notes.append(ctx.say(_NOT_PLAYED))
    return reply


def _play_one(ctx: Context, rules: TurnRules, said: TypedMove, read: TypedMoves) -> Reply | None:
    assert said.verb and ctx.state.turn
    move = rules.moves[said.verb]
    if said.verb == rules.closes:
        return end(ctx)
    if not move.checker:
        reply = Replay(ctx).play(" ".join([said.verb, *said.arguments]))
        rolled = roll_awaited(ctx) if said.rolls else None
        return replace(rolled, earlier=[reply]) if rolled else reply
    if not (case := case_for(ctx, move, said, Utterance(""))):
        return None
    rival = players.candidates(ctx, read.target) if read.target else players.everyone(ctx)
    if is_duel(ctx, case.checker):
        players.refuse_unseated(ctx, read.target)
        if read.target and read.target.meaning == ("player", ctx.state.turn.player):
            ctx.refuse(_OWN_RIVAL, player=read.target.value)
    case.move = said.verb
    case.roles = keep_apart({"actor": [ctx.state.turn.player], "rival": rival})
    if any(name not in case.inputs for name in move.numbers):
        Replay(ctx).refuse_if_never_legal(said.verb)
    return cases.resolve(ctx, case)
