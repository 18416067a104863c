"""Turn a question into a query: its topics, each with the ways in which a book may word it."""

from collections.abc import Iterator
from itertools import chain, islice, pairwise, product

from msgspec import Struct

from referee.library.index import Index
from referee.search import glossary, typos
from referee.search.glossary import Sense
from referee.text.language import STOP_WORDS
from referee.text.numbers import CARDINALS
from referee.text.terms import term
from referee.text.tokens import Token, unglued
from referee.text.utterance import Utterance
from referee.text.words import LANGUAGES, Language, fold

# Runs of index terms, each with how well it says the topic: 1 for the player's own word.
Wordings = dict[tuple[str, ...], float]

LIGHT, _EVERYDAY, _PAIR = 0.25, 0.8, 1.5  # topics' weights; an ordinary one has 1
# What a wording keeps of its strength if it is:
_PART_OF_PHRASE = 0.45
_FALSE_FRIEND = 0.4  # the same spelling in the other language
_GUESSED = 0.85  # a corrected typo, or a cognate
_DEFINED = 0.65  # the book's other name for it
_KINDRED = 0.65  # a longer word, or the word less its prefix
_PREFIXES, _SHORTEST_ROOT = ("re", "un"), 4
_MOST_TOPICS = 60


class Topic(Struct, frozen=True):
    """One thing that a question speaks of: a word, a phrase of the glossary, or a number."""

    key: str  # equal for a topic that is said twice
    wordings: Wordings
    weight: float  # whatever its rarity in the book
    is_game_term: bool = False  # by the glossary: a thing that games have, or that players do
    is_number: bool = False


def language_of_query(question: Utterance) -> Language:
    """Its language or, if no small word tells, the one in which the glossary knows it best."""
    return question.language or max(
        LANGUAGES, key=lambda each: sum(bool(glossary.senses([w], each)) for w in question.words)
    )


def topics(
    index: Index, question: Utterance, language: Language
) -> list[tuple[list[Token], Topic]]:
    """The question's topics, each once, in the order in which they were said, with their tokens."""
    found = chain(placed_topics(index, question, language), _pairs(question))
    return list({each[1].key: each for each in islice(found, _MOST_TOPICS)}.values())


def placed_topics(
    index: Index, question: Utterance, language: Language
) -> Iterator[tuple[list[Token], Topic]]:
    """Each topic with the tokens that say it, as often as it is said."""
    return _Expander(index, language).topics(question)


def _pairs(question: Utterance) -> Iterator[tuple[list[Token], Topic]]:
    """The index has "3-4" as one term, since it names a row of a table."""
    for at, token in enumerate(question.tokens):
        is_longer = "-" in (question.token(at - 2).word, question.token(at + 2).word)
        if token.word == "-" and not is_longer:
            pair = f"{question.token(at - 1).word}_{question.token(at + 1).word}"
            yield [token], Topic(pair, {(pair,): 1}, _PAIR)


