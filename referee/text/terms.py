"""The terms that a text is searched by: stems of its telling words, and pairs such as 3-4."""

import re

from referee.text.language import SMALL_WORDS
from referee.text.words import LANGUAGES, Language, stem, words

_PAIR = re.compile(r"(?<![\w-])(\d{1,3}) ?[-–] ?(\d{1,3})(?![\w-])")
_LONGEST = 40


def pairs(text: str) -> list[str]:
    return [f"{first}_{second}" for first, second in _PAIR.findall(text)]


def telling(text: str, language: Language | None) -> list[str]:
    """Folded words, less the small ones of that language (or of both, if it is not known)."""
    small = SMALL_WORDS[language] if language else SMALL_WORDS["fr"] | SMALL_WORDS["en"]
    return [word for word in words(text) if word not in small and len(word) <= _LONGEST]


def stems(word: str) -> set[str]:
    """For a word that may be of either language."""
    return {stem(word, language) for language in LANGUAGES}


def term(word: str, language: Language) -> str:
    """What a folded word is indexed as. A small word is marked, to be no other word's stem."""
    return f"_{word}" if word in SMALL_WORDS[language] else stem(word[:_LONGEST], language)


def terms(text: str, language: Language | None) -> list[str]:
    found = telling(text, language)
    if language:
        return [stem(word, language) for word in found] + pairs(text)
    return [term for word in found for term in sorted(stems(word))] + pairs(text)
