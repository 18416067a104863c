"""The features by which passages are ranked. Each is a number, nearly always from 0 to 1.

After a change here, fit their weights again: `python -m training.search`.
"""

import math
from collections import defaultdict
from itertools import pairwise

from referee.library.indexing import Entry, headings
from referee.search import vectors
from referee.search.candidate import Candidate, Found, coverage
from referee.search.matches import WEAK, Matches, TopicMatches
from referee.search.wording import wording_features
from referee.text.terms import content_words, term

_SENTENCE, _BESIDE = 14, 3  # distances, in words
_NEIGHBOURS = (-4, -3, -2, -1, 1)  # passages
_MOST_MATCHES = 12  # of one topic in one passage
_EXACT = 0.95  # the strength above which a match is the player's own word
_UNRELATED = 0.4  # the cosine up to which two words have nothing in common


class Features:
    """Computes the features of each candidate for one question."""

    def __init__(self, matches: Matches) -> None:
        self._matches, self._index, self._topics = matches, matches.index, matches.topics
        columns = zip(*self._index.lengths.values(), strict=True)
        self._mean_lengths = [1 + sum(lengths) / len(lengths) for lengths in columns]
        self._titled = [each for each in self._topics if _is_titled(each)]
        self._recurrences = [_recurrence(each) for each in self._topics]

    def of(self, candidate: Candidate) -> dict[str, float]:
        return {
            **self._words(candidate),
            **self._context(candidate),
            **self._meaning(candidate),
            **wording_features(candidate),
        }

    def _words(self, candidate: Candidate) -> dict[str, float]:
        """Which of the question's words it has, and how they stand in it."""
        number, found, matches = candidate.entry.number, candidate.found, self._matches
        lengths = zip(self._index.lengths[number], self._mean_lengths, strict=True)
        text_length, digest_length = (length / mean for length, mean in lengths)
        has = [each.importance * each.strongest.get(number, 0) for each in self._topics]
        numbers = (x for x, each in zip(has, self._topics, strict=True) if each.topic.is_number)
        recurring = (x * y for x, y in zip(has, self._recurrences, strict=True))
        return {
            "coverage": coverage(found),
            "matched": sum(has) / 4,
            "exact_coverage": coverage(found, lambda match: match.strength > _EXACT),
            "numbers_matched": sum(numbers) / matches.findable,
            "recurring_words": sum(recurring) / matches.findable,
            "missed_title_word": max(
                (each.importance * (1 - each.strongest.get(number, 0)) for each in self._titled),
                default=0,
            ),
            "bm25_text": _bm25(found, "text", text_length),
            "bm25_digest": _bm25(found, "digest", digest_length),
            "bm25_title": _bm25(found, "title"),
            "proximity": _proximity(found),
            "adjacency": _adjacency(found),
            "bigrams": matches.bigrams.get(number, 0),
            "densest_sentence": _densest_sentence(candidate),
            "early_in_text": coverage(candidate.in_text, lambda match: 10 / (10 + match.offset)),
            "beside_number": "how_many" in matches.question.kinds and _beside_number(candidate),
            "counts_what_is_asked": max(candidate.counted.values(), default=0),
        }

    def _context(self, candidate: Candidate) -> dict[str, float]:
        """Its headings, its neighbours and its place in the book."""
        entry, found = candidate.entry, candidate.found
        same_heading = _heading_similarity(entry, found)
        return {
            "bm25_heading": _bm25(found, "heading"),
            "bm25_section": _bm25(found, "section"),
            "same_heading": same_heading,
            "opens_same_heading": same_heading and same_heading * self._is_first(entry),
            "neighbours": self._added_by_neighbours(entry.number),
            "late_in_book": entry.number / next(reversed(self._index.lengths)),
            "digest_only": entry.file is None,
        }

    def _meaning(self, candidate: Candidate) -> dict[str, float]:
        """What it has in common with the question in other words."""
        matches, number, its = self._matches, candidate.entry.number, candidate.word_vectors
        stock = matches.stock.values()
        rarities = (len(each.offsets) ** -0.5 for each in stock if number in each.offsets)
        return {
            "same_subject": vectors.cosine(matches.vector, vectors.total(its)),
            "related_words": sum(
                share * max(0, vectors.nearest(word, its) - _UNRELATED)
                for share, word in matches.unknown
            ),
            "stock_answer": max(rarities, default=0),
            "stock_phrases": min(3, len(candidate.stock_offsets)) / 3,
            "stock_heading": any(number in each.headed for each in stock),
            "stock_answer_alone": bool(candidate.stock_offsets) / max(1, matches.importance),
        }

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
        return added / self._matches.findable


def _is_titled(topic: TopicMatches) -> bool:
    """Whether a heading has it: it is then one of the book's own terms."""
    found = (match for each in topic.by_entry.values() for match in each)
    is_heading = (each.column == "heading" and each.strength > WEAK for each in found)
    return not topic.topic.is_number and any(is_heading)


def _recurrence(topic: TopicMatches) -> float:
    """A passage repeats the words that it is about, and has the others once."""
    times = sum(map(len, topic.by_entry.values()))
    return math.log(times / len(topic.by_entry)) if times else 0


def _bm25(found: Found, column: str, length: float = 0.75) -> float:
    """Term frequency in one column: each repetition adds less, and less still in a long passage."""
    total = 0.0
    for share, matches in found:
        times = sum(match.strength**2 for match in matches if match.column == column)
        total += share * times / (times + 0.4 + 0.8 * length)
    return total


def _beside_number(candidate: Candidate) -> float:
    """The share of the question that is matched beside a number."""
    beside = {at + step for at in candidate.numbers for step in range(1 - _BESIDE, 1 + _BESIDE)}
    return coverage(candidate.in_text, lambda match: match.offset in beside)


def _densest_sentence(candidate: Candidate) -> float:
    """The most of the question that a sentence has, for its length."""
    pairs = zip(candidate.by_sentence, candidate.sentences, strict=True)
    return max((4 * sum(has.values()) / math.sqrt(len(said) + 8) for has, said in pairs), default=0)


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
