"""Whether the rules don't say: even the best passage is about something else."""

from referee.library.indexing import Entry
from referee.search.evidence import Evidence

# Log-odds of silence: to start with, and what each sign adds.
_WITH_DIGEST = 1.2
# A digest has the players' own words. A bare text answers many questions in other words.
_WITHOUT_DIGEST = -2.7
_FOUND, _IN_TITLE, _WORST_MISS, _FOREIGN = -1.3, -2.4, 1.25, 3.0
_MOST_FOREIGN = 2
_AS_GOOD_AS_SAID = 0.6


def is_silent(evidence: Evidence, best: Entry) -> bool:
    worths = [(each.importance, each.best.get(best.number, 0)) for each in evidence.traces]
    has_digest = any(each.passage.rules for each in evidence.index.around(best.number, 3))
    odds = (
        (_WITH_DIGEST if has_digest else _WITHOUT_DIGEST)
        + _FOUND * sum(importance * worth for importance, worth in worths)
        + _IN_TITLE * evidence.signs(best)["title"]
        + _WORST_MISS * max(importance * (1 - worth) for importance, worth in worths)
        + _FOREIGN * min(_MOST_FOREIGN, _foreign(evidence))
    )
    return odds > 0


def _foreign(evidence: Evidence) -> float:
    """How many things of games the question names that the whole book does not.

    An unknown word tells less: it may be slang, or someone's name.
    """
    things = (each for each in evidence.traces if each.topic.is_of_games)
    bests = (max(each.best.values(), default=0) for each in things)
    return sum(1 - best for best in bests if best < _AS_GOOD_AS_SAID)