class _Expander(Struct):
    """Gives each topic its synonyms, translations and corrections, for one book."""

    index: Index
    language: Language

    def topics(self, question: Utterance) -> Iterator[tuple[list[Token], Topic]]:
        tokens = [token for token in question.tokens if token.form or token.word.isalnum()]
        at = 0
        while at < len(tokens):
            senses = glossary.senses(question.words[at:], self.language)
            length = max((sense.length for sense in senses if not sense.is_near), default=1)
            if length > 1:
                yield (run := tokens[at : at + length]), self._phrase(run, senses)
            elif len(run := _typed_as_one(tokens[at:])) > 1 and (code := self._code(question, run)):
                length = len(run)
                yield run, code
            elif topic := self._token(tokens[at]):
                yield [tokens[at]], topic
            at += length

    def _is_content(self, word: str) -> bool:
        return word not in STOP_WORDS[self.language] and (len(word) > 1 or word.isdigit())

    def _code(self, question: Utterance, run: list[Token]) -> Topic | None:
        """A word such as "2d6" stays whole if the book has it so."""
        code = term(fold(question.text[run[0].start : run[-1].end]), self.language)
        return Topic(code, {(code,): 1}, 1) if self.index.occurrences(code) else None

    def _phrase(self, tokens: list[Token], senses: list[Sense]) -> Topic:
        key = " ".join(token.word for token in tokens)
        senses = [sense for sense in senses if sense.length == len(tokens)]
        wordings = self._wordings(senses)
        wordings[tuple(term(token.word, self.language) for token in tokens)] = 1
        if (weight := _weight(senses)) == LIGHT:
            return Topic(key, wordings, LIGHT)
        for part in map(self._token, tokens):
            if part and part.weight > LIGHT:
                _merge(wordings, part.wordings, _PART_OF_PHRASE)
        return Topic(key, self._with_definitions(wordings), weight, weight == 1)

    def _token(self, token: Token) -> Topic | None:
        if not self._is_content(token.word):
            return None
        if token.form == "digits":
            return self._number(token.word.lstrip("-"))
        if token.form == "word" or (token.form == "plural" and token.word[0].isdigit()):
            return self._number(str(token.value))
        return self._word(token.word)

    def _number(self, digits: str) -> Topic:
        """In digits or as a word. The index has 1.5 as a 1 and then a 5."""
        spelt = (word for word, value in CARDINALS.items() if str(value) == digits)
        terms = (term(word, language) for word, language in product(spelt, self.index.spellings))
        wordings: Wordings = {tuple(digits.split(".")): 1}
        wordings |= {(each,): 1 for each in terms if not each.startswith("_")}
        return Topic(digits, wordings, LIGHT if digits == "1" else 1, is_number=True)

    def _word(self, word: str) -> Topic | None:
        """None for a typo of a small word."""
        wordings, senses = self._meanings(word)
        is_new = not any(self.index.occurrences(term(word, each)) for each in self.index.spellings)
        corrections = self._corrections(word) if is_new and not senses else []
        if not all(map(self._is_content, corrections)):
            return None
        for correction in corrections:
            meant, senses = self._meanings(correction)
            _merge(wordings, meant, _GUESSED)
        if is_new and not corrections:
            _merge(wordings, self._cognates(word), _GUESSED)
        if is_new and not corrections and not senses:
            _merge(wordings, self._kindred(word), _KINDRED)
        weight = _weight(senses)
        return Topic(term(word, self.language), wordings, weight, bool(senses) and weight == 1)

    def _meanings(self, word: str) -> tuple[Wordings, list[Sense]]:
        """The word itself and its synonyms, and the glossary's senses that gave those."""
        spoken = self.language
        if not (senses := glossary.senses([word], spoken)):  # players borrow words
            spoken = "fr" if spoken == "en" else "en"
            senses = glossary.senses([word], spoken)
        senses = _likely_senses(senses, word)
        wordings = self._wordings(senses)
        for language in self.index.spellings:
            itself = (term(word, language),)
            is_sure = language == spoken or not senses or itself in wordings
            if not itself[0].startswith("_"):
                _merge(wordings, {itself: 1}, 1 if is_sure else _FALSE_FRIEND)
        return self._with_definitions(wordings), senses

    def _with_definitions(self, wordings: Wordings) -> Wordings:
        """Add the book's own names for any of these."""
        for terms, others in self.index.definitions.items():
            if terms in wordings:
                _merge(wordings, dict.fromkeys(others, wordings[terms]), _DEFINED)
        return wordings

    def _wordings(self, senses: list[Sense]) -> Wordings:
        wordings: Wordings = {}
        for language, sense in product(self.index.spellings, senses):
            for phrase, strength in sense.wordings(language).items():
                terms = tuple(term(word, language) for word in phrase.split("-"))
                wordings[terms] = max(wordings.get(terms, 0), strength)
        return wordings

    def _corrections(self, word: str) -> list[str]:
        """What a word that neither the book nor the glossary has was meant to be."""
        if self.language == "fr" and (rest := unglued(word)) and glossary.senses([rest], "fr"):
            return [rest]
        known = [word for each in self.index.spellings.values() for word in each]
        known += [*glossary.vocabulary(self.language), *sorted(STOP_WORDS[self.language])]
        return typos.corrections(word, known, self.language)

    def _cognates(self, word: str) -> Wordings:
        return {
            (term(each, language),): 1
            for language, known in self.index.spellings.items()
            if language != self.language
            for each in typos.cognates(word, known)
        }

    def _kindred(self, word: str) -> Wordings:
        """The book's words that this one is cut from ("hélico"), or built on ("redraw")."""
        short = word.removesuffix("s")
        bases = [word.removeprefix(each) for each in _PREFIXES if word.startswith(each)]
        wordings: Wordings = {
            (term(each, language),): 1
            for language, known in self.index.spellings.items()
            for each in known
            if len(short) >= _SHORTEST_ROOT and each.startswith(short)
        }
        for base in bases:
            if len(base) >= _SHORTEST_ROOT:
                _merge(wordings, self._meanings(base)[0], 1)
        return wordings


def _typed_as_one(tokens: list[Token]) -> list[Token]:
    """The first token, and those that follow it with no space between."""
    gaps = (at for at, (one, other) in enumerate(pairwise(tokens), 1) if one.end != other.start)
    return tokens[: next(gaps, None)]


def _likely_senses(senses: list[Sense], word: str) -> list[Sense]:
    """Drop the senses from light.txt if they share only a stem with a word listed elsewhere."""
    files = {sense.file for sense in senses if sense.phrase == word and not sense.is_near}
    if files and "light" not in files:
        return [sense for sense in senses if sense.file != "light"]
    return senses


def _weight(senses: list[Sense]) -> float:
    """A topic's weight, by the files of the glossary that its senses are in."""
    files = {sense.file for sense in senses if not sense.is_near}
    return LIGHT if "light" in files else _EVERYDAY if files == {"everyday"} else 1


def _merge(wordings: Wordings, more: Wordings, share: float) -> None:
    for terms, strength in more.items():
        wordings[terms] = max(wordings.get(terms, 0), strength * share)
