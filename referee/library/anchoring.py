"""Find a correction's place again in a new scan, or in new passages of the same file.

The match is strict. A lost correction is reported to the user, but one that is applied to a
similar rule gives a wrong ruling.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from rapidfuzz import fuzz
from rapidfuzz.distance import Indel, Levenshtein

from referee.library.changes import Correction
from referee.library.source import Passage
from referee.text.numbers import CARDINALS
from referee.text.words import words

# Similarities, out of 100.
ALIKE = 80
_LEAD = 3  # over any other passage
_MISREAD = 60  # of two readings of one word
_SAME_SURROUNDINGS = 70

_PART_SHARE = 0.8  # a passage shorter than this share of another is taken as a part of it
_SHORTEST_PART = 60  # characters, to be recognised inside a longer passage
_WORDS_PER_CHANGE = 30
_SURROUNDINGS, _DRIFT, _STRAY_LETTERS = 24, 8, 2  # characters
_NEGATIONS = ("no", "ne", "ni")  # as short as stray letters, but they matter
_OCR_CONFUSIONS = {"rn": "m", "cl": "d", "vv": "w", "i": "l"}
_LOOK_ALIKE = re.compile("|".join(_OCR_CONFUSIONS))
_WORD_ACTIONS = ("replace", "accept", "split", "merge")  # these survive a new cut into passages


def rival(correction: Correction, passages: Sequence[Passage]) -> int:
    """How similar the nearest other passage is, out of 100. A later match must beat it."""
    others = (each for each in passages if each.id != correction.passage)
    return round(max((_similarity(correction, each) for each in others), default=0))


def passage_for(
    correction: Correction, passages: Sequence[Passage], among: Iterable[int] | None = None
) -> int | None:
    """The index of the one passage that clearly is the correction's, or None."""
    among = range(len(passages)) if among is None else among
    ranked = sorted((_similarity(correction, passages[at]), at) for at in among)
    (second, _), (best, at) = [(0.0, 0), (0.0, 0), *ranked][-2:]
    if best < max(ALIKE, second + _LEAD, correction.rival + _LEAD):
        return None
    found = passages[at]
    if correction.rules and found.rules and set(correction.rules).isdisjoint(found.rules):
        return None
    if len(found.text) < _PART_SHARE * len(correction.text):  # the rest must stand next to it
        around = " ".join(each.text for each in passages[max(0, at - 2) : at + 3])
        if len(around) < _PART_SHARE * len(correction.text):
            return None
        if fuzz.partial_ratio(correction.text, around) < ALIKE:
            return None
    return None if _differs_in_meaning(correction, found) else at


def span_for(correction: Correction, passage: Passage) -> tuple[int, int] | None:
    """The span to change: the old words, the new ones or a doubt, near the original offset."""
    was, text, start = correction.text, passage.text, correction.start
    end = start + len(correction.old)
    if was == text:
        return start, end
    near = moved(start, was, text)
    readings = {correction.old, correction.new if correction.action == "replace" else ""} - {""}
    found = [
        (at, at + len(reading))
        for reading in sorted(readings, key=len, reverse=True)
        for at in occurrences(reading, text)
    ]
    if correction.action == "replace":
        found += [(doubt.start, doubt.end) for doubt in passage.doubts]
        found += [] if correction.new else [(near, near)]

    def context_match(span: tuple[int, int]) -> float:
        ahead = min(_SURROUNDINGS, start, span[0])
        behind = min(_SURROUNDINGS, len(was) - end, len(text) - span[1])
        then = f"{was[start - ahead : start]}|{was[end : end + behind]}"
        now = f"{text[span[0] - ahead : span[0]]}|{text[span[1] : span[1] + behind]}"
        return fuzz.ratio(then, now)

    nearby = (span for span in found if abs(span[0] - near) <= _DRIFT)
    best = max(nearby, key=context_match, default=None)
    return best if best and context_match(best) >= _SAME_SURROUNDINGS else None


def occurrences(wanted: str, text: str) -> list[int]:
    """The offsets at which `wanted` stands in `text` as whole words."""
    opening, closing = (r"(?<!\w)" * wanted[0].isalnum(), r"(?!\w)" * wanted[-1].isalnum())
    return [each.start() for each in re.finditer(opening + re.escape(wanted) + closing, text)]


