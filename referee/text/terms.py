"""Turn a text into search terms: the stems of its content words, and number pairs such as 3-4."""

import re

from referee.text.language import ALL_STOP_WORDS, STOP_WORDS
from referee.text.words import LANGUAGES, Language, stem, words

_PAIR = re.compile(r"(?<![\w-])(\d{1,3}) ?[-–] ?(\d{1,3})(?![\w-])")
_LONGEST = 40


def pairs(text: str) -> list[str]:
    """The number pairs of a text as terms: "3-4" is `3_4`."""
    return [f"{first}_{second}" for first, second in _PAIR.findall(text)]


def content_words(text: str, language: Language | None) -> list[str]:
    """The content words, folded: all but the stop words of the language, or of both for None."""
    small = STOP_WORDS[language] if language else ALL_STOP_WORDS
    return [word for word in words(text) if word not in small and len(word) <= _LONGEST]


def stems(word: str) -> set[str]:
    """The stems of a word in both languages."""
    return {stem(word, language) for language in LANGUAGES}


def term(word: str, language: Language) -> str:
    """A folded word's term in the index. A stop word gets a `_`, so that it matches no stem."""
    return f"_{word}" if word in STOP_WORDS[language] else stem(word[:_LONGEST], language)


def terms(text: str, language: Language | None) -> list[str]:
    found = content_words(text, language)
    if language:
        return [stem(word, language) for word in found] + pairs(text)
    return [term for word in found for term in sorted(stems(word))] + pairs(text)
