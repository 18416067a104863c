"""The linear model that scores readings. `training/` makes its files."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from referee.shipped import INDEXES

FILE = "weights.json"
SHARED = "*"  # starts the name of a table that holds for every game
_NEXT, _WEIGHS = "^", "$"  # in a packed table; no feature has either

Table = dict[str, float]
T = TypeVar("T")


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


ByName = Mapping[str, Table | Packed]


class Learnt(Struct):
    tables: ByName = {}
    known: list[str] = []  # words that the examples spell this way
    # For each stem of the digest, the checkers that it speaks of; "" for the rules that have none.
    topics: Mapping[str, Table] = {}
    familiar: list[str] = []  # stems that are common in the game's situations


class Evidence:
    """Features, each weighed by each of some tables."""

    __slots__ = ("features", "score", "tables")

    def __init__(self, tables: tuple[str, ...], features: tuple[str, ...], score: float) -> None:
        self.tables, self.features, self.score = tables, features, score


class Weights:
    def __init__(self, shared: ByName, own: ByName) -> None:
        self._table = cache(lambda name: (shared if name.startswith(SHARED) else own).get(name))

    def weigh(self, tables: tuple[str, ...], features: tuple[str, ...]) -> Evidence:
        score = 0.0
        for name in tables:
            if table := self._table(name):
                score += sum(filter(None, map(table.get, features)))
        return Evidence(tables, features, score)


class _Unread(Mapping[str, T]):
    """A question needs few of the tables, so each is decoded when first weighed with."""

    def __init__(self, tables: dict[str, msgspec.Raw], read: Callable[[msgspec.Raw], T]) -> None:
        self._tables, self._read = tables, read

    def __getitem__(self, name: str) -> T:
        return self._read(self._tables[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self._tables)

    def __len__(self) -> int:
        return len(self._tables)


class _File(Struct):
    tables: dict[str, msgspec.Raw]
    known: list[str]
    topics: dict[str, msgspec.Raw]
    familiar: list[str]


@cache
def learnt(folder: Path = INDEXES) -> Learnt:
    if not (folder / FILE).exists():
        return Learnt()
    file = msgspec.json.decode((folder / FILE).read_bytes(), type=_File)
    tables = _Unread(file.tables, lambda raw: Packed(msgspec.json.decode(raw, type=str)))
    topics = _Unread(file.topics, lambda raw: msgspec.json.decode(raw, type=Table))
    return Learnt(tables, file.known, topics, file.familiar)
