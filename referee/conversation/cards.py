"""Show a card, or resolve it for the players whom it falls on."""

from collections.abc import Mapping

from referee.answering import cards
from referee.conversation import facts
from referee.conversation.context import Context
from referee.conversation.reply import Reply
from referee.conversation.rulings import cases, everybody
from referee.conversation.rulings.inputs_from_state import fill_inputs
from referee.conversation.state import TABLE
from referee.text.phrase import Phrase
from referee.text.utterance import Utterance
from referee.understanding.lexicon import kinds, lexicon

_TO_PUT_IN_FORCE = Phrase(
    "To put it in force: “{card} is in force”.", "Pour la mettre en jeu : « {card} en vigueur »."
)
_LONGEST_TITLE = 4  # words of a card's name, without the small ones
_RESOLVE = lexicon("filler", "resolve, play, resous, resoudre, joue, card, carte")


def play_card(ctx: Context, typed: Utterance, inputs: Mapping[str, object]) -> Reply:
    """Show a card. Resolve it if numbers or players are given, or if the facts hold its numbers."""
    game, title = ctx.state.game, _title(ctx, typed)
    whom = Utterance(typed.text[len(title) :])
    answer = cards.find(ctx.rulebooks, title, {}, game, ctx.language)
    if answer.game:
        ctx.switch_to(answer.game)
    ctx.state.case = ctx.state.topic = ctx.state.asked = None
    if not answer.understood:
        return Reply(answer=cards.find(ctx.rulebooks, title, inputs, game, ctx.language))
    given, checker = answer.understood.inputs, answer.understood.checker.partition(".")[2]
    everybody.refuse_strangers(ctx, checker, typed)
    case = cases.new_case(ctx, whom, checker, given | dict(inputs))
    rules = (rule.partition(".")[2] for each in answer.citations for rule in each.rules)
    case.card = next((id for id in rules if ctx.game.digest.rules[id].kind == "card"), None)
    in_force = [key for key, value in given.items() if isinstance(value, list)]
    for key in in_force:
        case.inputs[key] = list(dict.fromkeys([*given[key], *filter(None, case.list_input(key))]))
    is_known = everybody.applies_to_all(ctx, case) or fill_inputs(ctx, case).lists_players
    if inputs or whom.text or (is_known and not in_force):
        return everybody.resolve_for_players(ctx, case, whom)
    return Reply(answer=answer, notes=_how_to_keep(ctx, (case.card or "").replace("-", "_")))


def card_for_players(ctx: Context, line: Utterance) -> Reply | None:
    """Resolve a line such as "speed trap for everybody", which has no `card` command."""
    title = _title(ctx, line)
    if not ctx.config.everybody.checkers or title == line.text:
        return None
    items = [item for item in ctx.keywords(line, _RESOLVE) if item.end <= len(title)]
    if not 0 < len(items) <= _LONGEST_TITLE or kinds(items) & {"number", "if"}:
        return None
    start = items[0].start
    read = cards.find(ctx.rulebooks, title[start:], {}, ctx.state.game, ctx.language).understood
    if not read or read.checker.partition(".")[2] not in ctx.config.everybody.checkers:
        return None
    return play_card(ctx, Utterance(line.text[start:]), {})


def _title(ctx: Context, typed: Utterance) -> str:
    """The line without the "for Ann and Bob" that it may end with."""
    whom = everybody.for_whom(ctx, typed)
    return typed.text[: whom[0].start] if whom and whom[0].start else typed.text


def _how_to_keep(ctx: Context, card: str) -> list[str]:
    """A note on how to put a card in force, if it is of that kind and is not yet."""
    return [
        ctx.say(_TO_PUT_IN_FORCE, card=facts.option_name(ctx, name, card))
        for name, fact in ctx.config.facts.items()
        if fact.cards and card in {*facts.options(ctx, name)} - {*facts.held(ctx, TABLE, name)}
    ]
