"""Tell on which side of a fight, or where in a list of numbers, a question puts a player."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from referee.text.tokens import Token
from referee.text.utterance import ME, THEM, Utterance
from referee.understanding.asked import OTHERS, Asked

Places = Mapping[str, int]  # by ME, THEM or a folded name, from 1
_ARTICLES = ("the", "le", "la", "l", "du", "an", "a", "un", "une")
_PASSIVE = ("am", "m", "is", "was", "being", "gets", "got", "suis", "est", "ete", "fais", "fait")


def side_named(asked: Asked, sides: Sequence[set[str]]) -> int | None:
    """The side that is the question's subject, as in "does the defender lose?"."""
    for before, token in zip([Token(""), *asked.clause], asked.clause, strict=False):
        if token.is_name or token.marks & {ME, THEM}:
            return None
        if (side := _side_of(token, sides)) and before.word in (*_ARTICLES, "", "many"):
            return side
    return None


def on_sides(line: Utterance, sides: Sequence[set[str]], values: Sequence[Any]) -> Places:
    """`sides` are the things that name each of the two, and `values` their numbers.

    The verbs and the owners of the numbers must agree.
    """
    found = {*_by_verbs(line, sides), *(() if _has_others(line) else _by_numbers(line, values))}
    places = dict(found)
    return places if len(found) == len(places) == len({*places.values()}) else {}


def in_list(line: Utterance, values: Sequence[float]) -> Places:
    """The places of those who own exactly one of a list's numbers, if it was said in order."""
    owners: list[str] = []
    for each in line.quantities:
        if len(owners) < len(values) and each.value == values[len(owners)]:
            owners.append(_owner(line, each.at))
    if len(owners) < len(values) or not all(owners) or _has_others(line):
        return {}
    return {owner: at for at, owner in enumerate(owners, 1) if owners.count(owner) == 1}


def place_of(person: str, places: Places, is_duel: bool) -> int | None:
    """In a duel, whoever is not on one side is on the other."""
    if person in places or not person:
        return places.get(person)
    others = [place for each, place in places.items() if each != ME]
    if person != ME and len(others) == 1 and ME in places and (person == THEM or THEM in places):
        return others[0]
    if not is_duel or len({*places.values()}) != 1:
        return None
    is_another = (person == ME) != (ME in places) or THEM not in (person, *places)
    return 3 - next(iter(places.values())) if is_another else None


def _by_verbs(line: Utterance, sides: Sequence[set[str]]) -> list[tuple[str, int]]:
    """The first "I attack" or "her defence". "Against the attacker" is nobody's."""
    for at, token in enumerate(line.tokens):
        before, side = line.token(at - 1), _side_of(token, sides)
        is_passive = before.word in _PASSIVE and not token.word.endswith(("ing", "er"))
        is_near = any(each.is_name or each.marks & {ME, THEM} for each in line.tokens[:at][-3:])
        is_near &= not _has_others(line) or before.word in ("i", "je", "j")
        if side and is_near and token.owner and not (before.word in _ARTICLES or is_passive):
            return [(token.owner, side)] if token.opens & sides[side - 1] else []
    return []


def _by_numbers(line: Utterance, values: Sequence[Any]) -> list[tuple[str, int]]:
    first, second = ({*each} if isinstance(each, list | tuple) else {each} for each in values)
    owners = [
        {_owner(line, each.at) for each in line.quantities if each.value in own}
        for own in (first - second, second - first)
    ]
    if any(len(each) != 1 or "" in each for each in owners) or owners[0] == owners[1]:
        return []
    return [(each.pop(), side) for side, each in enumerate(owners, 1)]


def _has_others(line: Utterance) -> bool:
    """Whether it speaks of "my son", whose numbers the tokens take for the speaker's."""
    return any(ME in my.marks and noun.word in OTHERS for my, noun in pairwise(line.tokens))


def _side_of(token: Token, sides: Sequence[set[str]]) -> int | None:
    named = [side for side, things in enumerate(sides, 1) if token.things & things]
    return named[0] if len(named) == 1 else None


def _owner(line: Utterance, at: int) -> str:
    """A number is that of whoever was last spoken of, but for "5 for me" and "5 points à Ann"."""
    for link in (at + 1, at + 2):
        after = line.token(link + 1)
        is_person = after.is_name or after.word in ("me", "him", "her", "moi", "lui", "elle")
        if line.token(link).word in ("for", "pour", "chez") and is_person:
            return after.owner
    return line.tokens[at].owner
