"""Rank a game's passages for a question."""

from dataclasses import dataclass

from referee.library.index import Index
from referee.library.indexing import Entry
from referee.search.evidence import Evidence
from referee.search.silence import is_silent
from referee.search.twins import disagree, say_the_same
from referee.text.words import Language

# What each sign of evidence.py adds to the log-odds that a passage is the answer.
_WEIGHTS = {
    "cover": 4.3,
    "topics": 3.9,
    "text": 2.5,
    "digest": 2.7,
    "title": 2.0,
    "heading": 2.0,
    "named": 3.3,
    "opens": 0.8,
    "together": 3.0,
    "in_a_row": 1.8,
    "early": 3.0,
    "counted": 2.5,
    "context": 1.8,
    "permission": 1.7,
    "who": 2.0,
    "condition": 0.7,
    "negation": 1.4,
    "late": -0.9,
    "scrap": -1.3,
    "not_printed": -1.0,
    "variant": -1.1,
    "example": -1.8,
}
_WEIGHED, _SHOWN, _NEAREST = 25, 5, 3
_FAR_BEHIND = (0, 5.5, 5.5, 2.5, 2.5)  # the best, at each rank: a weaker hit would be padding
_LEAST_SCORE = 0.1


@dataclass(frozen=True)
class Hit:
    entry: Entry
    score: float  # above 0
    terms: frozenset[str]  # the stems that it was found by


@dataclass(frozen=True)
class Lookup:
    hits: list[Hit]  # best first
    cover: float  # how much of the question the best one covers, from 0 to 1
    answers: bool  # False: the rules don't say, and these are only the nearest
    disagree: bool = False  # the first two give different numbers for the same thing


def look_up(index: Index, question: str, language: Language | None) -> Lookup:
    evidence = Evidence(index, question, language)
    if not (hits := ranked(evidence)):
        return Lookup([], 0, answers=False)
    best = hits[0]
    cover = evidence.cover(best.entry.number)
    if is_silent(evidence, best.entry):
        return Lookup(_worth_showing(hits)[:_NEAREST], cover, answers=False)
    rivals = [hit for hit in hits if disagree(best.entry, hit.entry)][:1]
    others = [hit for hit in _worth_showing(hits)[1:] if hit not in rivals]
    return Lookup([best, *rivals, *others][:_SHOWN], cover, answers=True, disagree=bool(rivals))


def ranked(evidence: Evidence) -> list[Hit]:
    hits = []
    for entry in evidence.candidates(_WEIGHED):
        score = sum(_WEIGHTS[name] * sign for name, sign in evidence.signs(entry).items())
        hits.append(Hit(entry, max(_LEAST_SCORE, score), evidence.terms(entry.number)))
    return sorted(hits, key=lambda hit: -hit.score)


def _worth_showing(hits: list[Hit]) -> list[Hit]:
    shown: list[Hit] = []
    for hit in hits:
        if len(shown) == _SHOWN or hits[0].score - hit.score > _FAR_BEHIND[len(shown)]:
            break
        if not any(say_the_same(hit.entry, each.entry) for each in shown):
            shown.append(hit)
    return shown
