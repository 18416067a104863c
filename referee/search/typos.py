"""Find known words for an unknown one: by edit distance, by sound, or as its cognate."""

import re
from collections.abc import Collection
from functools import lru_cache

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from referee.text.words import Language

# Applied in order, these give one key to the spellings that sound alike.
_SOUNDS: dict[Language, list[tuple[str, str]]] = {
    "fr": [
        ("ph", "f"),
        ("ch", "S"),
        ("h", ""),
        ("c(?=[eiy])|ss|t(?=ion)", "s"),
        ("qu?|ck?", "k"),
        ("g(?=[eiy])", "j"),
        ("gu", "g"),
        ("y", "i"),
        ("z(?!$)", "s"),
        ("e?au", "o"),
        ("[ae][nm](?![aeiounm])", "A"),
        ("[ae]?i[nm](?![aeiounm])", "I"),
        ("[ae]i|e[rz]$", "e"),
        (r"(.)\1", r"\1"),
        ("(?<=..)e*[td]?[sx]?$", ""),
    ],
    "en": [
        ("ph", "f"),
        ("(?<=[^cst])h|(?<=i)gh", ""),
        ("c(?=[eiy])|z", "s"),
        ("q|ck?", "k"),
        ("e[aei]|ie|y", "i"),
        ("ou", "o"),
        (r"(.)\1", r"\1"),
        ("(?<=..)e?s?$", ""),
    ],
}
# Endings by which French and English spell one word in two ways.
_COGNATE_ENDING = re.compile(
    r"(?<=.{4})(?:ique|ic|eur|er|or|aire|ary|ie|y|ite|ity|eux|ous|if|ive|e?e)?s?$"
)


def corrections(word: str, known: Collection[str], language: Language) -> list[str]:
    """Up to three known words that are nearest to this one, if they are near enough."""
    distances: dict[str, float] = {}
    sound = _phonetic_key(word, language)
    for each, _, _ in process.extract(word, known, scorer=fuzz.ratio, score_cutoff=55, limit=25):
        if _phonetic_key(each, language) == sound:
            distances[each] = 0.5
        elif each[0] == word[0]:
            distance = min(OSA.distance(each, word), OSA.distance(f"{each}s", word))
            # A letter dropped or two swapped is a likely typo. One letter for another more often
            # makes a real word that the book lacks: "chess" is not "chest".
            is_likely = len(each) > len(word) or sorted(each) == sorted(word)
            if distance <= (len(word) >= (4 if is_likely else 7)) + (len(word) >= 10):
                distances[each] = distance + 0.3 * (not is_likely)
    least = min(distances.values(), default=0)
    return [each for each, distance in distances.items() if distance == least][:3]


def cognates(word: str, known: Collection[str]) -> list[str]:
    """Words of the other language that are spelt nearly alike: "connectors", "connecteur"."""
    if len(word) < 6:
        return []
    root = _root(word)
    near = process.extract(word, known, scorer=fuzz.ratio, score_cutoff=70, limit=5)
    return [each for each, _, _ in near if OSA.distance(root, _root(each)) <= (len(root) >= 7)]


def _root(word: str) -> str:
    return _COGNATE_ENDING.sub("", word.replace("z", "s"), count=1)


@lru_cache(maxsize=10_000)
def _phonetic_key(word: str, language: Language) -> str:
    for spelling, sound in _SOUNDS[language]:
        word = re.sub(spelling, sound, word)
    return word
