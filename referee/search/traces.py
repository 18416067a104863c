"""Where a topic stands in a book, and how much it tells to find it there."""

import math
from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from referee.library.index import Index
from referee.search.topics import Topic

_LONGEST_ECHO = 60  # words


class Place(NamedTuple):
    column: str
    offset: int
    worth: float  # 1 for the player's own word in the text, less for a synonym or a summary
    terms: tuple[str, ...]


class Trace(Struct, frozen=True):
    topic: Topic
    importance: float
    places: dict[int, list[Place]]  # by entry
    best: dict[int, float]  # the worth of its best place there


def trace(index: Index, topic: Topic) -> Trace:
    """A topic counts once, by its best wording; and a common wording tells less than a rare one."""
    found = {terms: at for terms in topic.wordings if (at := index.in_a_row(terms))}
    entries = {terms: {number for number, _, _ in at} for terms, at in found.items()}
    top = max((topic.wordings[terms] for terms in found), default=1)
    spread: dict[int, float] = {}
    for terms in sorted(found, key=topic.wordings.__getitem__):
        spread |= dict.fromkeys(entries[terms], topic.wordings[terms] / top)
    count = len(index.lengths)
    rarity = _rarity(sum(spread.values()) or 1, count)
    places: dict[int, list[Place]] = defaultdict(list)
    for terms, at in found.items():
        worth = topic.wordings[terms] * min(1, _rarity(len(entries[terms]), count) / rarity)
        for number, column, offset in at:
            places[number].append(Place(column, offset, worth, terms))
    best = {number: max(place.worth for place in each) for number, each in places.items()}
    return Trace(topic, topic.weight * rarity, dict(places), best)


def echoes(index: Index, terms: list[str]) -> dict[int, float]:
    """How much each entry words things as the question does, small words and all."""
    found: dict[int, float] = defaultdict(float)
    for pair in dict.fromkeys(pairwise(terms[:_LONGEST_ECHO])):
        if not all(each.startswith("_") for each in pair):
            entries = {number for number, _, _ in index.in_a_row(pair)}
            for number in entries:
                found[number] += _rarity(len(entries), len(index.lengths)) / math.sqrt(
                    4 * len(terms)
                )
    return found


def _rarity(entries: float, count: int) -> float:
    """Flatter than BM25's: a rulebook is so short that a word is often rare by chance."""
    return math.pow(math.log(1 + (count + 1) / (entries + 1)), 0.6)
