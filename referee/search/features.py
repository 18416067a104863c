"""The features by which passages are ranked. Each is a number, nearly always from 0 to 1.

After a change here, fit their weights again: `python -m training.search`.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from itertools import pairwise

from referee.library.indexing import Entry, headings
from referee.search.matches import Match, Matches
from referee.search.wording import wording_features
from referee.text.numbers import CARDINALS
from referee.text.terms import content_words, term
from referee.text.words import words

# For each topic that a passage has: its share of the question, and its matches there.
Found = list[tuple[float, list[Match]]]

_SENTENCE, _BESIDE = 14, 3  # distances, in words
_NEIGHBOURS = (-4, -3, -2, -1, 1)  # passages
_MOST_MATCHES = 12  # of one topic in one passage
_EXACT = 0.95  # the strength above which a match is the player's own word


class Features:
    """Computes the features of each candidate for one question."""

    def __init__(self, matches: Matches) -> None:
        self._matches, self._index, self._topics = matches, matches.index, matches.topics
        # A topic that is nowhere in the book cannot tell one passage from another.
        self._total = sum(each.importance for each in self._topics if each.strongest) or 1

    def of(self, entry: Entry) -> dict[str, float]:
        number, question = entry.number, self._matches.question
        found = [
            (each.importance / self._total, each.by_entry[number])
            for each in self._topics
            if number in each.by_entry
        ]
        text = words(entry.passage.text)
        in_text = [(share, [m for m in each if m.column == "text"]) for share, each in found]
        same_heading = _heading_similarity(entry, found)
        text_length, digest_length = self._relative_lengths(number)
        return {
            "coverage": _coverage(found),
            "coverage_without_rarity": self._coverage_without_rarity(number),
            "exact_coverage": _coverage(found, lambda match: match.strength > _EXACT),
            "bm25_text": _bm25(found, "text", text_length),
            "bm25_digest": _bm25(found, "digest", digest_length),
            "bm25_title": _bm25(found, "title"),
            "bm25_heading": _bm25(found, "heading"),
            "same_heading": same_heading,
            "first_under_same_heading": same_heading and same_heading * self._is_first(entry),
            "proximity": _proximity(found),
            "adjacency": _adjacency(found),
            "bigrams": self._matches.bigrams.get(number, 0),
            "early_in_text": _coverage(in_text, lambda match: 10 / (10 + match.offset)),
            "beside_number": _beside_number(in_text, text) if "how_many" in question.kinds else 0,
            "neighbours": self._added_by_neighbours(number),
            "late_in_book": number / next(reversed(self._index.lengths)),
            "digest_only": entry.file is None,
            **wording_features(question, entry.passage, text),
        }

    def _coverage_without_rarity(self, number: int) -> float:
        covered = sum(each.topic.weight * each.strongest.get(number, 0) for each in self._topics)
        return covered / (sum(each.topic.weight for each in self._topics) or 1)

    def _relative_lengths(self, number: int) -> list[float]:
        """Of an entry's text and of its digest, where 1 is the book's mean."""
        lengths = zip(self._index.lengths[number], self._mean_lengths, strict=True)
        return [length / mean for length, mean in lengths]

    @cached_property
    def _mean_lengths(self) -> list[float]:
        columns = zip(*self._index.lengths.values(), strict=True)
        return [1 + sum(lengths) / len(lengths) for lengths in columns]

    def _is_first(self, entry: Entry) -> bool:
        """Whether it is the first passage under its heading."""
        if entry.number - 1 not in self._index.lengths:
            return True
        before = self._index.entry(entry.number - 1).passage
        return (before.section, before.heading) != (entry.passage.section, entry.passage.heading)

    def _added_by_neighbours(self, number: int) -> float:
        """How much more of the question is covered together with the passages around it."""
        added = 0.0
        for each in self._topics:
            around = max(each.strongest.get(number + step, 0) for step in _NEIGHBOURS)
            added += each.importance * max(0, around - each.strongest.get(number, 0))
        return added / self._total


def _coverage(found: Found, factor: Callable[[Match], float] = lambda _: 1) -> float:
    """The share of the question that is matched. Each topic counts once, by its best match."""
    return sum(
        share * max((match.strength * factor(match) for match in matches), default=0)
        for share, matches in found
    )


def _bm25(found: Found, column: str, length: float = 0.75) -> float:
    """Term frequency in one column: each repetition adds less, and less still in a long passage."""
    total = 0.0
    for share, matches in found:
        times = sum(match.strength**2 for match in matches if match.column == column)
        total += share * times / (times + 0.4 + 0.8 * length)
    return total


def _beside_number(found: Found, text: list[str]) -> float:
    """The share of the question that is matched beside a number."""
    numbers = (at for at, word in enumerate(text) if word.isdigit() or CARDINALS.get(word, 0) > 1)
    beside = {at + step for at in numbers for step in range(1 - _BESIDE, 1 + _BESIDE)}
    return _coverage(found, lambda match: match.offset in beside)


def _heading_similarity(entry: Entry, found: Found) -> float:
    """The share of the question in the heading, times the share of the heading in the question."""
    strengths: dict[str, float] = defaultdict(float)
    asked = 0.0
    for share, matches in found:
        in_heading = [match for match in matches if match.column == "heading"]
        asked += share * bool(in_heading)
        for match in in_heading:
            strengths |= {each: max(strengths[each], match.strength) for each in match.terms}
    if not asked:
        return 0
    language = entry.language or "en"
    names = (
        [
            strengths[term(word, language)]
            for word in content_words(name, language)
            if not word.isdigit()
        ]
        for name in headings(entry.passage)
    )
    return asked * max((sum(name) / len(name) for name in names if name), default=0)


def _proximity(found: Found) -> float:
    """The largest share of the question that is matched within one sentence's length."""
    places = sorted(
        (match.column, match.offset, topic, share * match.strength)
        for topic, (share, matches) in enumerate(found)
        for match in matches[:_MOST_MATCHES]
    )
    most = 0.0
    for first, (column, start, _, _) in enumerate(places):
        near: dict[int, float] = {}
        for other, offset, topic, covered in places[first : first + _SENTENCE]:
            if other != column or offset > start + _SENTENCE:
                break
            near[topic] = max(near.get(topic, 0), covered)
        most = max(most, sum(near.values()))
    return most


def _adjacency(found: Found) -> float:
    """How much of what the question has side by side stands side by side in the passage."""
    total = 0.0
    for (share, matches), (next_share, next_matches) in pairwise(found):
        beside = (
            one.strength * other.strength
            for one in matches[:_MOST_MATCHES]
            for other in next_matches[:_MOST_MATCHES]
            if one.column == other.column and 0 < abs(other.offset - one.offset) <= _BESIDE
        )
        total += (share + next_share) / 2 * max(beside, default=0)
    return total
