"""Split, fold and stem words, in the same way for a rulebook and for a question."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Literal

import Stemmer
import tomli

from referee.shipped import INDEXES

Language = Literal["fr", "en"]
LANGUAGES: tuple[Language, ...] = ("fr", "en")

_STEMMERS = {"fr": Stemmer.Stemmer("french", 0), "en": Stemmer.Stemmer("english", 0)}
_LIGATURES = {"œ": "oe", "æ": "ae", "’": "'", "‘": "'", "`": "'"}
_ACCENTS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")
# Without their accent these two would be the stop words "de" and "des".
_DICE = {"dé": "dice", "dés": "dice", "die": "dice"}
# Snowball needs the accent that players drop to see that "jouee" is "jouée", and takes the
# "-ent" of "donnent" for no ending.
_RESPELT = {"ee": "ée", "iere": "ière", "nnent": "nne", "ttent": "tte", "llent": "lle"}
_TO_RESPELL = re.compile(r"(?<=\w{2})(?:(?<=\w{3})(?:ee|iere)|(?:nn|tt|ll)ent)$")
# Endings that it leaves on some forms of a word only: gagnent, perdre, perdu, détruit, petite.
_LEFTOVER_ENDING = re.compile(r"(?<=\w{3})(ent|it|(?<=[nr]d)[ru]|(?<=u)i(?:sent|[rs])?)$")


def fold(text: str) -> str:
    """The text in lower case, without accents or ligatures."""
    if text.isascii():
        return text.lower().replace("`", "'")
    text = text.lower()
    for old, new in _LIGATURES.items():  # several times quicker than `translate`
        text = text.replace(old, new)
    return text if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", text))


@lru_cache(maxsize=50_000)
def fold_word(word: str) -> str:
    return _DICE.get(word.lower()) or fold(word)


def spans(text: str) -> list[re.Match[str]]:
    """Where the words are. Elisions and hyphens split: `l'astro-nef` is three."""
    return list(_WORD.finditer(text))


def words(text: str) -> list[str]:
    """The folded words of a text."""
    if text.isascii():  # nothing to fold but the case: twice as quick
        return [_DICE.get(word, word) for word in _WORD.findall(text.lower())]
    return [fold_word(word) for word in _WORD.findall(unicodedata.normalize("NFC", text))]


@lru_cache(maxsize=50_000)
def stem(word: str, language: Language) -> str:
    """The stem of a folded word, the same for its irregular forms."""
    forms, apart = _irregular(language)
    word = forms.get(word, word)
    singular = word if word in apart else word.removesuffix("s")
    if singular in apart:
        return singular
    if language == "en":
        return str(_STEMMERS["en"].stemWord(word))
    word = _TO_RESPELL.sub(lambda end: _RESPELT[end[0]], singular if len(word) > 4 else word)
    return _LEFTOVER_ENDING.sub("", fold(_STEMMERS["fr"].stemWord(word)))


def stem_prefix(word: str, language: Language) -> str:
    """The first letters of a folded word's stem, without the cost of stemming it."""
    return _irregular(language)[0].get(word, word)[:2]


def openings(stemmed: str, language: Language) -> tuple[str, ...]:
    """The ways in which a word with this stem may start. A stemmer respells only its end."""
    forms = _irregular(language)[0].items()
    own = (form for form, word in forms if word[:2] == stemmed[:2])
    start = stemmed[: max(2, len(stemmed) - 3)]
    return (start, *(each for each in own if stem(each, language) == stemmed))


@cache
def _irregular(language: Language) -> tuple[dict[str, str], frozenset[str]]:
    """The word that each irregular form belongs to, and the words that are their own stem."""
    lists = tomli.loads((INDEXES / "forms.toml").read_text("utf-8"))[language]
    lines = [line.split() for line in lists["together"].split("\n")]
    return {form: line[0] for line in lines for form in line}, frozenset(lists["apart"].split())


def slug(text: str) -> str:
    """The text as an id: lower case with hyphens."""
    return "-".join(re.findall(r"[a-z0-9]+", fold(text)))


def word_set(listed: str) -> frozenset[str]:
    """The words of a list that is written with spaces between them."""
    return frozenset(listed.split())
