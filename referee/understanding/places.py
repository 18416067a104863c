"""Tell on which side of a fight, or where in a list of numbers, a question puts a player."""

from collections.abc import Sequence
from typing import Any

from referee.text.tokens import Token
from referee.text.utterance import ME, THEM, Utterance
from referee.understanding.asked import Asked
from referee.understanding.owners import ARTICLES, Owners
from referee.understanding.sides import if_agreed, side_of, sides_of

Places = dict[str, int]  # by ME, THEM or a folded name, from 1


def side_named(asked: Asked, sides: Sequence[set[str]]) -> int | None:
    """The side that is the question's subject, as in "does the defender lose?"."""
    for before, token in zip([Token(""), *asked.clause], asked.clause, strict=False):
        if token.is_name or token.marks & {ME, THEM}:
            return None
        if (side := side_of(token, sides)) and before.word in (*ARTICLES, "", "many"):
            return side
    return None


def on_sides(line: Utterance, sides: Sequence[set[str]], values: Sequence[Any]) -> Places:
    """`sides` are the things that name each of the two, and `values` their numbers.

    The verbs and the owners of the numbers must agree.
    """
    owners = Owners(line)
    return if_agreed({*sides_of(owners, sides).items(), *_by_numbers(owners, values)})


def in_list(line: Utterance, values: Sequence[float]) -> Places:
    """The places of those who own exactly one of a list's numbers, if it was said in order."""
    whose, owners = Owners(line), list[str]()
    for each in line.quantities:
        if len(owners) < len(values) and each.value == values[len(owners)]:
            owners.append(whose.of(each.at))
    if len(owners) < len(values) or not all(owners):
        return {}
    return {owner: at for at, owner in enumerate(owners, 1) if owners.count(owner) == 1}


def _by_numbers(whose: Owners, values: Sequence[Any]) -> list[tuple[str, int]]:
    first, second = ({*each} if isinstance(each, list | tuple) else {each} for each in values)
    owners = [
        {whose.of(each.at) for each in whose.line.quantities if each.value in own}
        for own in (first - second, second - first)
    ]
    if any(len(each) != 1 or "" in each for each in owners) or owners[0] == owners[1]:
        return []
    return [(each.pop(), side) for side, each in enumerate(owners, 1)]
