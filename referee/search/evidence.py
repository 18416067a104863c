"""The signs that a passage answers a question. Each is a number, nearly always from 0 to 1."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import pairwise

from referee.library.index import Index
from referee.library.indexing import Entry, headings
from referee.search.kinds import Kind
from referee.search.topics import likely_language, spelt, topics
from referee.search.traces import Place, echoes, trace
from referee.text.numbers import CARDINALS
from referee.text.terms import telling, term
from referee.text.words import Language, words

# For each topic that a passage has: its share of the question, and where it stands.
Found = list[tuple[float, list[Place]]]

_SENTENCE, _BESIDE = 14, 3  # in words
_SCRAP = 16  # words, of a caption or a label
_LOOKED_AT = 12  # places of one topic in one passage
_HIGHLIGHTED, _OWN_WORD = 0.3, 0.95  # of a place's worth


class Evidence:
    def __init__(self, index: Index, question: str, language: Language | None) -> None:
        said = spelt(question)
        language = language or likely_language(said)
        self.index = index
        self.kind = Kind(said)
        self.traces = [trace(index, topic) for topic in topics(index, question, language)]
        self._echoes = echoes(index, [term(word, language) for word in said])
        # A topic that is nowhere in the book cannot tell one passage from another.
        self._whole = sum(each.importance for each in self.traces if each.best)

    def candidates(self, most: int) -> list[Entry]:
        """The passages that cover most of the question."""
        covers: dict[int, float] = defaultdict(float)
        for each in self.traces:
            for number, worth in each.best.items():
                covers[number] += worth * each.importance
        return list(map(self.index.entry, heapq.nlargest(most, covers, covers.__getitem__)))

    def cover(self, number: int) -> float:
        """How much of the whole question this entry has."""
        covered = sum(each.importance * each.best.get(number, 0) for each in self.traces)
        return covered / sum(each.importance for each in self.traces)

    def terms(self, number: int) -> frozenset[str]:
        """The stems that decide."""
        places = (
            place
            for each in self.traces
            for place in each.places.get(number, ())
            if place.worth * each.topic.weight > _HIGHLIGHTED
        )
        return frozenset(each for place in places for each in place.terms)

    def signs(self, entry: Entry) -> dict[str, float]:
        passage, number = entry.passage, entry.number
        found = [
            (each.importance / self._whole, each.places[number])
            for each in self.traces
            if number in each.places
        ]
        text = words(passage.text)
        in_text = [(share, [p for p in places if p.column == "text"]) for share, places in found]
        named = _named(entry, found)
        is_scrap = 0 < len(text) < _SCRAP and passage.text.rstrip()[-1] not in ".!?)»”"
        text_length, digest_length = self._lengths(number)
        return {
            "cover": _covered(found),
            "topics": sum(each.topic.weight * each.best.get(number, 0) for each in self.traces)
            / sum(each.topic.weight for each in self.traces),
            "literal": _covered(found, lambda place: place.worth > _OWN_WORD),
            "text": _often(found, "text", text_length),
            "digest": _often(found, "digest", digest_length),
            "title": _often(found, "title"),
            "heading": _often(found, "heading"),
            "named": named,
            "opens": named and named * self._opens(entry),
            "together": _together(found),
            "in_a_row": _in_a_row(found),
            "verbatim": self._echoes.get(number, 0),
            "early": _covered(in_text, lambda place: 10 / (10 + place.offset)),
            "counted": _counted(in_text, text) if self.kind.wants_number else 0,
            "context": self._context(number, (-4, -3, -2, -1, 1)),
            "late": number / next(reversed(self.index.lengths)),
            "scrap": is_scrap and passage.kind == "rule",
            "not_printed": entry.file is None,
            **self.kind.signs(passage, text),
        }

    def _lengths(self, number: int) -> list[float]:
        """Of its text and its digest, where 1 is usual."""
        return [n / usual for n, usual in zip(self.index.lengths[number], self._usual, strict=True)]

    @cached_property
    def _usual(self) -> list[float]:
        columns = zip(*self.index.lengths.values(), strict=True)
        return [1 + sum(lengths) / len(lengths) for lengths in columns]

    def _opens(self, entry: Entry) -> bool:
        """Whether it is the first under its heading."""
        if entry.number - 1 not in self.index.lengths:
            return True
        before = self.index.entry(entry.number - 1).passage
        return (before.section, before.heading) != (entry.passage.section, entry.passage.heading)

    def _context(self, number: int, steps: Iterable[int]) -> float:
        """What the passages around it add."""
        added = 0.0
        for each in self.traces:
            own = each.best.get(number, 0)
            added += each.importance * (
                max(own, *(each.best.get(number + s, 0) for s in steps)) - own
            )
        return added / self._whole


def _covered(found: Found, counts: Callable[[Place], float] = lambda _: 1) -> float:
    """Each topic counts once, at its best place."""
    return sum(
        share * max((place.worth * counts(place) for place in places), default=0)
        for share, places in found
    )


def _often(found: Found, column: str, length: float = 0.75) -> float:
    """As BM25 has it: each repetition adds less, and less still in a long passage."""
    total = 0.0
    for share, places in found:
        times = sum(place.worth**2 for place in places if place.column == column)
        total += share * times / (times + 0.4 + 0.8 * length)
    return total


def _counted(found: Found, text: list[str]) -> float:
    """How much of the question stands beside a number."""
    numbers = (at for at, word in enumerate(text) if word.isdigit() or CARDINALS.get(word, 0) > 1)
    beside = {at + step for at in numbers for step in range(1 - _BESIDE, 1 + _BESIDE)}
    return _covered(found, lambda place: place.offset in beside)


def _named(entry: Entry, found: Found) -> float:
    """How nearly the question and the passage's heading are the same."""
    worths: dict[str, float] = defaultdict(float)
    asked = 0.0
    for share, places in found:
        headed = [place for place in places if place.column == "heading"]
        asked += share * bool(headed)
        for place in headed:
            worths |= {each: max(worths[each], place.worth) for each in place.terms}
    if not asked:
        return 0
    language = entry.language or "en"
    names = (
        [worths[term(word, language)] for word in telling(name, language) if not word.isdigit()]
        for name in headings(entry.passage)
    )
    return asked * max((sum(name) / len(name) for name in names if name), default=0)


def _together(found: Found) -> float:
    """The most of the question that stands within one sentence's length."""
    places = sorted(
        (place.column, place.offset, topic, share * place.worth)
        for topic, (share, each) in enumerate(found)
        for place in each[:_LOOKED_AT]
    )
    most = 0.0
    for first, (column, start, _, _) in enumerate(places):
        near: dict[int, float] = {}
        for other, offset, topic, worth in places[first : first + _SENTENCE]:
            if other != column or offset > start + _SENTENCE:
                break
            near[topic] = max(near.get(topic, 0), worth)
        most = max(most, sum(near.values()))
    return most


def _in_a_row(found: Found) -> float:
    """How much of what was said side by side stands side by side."""
    total = 0.0
    for (share, places), (next_share, next_places) in pairwise(found):
        beside = (
            one.worth * other.worth
            for one in places[:_LOOKED_AT]
            for other in next_places[:_LOOKED_AT]
            if one.column == other.column and 0 < abs(other.offset - one.offset) <= _BESIDE
        )
        total += (share + next_share) / 2 * max(beside, default=0)
    return total
