"""What is left to look at in a game, the weightiest first."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from referee.library.source import ASIDES, Doubt, Passage, Source
from referee.rules.digest import Digest
from referee.text.words import spans

REASONS = {
    "digit": "a doubtful digit",
    "word": "a doubtful word",
    "unreadable": "unreadable",
    "cut_short": "cut short",
}
_Rank = tuple[bool, ...]  # the lowest comes first, and a named number has the empty one


@dataclass(frozen=True)
class Open:
    """A doubtful span, a named number that the text has lost, or a span that is such a number."""

    passage: str | None  # None: no ingested passage states the number's rule
    doubt: Doubt | None
    number: str | None
    affects_ruling: bool


def open_doubts(sources: list[Source], digest: Digest, filled: Collection[str]) -> list[Open]:
    lost = {
        name: rule
        for name, (rule, number) in digest.numbers.items()
        if number.value is None and name not in filled
    }
    ranked: list[tuple[_Rank, Open]] = []
    for passage in (each for source in sources for each in source.passages):
        numbers = [name for name, rule in lost.items() if rule in passage.rules]
        lost = {name: rule for name, rule in lost.items() if name not in numbers}
        if passage.kind not in ASIDES:
            ranked += _of(passage, numbers, digest)
    ranked += [((), Open(None, None, name, True)) for name in lost]
    return [each for _, each in sorted(ranked, key=lambda pair: pair[0])]


def _of(passage: Passage, numbers: list[str], digest: Digest) -> Iterator[tuple[_Rank, Open]]:
    is_ruled_on = bool(passage.rules or passage.entry)
    tied = {doubt: name for name in numbers if (doubt := _standing_for(name, passage, digest))}
    yield from (((), Open(passage.id, doubt, name, True)) for doubt, name in tied.items())
    for name in numbers:
        if name not in tied.values():
            yield (), Open(passage.id, None, name, True)
    for doubt in passage.doubts:
        if doubt not in tied:
            is_digit = doubt.reason == "digit"
            affects = is_ruled_on and (doubt.reason != "word" or passage.entry is not None)
            rank = (not affects, not is_digit, not (is_digit or is_ruled_on))
            yield rank, Open(passage.id, doubt, None, affects)


def _standing_for(name: str, passage: Passage, digest: Digest) -> Doubt | None:
    """Only if it is the very sign that the digest tells of: another digit is another number."""
    caveat = digest.numbers[name][1].caveat
    told = {word[0] for word in spans(digest.caveats[caveat][1].en)} if caveat else set()
    found = [doubt for doubt in passage.doubts if doubt.reason == "digit" and doubt.text in told]
    return found[0] if len(found) == 1 else None
