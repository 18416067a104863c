"""Keep the facts consistent after a change: add up totals, and forget what is out of date."""

from collections.abc import Collection

from referee.conversation import facts
from referee.conversation.context import Context
from referee.conversation.state import TABLE, OpenQuestion, Value
from referee.text.phrase import Phrase

Before = dict[str, Value | None]  # each fact that was said of one owner, as it stood until then
_ASK = Phrase("{option}: {label}?", "{option} : {label} ?")
_AT_ODDS = Phrase("That does not add up: {facts}.", "Le compte n'y est pas : {facts}.")


def apply_consequences(ctx: Context, changed: dict[str, Before]) -> list[str]:
    """Gives notes on what now holds for each owner, and on what must be said again."""
    for owner, before in changed.items():
        _pair_up(ctx, owner, before)
    told = {owner: {*said, *_add_up(ctx, owner, said)} for owner, said in changed.items()}
    stale: dict[str, set[str]] = {}
    for owner, before in changed.items():
        outdated = _outdated(ctx, owner, before) | _inconsistent(ctx, owner, told[owner])
        for each in [*ctx.state.players, TABLE] if owner == TABLE else [owner]:
            stale.setdefault(each, set()).update(outdated - told.get(each, set()))
    forgotten = []
    for owner, names in stale.items():
        forgotten += facts.forget(ctx, owner, [each for each in ctx.config.facts if each in names])
    stands = [ctx.with_name(owner, facts.summary(ctx, owner, told[owner])) for owner in told]
    return stands + forgotten


def _outdated(ctx: Context, owner: str, before: Before) -> set[str]:
    """The facts that the game declares out of date after these changes."""
    stale: set[str] = set()
    for name, old in before.items():
        fact = ctx.config.facts[name]
        if old not in (None, ctx.state.fact(owner, name)):
            stale.update(fact.outdates)
        had = old if isinstance(old, list) else []
        for option in {*had} ^ {*facts.held(ctx, owner, name)}:
            stale.update(fact.options_outdate.get(option, ()))
    return stale


def _numbers(ctx: Context, owner: str, names: Collection[str]) -> dict[str, int]:
    known = {name: ctx.state.fact(owner, name) for name in names}
    return {name: value for name, value in known.items() if isinstance(value, int)}


def _add_up(ctx: Context, owner: str, said: Collection[str]) -> list[str]:
    """Keep each total whose parts are now all known, and give their names."""
    totals = []
    for name, fact in ctx.config.facts.items():
        parts = _numbers(ctx, owner, fact.sums)
        if name not in said and {*parts} & {*said} and len(parts) == len(fact.sums):
            facts.put(ctx, owner, name, facts.validated(ctx, name, sum(parts.values())))
            totals.append(name)
    return totals


def _inconsistent(ctx: Context, owner: str, said: Collection[str]) -> set[str]:
    """A total and its parts, if they do not add up. If one line gave them all, it is refused."""
    stale: set[str] = set()
    for name, fact in ctx.config.facts.items():
        total, parts = ctx.state.fact(owner, name), _numbers(ctx, owner, fact.sums)
        if not (parts and isinstance(total, int)):
            continue
        unexplained = total - sum(parts.values())
        if unexplained < 0 or (unexplained and len(parts) == len(fact.sums)):
            if {name, *parts} <= {*said}:
                ctx.refuse(_AT_ODDS, facts=facts.summary(ctx, owner, [name, *parts]))
            stale |= {name, *parts}
    return stale


def _pair_up(ctx: Context, owner: str, before: Before) -> None:
    """Keep or drop together an option and the number that it comes with, or ask for that."""
    for name, fact in ctx.config.facts.items():
        for option, number in fact.comes_with.items():
            held = facts.held(ctx, owner, name)
            has_number = ctx.state.fact(owner, number) is not None
            if number in before:
                before.setdefault(name, held)
                others = [each for each in held if each != option]
                facts.put(ctx, owner, name, [*others, option] if has_number else others)
            elif name in before and option not in held:
                facts.put(ctx, owner, number, None)
            elif name in before and not has_number:
                title, label = facts.option_name(ctx, name, option), ctx.config.facts[number].label
                prompt = ctx.say(_ASK, option=title, label=label)
                ctx.ask(OpenQuestion("fact", prompt, number, owner))
