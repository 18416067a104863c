"""Rule on a case with the facts that are kept, or ask for what it lacks."""

from collections.abc import Mapping

from msgspec.structs import replace

from referee.answering.answer import Answer, distinct
from referee.conversation import players
from referee.conversation.config import Role
from referee.conversation.context import Context
from referee.conversation.reply import Refused, Reply
from referee.conversation.rulings.effects import apply_effects
from referee.conversation.rulings.inputs_from_state import Filled, fill_inputs
from referee.conversation.rulings.roles import is_duel, roles_in
from referee.conversation.rulings.values import value_for_all, with_value
from referee.conversation.state import Case, OpenQuestion
from referee.conversation.turn.replay import Replay
from referee.rules.inputs import Choice, FreeText, Whole
from referee.text.phrase import Phrase
from referee.text.utterance import Utterance
from referee.understanding.lexicon import kinds

_MOST_OFFERED = 20
_WHO: dict[Role, Phrase] = {
    "actor": Phrase("Who attacks: {players:or}?", "Qui attaque : {players:or} ?"),
    "rival": Phrase("Who defends: {players:or}?", "Qui se défend : {players:or} ?"),
}


def new_case(ctx: Context, line: Utterance, checker: str, inputs: Mapping[str, object]) -> Case:
    """A case for a checker. The line, which may be empty, tells the roles and any "what if"."""
    case = Case(checker, dict(inputs), roles=roles_in(ctx, line, checker), question=line.text)
    case.told = line.text
    # A ship is not damaged by asking, but a Fate roll that one asks about has been rolled.
    has_happened = any(checker in each.checkers and each.sets for each in ctx.config.effects)
    case.is_what_if = "if" in kinds(ctx.label(line)) or ("?" in line.text and not has_happened)
    return case


def resolve(ctx: Context, case: Case) -> Reply:
    """Rule on a case, and keep it for replies and follow-ups."""
    ctx.state.case, ctx.state.topic, ctx.state.asked = case, None, None
    reply = _for_one(ctx, case) if case.by_player is None else _for_each(ctx, case)
    if case.card and reply.answer and not reply.missing:
        card = ctx.rulebook.cite_rules([case.card], ctx.language)
        reply.answer.citations = distinct(card + reply.answer.citations)
    return reply


def case_from_answer(ctx: Context, line: Utterance, answer: Answer) -> Case | None:
    """The case that an answer was given on, in its game. None if no checker was involved."""
    if not (read := answer.ruling or answer.understood):
        return None
    game, _, checker = read.checker.partition(".")
    ctx.switch_to(game)
    return replace(new_case(ctx, line, checker, read.inputs), unsure=answer.missing)


def retry(ctx: Context, reply: Reply) -> Reply:
    """After a new fact, rule again on a case that is waiting, since it may be what was lacking."""
    if not (ctx.state.case and (ctx.asked("input") or ctx.asked("role"))):
        return reply
    ruled = resolve(ctx, ctx.state.case)
    ruled.notes = reply.notes + ruled.notes
    return ruled


def hint(ctx: Context, checker: str, name: str) -> str:
    """What an input takes, to follow its question. Nothing for a number."""
    input = ctx.game.input(ctx.game.checker(checker), name)
    item = input.item if input else None
    if isinstance(item, Choice) and len(item.options) <= _MOST_OFFERED:
        said = [ctx.game.word_for(option, ctx.language) for option in item.options]
        return f" ({', '.join(said)})"
    is_evident = isinstance(item, Whole | FreeText)
    return f" ({item.describe(ctx.language)})" if item and not is_evident else ""


def _rule(ctx: Context, case: Case, filled: Filled) -> Answer:
    """The checker's answer. An impossible situation is refused."""
    answer = ctx.rulebook.rule(case.checker, filled.inputs, ctx.language, case.unsure)
    if answer.status == "invalid" and (player := filled.player):
        raise Refused(Reply(answer=answer, message=ctx.with_name(player, answer.message or "")))
    if answer.status == "invalid":
        raise Refused(Reply(answer=answer, taken=filled.taken))
    if answer.ruling and filled.lists_players:
        answer.ruling.verdict = players.with_names(ctx, answer.ruling.verdict)
    return answer


def _for_one(ctx: Context, case: Case) -> Reply:
    filled = fill_inputs(ctx, case)
    answer = _rule(ctx, case, filled)
    if role := filled.open_role:
        among = case.roles[role]
        phrase = _WHO[role] if is_duel(ctx, case.checker) else players.FOR_WHOM
        prompt = ctx.say(phrase, players=ctx.names_of(among))
        return ctx.ask(OpenQuestion("role", prompt, role, options=among))
    if not (answer.missing and case.move):  # a move is played with all its dice
        answer = with_value(ctx, case, filled, answer)
    if answer.missing:
        return _ask(ctx, case, filled, answer)
    if answer.ruling and case.move:
        verb, case.move = case.move, None
        notes = Replay(ctx).play_ruled(verb, answer.ruling, case)
    else:
        notes = apply_effects(ctx, case, filled, answer.ruling)
    return Reply(answer=answer, taken=filled.taken, notes=notes)


def _for_each(ctx: Context, case: Case) -> Reply:
    concerned = [player for player in ctx.state.players if player in case.roles["actor"]]
    filled = {player: fill_inputs(ctx, case, player) for player in concerned}
    answers = {player: _rule(ctx, case, filled[player]) for player in concerned}
    # A player's own number comes first: with it, one like the slowest speed may be known.
    if lacking := [who for who, answer in answers.items() if answer.missing]:
        shared = ctx.config.everybody.shared
        player = min(lacking, key=lambda who: answers[who].missing[0] in shared)
        return replace(_ask(ctx, case, filled[player], answers[player]), detail="brief")
    answers = {who: with_value(ctx, case, filled[who], answers[who]) for who in concerned}
    notes, replies = [], {}
    for player, answer in answers.items():
        notes += apply_effects(ctx, case, filled[player], answer.ruling)
        replies[player] = reply = Reply(answer=answer, taken=filled[player].taken)
        reply.message = ctx.with_name(player, reply.headline)
    cited = distinct(each for answer in answers.values() for each in answer.citations)
    first = next((each for each in answers.values() if each.ruling), answers[concerned[0]])
    title = ctx.game.digest.labels[case.checker].title[ctx.language]
    answer = replace(first, citations=cited, value=value_for_all(ctx, case, answers))
    return Reply(answer=answer, message=title, each=replies, notes=list(dict.fromkeys(notes)))


def _ask(ctx: Context, case: Case, filled: Filled, answer: Answer) -> Reply:
    """Open a question for the first missing input: to one player, unless all share it."""
    name = answer.missing[0]
    player = None if name in ctx.config.everybody.shared else filled.player
    prompt = answer.prompts[name] + hint(ctx, case.checker, name)
    prompt = ctx.with_name(player, prompt) if player else prompt
    ctx.ask(OpenQuestion("input", prompt, name, player, options=answer.missing))
    return Reply(answer=answer, taken=filled.taken, missing=answer.missing)
