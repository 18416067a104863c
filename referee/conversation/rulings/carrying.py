"""What a ruling leaves behind: a damaged ship, a Fate entry in force."""

from typing import Any

from referee.conversation.kept import facts
from referee.conversation.rulings.feeding import Fed, feeds_of
from referee.conversation.scene import Scene
from referee.conversation.state import STRANGER, TABLE, Case
from referee.rules.ruling import Ruling
from referee.text.phrase import Phrase

_CARRIED = Phrase("{label} kept as it now stands", "{label} gardé dans son nouvel état")
_UNTIL = Phrase("{facts}, until the turn ends", "{facts}, jusqu'à la fin du tour")


def carry(scene: Scene, case: Case, fed: Fed, player: str | None, ruling: Ruling) -> list[str]:
    """Only a ruling on what the table keeps of a player changes what it keeps of them."""
    state, plan = scene.state, scene.plan
    player = player or next((each.owner for each in fed.taken if each.owner), None)
    fed_facts = {name: feed.fact for name, feed in feeds_of(scene, case.checker) if not feed.gather}
    typed = fed.inputs.keys() - {each.input for each in fed.taken}
    is_own = not any(facts.is_drawn(scene, fed_facts[name]) for name in typed & fed_facts.keys())
    used = {fact: ruling.inputs[name] for name, fact in fed_facts.items() if name in ruling.inputs}
    before = {owner: dict(held) for owner, held in state.facts.items()}
    notes: list[str] = []
    for each in plan.carries:
        value = ruling.result.get(each.result)
        if not value or (each.checkers and case.checker not in each.checkers):
            continue
        if each.sets and plan.facts[each.sets].of == "table":
            notes += keep(scene, TABLE, each.sets, value)
        elif player and player != STRANGER and is_own:
            notes += keep(scene, player, each.sets, value) if each.sets else []
            for name in each.lowers:  # from the question's own number, if it gave one
                if isinstance(held := used.get(name, state.fact(player, name)), int):
                    notes += keep(scene, player, name, max(0, held - value))
            notes += facts.forget(scene, player, each.forgets)
    for owner, known in before.items():
        changed = {name: old for name, old in known.items() if state.fact(owner, name) != old}
        if changed:
            case.before[owner] = changed
    return notes


def keep(scene: Scene, owner: str, name: str, value: Any) -> list[str]:
    """Set a fact from a result, and tell of it if it is news."""
    fact, old = scene.plan.facts[name], scene.state.fact(owner, name)
    if fact.drawn_by and isinstance(old, str):
        answer = scene.rulebook.rule(fact.drawn_by, {name: old}, scene.language)
        old = answer.ruling.result[name] if answer.ruling else old  # as the checkers write it
    if value == old:
        return []
    facts.put(scene, owner, name, value)
    if value is None:
        return []
    text = (
        scene.say(_CARRIED, label=fact.label) if fact.drawn_by else facts.told(scene, name, value)
    )
    return [scene.headed(owner, scene.say(_UNTIL, facts=text) if fact.until_turn_ends else text)]
