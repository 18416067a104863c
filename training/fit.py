"""Fit weights so that the right candidates are the likely ones."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse

from referee.understanding.weights import SHARED, Evidence, Table

Floats = NDArray[np.float64]
Tables = dict[str, dict[str, Table]]  # by game; the shared ones under SHARED

_SMALLEST = 0.05  # a lighter weight is not worth its bytes
_SHARED_ALONE = 0.25  # the shared tables must also do without the others, for a user's checker
_FIRM = 0.1  # a weight no stiffer than this is about structure, and is never hidden
_HIDING_STEPS, _STRIDE = 120, 0.06


@dataclass
class Problem:
    """One question's contests. Several candidates may be right: 5 may be a 5, or 2 and 3."""

    game: str
    rows: dict[tuple[tuple[str, ...], tuple[str, ...]], int] = field(default_factory=dict)
    contests: dict[str, dict[tuple[int, ...], bool]] = field(default_factory=dict)

    def add(self, evidence: Iterable[Evidence], is_right: bool, contest: str = "") -> None:
        said = ((each.tables, each.features) for each in evidence)
        candidate = tuple(sorted(self.rows.setdefault(row, len(self.rows)) for row in said))
        candidates = self.contests.setdefault(contest, {})
        candidates[candidate] = is_right or candidates.get(candidate, False)


class _Numbering(dict[Any, int]):
    def __missing__(self, key: Any) -> int:
        self[key] = len(self)
        return self[key]


def fit(
    problems: list[Problem],
    stiffness: Callable[[str, str], float],
    rarest: int,
    steps: int,
    so_far: Tables | None = None,
    hidden: float = 0,
) -> Tables:
    """A weight is kept if a right candidate has it, or if `rarest` rows of any kind do.

    It then goes on with a `hidden` share of the features out of sight (dropout), so that a reading
    does not rest on one word that the next player will not use.
    """
    tables, features = _Numbering(), _Numbering()
    keys, lengths = _cells(problems, tables, features)
    sums, is_right, starts = _candidates(problems)
    columns, cells = np.unique(keys, return_inverse=True)
    pointers = np.concatenate([[0], np.cumsum(lengths)])
    rows = sparse.csr_array((np.ones(len(cells), np.float32), cells, pointers))
    in_right = rows.T @ (sums.T @ is_right.astype(np.float32)) > 0
    kept = in_right | (np.bincount(cells) >= rarest)
    rows, columns = rows[:, kept], columns[kept]
    games, names = zip(*tables, strict=True)
    is_shared = np.array([game == SHARED for game in games])[columns >> 32]
    spelt = [str(feature) for feature in features]
    named = [(column >> 32, spelt[column & 0xFFFFFFFF]) for column in columns.tolist()]
    stiff = np.array([stiffness(names[table], feature) for table, feature in named])
    # A weight is searched for in units that make each one as stiff as the others.
    units = stiff**-0.5
    shared_rows = rows[:, is_shared]

    def loss(scaled: Floats) -> tuple[float, Floats]:
        weights = scaled * units
        value, slope = _surprise(rows, weights, sums, is_right, starts)
        alone, its_slope = _surprise(shared_rows, weights[is_shared], sums, is_right, starts)
        slope[is_shared] += _SHARED_ALONE * its_slope
        return value + _SHARED_ALONE * alone + float(scaled @ scaled) / 2, slope * units + scaled

    known = [(so_far or {}).get(game, {}).get(name, {}) for game, name in tables]
    start = np.array([known[table].get(feature, 0) for table, feature in named]) / units
    options = {"maxiter": steps, "maxcor": 5}
    best = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options=options).x
    if hidden:
        dice, may_hide = np.random.default_rng(0), (stiff > _FIRM)[rows.indices]

        def slope(weights: Floats) -> Floats:
            seen = (dice.random(rows.nnz, np.float32) >= hidden) / np.float32(1 - hidden)
            rows.data = np.where(may_hide, seen, np.float32(1))
            return loss(weights / units)[1] / units

        best = _descend(best * units, slope) / units
    found: Tables = defaultdict(lambda: defaultdict(dict))
    for (table, feature), weight in zip(named, (best * units).tolist(), strict=True):
        if abs(weight) >= _SMALLEST:
            found[games[table]][names[table]][feature] = round(weight, 2)
    return found


def _descend(weights: Floats, slope: Callable[[Floats], Floats]) -> Floats:
    """By Adam, since the slope is noisy and L-BFGS needs it exact. The last steps are averaged."""
    mean, square, late = np.zeros_like(weights), np.zeros_like(weights), np.zeros_like(weights)
    averaged = range(_HIDING_STEPS * 3 // 5, _HIDING_STEPS + 1)
    for step in range(1, _HIDING_STEPS + 1):
        found = slope(weights)
        mean, square = 0.8 * mean + 0.2 * found, 0.95 * square + 0.05 * found**2
        way = mean / (1 - 0.8**step) / (np.sqrt(square / (1 - 0.95**step)) + 0.05)
        weights = weights - _STRIDE * (1 - 0.8 * step / _HIDING_STEPS) * way
        if step in averaged:
            late += weights
    return late / len(averaged)


def _cells(
    problems: list[Problem], tables: _Numbering, features: _Numbering
) -> tuple[NDArray[np.int64], list[int]]:
    """Each row's columns: a table's number in the high half, a feature's in the low."""
    keys, lengths = [], []
    for problem in problems:
        numbered: dict[tuple[str, ...], NDArray[np.int64]] = {}
        for names, said in problem.rows:
            if said not in numbered:
                numbered[said] = np.fromiter(map(features.__getitem__, said), np.int64, len(said))
            for name in names:
                table = tables[SHARED if name.startswith(SHARED) else problem.game, name]
                keys.append(numbered[said] + (table << 32))
            lengths.append(len(names) * len(said))
    return np.concatenate(keys), lengths


def _candidates(
    problems: list[Problem],
) -> tuple[sparse.csr_array, NDArray[np.bool_], NDArray[np.int64]]:
    """Which rows each candidate sums, which are right, and where each contest's start."""
    cells: list[int] = []
    pointers, starts, is_right, first_row = [0], [], [], 0
    for problem in problems:
        for candidates in (each for each in problem.contests.values() if any(each.values())):
            starts.append(len(is_right))
            for candidate, right in candidates.items():
                cells += (first_row + row for row in candidate)
                pointers.append(len(cells))
                is_right.append(right)
        first_row += len(problem.rows)
    shape = (len(is_right), first_row)
    sums = sparse.csr_array((np.ones(len(cells), np.float32), cells, pointers), shape=shape)
    return sums, np.array(is_right), np.array(starts)


def _surprise(
    rows: sparse.csr_array,
    weights: Floats,
    sums: sparse.csr_array,
    is_right: NDArray[np.bool_],
    starts: NDArray[np.int64],
) -> tuple[float, Floats]:
    """Minus the log of the right candidates' chance, and its slope."""
    scores = (sums @ (rows @ weights.astype(np.float32))).astype(np.float64)
    sizes = np.diff(starts, append=len(scores))

    def chances(scores: Floats) -> tuple[float, Floats]:
        best = np.maximum.reduceat(scores, starts)
        odds = np.exp(scores - np.repeat(best, sizes))
        totals = np.add.reduceat(odds, starts)
        return float((best + np.log(totals)).sum()), odds / np.repeat(totals, sizes)

    of_all, expected = chances(scores)
    of_right, wanted = chances(np.where(is_right, scores, -np.inf))
    slope = rows.T @ (sums.T @ (expected - wanted).astype(np.float32))
    return of_all - of_right, slope.astype(np.float64)
