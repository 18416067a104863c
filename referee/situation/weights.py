"""The linear model that scores readings. `training/` makes its files."""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from referee.shipped import INDEXES

FILE = "weights.json"
SHARED = "*"  # starts the name of a table that holds for every game

Table = dict[str, float]


class Learnt(Struct):
    tables: Mapping[str, Table] = {}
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
    def __init__(self, shared: Mapping[str, Table], own: Mapping[str, Table]) -> None:
        self._table = cache(lambda name: (shared if name.startswith(SHARED) else own).get(name))

    def weigh(self, tables: tuple[str, ...], features: tuple[str, ...]) -> Evidence:
        score = 0.0
        for name in tables:
            if table := self._table(name):
                score += sum(filter(None, map(table.get, features)))
        return Evidence(tables, features, score)


class _Unread(Mapping[str, Table]):
    """A question needs few of the tables, so each is decoded when first weighed with."""

    def __init__(self, tables: dict[str, msgspec.Raw]) -> None:
        self._tables = tables

    def __getitem__(self, name: str) -> Table:
        return msgspec.json.decode(self._tables[name], type=Table)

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
    return Learnt(_Unread(file.tables), file.known, _Unread(file.topics), file.familiar)
