"""Whom a situation is about. Where the words leave it open, every candidate is kept."""

from referee.conversation.lexicon import PEOPLE, Item, Lexicon, lexicon, people_in, telling
from referee.conversation.plan import Duel, Role
from referee.conversation.players import everyone, meant, with_newcomers
from referee.conversation.scene import Scene
from referee.conversation.state import STRANGER

Cast = dict[Role, list[str]]

OTHER: dict[Role, Role] = {"actor": "rival", "rival": "actor"}
_PASSIVE = lexicon("passive", {"": "am, is, was, being, get, got, suis, est, ete, fais, fait"})
_BY = lexicon("by", {"": "by, par"})
_OBJECT = lexicon("me", {"object": "me, m"})


def is_duel(scene: Scene, checker: str) -> bool:
    return bool(scene.plan.duel and checker in scene.plan.duel.checkers)


def cast_of(scene: Scene, line: str, checker: str) -> Cast:
    duel = scene.plan.duel if is_duel(scene, checker) else None
    items = _items(scene, line, duel)
    people = [meant(scene, item) for item in people_in(items)]
    anyone, turn = everyone(scene), scene.state.turn
    if not (line.strip() or duel or scene.state.players[1:]):  # a command, from the one player
        anyone = list(scene.state.players) or anyone
    if not people:
        return narrowed({"actor": [turn.player] if turn else anyone, "rival": anyone})
    mentioned = list(dict.fromkeys(name for each in people for name in each))
    if not duel:
        return {"actor": mentioned, "rival": anyone}
    cast = sides_in(scene, line)
    for role, names in list(cast.items()):
        others = [name for name in mentioned if name not in names]
        if others and len(names) == 1:
            cast.setdefault(OTHER[role], others)
    return narrowed({role: cast.get(role, anyone) for role in OTHER})


def sides_in(scene: Scene, line: str) -> Cast:
    """The roles in a duel that the verbs give: none, if they contradict each other."""
    cast: Cast = {}
    for role, item in _sides(line, _items(scene, line, scene.plan.duel)):
        may_be = meant(scene, item)
        cast[role] = [name for name in cast.get(role, may_be) if name in may_be]
    return cast if all(cast.values()) else {}


def narrowed(cast: Cast) -> Cast:
    """Nobody is their own rival."""
    for role, other in OTHER.items():
        if len(cast[role]) == 1 and cast[role] != [STRANGER]:
            cast[other] = [name for name in cast[other] if name not in cast[role]] or [STRANGER]
    return cast


def _items(scene: Scene, line: str, duel: Duel | None) -> list[Item]:
    own: Lexicon = {}
    if duel:
        verbs = {"attacked": duel.attacked, "attacks": duel.attacks, "defends": duel.defends}
        own |= _PASSIVE | _BY | _OBJECT | lexicon("verb", verbs)
    return with_newcomers(scene, telling(scene.scan(line, own)))


def _sides(line: str, items: list[Item]) -> list[tuple[Role, Item]]:
    """The subject and the object of each verb of attack or defence."""
    sides: list[tuple[Role, Item]] = []
    for at, verb in enumerate(items):
        if verb.kind != "verb":
            continue
        before, after = items[:at], items[at + 1 : at + 3]
        is_passive = bool(after) and after[0].kind == "by"
        while before and before[-1].kind in ("passive", "has"):
            is_passive |= before.pop().kind == "passive" and verb.value == "attacked"
        role: Role = "rival" if is_passive or verb.value == "defends" else "actor"
        if before and before[-1].value == "object" and before[-1].kind == "me":
            pronoun = before.pop()  # "Léa m'attaque", but "je me défends" and "I'm attacking"
            if not (before and before[-1].kind == "me"):
                sides.append(("rival", pronoun))
            is_passive |= bool(before) and before[-1].kind == "me" and verb.value == "attacked"
            role = "rival" if is_passive else role
        if before and before[-1].kind in PEOPLE and _is_close(line, before[-1], verb):
            sides.append((role, before[-1]))
        after = after[1:] if after and after[0].kind in ("by", "against") else after
        if after and after[0].kind in PEOPLE and _is_close(line, verb, after[0]):
            sides.append((OTHER[role], after[0]))
    return sides


def _is_close(line: str, first: Item, second: Item) -> bool:
    return not set(line[first.end : second.start]) & set(",.;:!?(")