def moved(offset: int, was: str, text: str) -> int:
    """The offset in `text` that corresponds to `offset` in `was`."""
    ours, theirs = _overlap(was, text)
    offset -= ours.start
    for step in Levenshtein.opcodes(was[ours], text[theirs]):
        if offset < step.src_end:
            return int(theirs.start + min(step.dest_start + offset - step.src_start, step.dest_end))
    return int(theirs.stop)


def _overlap(one: str, other: str) -> tuple[slice, slice]:
    """The slice of each text that the other covers: all of both, unless one is much longer."""
    shorter, longer = sorted((len(one), len(other)))
    found = fuzz.partial_ratio_alignment(one, other) if shorter < _PART_SHARE * longer else None
    if found and found.score >= ALIKE:
        return slice(found.src_start, found.src_end), slice(found.dest_start, found.dest_end)
    return slice(0, len(one)), slice(0, len(other))


@lru_cache(maxsize=20_000)
def _folded(text: str) -> tuple[str, frozenset[str]]:
    found = words(text)
    return " ".join(found) or text, frozenset(found or [text])


def _similarity(correction: Correction, passage: Passage) -> float:
    (was, ours), (text, theirs) = _folded(correction.text), _folded(passage.text)
    if 3 * len(ours & theirs) < min(len(ours), len(theirs)):
        return 0
    if correction.action not in _WORD_ACTIONS or min(len(was), len(text)) < _SHORTEST_PART:
        return fuzz.ratio(was, text)
    if len(text) < len(was):  # of the pieces that it is now cut in, only one has the place
        part, _ = _overlap(correction.text, passage.text)
        if not part.start <= correction.start < part.stop:
            return 0
    return max(fuzz.ratio(was, text), fuzz.partial_ratio(was, text, score_cutoff=ALIKE))


def _differs_in_meaning(correction: Correction, passage: Passage) -> bool:
    """Whether the texts differ by a word or a number, and not only by misread letters."""
    was, text = _shared_words(correction.text, passage.text)
    doubted = (*correction.doubts, *(doubt.text for doubt in passage.doubts))
    excused = set(words(" ".join(doubted)))
    is_replaced = correction.action == "replace"
    corrected = set(words(f"{correction.old} {correction.new}")) if is_replaced else set()
    real_changes = 0
    for removed, added in _differences(was, text):
        differing = {*removed, *added}
        if differing <= corrected or differing & excused:
            continue
        if _is_another_number(removed, added):
            return True
        real_changes += not _is_misread(removed, added)
    return real_changes > len(was) // _WORDS_PER_CHANGE


def differs_only_by_misreadings(was: str, text: str) -> bool:
    """Whether no word is more than one misread letter off: "maximum" is two from "minimum"."""

    def shape(said: list[str]) -> str:
        return _LOOK_ALIKE.sub(lambda letters: _OCR_CONFUSIONS[letters[0]], "".join(said))

    return all(
        Levenshtein.distance(shape(removed), shape(added)) <= 1
        and not _is_another_number(removed, added)
        for removed, added in _differences(*_shared_words(was, text))
    )


def _shared_words(one: str, other: str) -> tuple[list[str], list[str]]:
    ours, theirs = _overlap(one, other)
    return words(one[ours]), words(other[theirs])


def changed_runs(was: list[str], text: list[str]) -> Iterator[tuple[slice, slice]]:
    """A word diff: each slice of `was` that is removed, with the slice of `text` in its place."""
    then, now = 0, 0
    for same in Indel.opcodes(was, text).as_matching_blocks():
        yield slice(then, same.a), slice(now, same.b)
        then, now = same.a + same.size, same.b + same.size


def _differences(was: list[str], text: list[str]) -> list[tuple[list[str], list[str]]]:
    return [(was[removed], text[added]) for removed, added in changed_runs(was, text)]


def _is_another_number(removed: list[str], added: list[str]) -> bool:
    """Whether a number changed, in digits or in words: "six" is no misreading of "dix"."""
    was, now = ([str(CARDINALS.get(word, word)) for word in side] for side in (removed, added))
    return bool(was and now) and was != now and all(map(str.isdigit, was + now))


def _is_misread(removed: list[str], added: list[str]) -> bool:
    one, other = "".join(removed), "".join(added)
    if len(removed) != len(added):  # words were glued or parted, or one was added
        odd = (word for word in {*removed, *added} if word.isdigit() or word in _NEGATIONS)
        is_word_added = abs(len(one) - len(other)) > _STRAY_LETTERS
        if is_word_added or any(w not in one or w not in other for w in odd):
            return False
    return not (removed and added) or fuzz.ratio(one, other) >= _MISREAD
