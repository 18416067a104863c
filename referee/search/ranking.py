"""Rank a question's candidates, and weigh the evidence on the first."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from referee.search.candidate import Candidate
from referee.search.confidence import has_digest, is_lesser, passage_evidence, score_evidence
from referee.search.deciding import deciding_sentence
from referee.search.features import Features
from referee.search.matches import Matches
from referee.search.weights import Weights, fitted, fitted_with_meaning, weighted_sum
from referee.text.icons import without_icons

MOST_RERANKED = 10
_LESSER_RIVAL = 1.0  # taken off its score
_SILENCE_MARGIN = 1.1
_LONGEST_EXCERPT, _LONGEST_HEADING = 380, 60  # characters

# Given a question and some passages: the log-odds that each answers it. None if it cannot tell.
Reranker = Callable[[str, list[str]], list[float] | None]


class Ranked(Struct, frozen=True):
    candidate: Candidate
    features: dict[str, float]
    score: float
    meaning: float | None = None  # by the reranker


class Ranking(Struct, frozen=True):
    ranked: list[Ranked]  # best first
    sure: float = -1  # above 0, the first settles the question
    silence: float = 3  # the log-odds that the rules don't say, less their fitted threshold
    is_silent: bool = True


def rank(matches: Matches, reranker: Reranker | None = None) -> Ranking:
    """A reranker is only asked about a book with no digest: it adds nothing to one."""
    weights = fitted()
    ranked = by_words(candidates(matches), weights)
    if not ranked:
        return Ranking([])
    if reranker and not has_digest(ranked[0].candidate):
        best = ranked[:MOST_RERANKED]
        if odds := reranker(matches.question.text, [excerpt(each.candidate) for each in best]):
            weights = fitted_with_meaning()
            ranked = by_meaning(best, odds, weights)
    found = evidence(ranked)
    sure, silence = weighted_sum(found, weights.sure), weighted_sum(found, weights.silence)
    return Ranking(ranked, sure, silence, is_silent(found, weights))


def is_silent(found: dict[str, float], weights: Weights) -> bool:
    """Words alone need a margin, since a new book may use none of the player's."""
    is_by_words = found["without_digest"] and "meaning" not in found
    return weighted_sum(found, weights.silence) > _SILENCE_MARGIN * is_by_words


def candidates(matches: Matches) -> list[tuple[Candidate, dict[str, float]]]:
    """Each with its features."""
    features = Features(matches)
    found = (Candidate(matches, entry) for entry in matches.candidates())
    return [(each, features.of(each)) for each in found]


def by_words(found: Sequence[tuple[Candidate, dict[str, float]]], weights: Weights) -> list[Ranked]:
    scored = (Ranked(each, its, weighted_sum(its, weights.ranking)) for each, its in found)
    return sorted(scored, key=lambda each: -each.score)


def excerpt(candidate: Candidate) -> str:
    """What the reranker reads: the heading, and the sentences around the likeliest one."""
    passage, spans = candidate.passage, candidate.spans or [(0, 0)]
    first = last = deciding_sentence(candidate) or 0
    for _ in spans:
        if first and spans[last][1] - spans[first - 1][0] <= _LONGEST_EXCERPT:
            first -= 1
        if spans[last + 1 :] and spans[last + 1][1] - spans[first][0] <= _LONGEST_EXCERPT:
            last += 1
    text = without_icons(passage.text)[spans[first][0] : spans[last][1]]
    return f"{passage.heading[:_LONGEST_HEADING]}. {text}" if passage.heading else text


def meaning_features(ranked: Ranked, odds: float) -> dict[str, float]:
    return {"words": ranked.score, "meaning": odds}


def by_meaning(best: Sequence[Ranked], odds: Sequence[float], weights: Weights) -> list[Ranked]:
    scored = (
        Ranked(x.candidate, x.features, weighted_sum(meaning_features(x, y), weights.ranking), y)
        for x, y in zip(best, odds, strict=True)
    )
    return sorted(scored, key=lambda each: -each.score)


def evidence(ranked: Sequence[Ranked]) -> dict[str, float]:
    first = ranked[0]
    found = passage_evidence(first.candidate, first.features)
    # A rule's own example or variant, close behind it, is no reason to doubt it.
    others = [each.score - _LESSER_RIVAL * is_lesser(each.features) for each in ranked[1:]]
    scores = score_evidence([first.score, *sorted(others, reverse=True)], found["coverage"])
    if first.meaning is None:
        return found | scores
    # Few books are left to fit these on, so what the words tell comes as two sums.
    return {
        "without_digest": 1,
        "words_settle": weighted_sum(found, fitted().sure),
        "words_lack": weighted_sum(found, fitted().silence),
        "lead": scores["lead"],
        "meaning": first.meaning,
        "best_meaning": max(each.meaning or 0 for each in ranked),
    }
