"""Where a topic stands in a book, and how much it tells to find it there."""

import math
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from referee.library.index import Index
from referee.search.topics import Topic


class Place(NamedTuple):
    column: str
    offset: int
    worth: float  # 1 for the player's own word in the text, less for a synonym or a summary
    terms: tuple[str, ...]


@dataclass(frozen=True)
class Trace:
    topic: Topic
    importance: float
    places: dict[int, list[Place]]  # by entry
    best: dict[int, float]  # the worth of its best place there


def trace(index: Index, topic: Topic) -> Trace:
    """A topic counts once, by its best wording; and a common wording tells less than a rare one."""
    found = {terms: at for terms in topic.wordings if (at := _occurrences(index, terms))}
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


def _rarity(entries: float, count: int) -> float:
    """Flatter than BM25's: a rulebook is so short that a word is often rare by chance."""
    return math.pow(math.log(1 + (count + 1) / (entries + 1)), 0.6)


def _occurrences(index: Index, terms: tuple[str, ...]) -> list[tuple[int, str, int]]:
    """Where these terms stand in a row. Small words are common, so they are checked last."""
    starts: list[tuple[int, str, int]] | None = None
    for at in sorted(range(len(terms)), key=lambda at: terms[at].startswith("_")):
        found = [(n, column, offset - at) for n, column, offset in index.occurrences(terms[at])]
        starts = found if starts is None else sorted(set(starts).intersection(found))
        if not starts:
            break
    return starts or []
