"""List a game's open doubts, those that affect rulings first."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from referee.library.source import NON_RULE_KINDS, Doubt, Passage, Source
from referee.rules.digest import Digest
from referee.text.words import spans

REASONS = {
    "digit": "a doubtful digit",
    "word": "a doubtful word",
    "unreadable": "unreadable",
    "cut_short": "cut short",
    "icon": "an icon with no name",
}
TELLING = 60  # characters of a passage, from which it helps to name an icon
_Rank = tuple[bool, ...]  # the lowest comes first, and a named number has the empty one


@dataclass(frozen=True)
class OpenDoubt:
    """A doubtful span, a named number that is missing from the text, or both at once."""

    passage: str | None  # None: no ingested passage states the number's rule
    doubt: Doubt | None
    number: str | None
    affects_ruling: bool
    count: int = 1  # of its places: an icon is listed once for its whole file


def open_doubts(sources: list[Source], digest: Digest, filled: Collection[str]) -> list[OpenDoubt]:
    missing = {
        name: rule
        for name, (rule, number) in digest.numbers.items()
        if number.value is None and name not in filled
    }
    ranked: list[tuple[_Rank, OpenDoubt]] = []
    for source in sources:
        found: list[tuple[_Rank, OpenDoubt]] = []
        for passage in source.passages:
            numbers = [name for name, rule in missing.items() if rule in passage.rules]
            missing = {name: rule for name, rule in missing.items() if name not in numbers}
            if passage.kind not in NON_RULE_KINDS:
                found += _ranked_doubts(passage, numbers, digest)
        ranked += _each_icon_once(sorted(found, key=lambda pair: pair[0]), unnamed_icons(source))
    ranked += [((), OpenDoubt(None, None, name, True)) for name in missing]
    return [each for _, each in sorted(ranked, key=lambda pair: pair[0])]


def unnamed_icons(source: Source) -> Counter[str]:
    """How often each placeholder stands in the file."""
    doubts = (doubt for passage in source.passages for doubt in passage.doubts)
    return Counter(doubt.text for doubt in doubts if doubt.reason == "icon")


def _each_icon_once(
    ranked: list[tuple[_Rank, OpenDoubt]], counts: Counter[str]
) -> Iterator[tuple[_Rank, OpenDoubt]]:
    for rank, each in ranked:
        if not each.doubt or each.doubt.reason != "icon":
            yield rank, each
        elif count := counts.pop(each.doubt.text, 0):
            yield rank, replace(each, count=count)


def _ranked_doubts(
    passage: Passage, numbers: list[str], digest: Digest
) -> Iterator[tuple[_Rank, OpenDoubt]]:
    is_ruled_on = bool(passage.rules or passage.entry)
    tied = {doubt: name for name in numbers if (doubt := _doubt_for_number(name, passage, digest))}
    yield from (((), OpenDoubt(passage.id, doubt, name, True)) for doubt, name in tied.items())
    for name in numbers:
        if name not in tied.values():
            yield (), OpenDoubt(passage.id, None, name, True)
    for doubt in passage.doubts:
        if doubt not in tied:
            is_vital = doubt.reason in ("digit", "icon")
            affects = is_ruled_on and (doubt.reason != "word" or passage.entry is not None)
            is_bare = doubt.reason == "icon" and len(passage.text) < TELLING
            rank = (not affects, not is_vital, not (is_vital or is_ruled_on), is_bare)
            yield rank, OpenDoubt(passage.id, doubt, None, affects)


def _doubt_for_number(name: str, passage: Passage, digest: Digest) -> Doubt | None:
    """The doubt that is this missing number: the one whose sign the digest's caveat quotes."""
    caveat = digest.numbers[name][1].caveat
    quoted = {word[0] for word in spans(digest.caveats[caveat][1].en)} if caveat else set()
    found = [doubt for doubt in passage.doubts if doubt.reason == "digit" and doubt.text in quoted]
    return found[0] if len(found) == 1 else None
