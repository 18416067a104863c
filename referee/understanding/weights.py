"""The linear model that scores readings: general weights, and those that a game's examples add."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from pathlib import Path

import msgspec
from msgspec import Struct

FILE = "weights.json"  # `make train` writes it, in indexes/ and in each game's folder
GENERAL = "*"  # starts the name of a table that holds for every game
_NEXT, _WEIGHS = "^", "$"  # in a packed table; no feature has either

Table = dict[str, float]


def chances(scores: Iterable[float]) -> list[float]:
    """The softmax of some scores."""
    scores = list(scores)
    best = max(scores)
    odds = [math.exp(score - best) for score in scores]
    total = sum(odds)
    return [each / total for each in odds]


def packed(table: Table) -> str:
    return _NEXT.join(sorted(f"{feature}{_WEIGHS}{weight}" for feature, weight in table.items()))


class Packed:
    """A table as it is stored.

    One question needs a few weights in a hundred, and to unpack them all would slow a cold answer
    by a tenth. So it is searched as it lies, until that has cost as much as unpacking.
    """

    def __init__(self, text: str) -> None:
        self._entries = text.split(_NEXT)
        self._searches_left = len(self._entries) // 2 + 1
        self.get: Callable[[str], float | None] = self._search

    def _search(self, feature: str) -> float | None:
        self._searches_left -= 1
        if self._searches_left == 0:
            pairs = (entry.split(_WEIGHS) for entry in self._entries)
            self.get = {feature: float(weight) for feature, weight in pairs}.get
        start = feature + _WEIGHS
        entry = self._entries[bisect_left(self._entries, start, hi=len(self._entries) - 1)]
        return float(entry[len(start) :]) if entry.startswith(start) else None


class Weights(Struct, dict=True):
    """One file of weights."""

    fingerprint: str = ""  # of the examples and the features that they were fitted to
    checkers: dict[str, int] = {}  # those of the digest, each with its number of examples
    stems: list[str] = []  # that are common in the examples' situations
    topics: dict[str, list[str]] = {}  # worked out beforehand, since that is slow
    tables: dict[str, msgspec.Raw] = {}  # each a packed string, decoded when first used

    @cached_property
    def familiar(self) -> frozenset[str]:
        return frozenset(self.stems)

    @cached_property
    def table(self) -> Callable[[str], Table | Packed | None]:
        """Gives the table of a name."""
        return cache(self._decoded)

    def _decoded(self, name: str) -> Packed | None:
        stored = self.tables.get(name)
        return Packed(msgspec.json.decode(stored, type=str)) if stored else None


@cache
def load(folder: Path) -> Weights:
    """A game that has no examples has no file, and so empty weights."""
    path = folder / FILE
    return msgspec.json.decode(path.read_bytes(), type=Weights) if path.exists() else Weights()


class Evidence:
    """Features, each weighed by each of some tables."""

    __slots__ = ("features", "score", "tables")

    def __init__(self, tables: tuple[str, ...], features: tuple[str, ...], score: float) -> None:
        self.tables, self.features, self.score = tables, features, score


class Model:
    def __init__(self, general: Weights, own: Weights) -> None:
        self.general, self.own = general, own
        self.table = cache(lambda name: (general if name.startswith(GENERAL) else own).table(name))

    def weigh(self, tables: tuple[str, ...], features: tuple[str, ...]) -> Evidence:
        score = 0.0
        for name in tables:
            if table := self.table(name):
                score += sum(filter(None, map(table.get, features)))
        return Evidence(tables, features, score)
