"""Find a question's words in the words of a rule, through search's synonyms and translations."""

from collections.abc import Collection, Iterator
from functools import lru_cache

from msgspec import Struct

from referee.library.index import Index
from referee.rules.derived.relations import Source
from referee.search.matches import TopicMatches, match_topic
from referee.search.query import placed_topics
from referee.text.language import ALL_STOP_WORDS
from referee.text.nouns import MONEY, POINTS
from referee.text.terms import term
from referee.text.words import Language, word_set, words
from referee.understanding.derived.question import Question

SYNONYM = 0.7  # the least strength of a match that says the same thing
_LIGHT = 0.25  # the weight that search gives to a word that says little
_NEGATIONS = word_set("pas non sans jamais aucun aucune ni not t no without never neither")
_NONE_OF = ("no", "without", "without a", "without any", "sans", "aucun", "aucune", "pas de")
_REACH = 3  # words after a negation
_ANY_MONEY = word_set("argent monnaie sous thune fric money cash")


class Word(Struct, frozen=True):
    """A word or phrase of the question."""

    places: frozenset[int]  # its tokens
    matches: TopicMatches
    is_negated: bool
    is_denied: bool  # it follows "no" or "without"
    is_number: bool  # an ordinal

    @property
    def is_light(self) -> bool:
        return self.matches.topic.weight <= _LIGHT

    @property
    def is_in_book(self) -> bool:
        return max(self.matches.strongest.values(), default=0) >= SYNONYM

    @property
    def is_title(self) -> bool:
        """Whether the book has a heading with it, and so a rule about it."""
        found = (match for each in self.matches.by_entry.values() for match in each)
        return any(each.column == "heading" and each.strength >= SYNONYM for each in found)

    def strength(self, text: str, language: Language, is_negated: bool | None = None) -> float:
        """How well a text says it, from 0 to 1. One that is negated must be so there too."""
        said = _terms(text, language)[self.is_negated if is_negated is None else is_negated]
        wordings = self.matches.topic.wordings.items()
        return max((each for terms, each in wordings if f" {' '.join(terms)} " in said), default=0)


class Wording:
    def __init__(self, index: Index, question: Question) -> None:
        self.question = question
        self.words = list(self._words(index))

    def _words(self, index: Index) -> Iterator[Word]:
        line = self.question.line
        places = {id(token): at for at, token in enumerate(line.tokens)}
        for tokens, topic in placed_topics(index, line, self.question.language):
            first, at = tokens[0], places[id(tokens[0])]
            if len(tokens) == 1 and (first.form in ("digits", "word") or first.word in _NEGATIONS):
                continue
            before = line.tokens[max(0, at - _REACH) : at]
            is_negated = any(t.word in _NEGATIONS and t.clause == first.clause for t in before)
            said = frozenset(places[id(token)] for token in tokens)
            is_denied = any(
                " ".join(each.word for each in before[-size:]) in _NONE_OF for size in (1, 2)
            )
            matches = match_topic(index, topic)
            yield Word(said, matches, is_negated, is_denied, first.form == "ordinal")

    def at(self, places: Collection[int]) -> list[Word]:
        return [each for each in self.words if not each.places.isdisjoint(places)]

    def fit(self, places: Collection[int], unit: str, language: Language) -> float:
        """How well the words at these tokens name a unit."""
        said = {self.question.line.tokens[at].word for at in places}
        printed, found = {*words(unit), unit}, self.at(places)
        if said & POINTS and printed & POINTS:
            return 1
        if (said & _ANY_MONEY and printed & MONEY) or (said & MONEY and printed & _ANY_MONEY):
            return 1
        best = max((each.strength(unit, language, False) for each in found), default=0)
        if said & MONEY and printed & MONEY:  # players call any currency coins or gold
            return max(best, SYNONYM if any(each.is_in_book for each in found) else 1)
        unknown = (
            self.question.said(range(min(w.places), max(w.places) + 1))
            for w in found
            if not w.is_in_book
        )
        clipped = (
            word.removesuffix("s") for word in unknown if word.endswith("s") and len(word) > 3
        )
        is_clipped = any(each.startswith(start) for start in clipped for each in printed)  # "libs"
        return max(best, SYNONYM * is_clipped)

    def lacks(self, places: range, source: Source, unit: str) -> bool:
        """Whether one of these words is not by the rule: "sets of cards"."""
        if len(places) == 1:
            return False
        text = f"{unit} , {source.subject} , {source.lead} , {source.heading}"
        said = (each for each in self.at(places) if not each.is_light)
        own = (each for each in said if not any(self.question.cues[at] for at in each.places))
        return any(not each.strength(text, source.language) for each in own)

    def unsaid(self, text: str, language: Language) -> list[str]:
        """The words of a text that the question has nothing for."""
        found = (word for word in words(text) if word not in ALL_STOP_WORDS and word.isalpha())
        return [
            word
            for word in found
            if all(each.strength(word, language) < SYNONYM for each in self.words)
        ]


@lru_cache(maxsize=4096)
def _terms(text: str, language: Language) -> tuple[str, str]:
    """A text's terms between spaces: those that it affirms, and those that it negates."""
    affirmed, negated, reach = [""], [""], 0
    for word in words(text):
        (negated if reach else affirmed).append(term(word, language))
        if word.startswith(("in", "un", "im")) and len(word) > 7:  # "unfinished"
            negated.append(term(word[2:], language))
        reach = _REACH if word in _NEGATIONS else max(0, reach - 1 - (word not in ALL_STOP_WORDS))
    return " ".join(affirmed) + " ", " ".join(negated) + " "
