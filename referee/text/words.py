"""Words, folded and stemmed the same way for a rulebook and for a question."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal

import Stemmer

Language = Literal["fr", "en"]
LANGUAGES: tuple[Language, ...] = ("fr", "en")

_STEMMERS = {"fr": Stemmer.Stemmer("french", 0), "en": Stemmer.Stemmer("english", 0)}
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "’": "'", "‘": "'", "`": "'"})
_ACCENTS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")
# Without their accent these two would be the stop words "de" and "des".
_DICE = {"dé": "dice", "dés": "dice", "die": "dice"}


def fold(text: str) -> str:
    """Lower case, without accents or ligatures."""
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text.lower().translate(_LIGATURES)))


@lru_cache(maxsize=50_000)
def fold_word(word: str) -> str:
    return _DICE.get(word.lower()) or fold(word)


def spans(text: str) -> list[re.Match[str]]:
    """Where the words are. Elisions and hyphens split: `l'astro-nef` is three."""
    return list(_WORD.finditer(text))


def words(text: str) -> list[str]:
    """The folded words of a text."""
    return [fold_word(word) for word in _WORD.findall(unicodedata.normalize("NFC", text))]


@lru_cache(maxsize=50_000)
def stem(word: str, language: Language) -> str:
    """The stem of a folded word."""
    if language == "fr":
        # Players drop accents, and Snowball needs them to see that "jouee" is "jouée".
        word = re.sub(r"(?<=\w{3})ee(s?)$", r"ée\1", word)
    return fold(_STEMMERS[language].stemWord(word))


def slug(text: str) -> str:
    """An id: lower case with hyphens."""
    return "-".join(re.findall(r"[a-z0-9]+", fold(text)))
