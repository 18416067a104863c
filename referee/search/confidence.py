"""The evidence on whether the first passage settles a question, and on whether any does.

Two weighted sums of it give the three answers. After a change here, fit their weights again:
`python -m training.search`.
"""

import math
from collections.abc import Mapping, Sequence

from referee.search.candidate import Candidate
from referee.search.matches import WEAK

_DIGEST_REACH = 3  # passages
_MOST_UNKNOWN, _FEW = 2, 10
_WIDEST_LEAD = 6  # a wider one says no more
# Ranking features that mean the same from one question to the next.
_COMPARABLE = (
    "matched",
    "exact_coverage",
    "bm25_title",
    "bm25_heading",
    "missed_title_word",
    "densest_sentence",
    "counts_what_is_asked",
    "same_subject",
    "stock_answer",
)
_LESSER = ("example", "fragment", "no_rule", "aside", "unasked_variant", "for_other_players")


def has_digest(candidate: Candidate) -> bool:
    """A digest has the players' own words, while a bare text answers many questions in others."""
    around = candidate.matches.index.around(candidate.entry.number, _DIGEST_REACH)
    return any(each.passage.rules for each in around)


def is_lesser(ranked_by: Mapping[str, float]) -> bool:
    """Whether a passage with these ranking features is no main rule: an example, say."""
    return any(ranked_by[name] for name in _LESSER)


def passage_evidence(first: Candidate, ranked_by: Mapping[str, float]) -> dict[str, float]:
    """What the first passage, whose ranking features are `ranked_by`, has and lacks."""
    matches, number, digest = first.matches, first.entry.number, has_digest(first)
    topics = [each for each in matches.topics if not each.topic.is_number]
    misses = [each.importance * (1 - each.strongest.get(number, 0)) for each in topics]
    unknown = [each for each in topics if each.strength < WEAK]
    # Other unknown words may be slang, or someone's name.
    unknown_terms = sum(1 - each.strength for each in unknown if each.topic.is_game_term)
    return {
        "with_digest": digest,
        "without_digest": not digest,
        **{name: ranked_by[name] for name in _COMPARABLE},
        "lesser_text": is_lesser(ranked_by),
        "coverage": matches.coverage(number),
        "worst_miss": max(misses, default=0),
        "worst_miss_with_digest": digest * max(misses, default=0),
        "unknown_share": sum(each.importance for each in unknown) / matches.importance,
        "unknown_game_terms": min(_MOST_UNKNOWN, unknown_terms),
        "unknown_game_terms_with_digest": digest * min(_MOST_UNKNOWN, unknown_terms),
        "question_length": math.log(1 + len(topics)),
        "situation": any(each.value != 1 for each in matches.question.quantities),
        "permission": "permission" in matches.question.kinds,
    }


def score_evidence(scores: Sequence[float], coverage: float) -> dict[str, float]:
    """How the best of these scores, which come in falling order, stands out from the others."""
    best, *others = scores
    rest = sum(math.exp(each - best) for each in others)
    lead = min(_WIDEST_LEAD, -math.log(rest) if rest else _WIDEST_LEAD)
    return {
        "score": best,
        "lead": lead,
        "lead_by_coverage": lead * coverage,
        "over_second": min(_WIDEST_LEAD, best - others[0] if others else _WIDEST_LEAD),
        "few_rivals": len(scores) < _FEW,  # a lead over hardly any says little
    }
