"""Find where a question's topics match in a book, and weigh them by their rarity there."""

import heapq
import math
from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from referee.library.index import Index
from referee.library.indexing import Entry
from referee.search.player_counts import players_in_question
from referee.search.query import Topic, language_of_query, topics
from referee.search.stock import stock_answers
from referee.text.terms import term
from referee.text.utterance import Utterance

_CANDIDATES = 25
_STOCK_ANSWER = 0.7  # what it counts for in choosing candidates, where a rare word has about 1.5
_MOST_BIGRAM_WORDS = 60
_HIGHLIGHTED = 0.3  # a match's strength times its topic's weight


class Match(NamedTuple):
    """One place in an entry where a topic stands."""

    column: str  # of the index: heading, section, text, title or digest
    offset: int  # in words
    strength: float  # 1 for the player's own word, less for a synonym or a correction
    terms: tuple[str, ...]


class TopicMatches(Struct, frozen=True):
    topic: Topic
    importance: float  # its weight times its rarity
    by_entry: dict[int, list[Match]]
    strongest: dict[int, float]  # by entry: the strength of its best match


class Matches:
    """All that one question matches in one index. Entries are given by their numbers."""

    def __init__(self, index: Index, question: Utterance) -> None:
        self.index, self.question = index, question
        language = language_of_query(question)
        self.topics = [match_topic(index, topic) for topic in topics(index, question, language)]
        self.bigrams = _bigram_scores(index, [term(word, language) for word in question.words])
        self.stock = stock_answers(index, question)
        self.players = players_in_question(question)

    def candidates(self) -> list[Entry]:
        """The passages that cover most of the question: only these are ranked."""
        covered: dict[int, float] = defaultdict(float)
        for each in self.topics:
            for number, strength in each.strongest.items():
                covered[number] += strength * each.importance
        for answers in self.stock.values():
            for number in (*answers.offsets, *answers.headed):
                covered[number] += _STOCK_ANSWER
        best = heapq.nlargest(_CANDIDATES, covered, covered.__getitem__)
        return list(map(self.index.entry, best))

    def coverage(self, number: int) -> float:
        """How much of the whole question an entry has, from 0 to 1."""
        covered = sum(each.importance * each.strongest.get(number, 0) for each in self.topics)
        return covered / (sum(each.importance for each in self.topics) or 1)

    def terms(self, number: int) -> frozenset[str]:
        """The stems by which an entry was found, for highlighting."""
        return frozenset(
            stem
            for each in self.topics
            for match in each.by_entry.get(number, ())
            if match.strength * each.topic.weight > _HIGHLIGHTED
            for stem in match.terms
        )


def match_topic(index: Index, topic: Topic) -> TopicMatches:
    """A wording that is more common than its topic as a whole makes a weaker match."""
    found = {terms: at for terms in topic.wordings if (at := index.phrase_occurrences(terms))}
    entries = {terms: {number for number, _, _ in at} for terms, at in found.items()}
    top = max((topic.wordings[terms] for terms in found), default=1)
    # An entry counts towards the topic's frequency once, by its best wording.
    counts: dict[int, float] = {}
    for terms in sorted(found, key=topic.wordings.__getitem__):
        counts |= dict.fromkeys(entries[terms], topic.wordings[terms] / top)
    total = len(index.lengths)
    rarity = _rarity(sum(counts.values()) or 1, total)
    by_entry: dict[int, list[Match]] = defaultdict(list)
    for terms, at in found.items():
        strength = topic.wordings[terms] * min(1, _rarity(len(entries[terms]), total) / rarity)
        for number, column, offset in at:
            by_entry[number].append(Match(column, offset, strength, terms))
    strongest = {n: max(match.strength for match in each) for n, each in by_entry.items()}
    return TopicMatches(topic, topic.weight * rarity, dict(by_entry), strongest)


def _bigram_scores(index: Index, terms: list[str]) -> dict[int, float]:
    """By entry: the rarity of the question's word pairs that it has, small words included."""
    scores: dict[int, float] = defaultdict(float)
    for bigram in dict.fromkeys(pairwise(terms[:_MOST_BIGRAM_WORDS])):
        if not all(each.startswith("_") for each in bigram):
            entries = {number for number, _, _ in index.phrase_occurrences(bigram)}
            score = _rarity(len(entries), len(index.lengths)) / math.sqrt(4 * len(terms))
            for number in entries:
                scores[number] += score
    return scores


def _rarity(entries: float, total: int) -> float:
    """Like BM25's inverse document frequency, but flatter, since rulebooks are short."""
    return math.pow(math.log(1 + (total + 1) / (entries + 1)), 0.6)
