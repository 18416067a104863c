"""Rank a game's passages for a question."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from referee.library.index import Index
from referee.library.indexing import Entry
from referee.search.twins import disagree, say_the_same
from referee.text.utterance import Utterance
from referee.text.words import Language

if TYPE_CHECKING:
    from referee.search.evidence import Evidence

# What each sign of evidence.py adds to the log-odds that a passage is the answer.
# They were fitted to some 650 model-labelled questions, then rounded.
_WEIGHTS = {
    "cover": 3.6,
    "topics": 3.4,
    "literal": 1.9,
    "text": 2.1,
    "digest": 3.2,
    "title": 2.1,
    "heading": 2.0,
    "named": 3.2,
    "opens": 1.1,
    "together": 2.7,
    "in_a_row": 1.7,
    "verbatim": 2.6,
    "early": 3.0,
    "counted": 2.4,
    "context": 1.9,
    "permission": 1.4,
    "who": 2.1,
    "condition": 0.7,
    "negation": 1.6,
    "late": -1.0,
    "scrap": -1.1,
    "not_printed": -1.1,
    "variant": -1.0,
    "example": -1.8,
    "listing": -5.0,
}
_WEIGHED, _SHOWN, _NEAREST = 25, 5, 3
_FAR_BEHIND = (0, 5.5, 5.5, 2.5, 2.5)  # the best, at each rank: a weaker hit would be padding
_LEAST_SCORE = 0.1
_RERANKED, _MEANING = 10, 0.6

# A question and some passages: the log-odds that each answers it.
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


def look_up(
    index: Index,
    question: Utterance | str,
    language: Language | None = None,
    reranker: Reranker | None = None,
) -> Lookup:
    if not isinstance(question, str):
        question, language = question.text, question.language
    # Here, since a ruling needs neither.
    from referee.search.evidence import Evidence
    from referee.search.silence import is_silent

    evidence = Evidence(index, question, language)
    if not (hits := _ranked(evidence)):
        return Lookup([], 0, answers=False)
    cover = evidence.cover(hits[0].entry.number)
    if is_silent(evidence, hits[0].entry):
        return Lookup(_worth_showing(hits)[:_NEAREST], cover, answers=False)
    if reranker and not hits[0].entry.passage.rules:
        hits = _reranked(hits[:_RERANKED], question, reranker)
    best = hits[0]
    rivals = [hit for hit in hits if disagree(best.entry, hit.entry)][:1]
    others = [hit for hit in _worth_showing(hits)[1:] if hit not in rivals]
    return Lookup([best, *rivals, *others][:_SHOWN], cover, answers=True, disagree=bool(rivals))


def _ranked(evidence: "Evidence") -> list[Hit]:
    hits = []
    for entry in evidence.candidates(_WEIGHED):
        score = sum(_WEIGHTS[name] * sign for name, sign in evidence.signs(entry).items())
        hits.append(Hit(entry, max(_LEAST_SCORE, score), evidence.terms(entry.number)))
    return sorted(hits, key=lambda hit: -hit.score)


def _reranked(hits: list[Hit], question: str, reranker: Reranker) -> list[Hit]:
    passages = (hit.entry.passage for hit in hits)
    odds = reranker(question, [". ".join(filter(None, (p.heading, p.text))) for p in passages])
    weighed = (
        replace(hit, score=hit.score + _MEANING * (each - min(odds)))
        for hit, each in zip(hits, odds, strict=True)
    )
    return sorted(weighed, key=lambda hit: -hit.score)


def _worth_showing(hits: list[Hit]) -> list[Hit]:
    shown: list[Hit] = []
    for hit in hits:
        if len(shown) == _SHOWN or hits[0].score - hit.score > _FAR_BEHIND[len(shown)]:
            break
        if not any(say_the_same(hit.entry, each.entry) for each in shown):
            shown.append(hit)
    return shown
