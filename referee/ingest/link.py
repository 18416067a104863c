"""Tie passages to a digest's rules by what they say, never by where they stand."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz, process

from referee.library.source import Passage
from referee.rules.digest import Digest
from referee.text.terms import pairs, stems
from referee.text.words import words

ENOUGH = 0.6  # of a cue's weight, to be found in a passage
_MISREAD = 0.8  # what a word counts for when it is only nearly there
_INFLECTED = 0.9  # or is there in another form
_IN_HEADING = 0.7
_EXAMPLE = 0.25  # an example repeats its rule's words, and must not take its place


@dataclass(frozen=True)
class _Match:
    rule: str
    places: tuple[int, ...]
    share: float
    found: frozenset[str]


def link(passages: Sequence[Passage], digest: Digest) -> list[tuple[str, ...]]:
    """For each passage, the rules that it states."""
    cues = [(id, set(_words(cue))) for id, rule in digest.rules.items() for cue in rule.cues]
    # A word that many cues share tells them apart less.
    shared_by = Counter(word for _, cue in cues for word in cue)
    sightings = _sightings(passages, list(shared_by))
    matches = []
    for id, cue in cues:
        total = sum(shared_by[word] ** -0.5 for word in cue)
        weights = {word: shared_by[word] ** -0.5 / total for word in cue}
        if match := _best(id, digest.rules[id].kind == "example", weights, sightings, passages):
            matches.append(match)
    stated: list[list[str]] = [[] for _ in passages]
    for match in sorted(matches, key=lambda each: -each.share):
        if not any(_outdoes(other, match) for other in matches):
            for place in match.places:
                stated[place].append(match.rule)
    return [tuple(dict.fromkeys(rules)) for rules in stated]


def _words(text: str) -> list[str]:
    found = pairs(text)
    halves = {half for pair in found for half in pair.split("_")}
    return found + [word for word in words(text) if word not in halves]


def _sightings(passages: Sequence[Passage], wanted: list[str]) -> dict[str, dict[int, float]]:
    """For each cue word: the passages that hold it, and how surely."""
    places: dict[str, dict[int, float]] = defaultdict(dict)
    for place, passage in enumerate(passages):
        if passage.answers:
            for word in words(passage.heading or ""):
                places[word][place] = _IN_HEADING
            for word in (*words(passage.text), *pairs(passage.text)):
                places[word][place] = 1.0
    spelt = [word for word in places if word.isalpha() and len(word) > 2]
    by_stem = defaultdict(list)
    for word in spelt:
        for stem in stems(word):
            by_stem[stem].append(word)
    sightings: dict[str, dict[int, float]] = {}
    for cue_word in wanted:
        forms = {}
        if len(cue_word) > 4 and cue_word.isalpha():
            near = process.extract(cue_word, spelt, scorer=fuzz.ratio, score_cutoff=80, limit=20)
            forms = {word: _MISREAD for word, _, _ in near}
        forms |= {word: _INFLECTED for stem in stems(cue_word) for word in by_stem.get(stem, ())}
        seen = sightings[cue_word] = {}
        for word, likeness in (forms | {cue_word: 1.0}).items():
            for place, sureness in places.get(word, {}).items():
                seen[place] = max(seen.get(place, 0), likeness * sureness)
    return sightings


def _best(
    rule: str,
    is_example: bool,
    weights: dict[str, float],
    sightings: dict[str, dict[int, float]],
    passages: Sequence[Passage],
) -> _Match | None:
    def match(*places: int) -> _Match:
        seen = {word: max(sightings[word].get(place, 0) for place in places) for word in weights}
        share = sum(weights[word] * sureness for word, sureness in seen.items())
        if not is_example and any(passages[place].kind == "example" for place in places):
            share -= _EXAMPLE
        return _Match(rule, places, share, frozenset(word for word in seen if seen[word]))

    def merit(each: _Match) -> float:
        # Of two passages that hold the cue, the shorter is about it.
        return each.share - sum(len(passages[place].text) for place in each.places) / 20_000

    candidates = sorted({place for word in weights for place in sightings[word]})
    best = max(map(match, candidates), key=merit, default=None)
    if best and best.share < ENOUGH:
        # A page's end or another wrapping may have cut the rule in two.
        (place,) = best.places
        halves = [(at, at + 1) for at in (place - 1, place) if 0 <= at < len(passages) - 1]
        best = max((match(*both) for both in halves), key=merit, default=best)
        return best if best.share >= (1 + ENOUGH) / 2 else None
    return best


def _outdoes(other: _Match, match: _Match) -> bool:
    """Whether a passage that holds only part of a cue is in truth a sister rule's."""
    return (
        other.rule != match.rule
        and other.places == match.places
        and other.share > match.share + 0.1
        and 2 * len(match.found & other.found) > len(match.found)
    )
