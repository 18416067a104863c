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
from referee.conversation.state import Case, OpenQuestion
from referee.conversation.turn import replay
from referee.rules.inputs import Choice, FreeText, Whole
from referee.text.phrase import Phrase
from referee.text.utterance import Utterance
from referee.understanding.lexicon import kinds

_MOST_OFFERED = 20
_WHO: dict[Role, Phrase] = {
    "actor": Phrase("Who attacks: {players:or}?", "Qui attaque : {players:or} ?"),
    "rival": Phrase("Who defends: {players:or}?", "Qui se défend : {players:or} ?"),
}
_WHAT_IF = Phrase(
    "Only asked, not played: nothing changes at the table.",
    "Simple question : rien ne change à la table.",
)


def new_case(
    ctx: Context, line: Utterance | None, checker: str, inputs: Mapping[str, object]
) -> Case:
    """A case for a checker. The line, if there is one, tells the roles and if it is a "what if"."""
    line = line or Utterance("")
    case = Case(checker, dict(inputs), roles=roles_in(ctx, line, checker))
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


def case_from_answer(ctx: Context, line: Utterance | None, answer: Answer) -> Case | None:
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


def drop_one_offs(ctx: Context, case: Case, changed: Mapping[str, object]) -> None:
    """Forget details that another input outdates: a roll of 7 hits another component than an 8."""
    one_off = ctx.config.one_off
    if any(
        case.inputs.get(name, new) != new for name, new in changed.items() if name not in one_off
    ):
        for inputs in (case.inputs, *(case.by_player or {}).values()):
            for name in one_off:
                inputs.pop(name, None)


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
    answer = ctx.rulebook.rule(case.checker, filled.inputs, ctx.language, case.unsure)
    if answer.ruling and filled.lists_players:
        answer.ruling.verdict = players.with_names(ctx, answer.ruling.verdict)
    return answer


def _for_one(ctx: Context, case: Case) -> Reply:
    filled = fill_inputs(ctx, case)
    answer = _rule(ctx, case, filled)
    reply = Reply(answer=answer, taken=filled.taken)
    if answer.status == "invalid":
        raise Refused(reply)
    if role := filled.open_role:
        among = case.roles[role]
        phrase = _WHO[role] if is_duel(ctx, case.checker) else players.FOR_WHOM
        prompt = ctx.say(phrase, players=ctx.names_of(among))
        return ctx.ask(OpenQuestion("role", prompt, role, options=among))
    if answer.missing:
        return _ask(ctx, case, reply, None)
    if answer.ruling and case.move:
        verb, case.move = case.move, None
        reply.notes = replay.play_ruled_move(ctx, verb, answer.ruling)
    else:
        reply.notes = _effects(ctx, case, filled, None, answer)
    return reply


def _for_each(ctx: Context, case: Case) -> Reply:
    concerned = [player for player in ctx.state.players if player in case.roles["actor"]]
    filled = {player: fill_inputs(ctx, case, player) for player in concerned}
    each = {
        who: Reply(answer=_rule(ctx, case, filled[who]), taken=filled[who].taken) for who in filled
    }
    answers = {who: reply.answer for who, reply in each.items() if reply.answer}
    for player, answer in answers.items():
        if answer.status == "invalid":
            raise Refused(Reply(answer=answer, message=ctx.with_name(player, answer.message or "")))
    shared = ctx.config.everybody.shared
    # A player's own number comes first: with it, one like the slowest speed may be known.
    if lacking := [who for who, answer in answers.items() if answer.missing]:
        player = min(lacking, key=lambda who: answers[who].missing[0] in shared)
        return replace(_ask(ctx, case, each[player], player), detail="brief")
    notes = [
        note
        for player, answer in answers.items()
        for note in _effects(ctx, case, filled[player], player, answer)
    ]
    for player, reply in each.items():
        reply.message = ctx.with_name(player, reply.headline)
    cited = distinct(each for answer in answers.values() for each in answer.citations)
    first = next((each for each in answers.values() if each.ruling), next(iter(answers.values())))
    title = ctx.game.digest.labels[case.checker].title[ctx.language]
    answer = replace(first, citations=cited)
    return Reply(answer=answer, message=title, each=each, notes=list(dict.fromkeys(notes)))


def _effects(
    ctx: Context, case: Case, filled: Filled, player: str | None, answer: Answer
) -> list[str]:
    """Apply what a ruling does to the facts, unless it is a "what if". Gives the notes."""
    if not answer.ruling:
        return []
    if not case.is_what_if:
        return apply_effects(ctx, case, filled, player, answer.ruling)
    has_effects = any(answer.ruling.result.get(each.result) for each in ctx.config.effects)
    return [ctx.say(_WHAT_IF)] if has_effects else []


def _ask(ctx: Context, case: Case, reply: Reply, player: str | None) -> Reply:
    """Open a question for the first missing input. `player` is given if each is asked in turn."""
    assert reply.answer
    missing = reply.answer.missing
    prompt = reply.answer.prompts[missing[0]]
    if player and missing[0] in ctx.config.everybody.shared:
        player = None
    elif player:
        prompt = ctx.with_name(player, prompt)
    prompt += hint(ctx, case.checker, missing[0])
    ctx.ask(OpenQuestion("input", prompt, missing[0], player, options=missing))
    reply.missing = missing
    return reply
