"""A line that leans on the last one: "and with the shield?", "et si je fais 5 ?"."""

import re
from copy import deepcopy
from itertools import pairwise

from msgspec.structs import replace

from referee.answering import rolling
from referee.conversation.lexicon import kinds, numbers_in, people_in
from referee.conversation.players import meant
from referee.conversation.reply import Reply
from referee.conversation.rulings import cases
from referee.conversation.rulings.changes import UNCLEAR, Changes, changes_in
from referee.conversation.rulings.feeding import feeds_of, personal_feeds, set_cards
from referee.conversation.rulings.roles import OTHER, is_duel, narrowed, sides_in
from referee.conversation.scene import Scene
from referee.conversation.state import Asked, Case
from referee.text.phrase import Phrase

_OPENINGS = ("and", "if", "with", "without")
_AGAIN = re.compile(r"(same|pareil|m[eê]me chose|now|maintenant|actually|en fait)\b", re.IGNORECASE)
_FOR = Phrase("This is for {player}.", "Ceci vaut pour {player}.")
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
        return _on_a_table(scene, case, line)
    if is_duel(scene, case.checker):
        return _in_a_duel(scene, case, line)
    if personal_feeds(scene, case.checker) or case.checker in scene.plan.everybody.checkers:
        return _for_a_player(scene, case, line)
    found = changes_in(scene, case, line, [])
    return apply(scene, case, found) if found and not found.is_empty else None


def _on_a_table(scene: Scene, case: Case, line: str) -> Reply | None:
    items = scene.scan(line)
    if "unknown" in kinds(items) or not (numbers := numbers_in(items)):
        return None
    case.inputs["roll"] = " ".join(map(str, numbers))
    return cases.resolve(scene, case)


def _in_a_duel(scene: Scene, case: Case, line: str) -> Reply | None:
    """A third player may take a side. If the two swap sides, nothing that was said still holds."""
    items, sides, old = scene.scan(line), sides_in(scene, line), case.cast
    fighting = {*old["actor"], *old["rival"]}
    for before, item in pairwise(items):
        if before.kind == "against" and item.kind == "player" and item.value not in fighting:
            sides["rival"] = [item.value]
    new = {role: names for role, names in sides.items() if {*names}.isdisjoint(old[role])}
    if any({*names} <= {*old[OTHER[role]]} for role, names in new.items()):
        case.cast = narrowed({role: old[other] for role, other in OTHER.items()} | sides)
        case.inputs, case.unsure = {}, []
    elif new:
        case.cast = narrowed(old | new)
        for name, feed in personal_feeds(scene, case.checker).items():
            if feed.role in new:
                case.inputs.pop(name, None)
    if not (found := changes_in(scene, case, line, [])):
        return None
    fighting = {*case.cast["actor"], *case.cast["rival"]}
    if any(fighting.isdisjoint(meant(scene, item)) for item in people_in(items)):
        scene.refuse(UNCLEAR)
    return None if found.is_empty and not sides else apply(scene, case, found)


def _for_a_player(scene: Scene, case: Case, line: str) -> Reply | None:
    """ "And Bob?" and "and if Bob has 7?" turn to Bob. "And if I roll 7?" is everybody's roll."""
    people = list({item[:2]: item for item in people_in(scene.scan(line))}.values())
    person = meant(scene, people[0]) if people else None
    theirs = replace(case, cast=narrowed(case.cast | {"actor": person})) if person else case
    found = changes_in(scene, theirs, line, [])
    if not found or (found.is_empty and not person):
        return None
    if len(people) > 1:
        scene.refuse(UNCLEAR)
    if not found.is_empty and {*found.inputs, *found.places} <= {*scene.plan.everybody.shared}:
        return apply(scene, case, found)
    actor, own, case.own = case.cast["actor"], case.own, None
    if person and own is not None:
        case.inputs |= own.get(person[0], {}) if len(person) == 1 else {}
    elif person and (found.is_empty or {*person}.isdisjoint(actor)):
        case.inputs = _impersonal(scene, case)
    else:
        return apply(scene, case, found)
    case.cast = theirs.cast
    reply = apply(scene, case, found)
    if len(person) == 1:  # the verdict says "you"
        reply.notes.insert(0, scene.say(_FOR, player=scene.called(person[0])))
    return reply


def _impersonal(scene: Scene, case: Case) -> dict[str, object]:
    """The inputs that hold for another player too."""
    everybody = scene.plan.everybody
    if case.checker in everybody.checkers:
        return {name: value for name, value in case.inputs.items() if name in everybody.shared}
    own = {*personal_feeds(scene, case.checker), *scene.plan.one_off}
    return {name: value for name, value in case.inputs.items() if name not in own}


def apply(scene: Scene, case: Case, found: Changes) -> Reply:
    cases.drop_one_offs(scene, case, found.inputs)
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
