"""Tell who plays a situation, and against whom. Where that is unclear, keep every candidate."""

from itertools import pairwise

from referee.conversation.config import Duel, Role
from referee.conversation.context import Context
from referee.conversation.players import candidates, everyone, only_one, with_new_names
from referee.conversation.state import STRANGER, Roles
from referee.text.utterance import Utterance
from referee.understanding.lexicon import PEOPLE, Item, Lexicon, kinds, lexicon, people_in

OTHER: dict[Role, Role] = {"actor": "rival", "rival": "actor"}
_PASSIVE = lexicon("passive", "am, is, was, being, get, got, suis, est, ete, fais, fait")
_BY = lexicon("by", "by, par")
_OBJECT = lexicon("me", {"object": "me, m"})


def is_duel(ctx: Context, checker: str) -> bool:
    return bool(ctx.config.duel and checker in ctx.config.duel.checkers)


def roles_in(ctx: Context, line: Utterance, checker: str) -> Roles:
    """The players who may have each role, in a line for this checker."""
    duel = ctx.config.duel if is_duel(ctx, checker) else None
    items = _items(ctx, line, duel)
    people = [candidates(ctx, item) for item in people_in(items)]
    anyone, turn = everyone(ctx), ctx.state.turn
    if not (line.text.strip() or duel or ctx.state.players[1:]):  # a command, from the one player
        anyone = list(ctx.state.players) or anyone
    if not people:
        return keep_apart({"actor": [turn.player] if turn else anyone, "rival": anyone})
    if not duel and len(named := {*map(only_one, people)} - {None, ctx.state.me}) == 1:
        people = [each for each in people if named.isdisjoint(each) or not each[1:]]  # "Ann, she"
    mentioned = list(dict.fromkeys(name for each in people for name in each))
    if not duel:
        return {"actor": mentioned, "rival": anyone}
    roles = duel_roles(ctx, line)
    for role, names in list(roles.items()):
        others = [name for name in mentioned if name not in names]
        if others and len(names) == 1:
            roles.setdefault(OTHER[role], others)
    return keep_apart({role: roles.get(role, anyone) for role in OTHER})


def duel_roles(ctx: Context, line: Utterance) -> Roles:
    """The roles in a duel that the verbs give: none, if they contradict each other."""
    roles: Roles = {}
    for role, item in _sides(line, _items(ctx, line, ctx.config.duel)):
        may_be = candidates(ctx, item)
        roles[role] = [name for name in roles.get(role, may_be) if name in may_be]
    return roles if all(roles.values()) else {}


def keep_apart(roles: Roles) -> Roles:
    """Once one role is known, take that player out of the other: nobody is their own rival."""
    for role, other in OTHER.items():
        if only_one(roles[role]):
            roles[other] = [name for name in roles[other] if name not in roles[role]] or [STRANGER]
    return roles


def _items(ctx: Context, line: Utterance, duel: Duel | None) -> list[Item]:
    own: Lexicon = {}
    if duel:
        verbs = {"attacked": duel.attacked, "attacks": duel.attacks, "defends": duel.defends}
        own |= _PASSIVE | _BY | _OBJECT | lexicon("verb", verbs)
    items = with_new_names(ctx, ctx.keywords(line, own))
    nouns = {before.start for before, item in pairwise(items) if item.kind == "unknown"}
    return [
        each
        for each in items
        if not (each.text.lower().startswith("other") and each.start in nouns)
    ]


def _sides(line: Utterance, items: list[Item]) -> list[tuple[Role, Item]]:
    """The subject and the object of each verb of attack or defence."""
    sides: list[tuple[Role, Item]] = []
    for at, verb in enumerate(items):
        is_opposed = (
            verb.kind == "against" and "verb" not in kinds(items) and "me" in kinds(items[:at])
        )
        if is_opposed and kinds(items[at + 1 : at + 2]) == {"player"}:  # "my odds against Ann"
            sides += [("actor", Item("me", "")), ("rival", items[at + 1])]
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
        if before and before[-1].kind in PEOPLE and _are_adjacent(line, before[-1], verb):
            sides.append((role, before[-1]))
        after = after[1:] if after and after[0].kind in ("by", "against") else after
        if after and after[0].kind in PEOPLE and _are_adjacent(line, verb, after[0]):
            sides.append((OTHER[role], after[0]))
    return sides


def _are_adjacent(line: Utterance, first: Item, second: Item) -> bool:
    """Whether no punctuation stands between two items."""
    return not set(line.text[first.end : second.start]) & set(",.;:!?(")
