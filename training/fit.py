"""Fit a linear model so that, in each contest, the right candidates are the likely ones."""

import math
from array import array
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from itertools import count

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from referee.understanding.weights import Evidence, Table

Floats = NDArray[np.float32]
Tables = dict[str, Table]

_SMALLEST = 0.04  # a lighter weight is not worth its bytes
_BATCH = 32  # examples
FIRM = 0.1  # a weight no stiffer than this is about structure, and is never dropped out


@dataclass
class Problem:
    """One example's contests. Several candidates may be right: 5 may be a 5, or 2 and 3.

    A candidate is a sum of rows, and a row is one `Evidence`: the columns of its weights, and the
    part of its score that is not being fitted.
    """

    game: str
    rows: dict[int, int] = field(default_factory=dict)  # by the hash of the evidence
    cells: "array[int]" = field(default_factory=lambda: array("i"))
    lengths: list[int] = field(default_factory=list)
    fixed: list[float] = field(default_factory=list)
    contests: dict[str, dict[tuple[int, ...], bool]] = field(default_factory=dict)


@dataclass(frozen=True)
class Settings:
    stiffness: Callable[[str, str], float]  # the L2 penalty of a feature; infinite leaves it out
    epochs: int
    rate: float
    dropout: float = 0
    fewest_games: int = 1  # a weight that fewer games' examples have is left out
    rarest: int = 1  # and so is one that fewer rows have, unless a right candidate has it


