"""What a question is about: its topics, each with the ways in which a book may word it."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, product

from msgspec import Struct

from referee.library.index import Index
from referee.search import glossary, typos
from referee.search.glossary import Sense
from referee.text.chat import spelt_out
from referee.text.language import SMALL_WORDS
from referee.text.numbers import CARDINALS
from referee.text.terms import pairs, term
from referee.text.words import LANGUAGES, Language, words

Wordings = dict[tuple[str, ...], float]  # terms in a row, and how well they say it, up to 1

_LIGHT, _EVERYDAY, _PAIR = 0.25, 0.8, 1.5
_PART_OF_PHRASE = 0.45
_FALSE_FRIEND = 0.4
_GUESSED = 0.85
_MOST_TOPICS = 60


class Topic(Struct, frozen=True):
    said: str
    wordings: Wordings
    weight: float  # beside its rarity in the book
    is_of_games: bool = False  # by the glossary: a thing that games have, or that players do


def spelt(question: str) -> list[str]:
    return [each for word in words(question) for each in spelt_out(word)]


def likely_language(said: Sequence[str]) -> Language:
    """For a question with no small word to tell by."""
    return max(LANGUAGES, key=lambda each: sum(bool(glossary.senses([w], each)) for w in said))


def topics(index: Index, question: str, language: Language) -> list[Topic]:
    """In the order in which they were said, each once."""
    found = chain(
        _Reader(index, language).read(spelt(question)),
        (Topic(pair, {(pair,): 1}, _PAIR) for pair in pairs(question)),
    )
    return list({topic.said: topic for topic in islice(found, _MOST_TOPICS)}.values())


class _Reader(Struct):
    index: Index
    language: Language

    def read(self, said: list[str]) -> Iterator[Topic]:
        at = 0
        while at < len(said):
            senses = glossary.senses(said[at:], self.language)
            length = max((sense.length for sense in senses if not sense.is_near), default=1)
            if length > 1:
                yield self._phrase(said[at : at + length], senses)
            elif self._tells(said[at]) and (topic := self._word(said[at])):
                yield topic
            at += length

    def _tells(self, word: str) -> bool:
        return word not in SMALL_WORDS[self.language] and (len(word) > 1 or word.isdigit())

    def _phrase(self, said: list[str], senses: list[Sense]) -> Topic:
        senses = [sense for sense in senses if sense.length == len(said)]
        wordings = self._wordings(senses)
        wordings[tuple(term(word, self.language) for word in said)] = 1
        if (weight := _weight(senses)) == _LIGHT:
            return Topic(" ".join(said), wordings, _LIGHT)
        for word in filter(self._tells, said):
            if (part := self._word(word)) and part.weight > _LIGHT:
                _merge(wordings, part.wordings, _PART_OF_PHRASE)
        return Topic(" ".join(said), wordings, weight, weight == 1)

    def _word(self, word: str) -> Topic | None:
        if word.isdecimal() or word in CARDINALS:
            return self._number(word)
        wordings, senses = self._meanings(word)
        is_new = not any(self.index.occurrences(term(word, each)) for each in self.index.spellings)
        guesses = self._guesses(word) if is_new and not senses else []
        if not all(map(self._tells, guesses)):
            return None
        for guess in guesses:
            meant, senses = self._meanings(guess)
            _merge(wordings, meant, _GUESSED)
        if is_new and not guesses:
            _merge(wordings, self._cognates(word), _GUESSED)
        weight = _weight(senses)
        return Topic(term(word, self.language), wordings, weight, bool(senses) and weight == 1)

    def _number(self, word: str) -> Topic:
        digits = str(CARDINALS.get(word, word))
        wordings: Wordings = {(digits,): 1}
        for each, value in CARDINALS.items():
            if str(value) == digits:
                wordings |= {(term(each, language),): 1 for language in self.index.spellings}
        wordings = {terms: 1 for terms in wordings if not terms[0].startswith("_")}
        return Topic(digits, wordings, _LIGHT if digits == "1" else 1)

    def _meanings(self, word: str) -> tuple[Wordings, list[Sense]]:
        spoken = self.language
        if not (senses := glossary.senses([word], spoken)):  # players borrow words
            spoken = "fr" if spoken == "en" else "en"
            senses = glossary.senses([word], spoken)
        senses = _likely(senses, word)
        wordings = self._wordings(senses)
        for language in self.index.spellings:
            itself = (term(word, language),)
            is_sure = language == spoken or not senses or itself in wordings
            if not itself[0].startswith("_"):
                _merge(wordings, {itself: 1}, 1 if is_sure else _FALSE_FRIEND)
        return wordings, senses

    def _wordings(self, senses: list[Sense]) -> Wordings:
        wordings: Wordings = {}
        for language, sense in product(self.index.spellings, senses):
            for phrase, worth in sense.wordings(language).items():
                terms = tuple(term(word, language) for word in phrase.split("-"))
                wordings[terms] = max(wordings.get(terms, 0), worth)
        return wordings

    def _guesses(self, word: str) -> list[str]:
        """What an unknown word was meant to be."""
        if self.language == "fr" and word[0] in "jldmnst" and len(word) > 4:
            rest = word[1:]
            if (word[0] == "j" or rest[0] in "aeiouh") and glossary.senses([rest], "fr"):
                return [rest]
        known = [word for each in self.index.spellings.values() for word in each]
        known += [*glossary.vocabulary(self.language), *sorted(SMALL_WORDS[self.language])]
        return typos.corrections(word, known, self.language)

    def _cognates(self, word: str) -> Wordings:
        return {
            (term(each, language),): 1
            for language, known in self.index.spellings.items()
            if language != self.language
            for each in typos.cognates(word, known)
        }


def _likely(senses: list[Sense], word: str) -> list[Sense]:
    """A telling word is not made light by a light one that only shares its stem."""
    files = {sense.file for sense in senses if sense.phrase == word and not sense.is_near}
    if files and "light" not in files:
        return [sense for sense in senses if sense.file != "light"]
    return senses


def _weight(senses: list[Sense]) -> float:
    """By the file of the glossary that its senses are in."""
    files = {sense.file for sense in senses if not sense.is_near}
    return _LIGHT if "light" in files else _EVERYDAY if files == {"everyday"} else 1


def _merge(wordings: Wordings, more: Wordings, share: float) -> None:
    for terms, worth in more.items():
        wordings[terms] = max(wordings.get(terms, 0), worth * share)
