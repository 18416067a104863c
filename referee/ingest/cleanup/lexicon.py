"""The French and English dictionaries: which words exist, and how common they are."""

import gzip
import math
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from importlib.resources import files

import msgspec

from referee.text.words import Language, fold

# French words that lose their vowel before another: what may stand before an apostrophe.
_ELIDED = "c d j l m n s t qu jusqu lorsqu puisqu quoiqu quelqu aujourd presqu"
ELIDED = frozenset(_ELIDED.split())
_ABBREVIATIONS = frozenset(["etc", "cf", "ex", "max", "min", "pts", "env", "incl", "vs", "nb"])
# On the scale of `Lexicon.commonness`.
RARE, COMMON, USUAL, EVERYDAY = 2.5, 3.5, 4.5, 5.3


class Lexicon:
    """Joins two word lists, since each has gaps: pyspellchecker's counts, simplemma's forms."""

    def __init__(self, language: Language) -> None:
        # `SpellChecker` would take three times as long to load its file.
        packed = files("spellchecker").joinpath(f"resources/{language}.json.gz").read_bytes()
        self.language = language
        self._counts = msgspec.json.decode(gzip.decompress(packed), type=dict[str, int])
        self._scale = 1e9 / sum(self._counts.values())

    def __contains__(self, word: str) -> bool:
        word = word.lower().replace("’", "'")
        if self.commonness(word):
            return True
        return word.capitalize() in self._forms and not self._lost_accent(word)

    def counted(self, word: str) -> float:
        """The logarithm of a lower-case word's uses in a billion; 0 if they were not counted."""
        count = self._counts.get(word.replace("œ", "oe"))
        return max(1.5, math.log10(count * self._scale)) if count else 0

    def commonness(self, word: str) -> float:
        """As `counted`, but 0 only for what is not a word."""
        if counted := self.counted(word):
            return counted
        if word in _ABBREVIATIONS:
            return COMMON
        return 1.5 if word in self._forms and not self._lost_accent(word) else 0

    def _lost_accent(self, word: str) -> bool:
        """Whether it is a usual word without its accent: simplemma lists "apres" as a word."""
        return any(twin != word for twin in self._usual_accented.get(fold(word), "").split())

    def is_infinitive(self, word: str) -> bool:
        stem = word[:-2]
        endings = {"er": ("ez",), "ir": ("issez", "ez"), "re": ("ez", "sez", "ons")}
        return word in ("être", "avoir", "faire", "dire", "prendre", "voir") or (
            word in self and any(stem + end in self for end in endings.get(word[-2:], ()))
        )

    def spellings(self, bare: str) -> list[str]:
        """The words that are `bare` once their accents are gone."""
        found = sorted(self._accented.get(bare, "").split())
        return [bare, *found] if self.commonness(bare) else found

    @cached_property
    def _forms(self) -> Mapping[str, str]:
        # Imported late, so that the wait falls while OCR is at work.
        from simplemma.strategies.dictionaries import DefaultDictionaryFactory

        return DefaultDictionaryFactory().get_dictionary(self.language)

    @cached_property
    def _accented(self) -> dict[str, str]:
        return _by_bare_form((*self._counts, *(self._forms if self.language == "fr" else ())))

    @cached_property
    def _usual_accented(self) -> dict[str, str]:
        least = 10**USUAL / self._scale
        return _by_bare_form(word for word, count in self._counts.items() if count > least)


def _by_bare_form(words: Iterable[str]) -> dict[str, str]:
    """The accented words by their bare form. Each value is one string, as lists slow the GC."""
    accented = {word for word in words if not word.isascii() and word.islower()}
    # In one piece, this is several times quicker than word by word.
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", "\n".join(accented)))
    spellings: dict[str, str] = {}
    for key, word in zip(bare.replace("œ", "oe").split("\n"), accented, strict=False):
        spellings[key] = f"{spellings[key]} {word}" if key in spellings else word
    return spellings


@cache
def lexicon(language: Language) -> Lexicon:
    return Lexicon(language)
