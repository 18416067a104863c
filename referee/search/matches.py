"""Find where a question's topics match in a book, and weigh them by their rarity there."""

import heapq
import math
from collections import defaultdict
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from referee.library.index import Index
from referee.library.indexing import Entry
from referee.search import glossary, vectors
from referee.search.player_counts import players_in_question
from referee.search.query import LIGHT, Topic, language_of_query, topics
from referee.search.stock import stock_answers
from referee.search.vectors import Vector
from referee.text.terms import term
from referee.text.tokens import Token
from referee.text.utterance import Utterance
from referee.text.words import LANGUAGES, fold

WEAK = 0.6  # the strength under which a match is only of a related word
_CANDIDATES = 25
_MOST_UNKNOWN = 3
_BEFORE_A_UNIT = ("how many", "how much", "combien de", "combien d")
_STOCK_ANSWER = 0.7  # what it counts for in choosing candidates, where a rare word has about 1.5
_MOST_BIGRAM_WORDS = 60
_BILINGUAL = 0.2  # an index's words in its second language, against those in its first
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

    @property
    def strength(self) -> float:
        """Of its best match in the whole book."""
        return max(self.strongest.values(), default=0)


class Matches:
    """All that one question matches in one index. Entries are given by their numbers."""

    def __init__(self, index: Index, question: Utterance) -> None:
        self.index, self.question = index, question
        self.language = language = language_of_query(question)
        self._said = topics(index, question, language)
        self.topics = [match_topic(index, topic) for _, topic in self._said]
        self.importance = sum(each.importance for each in self.topics) or 1
        # A topic that is nowhere in the book cannot tell one passage from another.
        self.findable = sum(each.importance for each in self.topics if each.strongest) or 1
        self.bigrams = _bigram_scores(index, [term(word, language) for word in question.words])
        self.stock = stock_answers(index, question)
        self.players = players_in_question(question)

    @cached_property
    def unit(self) -> TopicMatches | None:
        """What "how many" asks for."""
        for (tokens, _), matches in zip(self._said, self.topics, strict=True):
            if fold(self.question.text[: tokens[0].start]).rstrip(" '").endswith(_BEFORE_A_UNIT):
                return matches
        return None

    @cached_property
    def vector(self) -> Vector:
        """Of the whole question, with each topic by its importance."""
        return vectors.total(
            vectors.scaled(self._vector(token), each.importance / math.sqrt(len(tokens)))
            for (tokens, _), each in zip(self._said, self.topics, strict=True)
            for token in tokens
        )

    @cached_property
    def unknown(self) -> list[tuple[float, Vector]]:
        """The words that the book lacks, each as its share of the question and its vector."""
        found = [
            (each.importance / self.importance, vector)
            for (tokens, _), each in zip(self._said, self.topics, strict=True)
            if each.strength < WEAK and (vector := self._vector(tokens[-1]))
        ]
        return sorted(found, key=lambda each: -each[0])[:_MOST_UNKNOWN]

    @cached_property
    def untranslated(self) -> list[str]:
        """The words that were not found, where the book may well have them in its own language."""
        sizes = {each: len(self.index.spellings.get(each, ())) for each in LANGUAGES}
        book, other = sorted(LANGUAGES, key=lambda each: -sizes[each])
        if self.question.language == book or sizes[other] >= _BILINGUAL * sizes[book]:
            return []
        # A lone word with no accent does not tell its language, but the glossary may.
        is_told = self.question.language or not self.question.text.isascii()
        return [
            self.question.text[tokens[0].start : tokens[-1].end]
            for (tokens, topic), each in zip(self._said, self.topics, strict=True)
            if topic.weight > LIGHT and tokens[0].word.isalpha() and not each.strongest
            if is_told or not glossary.senses([tokens[0].word], book)
        ]

    def _vector(self, token: Token) -> Vector:
        is_number = token.form in ("digits", "word")
        return () if is_number else vectors.vector(term(token.word, self.language), self.language)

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
        return covered / self.importance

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
