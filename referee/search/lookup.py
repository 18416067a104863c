"""Rank a game's passages for a question."""

import math
from collections import defaultdict
from dataclasses import dataclass

from rapidfuzz import fuzz, process

from referee.library.index import Index
from referee.library.indexing import Entry
from referee.search.glossary import alike
from referee.text.terms import pairs, stems, telling
from referee.text.words import Language

_COLUMNS = {"heading": 0.7, "text": 1.0, "title": 1.5, "digest": 0.8}
_SHOWN = 5


@dataclass(frozen=True)
class Hit:
    entry: Entry
    score: float
    terms: frozenset[str]  # the stems that it was found by


@dataclass(frozen=True)
class Lookup:
    hits: list[Hit]  # best first
    cover: float  # how much of the question the best one covers, from 0 to 1
    answers: bool  # False: the rules don't say, and these are only the nearest


def look_up(index: Index, question: str, language: Language | None) -> Lookup:
    asked = [_forms(index, word) for word in dict.fromkeys(telling(question, language))]
    asked += [{pair: 1.5} for pair in pairs(question)]
    count = len(index.lengths)
    usual = sum(sum(each.values()) for each in index.lengths.values()) / max(1, count)
    scores: dict[int, float] = defaultdict(float)
    covered: dict[int, float] = defaultdict(float)
    terms: dict[int, set[str]] = defaultdict(set)
    whole = 0.0
    for forms in asked:
        counts: dict[int, float] = defaultdict(float)
        for term, weight in forms.items():
            for number, column, _ in index.occurrences(term):
                counts[number] += weight * _COLUMNS[column]
                terms[number].add(term)
        rarity = math.log(1 + (count - len(counts) + 0.5) / (len(counts) + 0.5))
        whole += min(rarity, math.log(1 + count / 2))
        for number, times in counts.items():
            length = sum(index.lengths[number].values()) / usual
            scores[number] += rarity * times * 2 / (times + 0.5 + 0.5 * length)
            covered[number] += rarity
    best = sorted(scores, key=lambda number: -scores[number])[: 2 * _SHOWN]
    hits = [Hit(index.entry(n), scores[n], frozenset(terms[n])) for n in best]
    hits.sort(key=lambda hit: -hit.score * (0.7 if hit.entry.passage.kind == "example" else 1))
    cover = covered[hits[0].entry.number] / whole if hits else 0
    return Lookup(hits[:_SHOWN], cover, answers=cover >= 0.3)


def _forms(index: Index, word: str) -> dict[str, float]:
    forms = {stem: 0.7 for each in alike(word) for stem in stems(each)}
    if len(word) > 3 and not any(index.occurrences(stem) for stem in stems(word)):
        near = process.extract(word, index.spellings, scorer=fuzz.ratio, score_cutoff=80, limit=2)
        forms |= {stem: 0.8 for each, _, _ in near for stem in stems(each)}
    return forms | dict.fromkeys(stems(word), 1.0)
