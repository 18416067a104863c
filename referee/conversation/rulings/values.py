"""Give a case's ruling its value, for the question that was last asked about the case."""

from collections.abc import Mapping

from referee.answering import values
from referee.answering.answer import Answer
from referee.conversation.context import Context
from referee.conversation.players import only_one
from referee.conversation.rulings.inputs_from_state import Filled
from referee.conversation.rulings.roles import is_duel
from referee.conversation.rulings.wording import own_question
from referee.conversation.state import Case
from referee.text import utterance
from referee.text.gazetteer import listed
from referee.text.utterance import Utterance
from referee.text.words import fold_word
from referee.understanding.asked import asked


def with_value(ctx: Context, case: Case, filled: Filled, answer: Answer) -> Answer:
    if not case.question:
        return answer
    order: list[str | None] = []
    if filled.lists_players:
        order = [*ctx.state.players]
    elif is_duel(ctx, case.checker):
        order = [only_one(case.roles.get(role, [])) for role in ("actor", "rival")]
    places = {_as_said(ctx, name): at for at, name in enumerate(order, 1) if name}
    if ctx.state.me in order:  # "do I win?" and "does Ann win?" may both be said of Ann
        places[fold_word(ctx.state.me)] = places[utterance.ME]
    table = values.Table(
        places, counts_of(ctx, case, filled.player or only_one(case.roles.get("actor", [])))
    )
    return values.with_value(ctx.rulebook, answer, Utterance(case.question), table)


def counts_of(ctx: Context, case: Case, player: str | None) -> dict[str, int]:
    """What a player had before this case's ruling, each by its label."""
    known = ctx.state.facts.get(player or "", {}) | case.before.get(player or "", {})
    counts = {
        ctx.config.facts[name].label.en: each
        for name, each in known.items()
        if isinstance(each, int)
    }
    turn, rules = ctx.state.turn, ctx.config.turn
    if rules and turn and turn.moves and turn.player == player and not case.move:
        counts[listed(rules.spends)[0]] = turn.result["actions"]
    return counts


def value_for_all(ctx: Context, case: Case, answers: Mapping[str, Answer]) -> values.Value | None:
    """The value of the player who is asked about, or else the one that all of them have."""
    question = asked(Utterance(case.question))
    own = [
        each for who, each in answers.items() if question and question.about == _as_said(ctx, who)
    ]
    found = {each.value for each in own or answers.values()}
    return found.pop() if len(found) == 1 else None


def ask_again(case: Case, line: Utterance) -> None:
    """A follow-up keeps the case's question, unless it asks its own: "and with 5, do I win?"."""
    if own_question(line):
        case.question = line.text


def _as_said(ctx: Context, player: str) -> str:
    return utterance.ME if player == ctx.state.me else fold_word(player)
