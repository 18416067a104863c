"""Tell when the rules don't say: even the best passage is about something else.

After a change here, fit their weights again: `python -m training.search`.
"""

from collections.abc import Mapping

from referee.library.indexing import Entry
from referee.search.matches import Matches
from referee.search.weights import fitted, weighted_sum

_DIGEST_REACH = 3  # passages
_MOST_UNKNOWN = 2
_WEAK_MATCH = 0.6  # a strength


def is_silent(matches: Matches, best: Entry, ranked_by: Mapping[str, float]) -> bool:
    """Whether the best entry, whose ranking features are `ranked_by`, is no answer."""
    return weighted_sum(silence_features(matches, best, ranked_by), fitted().silence) > 0


def silence_features(
    matches: Matches, best: Entry, ranked_by: Mapping[str, float]
) -> dict[str, float]:
    topics = [(each.importance, each.strongest.get(best.number, 0)) for each in matches.topics]
    around = matches.index.around(best.number, _DIGEST_REACH)
    # A digest has the players' own words, while a bare text answers many questions in other words.
    has_digest = any(each.passage.rules for each in around)
    return {
        "with_digest": has_digest,
        "without_digest": not has_digest,
        "matched": sum(importance * strength for importance, strength in topics),
        "in_title": ranked_by["bm25_title"],
        "worst_miss": max(importance * (1 - strength) for importance, strength in topics),
        "unknown_game_terms": min(_MOST_UNKNOWN, _unknown_game_terms(matches)),
    }


def _unknown_game_terms(matches: Matches) -> float:
    """How many of the question's game terms the whole book lacks.

    Other unknown words are left out: they may be slang, or someone's name.
    """
    terms = (each for each in matches.topics if each.topic.is_game_term)
    strengths = (max(each.strongest.values(), default=0) for each in terms)
    return sum(1 - strength for strength in strengths if strength < _WEAK_MATCH)
