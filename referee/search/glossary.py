"""Look up synonyms and translations, French and English, in indexes/glossary/."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from referee.shipped import INDEXES
from referee.text.terms import term
from referee.text.words import LANGUAGES, Language, fold, openings

_SAME, _NEAR = 0.87, 0.45  # strengths of a synonym and of a near word; the word itself has 1
_LONGEST_PHRASE = 5


class Sense(NamedTuple):
    """One line of the glossary, as reached from one of its words or phrases."""

    phrase: str
    is_near: bool  # it stands among the near words
    line: str
    file: str

    @property
    def length(self) -> int:
        return self.phrase.count("-") + 1

    def wordings(self, language: Language) -> dict[str, float]:
        """The line's words and phrases in one language, each with its strength."""
        same, near = _line_words(self.line, language)
        if self.is_near:
            return dict.fromkeys(same, _SAME * _NEAR)
        return dict.fromkeys(near, _NEAR) | dict.fromkeys(same, _SAME)


def senses(words: Sequence[str], language: Language) -> list[Sense]:
    """The senses of the first of these folded words, and of each phrase that they start with."""
    first, *after = (term(word, language) for word in words[:_LONGEST_PHRASE])
    return [
        sense for sense, rest in _senses_starting(first, language) if rest == after[: len(rest)]
    ]


def synonyms(word: str) -> set[str]:
    """The folded words that mean much the same as this one."""
    return {
        each
        for spoken in LANGUAGES
        for sense in senses([word], spoken)
        for language in LANGUAGES
        for each in _line_words(sense.line, language)[0]
        if not sense.is_near and "-" not in each
    }


def meanings() -> list[dict[Language, list[str]]]:
    """Each line's synonyms by language, less its phrases."""
    return [
        {each: [x for x in _line_words(line, each)[0] if "-" not in x] for each in LANGUAGES}
        for _, line in _lines()
    ]


@cache
def vocabulary(language: Language) -> list[str]:
    """The glossary's words in one language, less its phrases."""
    phrases = (
        each for _, line in _lines() for side in _line_words(line, language) for each in side
    )
    return [each for each in dict.fromkeys(phrases) if "-" not in each]


@lru_cache(maxsize=10_000)
def _senses_starting(first: str, language: Language) -> list[tuple[Sense, list[str]]]:
    """The senses whose phrase starts with this term, each with the rest of its terms.

    Only the words that open like it are stemmed, since to stem them all would slow a cold answer.
    """
    starts = openings(first.lstrip("_"), language)
    spaced = [f" {each}" for each in starts]
    lines = {at for start in spaced for at, (_, line) in enumerate(_lines()) if start in line}
    found = (
        Sense(phrase, is_near, line, file)
        for file, line in map(_lines().__getitem__, sorted(lines))
        for is_near, phrases in zip((False, True), _line_words(line, language), strict=True)
        for phrase in phrases
        if phrase.startswith(starts) and term(phrase.partition("-")[0], language) == first
    )
    return [(each, [term(word, language) for word in each.phrase.split("-")[1:]]) for each in found]


@cache
def _lines() -> list[tuple[str, str]]:
    """Each line of the glossary, folded and with a space before each word, and its file."""
    texts = {path.stem: path.read_text("utf-8") for path in (INDEXES / "glossary").glob("*.txt")}
    lines = ((file, line) for file in sorted(texts) for line in fold(texts[file]).split("\n"))
    return [(file, f" {line}") for file, line in lines if "|" in line]


def _line_words(line: str, language: Language) -> tuple[list[str], list[str]]:
    """A line's words in one language: its synonyms, and its near words."""
    parts = (*line.replace("~", "|").split("|"), "", "")
    at = LANGUAGES.index(language)
    return parts[at].split(), parts[at + 2].split()
