"""Fit the search's weights, and write them to indexes/search.json.

Ranking is a softmax over each question's candidates, and silence a logistic regression on the one
ranked first. Both start from zero and draw no random number, so every run gives the same file.
"""

import hashlib
import math
import sys
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray
from scipy import optimize, special
from scipy.stats import mstats

from referee.search.weights import FILE, Weights, weighted_sum
from training import search_examples
from training.search_examples import SHARED, Example

Table = dict[str, float]  # features or their weights, by name
_DECIMALS = 2


class Settings(NamedTuple):
    # L2 penalties, on the weights of features scaled to a variance of 1.
    ranking_penalty: float = 12
    silence_penalty: float = 1
    # A built-in game's questions are asked a second time without its digest, and then count less.
    repeat_weight: float = 0.3
    # The share of answered questions that may be met with "the rules don't say".
    false_silence_with_digest: float = 0.052
    false_silence_without_digest: float = 0.08


SETTINGS = Settings()


class Choice(NamedTuple):
    """Options of which one is to be chosen. Several may be right."""

    options: Sequence[Table]
    right: Sequence[bool]
    weight: float


def fit_ranking(examples: list[Example], settings: Settings = SETTINGS) -> Table:
    """Fit to the questions that have a right passage among their candidates."""
    choices = []
    for example in examples:
        options = [each.ranking for each in example.candidates]
        right = [example.question.is_answered_by(each.entry) for each in example.candidates]
        weight = settings.repeat_weight if example.is_repeat else 1
        if any(right):
            choices.append(Choice(options, right, weight))
    return _softmax_fit(choices, settings.ranking_penalty)


def fit_silence(examples: list[Example], ranking: Table, settings: Settings = SETTINGS) -> Table:
    """Fit where there is a digest, since few questions on other books go unanswered.

    Each of the two intercepts is then moved to give its set share of false silences.
    """
    choices, answered = [], []
    for example in examples:
        first = max(example.candidates, key=lambda each: weighted_sum(each.ranking, ranking))
        is_answered = example.question.is_answered
        if first.silence["with_digest"]:
            options = [first.silence, dict.fromkeys(first.silence, 0.0)]
            choices.append(Choice(options, [not is_answered, is_answered], 1))
        if is_answered:
            answered.append(first.silence)
    weights = _softmax_fit(choices, settings.silence_penalty)
    for intercept, allowed in (
        ("with_digest", settings.false_silence_with_digest),
        ("without_digest", settings.false_silence_without_digest),
    ):
        odds = [weighted_sum(each, weights) for each in answered if each[intercept]]
        # Harrell and Davis's quantile is smooth: a plain one jumps when a few questions change.
        (threshold,) = mstats.hdquantiles(odds, [1 - allowed])
        weights[intercept] = round(weights[intercept] - float(threshold), _DECIMALS)
    return weights


def _softmax_fit(choices: list[Choice], penalty: float) -> Table:
    """The weights under which the right options are likeliest."""
    names = list(choices[0].options[0])
    sizes = np.array([len(each.options) for each in choices])
    # Choices are padded to one size: `is_option` tells the real options.
    is_option = np.arange(sizes.max()) < sizes[:, None]
    is_right = np.zeros_like(is_option)
    is_right[is_option] = [right for each in choices for right in each.right]
    rows = np.array([[row[name] for name in names] for each in choices for row in each.options])
    scale = np.where(rows.any(axis=0), rows.std(axis=0), 1)  # one that is always 0 gets no weight
    features = np.zeros((*is_option.shape, len(names)))
    features[is_option] = rows / scale
    counts = np.array([each.weight for each in choices])

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        scores = features @ weights
        every, right = (np.where(kept, scores, -np.inf) for kept in (is_option, is_right))
        surprise = special.logsumexp(every, axis=1) - special.logsumexp(right, axis=1)
        error = special.softmax(every, axis=1) - special.softmax(right, axis=1)
        slope = np.einsum("c,co,cof->f", counts, error, features)
        return counts @ surprise + penalty * weights @ weights / 2, slope + penalty * weights

    # Converged far beyond the decimals that are kept, so that machines agree on those.
    limits = {"ftol": 1e-15, "gtol": 1e-8}
    best = optimize.minimize(
        loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", options=limits
    )
    return dict(zip(names, (best.x / scale).round(_DECIMALS).tolist(), strict=True))


def fingerprint(ranking: Table, silence: Table) -> dict[str, str]:
    """Hashes of the weights, and of what they follow from that is in this repository.

    The code counts by what it does: the features that it computes for some fixed questions.
    """
    probed = [
        [_quantised(each.ranking), _quantised(each.silence)] for each in search_examples.probes()
    ]
    parts = {
        "features": probed,
        "questions": [search_examples.own_questions(), search_examples.BOOKS],
        "settings": [SETTINGS, _DECIMALS],
        "weights": [ranking, silence],
    }
    return {
        name: hashlib.sha256(msgspec.json.encode(part, order="sorted")).hexdigest()[:12]
        for name, part in parts.items()
    }


def _quantised(features: Mapping[str, float]) -> dict[str, int]:
    """In thousandths. The offset keeps values such as 1/16 off a step, where platforms differ."""
    return {name: math.floor(1000 * value + 1 / math.pi) for name, value in features.items()}


def main() -> None:
    if missing := [path for path in search_examples.shared_files(SHARED) if not path.is_file()]:
        sys.exit(
            "The search is fitted to rulebooks and questions that are not ours to ship, and "
            f"{missing[0]} is missing. Put the folder `shared` beside this repository. "
            f"{FILE.name} stays as it is."
        )
    questions = search_examples.own_questions() + search_examples.shared_questions(SHARED)
    examples = list(search_examples.examples(questions, SHARED))
    ranking = fit_ranking(examples)
    silence = fit_silence(examples, ranking)
    weights = Weights(ranking, silence, fingerprint(ranking, silence))
    FILE.write_bytes(msgspec.json.format(msgspec.json.encode(weights)) + b"\n")
    print(f"{FILE.name}: fitted to {len(examples)} look-ups", file=sys.stderr)


if __name__ == "__main__":
    main()
