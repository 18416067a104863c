"""The linear model that scores readings. `training/` makes its files."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from referee.shipped import INDEXES

FILE = "weights.json"
SHARED = "*"  # starts the name of a table that holds for every game

Table = dict[str, float]


class Learnt(Struct):
    tables: dict[str, Table] = {}
    known: list[str] = []  # words that the examples spell this way
    # For each stem of the digest, the checkers that it speaks of; "" for the rules that have none.
    topics: dict[str, Table] = {}
    familiar: list[str] = []  # stems that are common in the game's situations


class Evidence:
    """Features, each weighed by each of some tables."""

    __slots__ = ("features", "score", "tables")

    def __init__(self, tables: tuple[str, ...], features: tuple[str, ...], score: float) -> None:
        self.tables, self.features, self.score = tables, features, score


class Weights:
    def __init__(self, tables: Mapping[str, Table]) -> None:
        self._tables = tables

    def weigh(self, tables: tuple[str, ...], features: tuple[str, ...]) -> Evidence:
        score = 0.0
        for name in tables:
            if table := self._tables.get(name):
                score += sum(filter(None, map(table.get, features)))
        return Evidence(tables, features, score)


@cache
def learnt(folder: Path = INDEXES) -> Learnt:
    path = folder / FILE
    return msgspec.json.decode(path.read_bytes(), type=Learnt) if path.exists() else Learnt()
