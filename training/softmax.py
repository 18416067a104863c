"""Fit a linear model that chooses among options: a softmax regression."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, special

Table = dict[str, float]  # features or their weights, by name
DECIMALS = 2


class Choice(NamedTuple):
    """Options of which one is to be chosen. Several may be right."""

    options: Sequence[Table]
    right: Sequence[bool]
    weight: float


def softmax_fit(choices: list[Choice], penalty: float) -> Table:
    """The weights under which the right options are likeliest."""
    names = list(choices[0].options[0])
    sizes = np.array([len(each.options) for each in choices])
    # Choices are padded to one size: `is_option` tells the real options.
    is_option = np.arange(sizes.max()) < sizes[:, None]
    is_right = np.zeros_like(is_option)
    is_right[is_option] = [right for each in choices for right in each.right]
    rows = np.array([[row[name] for name in names] for each in choices for row in each.options])
    scale = np.where(rows.std(axis=0) > 0, rows.std(axis=0), 1)  # a constant one has no scale
    features = np.zeros((*is_option.shape, len(names)))
    features[is_option] = rows / scale
    counts = np.array([each.weight for each in choices])

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        scores = features @ weights
        every, right = (np.where(kept, scores, -np.inf) for kept in (is_option, is_right))
        surprise = special.logsumexp(every, axis=1) - special.logsumexp(right, axis=1)
        error = special.softmax(every, axis=1) - special.softmax(right, axis=1)
        slope = (counts[:, None] * error).ravel() @ features.reshape(-1, len(names))
        return counts @ surprise + penalty * weights @ weights / 2, slope + penalty * weights

    # Converged far beyond the decimals that are kept, so that machines agree on those.
    limits = {"ftol": 1e-15, "gtol": 1e-8}
    best = optimize.minimize(
        loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", options=limits
    )
    return dict(zip(names, (best.x / scale).round(DECIMALS).tolist(), strict=True))
