"""A line that leans on the last one: "and with the shield?", "et si je fais 5 ?"."""

import re
from copy import deepcopy

from referee.api import rolling
from referee.table.lexicon import telling
from referee.table.reply import Reply
from referee.table.rulings import cases
from referee.table.rulings.changes import Changes, changes_in
from referee.table.rulings.feeding import feeds_of, is_personal, set_cards
from referee.table.rulings.roles import cast_of, is_duel, narrowed
from referee.table.scene import Scene
from referee.table.state import Asked, Case
from referee.text.phrase import Phrase

_OPENINGS = ("and", "if", "with", "without")
_AGAIN = re.compile(r"(same|pareil|m[eê]me chose|now|maintenant|actually|en fait)\b", re.IGNORECASE)
_WHICH = Phrase("Which is {numbers:and}: {inputs:or}?", "{numbers:and}, c'est {inputs:or} ?")


def leans(scene: Scene, line: str) -> bool:
    items = scene.scan(line)
    is_number = [item.kind for item in items] == ["number"]
    return bool(items) and (items[0].kind in _OPENINGS or is_number or bool(_AGAIN.match(line)))


def hear(scene: Scene, line: str) -> Reply | None:
    if not scene.state.case or not leans(scene, line):
        return None
    case = deepcopy(scene.state.case)
    case.supposed, case.move = True, None
    if case.checker == rolling.CHECKER:
        items = telling(scene.scan(line))
        numbers = [item.value for item in items if item.kind == "number"]
        if not numbers or any(item.kind == "unknown" for item in items):
            return None
        case.inputs["roll"] = " ".join(numbers)
        return cases.resolve(scene, case)
    found = changes_in(scene, case, line, [])
    if found and found.person:
        personal = [
            name for name, feed in feeds_of(scene, case.checker) if is_personal(scene, feed)
        ]
        if not personal or is_duel(scene, case.checker):
            return None
        case.inputs = {name: value for name, value in case.inputs.items() if name not in personal}
        case.cast, case.own = narrowed(case.cast | {"actor": found.person}), None
    elif found and case.own is not None:
        shared = {*scene.plan.everybody.shared}
        if not {*found.inputs, *found.places} <= shared:  # it is about one of them
            case.own = None
            case.cast = cast_of(scene, line, case.checker)
            found = changes_in(scene, case, line, [])
    return apply(scene, case, found) if found else None


def apply(scene: Scene, case: Case, found: Changes) -> Reply:
    case.inputs |= found.inputs
    case.unsure = [name for name in case.unsure if name not in found.inputs] + found.unsure
    for name in found.unsure:
        case.inputs.pop(name, None)
    for name, feed in feeds_of(scene, case.checker):
        if scene.plan.facts[feed.fact].cards and found.cards:
            set_cards(case, name, found.cards)
    if not found.places:
        return cases.resolve(scene, case)
    scene.state.case = case
    labels = [scene.game.label(case.checker, name, scene.language) for name in found.places]
    offered = [f"({at}) {label[0].lower()}{label[1:]}" for at, label in enumerate(labels, 1)]
    prompt = scene.say(_WHICH, numbers=found.numbers, inputs=offered)
    return scene.ask(Asked("which", prompt, "input", options=found.places, numbers=found.numbers))
