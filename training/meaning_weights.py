"""Fit how the model's score is weighed against that of the words, and how sure to be of both."""

from collections.abc import Callable

from referee.search.ranking import MOST_RERANKED, by_meaning, excerpt, meaning_features
from referee.search.weights import Weights
from training import search_confidence
from training.search_confidence import Outcome
from training.softmax import Choice, softmax_fit

_PENALTY = 1
_CONFIDENCE = search_confidence.Settings(without_digest=search_confidence.Promise(0.865, 0.007))

Odds = Callable[[str, str], float]  # that a passage answers a question


def scored(outcome: Outcome, odds: Odds) -> list[float]:
    best = [each.candidate for each in outcome.ranked[:MOST_RERANKED]]
    return [odds(each.matches.question.text, excerpt(each)) for each in best]


def reranked(outcome: Outcome, scores: list[float], weights: Weights) -> Outcome:
    ranked = by_meaning(outcome.ranked[:MOST_RERANKED], scores, weights)
    return Outcome(outcome.example, ranked, outcome.weight)


def fit(outcomes: list[Outcome], odds: Odds) -> tuple[Weights, list[Outcome]]:
    """The weights, and the questions as they rank them."""
    pairs = [(each, scored(each, odds)) for each in outcomes]
    choices = [
        Choice(
            list(map(meaning_features, each.ranked, scores)),
            [x.candidate in each.example.right for x in each.ranked[:MOST_RERANKED]],
            each.weight,
        )
        for each, scores in pairs
        if each.is_among(MOST_RERANKED)
    ]
    ranking = softmax_fit(choices, _PENALTY)
    again = [reranked(each, scores, Weights(ranking, {}, {})) for each, scores in pairs]
    return Weights(ranking, *search_confidence.fit(again, _CONFIDENCE)), again
