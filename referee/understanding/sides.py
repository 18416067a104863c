"""Tell from a line's verbs who attacks and who defends."""

from collections.abc import Mapping, Sequence

from referee.text.tokens import Token
from referee.text.utterance import ME, THEM
from referee.understanding.asked import OTHERS
from referee.understanding.owners import ARTICLES, POSSESSIVES, SUBJECTS, Owners

_BEING = {
    "am",
    "m",
    "is",
    "was",
    "being",
    "get",
    "gets",
    "got",
    "suis",
    "est",
    "ete",
    "fais",
    "fait",
}
_SMALL = _BEING | {"the", "one", "who", "qui", "me", "se", "l", "ai", "a", "en", "in", "s", "moi"}
_NOUN_ENDINGS = ("cker", "nder", "eur", "ant")
_PASSIVE_ENDINGS = ("ed", "quer", "quee", "shot")


def sides_of(owners: Owners, things: Sequence[set[str]]) -> dict[str, int]:
    """Who is on side 1 and 2, which these things name. Empty if the verbs disagree."""
    found: set[tuple[str, int]] = set()
    for at, token in enumerate(owners.line.tokens):
        if (side := side_of(token, things)) and token.opens & things[side - 1]:
            found |= _around(owners, at, side)
    return if_agreed(found)


def if_agreed(found: set[tuple[str, int]]) -> dict[str, int]:
    """These players' sides, unless one has two, or another shares the speaker's."""
    sides = dict(found)
    is_alone = ME not in sides or [*sides.values()].count(sides[ME]) == 1
    return sides if len(found) == len(sides) and is_alone else {}


def side_of(token: Token, sides: Sequence[set[str]]) -> int | None:
    named = [side for side, things in enumerate(sides, 1) if token.things & things]
    return named[0] if len(named) == 1 else None


def place_of(person: str, places: Mapping[str, int], is_duel: bool) -> int | None:
    """In a duel, whoever is not on one side is on the other."""
    if person in places or not person:
        return places.get(person)
    others = {place for each, place in places.items() if each != ME}
    if person != ME and len(others) == 1 and ME in places and (person == THEM or THEM in places):
        return others.pop()
    if not is_duel or len({*places.values()}) != 1:
        return None
    is_another = (person == ME) != (ME in places) or THEM not in (person, *places)
    return 3 - next(iter(places.values())) if is_another else None


def _around(owners: Owners, at: int, side: int) -> set[tuple[str, int]]:
    """The subject and the object of one word of attack or defence. "The attacker" has neither."""
    line, people, token = owners.line, owners.people, owners.line.tokens[at]
    start = at
    while line.token(start - 1).word in _SMALL or _opens_a_relative(line.tokens, start):
        start -= 1
    small = [each.word for each in line.tokens[start:at]]
    if line.token(start - 1).word in ("not", "t", "pas"):
        return set()
    if token.word.endswith(_NOUN_ENDINGS):
        mine = next((n for n in (at - 1, at - 2) if line.token(n).word in POSSESSIVES), -1)
        if mine in people and side == 2:  # "my lone defender"; but "my attacker" attacks me
            return {(people[mine], side)}
        if at + 1 in people and line.token(at + 1).is_capital:  # "defender Ruth"
            return {(people[at + 1], side)}
    if small[-1:] in (["en"], ["in"]):  # "je fais 6 en défense"
        return {(who, side)} if (who := owners.subject(at)) else set()
    if line.token(at - 1).word in ARTICLES and _BEING.isdisjoint(small):
        return set()
    end = at + 1
    while line.token(end).things & token.things and not line.token(end).opens & token.things:
        end += 1
    is_passive = small and small[-1] in _BEING and token.word.endswith(_PASSIVE_ENDINGS)
    side = 2 if is_passive or line.token(end).word in ("by", "par") else side
    subject = people.get(start - 1) or (ME if "moi" in small else "")
    found = {(subject, side)} if subject else set()
    if {"m", "me"} & {*small} and subject != ME and side == 1:  # "elle m'attaque"
        found.add((ME, 2))
    end += line.token(end).word in ("by", "par", "against", "contre", "on", "at")
    end += line.token(end + 1).word in OTHERS
    is_object = end in people and line.token(end).word not in SUBJECTS
    return found | {(people[end], 3 - side)} if is_object else found


def _opens_a_relative(tokens: list[Token], at: int) -> bool:
    """As in "Ann, who attacks"."""
    return at > 0 and tokens[at - 1].word == "," and tokens[at].word in ("who", "qui")
