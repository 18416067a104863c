"""What follows once facts are said: totals are made, and what is out of date is forgotten."""

from collections.abc import Collection

from referee.conversation.kept import facts
from referee.conversation.scene import Scene
from referee.conversation.state import TABLE, Asked, Value
from referee.text.phrase import Phrase

Before = dict[str, Value | None]  # each fact that was said of one owner, as it stood until then

_ASK = Phrase("{option}: {label}?", "{option} : {label} ?")
_AT_ODDS = Phrase("That does not add up: {facts}.", "Le compte n'y est pas : {facts}.")


def settle(scene: Scene, changed: dict[str, Before]) -> list[str]:
    """The notes that tell what now stands for each owner, and what must be said again."""
    for owner, before in changed.items():
        _pair_up(scene, owner, before)
    told = {owner: {*said, *_add_up(scene, owner, said)} for owner, said in changed.items()}
    stale: dict[str, set[str]] = {}
    for owner, before in changed.items():
        outdated = _outdated(scene, owner, before) | _at_odds(scene, owner, told[owner])
        for each in [*scene.state.players, TABLE] if owner == TABLE else [owner]:
            stale.setdefault(each, set()).update(outdated - told.get(each, set()))
    forgotten = [
        note
        for owner, names in stale.items()
        for note in facts.forget(scene, owner, [each for each in scene.plan.facts if each in names])
    ]
    stands = [scene.headed(owner, facts.summary(scene, owner, told[owner])) for owner in told]
    return stands + forgotten


def _outdated(scene: Scene, owner: str, before: Before) -> set[str]:
    stale: set[str] = set()
    for name, old in before.items():
        fact = scene.plan.facts[name]
        if old not in (None, scene.state.fact(owner, name)):
            stale.update(fact.outdates)
        had = old if isinstance(old, list) else []
        for option in {*had} ^ {*facts.held(scene, owner, name)}:
            stale.update(fact.options_outdate.get(option, ()))
    return stale


def _numbers(scene: Scene, owner: str, names: Collection[str]) -> dict[str, int]:
    known = {name: scene.state.fact(owner, name) for name in names}
    return {name: value for name, value in known.items() if isinstance(value, int)}


def _add_up(scene: Scene, owner: str, said: Collection[str]) -> list[str]:
    """Keep each total whose parts are now all known, and give their names."""
    totals = []
    for name, fact in scene.plan.facts.items():
        parts = _numbers(scene, owner, fact.sums)
        if name not in said and {*parts} & {*said} and len(parts) == len(fact.sums):
            facts.put(scene, owner, name, facts.checked(scene, name, sum(parts.values())))
            totals.append(name)
    return totals


def _at_odds(scene: Scene, owner: str, said: Collection[str]) -> set[str]:
    """A total and its parts, if they cannot all be true. Said in one breath, they are refused."""
    stale: set[str] = set()
    for name, fact in scene.plan.facts.items():
        total, parts = scene.state.fact(owner, name), _numbers(scene, owner, fact.sums)
        if not (parts and isinstance(total, int)):
            continue
        unexplained = total - sum(parts.values())
        if unexplained < 0 or (unexplained and len(parts) == len(fact.sums)):
            if {name, *parts} <= {*said}:
                scene.refuse(_AT_ODDS, facts=facts.summary(scene, owner, [name, *parts]))
            stale |= {name, *parts}
    return stale


def _pair_up(scene: Scene, owner: str, before: Before) -> None:
    """An option and its number: to say one is to say the other, and they go together."""
    for name, fact in scene.plan.facts.items():
        for option, number in fact.comes_with.items():
            held = facts.held(scene, owner, name)
            has_number = scene.state.fact(owner, number) is not None
            if number in before:
                before.setdefault(name, held)
                others = [each for each in held if each != option]
                facts.put(scene, owner, name, [*others, option] if has_number else others)
            elif name in before and option not in held:
                facts.put(scene, owner, number, None)
            elif name in before and not has_number:
                title, label = (
                    facts.option_name(scene, name, option),
                    scene.plan.facts[number].label,
                )
                scene.ask(Asked("fact", scene.say(_ASK, option=title, label=label), number, owner))
