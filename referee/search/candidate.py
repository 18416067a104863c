"""A passage that may answer a question: its words, its sentences, and what was found in them."""

from bisect import bisect_right
from collections.abc import Callable
from functools import cached_property
from itertools import accumulate

from referee.library.indexing import Entry
from referee.search import vectors
from referee.search.matches import Match, Matches
from referee.search.vectors import Vector
from referee.text.icons import without_icons
from referee.text.numbers import CARDINALS
from referee.text.sentences import sentences
from referee.text.terms import term
from referee.text.words import words

# For each topic that a passage has: its share of the question, and its matches there.
Found = list[tuple[float, list[Match]]]

_UNIT_REACH = 2  # words, from a number to what it counts


class Candidate:
    """Offsets count the words of its text, as the index does."""

    def __init__(self, matches: Matches, entry: Entry) -> None:
        self.matches, self.entry, self.passage = matches, entry, entry.passage
        text = without_icons(entry.passage.text)
        self.spans = sentences(text)
        self.sentences = [words(text[start:end]) for start, end in self.spans]
        self.words = [word for sentence in self.sentences for word in sentence]
        self.found: Found = [
            (each.importance / matches.findable, each.by_entry[entry.number])
            for each in matches.topics
            if entry.number in each.by_entry
        ]

    @cached_property
    def above(self) -> list[str]:
        """The words of its path of headings."""
        return words(" ".join((*self.passage.section, self.passage.heading or "")))

    @cached_property
    def in_text(self) -> Found:
        return [(share, [m for m in each if m.column == "text"]) for share, each in self.found]

    @cached_property
    def numbers(self) -> set[int]:
        """The offsets of its numbers. "One" is too often no number."""
        said = enumerate(self.words)
        return {at for at, word in said if word.isdigit() or CARDINALS.get(word, 0) > 1}

    @cached_property
    def counted(self) -> dict[int, float]:
        """The offsets of the numbers that count what "how many" asks for, and how surely."""
        unit = self.matches.unit
        found = unit.by_entry.get(self.entry.number, ()) if unit else ()
        return {
            at: match.strength
            for match in sorted(found, key=lambda each: each.strength)
            for at in range(match.offset - _UNIT_REACH, match.offset)
            if match.column == "text" and at in self.numbers
        }

    @cached_property
    def stock_offsets(self) -> list[int]:
        """Where its text has the usual words of an answer to this question."""
        answers = self.matches.stock.values()
        return [at for each in answers for at in each.offsets.get(self.entry.number, ())]

    @cached_property
    def by_sentence(self) -> list[dict[int, float]]:
        """For each sentence: the share that it covers of each topic, by its place in `found`."""
        covered: list[dict[int, float]] = [{} for _ in self.sentences]
        for topic, (share, matches) in enumerate(self.in_text if covered else ()):
            for match in matches:
                here = covered[self.sentence_at(match.offset)]
                here[topic] = max(here.get(topic, 0), share * match.strength)
        return covered

    @cached_property
    def word_vectors(self) -> list[Vector]:
        """Of its heading and its text."""
        return self.vectors_of([*words(self.passage.heading or ""), *self.words])

    def vectors_of(self, folded: list[str]) -> list[Vector]:
        """One for each stem that has any."""
        language = self.entry.language or "en"
        stems = dict.fromkeys(term(word, language) for word in folded)
        return [found for stem in stems if (found := vectors.vector(stem, language))]

    def sentence_at(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1

    @cached_property
    def starts(self) -> list[int]:
        """The offset of each sentence."""
        return [0, *accumulate(map(len, self.sentences[:-1]))]


def coverage(found: Found, factor: Callable[[Match], float] = lambda _: 1) -> float:
    """The share of the question that is matched. Each topic counts once, by its best match."""
    return sum(
        share * max((match.strength * factor(match) for match in matches), default=0)
        for share, matches in found
    )
