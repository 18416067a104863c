"""Change the facts after a ruling: a ship is damaged, a Fate entry comes into force."""

from typing import Any

from referee.conversation import facts
from referee.conversation.config import Effect
from referee.conversation.context import Context
from referee.conversation.players import only_one
from referee.conversation.rulings.inputs_from_state import Filled, feeds_of
from referee.conversation.state import STRANGER, TABLE, Case
from referee.rules.ruling import Ruling
from referee.text.phrase import Phrase

_REDRAWN = Phrase("{label} kept as it now stands", "{label} gardé dans son nouvel état")
_UNTIL = Phrase("{facts}, until the turn ends", "{facts}, jusqu'à la fin du tour")
_WHAT_IF = Phrase(
    "Only asked, not played: nothing changes at the table.",
    "Simple question : rien ne change à la table.",
)


def apply_effects(ctx: Context, case: Case, filled: Filled, ruling: Ruling | None) -> list[str]:
    """Apply the game's effects, and give a note for each. A typed-in ship changes no player's."""
    state, config = ctx.state, ctx.config
    player = filled.player or next((each.owner for each in filled.taken if each.owner), None)
    actor = player or only_one(case.roles.get("actor", []))
    if not ruling or not (
        effects := [e for e in config.effects if _applies(ctx, e, case, ruling, actor)]
    ):
        return []
    if case.is_what_if:
        return [ctx.say(_WHAT_IF)] if state.facts or any(each.sets for each in effects) else []
    player = actor if all(each.raises or _is_payment(each) for each in effects) else player
    fact_of = {name: feed.fact for name, feed in feeds_of(ctx, case.checker) if not feed.gather}
    typed = filled.inputs.keys() - {each.input for each in filled.taken}
    is_theirs = not any(config.facts[fact_of[name]].drawn_by for name in typed & fact_of.keys())
    used = {fact: ruling.inputs[name] for name, fact in fact_of.items() if name in ruling.inputs}
    before = {owner: dict(held) for owner, held in state.facts.items()}
    notes: list[str] = []
    for each in effects:
        value = ruling.result[each.result]
        if each.sets and config.facts[each.sets].of == "table":
            notes += keep_result(ctx, TABLE, each.sets, value)
        elif player and player != STRANGER and is_theirs:
            notes += keep_result(ctx, player, each.sets, value) if each.sets else []
            for name in each.lowers:  # from the question's own number, if it gave one
                if isinstance(held := used.get(name, state.fact(player, name)), int):
                    notes += keep_result(ctx, player, name, max(0, held - value))
            for name in each.raises:
                if isinstance(held := state.fact(player, name), int):
                    notes += keep_result(ctx, player, name, held + value)
            notes += facts.forget(ctx, player, each.forgets)
    for owner, known in before.items():
        changed = {name: old for name, old in known.items() if state.fact(owner, name) != old}
        if changed:
            case.before[owner] = changed
    return notes


def _is_payment(effect: Effect) -> bool:
    return bool(effect.checkers and effect.lowers and not (effect.sets or effect.forgets))


def _applies(ctx: Context, effect: Effect, case: Case, ruling: Ruling, player: str | None) -> bool:
    """A payment or a gain applies only to a player whose count is kept."""
    if effect.checkers and case.checker not in effect.checkers:
        return False
    if (
        not ruling.result.get(effect.result)
        or ruling.result.get(effect.unless_false or "") is False
    ):
        return False
    kept = (ctx.state.fact(player or "", name) for name in (*effect.lowers, *effect.raises))
    return any(each is not None for each in kept) or not (effect.raises or _is_payment(effect))


def keep_result(ctx: Context, owner: str, name: str, value: Any) -> list[str]:
    """Set a fact from a ruling's result. Gives a note if that changes it."""
    fact, old = ctx.config.facts[name], ctx.state.fact(owner, name)
    if fact.drawn_by and isinstance(old, str):
        answer = ctx.rule(fact.drawn_by, {name: old})
        old = answer.ruling.result[name] if answer.ruling else old  # as the checkers write it
    if value == old:
        return []
    facts.put(ctx, owner, name, value)
    if value is None:
        return []
    if fact.drawn_by:
        return [ctx.with_name(owner, ctx.say(_REDRAWN, label=fact.label))]
    text = facts.describe(ctx, name, value)
    return [ctx.with_name(owner, ctx.say(_UNTIL, facts=text) if fact.until_turn_ends else text)]