class Dataset:
    """`is_fitted` picks the tables to fit, and `fixed` scores an evidence by all the others."""

    def __init__(
        self, is_fitted: Callable[[str], bool], fixed: Callable[[Evidence], float] = lambda _: 0
    ) -> None:
        self.problems: list[Problem] = []
        self._is_fitted, self._fixed = is_fitted, fixed
        self._numbers = count()
        self._columns: dict[str, dict[str, int]] = defaultdict(
            lambda: defaultdict(self._numbers.__next__)
        )

    def problem(self, game: str) -> Problem:
        self.problems.append(Problem(game))
        return self.problems[-1]

    def add(
        self, problem: Problem, evidence: Iterable[Evidence], is_right: bool, contest: str = ""
    ) -> None:
        candidate = tuple(sorted(self._row(problem, each) for each in evidence))
        candidates = problem.contests.setdefault(contest, {})
        candidates[candidate] = is_right or candidates.get(candidate, False)

    def _row(self, problem: Problem, evidence: Evidence) -> int:
        key = hash((evidence.tables, evidence.features))
        if key not in problem.rows:
            problem.rows[key], before = len(problem.rows), len(problem.cells)
            for table in filter(self._is_fitted, evidence.tables):
                problem.cells.extend(map(self._columns[table].__getitem__, evidence.features))
            problem.lengths.append(len(problem.cells) - before)
            problem.fixed.append(self._fixed(evidence))
        return problem.rows[key]

    def fit(self, settings: Settings, left_out: Collection[str] = ()) -> Tables:
        """By AdaGrad on small batches, from zero, less the `left_out` games.

        The later epochs are averaged. Dropout hides features at random, so that a reading does not
        rest on one word that the next player will not use.
        """
        random = np.random.default_rng(0)
        problems = [each for each in self.problems if each.cells and each.game not in left_out]
        size = sum(map(len, self._columns.values()))
        order = random.permutation(len(problems)).tolist()
        batches = [
            _Batch([problems[at] for at in order[start : start + _BATCH]])
            for start in range(0, len(order), _BATCH)
        ]
        is_kept = _kept(problems, batches, size, settings)
        named = [
            (table, feature, column)
            for table, columns in self._columns.items()
            for feature, column in columns.items()
            if is_kept[column] and settings.stiffness(table, feature) < math.inf
        ]
        is_kept = np.isin(np.arange(size), [column for *_, column in named])
        stiffness, sharing = np.zeros(size, np.float32), np.zeros(size, np.float32)
        stiffness[[column for *_, column in named]] = [
            settings.stiffness(table, feature) for table, feature, _ in named
        ]
        for batch in batches:
            batch.keep(is_kept)
            sharing[batch.columns] += 1
        penalty = stiffness / np.maximum(sharing, 1)  # spread over the batches that have it
        weights, late = np.zeros(size, np.float32), np.zeros(size, np.float32)
        squares = np.full(size, 0.3, np.float32)
        averaged = range(settings.epochs // 2, settings.epochs)
        for epoch in range(settings.epochs):
            for at in random.permutation(len(batches)).tolist():
                columns = batches[at].columns
                seen = random.random(len(columns), np.float32) >= settings.dropout
                scale = np.where(
                    stiffness[columns] > FIRM, seen / np.float32(1 - settings.dropout), 1
                )
                own = weights[columns]
                slope = batches[at].slope(own * scale) * scale + penalty[columns] * own
                squares[columns] += slope**2
                weights[columns] = own - settings.rate * slope / np.sqrt(squares[columns])
            late += weights * (epoch in averaged)
        final = (late / len(averaged)).tolist()
        found: Tables = defaultdict(dict)
        for table, feature, column in named:
            if abs(final[column]) >= _SMALLEST:
                found[table][feature] = round(final[column], 2)
        return dict(found)


class _Batch:
    def __init__(self, problems: list[Problem]) -> None:
        cells = np.concatenate([np.frombuffer(each.cells, np.int32) for each in problems])
        pointers = np.cumsum([0, *(length for each in problems for length in each.lengths)])
        self.columns, local = np.unique(cells, return_inverse=True)
        self.rows = sparse.csr_array(
            (np.ones(len(cells), np.int8), local.astype(np.int32), pointers.astype(np.int32))
        )
        self.fixed = np.array([score for each in problems for score in each.fixed], np.float32)
        summed: list[int] = []
        ends, starts, is_right, first_row = [0], [], [], 0
        for problem in problems:
            for candidates in (each for each in problem.contests.values() if any(each.values())):
                starts.append(len(is_right))
                for candidate, right in candidates.items():
                    summed += (first_row + row for row in candidate)
                    ends.append(len(summed))
                    is_right.append(right)
            first_row += len(problem.lengths)
        shape = (len(is_right), first_row)
        self.sums = sparse.csr_array((np.ones(len(summed), np.float32), summed, ends), shape=shape)
        self.is_right, self.starts = np.array(is_right, bool), np.array(starts, int)
        self.sizes = np.diff(self.starts, append=len(is_right))

    def in_right(self) -> NDArray[np.bool_]:
        """For each of its columns, whether a right candidate has it."""
        return np.asarray(self.rows.T @ (self.sums.T @ self.is_right.astype(np.float32)) > 0)

    def keep(self, is_kept: NDArray[np.bool_]) -> None:
        own = is_kept[self.columns]
        self.rows, self.columns = self.rows[:, own], self.columns[own]

    def slope(self, weights: Floats) -> Floats:
        """Of minus the log of the right candidates' chance."""
        scores = self.sums @ (self.rows @ weights + self.fixed)
        wanted = self._chances(np.where(self.is_right, scores, -np.inf))
        return np.asarray(self.rows.T @ (self.sums.T @ (self._chances(scores) - wanted)))

    def _chances(self, scores: Floats) -> Floats:
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, self.starts), self.sizes))
        return np.asarray(odds / np.repeat(np.add.reduceat(odds, self.starts), self.sizes))


def _kept(
    problems: list[Problem], batches: list[_Batch], size: int, settings: Settings
) -> NDArray[np.bool_]:
    in_game: dict[str, NDArray[np.bool_]] = defaultdict(lambda: np.zeros(size, bool))
    for problem in problems:
        in_game[problem.game][np.frombuffer(problem.cells, np.int32)] = True
    rows, in_right = np.zeros(size, int), np.zeros(size, bool)
    for batch in batches:
        rows[batch.columns] += np.bincount(batch.rows.indices)
        in_right[batch.columns] |= batch.in_right()
    games = np.sum(list(in_game.values()), axis=0)
    return np.asarray((games >= settings.fewest_games) & (in_right | (rows >= settings.rarest)))
