"""Fit when the search is sure and when it says that the rules are silent, and measure both.

Each is a logistic regression on the evidence about the first passage. Its two intercepts, for
games with a digest and without, are then moved until it keeps its promise.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

import numpy as np
from scipy.stats import mstats

from referee.search import ranking
from referee.search.lookup import ON_SUBJECT
from referee.search.ranking import Ranked, evidence
from referee.search.weights import Weights, weighted_sum
from training.search_examples import Example
from training.softmax import DECIMALS, Choice, Table, softmax_fit


class Promise(NamedTuple):
    sure_right: float  # of the sure answers, the share that is right
    false_silence: float  # of the answered questions, the share that is met with "don't say"


class Settings(NamedTuple):
    penalty: float = 5
    with_digest: Promise = Promise(0.965, 0.01)
    without_digest: Promise = Promise(0.89, 0.007)
    # Three in ten of our questions on the built-in games have no answer: twice as many as in play.
    silent_weight: float = 0.5


SETTINGS = Settings()


@dataclass(frozen=True)
class Outcome:
    """A question, and its candidates as they were ranked."""

    example: Example
    ranked: list[Ranked]
    weight: float

    @cached_property
    def evidence(self) -> Table:
        return evidence(self.ranked)

    @property
    def is_answered(self) -> bool:
        return self.example.question.is_answered

    @property
    def is_right(self) -> bool:
        return self.is_among(1)

    def is_among(self, first: int) -> bool:
        return any(each.candidate in self.example.right for each in self.ranked[:first])


def fit(outcomes: list[Outcome], settings: Settings = SETTINGS) -> tuple[Table, Table]:
    """The weights for `sure`, and those for silence."""
    sure = _logistic(outcomes, (each.is_right for each in outcomes))
    silence = _logistic(outcomes, (not each.is_answered for each in outcomes))
    for intercept in ("with_digest", "without_digest"):
        promise = getattr(settings, intercept)
        group = [x for x in outcomes if x.evidence.get(intercept) and not x.example.is_repeat]
        if not group:
            continue
        sure[intercept] = round(sure[intercept] - _least_sure(group, sure, promise), DECIMALS)
        odds = [weighted_sum(each.evidence, silence) for each in group if each.is_answered]
        # Harrell and Davis's quantile is smooth: a plain one jumps when a few questions change.
        (threshold,) = mstats.hdquantiles(odds, [1 - promise.false_silence])
        silence[intercept] = round(silence[intercept] - float(threshold), DECIMALS)
    return sure, silence


def _logistic(outcomes: list[Outcome], labels: Iterable[bool]) -> Table:
    choices = [
        Choice([each.evidence, dict.fromkeys(each.evidence, 0)], [label, not label], _weight(each))
        for each, label in zip(outcomes, labels, strict=True)
    ]
    return softmax_fit(choices, SETTINGS.penalty)


def _weight(outcome: Outcome) -> float:
    is_plentiful = outcome.example.question.game and not outcome.is_answered
    return outcome.weight * (SETTINGS.silent_weight if is_plentiful else 1)


def _least_sure(outcomes: list[Outcome], weights: Table, promise: Promise) -> float:
    """The lowest odds down to which enough of the answers are right."""
    odds = np.array([weighted_sum(each.evidence, weights) for each in outcomes])
    order = np.argsort(-odds, kind="stable")
    counts = np.array([_weight(each) for each in outcomes])[order]
    right = np.array([each.is_right for each in outcomes])[order]
    kept = np.flatnonzero(np.cumsum(counts * right) >= promise.sure_right * np.cumsum(counts))
    return float(odds[order[kept[-1]]]) - 10**-DECIMALS if len(kept) else float(odds.max()) + 1


def figures(outcomes: list[Outcome], weights: Weights) -> Table:
    """In percent, as `score` counts them."""

    def percent(flags: Iterable[bool]) -> float:
        return round(100 * fmean(list(flags) or [0]), 1)

    def is_silent(outcome: Outcome) -> bool:
        return ranking.is_silent(outcome.evidence, weights)

    def is_sure(outcome: Outcome) -> bool:
        is_on_subject = weighted_sum(outcome.evidence, weights.silence) < ON_SUBJECT
        return is_on_subject and weighted_sum(outcome.evidence, weights.sure) > 0

    answered = [each for each in outcomes if each.is_answered]
    return {
        "first hit": percent(each.is_right and not is_silent(each) for each in answered),
        "in three": percent(each.is_among(3) and not is_silent(each) for each in answered),
        "sure": percent(each.is_right and is_sure(each) for each in answered),
        "sure_right": percent(each.is_right for each in outcomes if is_sure(each)),
        "false_silence": percent(map(is_silent, answered)),
        "says_not_found": percent(is_silent(each) for each in outcomes if not each.is_answered),
    }


def report(outcomes: list[Outcome], weights: Weights) -> str:
    groups = {
        "built-in games": [each for each in outcomes if each.example.has_digest],
        "other books": [each for each in outcomes if each.example.question.file],
    }
    return "\n".join(
        f"  {name} ({len(group)}): "
        + ", ".join(f"{k} {v}" for k, v in figures(group, weights).items())
        for name, group in groups.items()
        if group
    )
