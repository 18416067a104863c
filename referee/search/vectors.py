"""Word vectors, which tell that two texts are on one subject though they share no word.

French and English stems stand in one space. `make vectors` makes the file. They are added up in
plain Python, since loading numpy would take longer than the whole look-up.
"""

import math
from array import array
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from operator import mul

import msgspec

from referee.shipped import INDEXES
from referee.text.words import Language

FOLDER = INDEXES / "vectors"
LENGTH = 127  # of each stored vector, which has a signed byte for each dimension

Vector = Sequence[float]


@lru_cache(maxsize=20_000)
def vector(term: str, language: Language) -> Vector:
    """Empty for a small word, a number or a rare word."""
    return array("b", _table(language).get(term, b"")).tolist()


def total(vectors: Iterable[Vector]) -> Vector:
    return list(map(sum, zip(*filter(None, vectors), strict=True)))


def scaled(vector: Vector, factor: float) -> Vector:
    return [factor * each for each in vector]


def cosine(one: Vector, other: Vector) -> float:
    """0 if either is empty."""
    product: float = sum(map(mul, one, other))
    return product and product / (math.hypot(*one) * math.hypot(*other))


def nearest(word: Vector, others: Iterable[Vector]) -> float:
    """The greatest cosine between one word's vector and those of other words."""
    best: float = max((sum(map(mul, word, other)) for other in others), default=0)
    return best / LENGTH**2


@cache
def _table(language: Language) -> dict[str, bytes]:
    data = (FOLDER / f"{language}.msgpack").read_bytes()
    return msgspec.msgpack.decode(data, type=dict[str, bytes])
