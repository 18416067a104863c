"""Rank a game's passages for a question, and choose those to show."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from referee.library.index import Index
from referee.library.indexing import Entry
from referee.search.duplicates import contradict, is_duplicate
from referee.text.utterance import Utterance

_MOST_SHOWN, _SHOWN_IF_SILENT = 5, 3
_WIDEST_GAP = (0, 5.5, 5.5, 2.5, 2.5)  # to the best score, at each rank: a weaker hit is padding
_LEAST_SCORE = 0.1
_MOST_RERANKED, _RERANKER_WEIGHT = 10, 0.6

# Given a question and some passages: the log-odds that each answers it.
Reranker = Callable[[str, list[str]], list[float]]


class Hit(Struct, frozen=True):
    entry: Entry
    score: float  # above 0
    terms: frozenset[str]  # the stems that it was found by


class Lookup(Struct, frozen=True):
    hits: list[Hit]  # best first
    cover: float  # how much of the question the best one covers, from 0 to 1
    answers: bool  # False: the rules don't say, and these are only the nearest
    disagree: bool = False  # the first two give different numbers for the same thing


def look_up(index: Index, question: Utterance, reranker: Reranker | None = None) -> Lookup:
    """The passages that answer best. A reranker only reorders those of a book with no digest."""
    # Imported here to save start-up time: a ruling needs none of these.
    from referee.search.features import Features
    from referee.search.matches import Matches
    from referee.search.silence import is_silent
    from referee.search.weights import fitted, weighted_sum

    matches = Matches(index, question)
    features, weights, hits = Features(matches), fitted().ranking, []
    for entry in matches.candidates():
        score = max(_LEAST_SCORE, weighted_sum(features.of(entry), weights))
        hits.append(Hit(entry, score, matches.terms(entry.number)))
    if not hits:
        return Lookup([], 0, answers=False)
    hits.sort(key=lambda hit: -hit.score)
    best = hits[0].entry
    cover = matches.coverage(best.number)
    if is_silent(matches, best, features.of(best)):
        return Lookup(_worth_showing(hits)[:_SHOWN_IF_SILENT], cover, answers=False)
    if reranker and not best.passage.rules:
        hits = _reranked(hits[:_MOST_RERANKED], question.text, reranker)
    rivals = [hit for hit in hits if contradict(hits[0].entry, hit.entry)][:1]
    others = [hit for hit in _worth_showing(hits)[1:] if hit not in rivals]
    shown = [hits[0], *rivals, *others][:_MOST_SHOWN]
    return Lookup(shown, cover, answers=True, disagree=bool(rivals))


def _reranked(hits: list[Hit], question: str, reranker: Reranker) -> list[Hit]:
    passages = (hit.entry.passage for hit in hits)
    odds = reranker(question, [". ".join(filter(None, (p.heading, p.text))) for p in passages])
    rescored = (
        replace(hit, score=hit.score + _RERANKER_WEIGHT * (each - min(odds)))
        for hit, each in zip(hits, odds, strict=True)
    )
    return sorted(rescored, key=lambda hit: -hit.score)


def _worth_showing(hits: list[Hit]) -> list[Hit]:
    """The best hit and those close behind it, without duplicates."""
    shown: list[Hit] = []
    for hit in hits:
        if len(shown) == _MOST_SHOWN or hits[0].score - hit.score > _WIDEST_GAP[len(shown)]:
            break
        if not any(is_duplicate(hit.entry, each.entry) for each in shown):
            shown.append(hit)
    return shown
