"""Link passages to a digest's rules by their words, so that links hold on any copy."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz, process

from referee.library.source import Passage
from referee.rules.digest import Digest
from referee.text.terms import pairs, stems
from referee.text.words import words

# Shares of a cue's weight.
_ENOUGH, _ENOUGH_IN_TWO = 0.6, 0.8  # to be found in one passage, or in two neighbours
_CLEAR_MARGIN = 0.1
_EACH_CHARACTER = 1 / 20_000
_MISREAD = 0.8  # what a word counts for when it is only nearly there
_MISREAD_SIMILARITY = 80  # percent alike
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
    """Return, for each passage, the rules that it states."""
    cues = [(id, sorted({*_terms(cue)})) for id, rule in digest.rules.items() for cue in rule.cues]
    # A word that many cues share tells them apart less.
    shared_by = Counter(word for _, cue in cues for word in cue)
    occurrences = _occurrences(passages, list(shared_by))
    matches = []
    for id, cue in cues:
        total = sum(shared_by[word] ** -0.5 for word in cue)
        weights = {word: shared_by[word] ** -0.5 / total for word in cue}
        if match := _best_match(
            id, digest.rules[id].kind == "example", weights, occurrences, passages
        ):
            matches.append(match)
    stated: list[list[str]] = [[] for _ in passages]
    # Rounded, so that rules stated alike keep the digest's order.
    for match in sorted(matches, key=lambda each: -round(each.share, 6)):
        if not any(_displaces(other, match) for other in matches):
            for place in match.places:
                stated[place].append(match.rule)
    return [tuple(dict.fromkeys(rules)) for rules in stated]


def _terms(text: str) -> list[str]:
    found = pairs(text)
    halves = {half for pair in found for half in pair.split("_")}
    return found + [word for word in words(text) if word not in halves]


def _occurrences(passages: Sequence[Passage], wanted: list[str]) -> dict[str, dict[int, float]]:
    """Map each cue word to the passages that hold it, with the strength of each match."""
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
    occurrences: dict[str, dict[int, float]] = {}
    for cue_word in wanted:
        forms = {}
        if len(cue_word) > 4 and cue_word.isalpha():
            near = process.extract(
                cue_word, spelt, scorer=fuzz.ratio, score_cutoff=_MISREAD_SIMILARITY, limit=20
            )
            forms = {word: _MISREAD for word, _, _ in near}
        forms |= {word: _INFLECTED for stem in stems(cue_word) for word in by_stem.get(stem, ())}
        seen = occurrences[cue_word] = {}
        for word, similarity in (forms | {cue_word: 1.0}).items():
            for place, strength in places.get(word, {}).items():
                seen[place] = max(seen.get(place, 0), similarity * strength)
    return occurrences


def _best_match(
    rule: str,
    is_example: bool,
    weights: dict[str, float],
    occurrences: dict[str, dict[int, float]],
    passages: Sequence[Passage],
) -> _Match | None:
    def match(*places: int) -> _Match:
        seen = {word: max(occurrences[word].get(place, 0) for place in places) for word in weights}
        share = sum(weights[word] * strength for word, strength in seen.items())
        found = frozenset(word for word in seen if seen[word])
        return _Match(rule, places, share - max(map(penalty, places)), found)

    def penalty(place: int) -> float:
        return _EXAMPLE if passages[place].kind == "example" and not is_example else 0

    def length(*places: int) -> float:
        """A small penalty for length: of two passages with the cue, the shorter is about it."""
        return _EACH_CHARACTER * sum(len(passages[place].text) for place in places)

    shares: dict[int, float] = defaultdict(float)
    for word, weight in weights.items():
        for place, strength in occurrences[word].items():
            shares[place] += weight * strength
    if not shares:
        return None
    place = max(sorted(shares), key=lambda at: shares[at] - penalty(at) - length(at))
    if (whole := match(place)).share >= _ENOUGH:
        return whole
    # A page's end or another wrapping may have cut the rule in two.
    halves = [match(at, at + 1) for at in (place - 1, place) if 0 <= at < len(passages) - 1]
    best = max(halves, key=lambda both: both.share - length(*both.places), default=whole)
    return best if best.share >= _ENOUGH_IN_TWO else None


def _displaces(other: _Match, match: _Match) -> bool:
    """Whether another rule's cue fits the same passage clearly better, with the same words."""
    return (
        other.rule != match.rule
        and other.places == match.places
        and other.share > match.share + _CLEAR_MARGIN
        and 2 * len(match.found & other.found) > len(match.found)
    )
