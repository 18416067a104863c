"""Runs of lines whose keys follow each other. Whether dice pick among them is judged later."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from referee.ingest.dice_tables.text import Place
from referee.ingest.document import Role
from referee.library.source import DiceEntry
from referee.text.row_keys import Key, cell_key, leading_key

_LONGEST_ENTRY = 70  # lines from one key to the next
_MOST_OPEN = 8  # runs that a key may go on with
_FEWEST_PAIRS = 10
_LONGEST_STEP = 7  # from one pair to the next, past a whole row of six that is lost
_NEXT_ROLL, _PAST_A_GAP = 12, 5  # how well a key fits a run at best
_D66 = {roll: rank for rank, roll in enumerate(DiceEntry.faces("d66"))}


class Look(NamedTuple):
    """How a key is set. The entries of one table look alike."""

    separator: str
    role: Role
    level: int
    is_lower_case: bool
    opens_block: bool

    def unlike(self, other: "Look") -> float:
        weights = (3, 1, 1, 1, 0.5)
        return sum(w for w, a, b in zip(weights, self, other, strict=True) if a != b)


@dataclass(frozen=True, slots=True)
class Mark:
    """A key, where it stands."""

    at: int  # index of its place
    key: Key
    section: int  # how many titles without a key stand above it
    look: Look


Run = list[Mark]


def marks(text: list[Place]) -> list[Mark]:
    found: list[Mark] = []
    section = 0
    for at, place in enumerate(text):
        key = _key(place)
        follows_key = bool(found) and found[-1].at == at - 1
        if key and (follows_key or not _is_mid_sentence(key, place, text[at - 1])):
            if key.written == "0" and found and found[-1].key.high == 9:
                key = replace(key, low=10, high=10)  # as a d10 shows it
            block = place.block
            look = Look(key.separator, block.role, block.level, key.rest[:1].islower(), place.opens)
            found.append(Mark(at, key, section, look))
        elif place.is_title:
            section += 1
    found = [_as_neighbours(m, found[max(0, i - 2) : i + 3], text) for i, m in enumerate(found)]
    padded = [None, *found, None]
    return [
        _with_dash(mark, padded[i], padded[i + 2]) if _is_by_ocr(text[mark.at]) else mark
        for i, mark in enumerate(found)
    ]


def _is_by_ocr(place: Place) -> bool:
    return any(word.confidence < 100 for word in place.line.words)


def _key(place: Place) -> Key | None:
    cells = [cell for cell in place.block.cells if cell] if place.opens else []
    if len(cells) > 1 and (key := cell_key(cells[0])):
        return replace(key, rest=" ".join(cells[1:]))
    is_result = not place.opens and place.text in place.block.cells
    return None if is_result else leading_key(place.text)


def _is_mid_sentence(key: Key, place: Place, before: Place) -> bool:
    """A line of prose may well start with a number."""
    if place.opens or before.text.endswith((".", "!", "?", ":", ";", ")")):
        return False
    return not key.separator and key.rest[:1].islower() and len(before.text) > 25


def _as_neighbours(mark: Mark, around: list[Mark], text: list[Place]) -> Mark:
    """Among keys that a dash parts from their result, `1 - 2 Orcs` is no range."""
    key = mark.key
    if key.separator or not key.rest or " - " not in key.written.replace("–", "-"):
        return mark
    alike = (m for m in around if m.section == mark.section and not text[mark.at].block.cells)
    if any(m.key.separator == "-" for m in alike) and (
        single := leading_key(text[mark.at].text, single=True)
    ):
        return replace(mark, key=single, look=mark.look._replace(separator="-"))
    return mark


def _with_dash(mark: Mark, before: Mark | None, after: Mark | None) -> Mark:
    """OCR drops dashes: between 2 and 5, `34` can only be 3-4."""

    def readings(other: Mark | None) -> list[tuple[int, int]]:
        if other is None or other.section != mark.section:
            return []
        key = other.key
        is_joined = key.written.isdecimal() and 0 < key.first // 10 < key.first % 10
        return [(key.first, key.last), *([divmod(key.first, 10)] if is_joined else [])]

    if len(own := readings(mark)) == 1 or (before and not skipped(before.key, mark.key)):
        return mark
    low, high = own[1]
    follows = any(last + 1 == low for _, last in readings(before))
    is_followed = any(first - 1 == high for first, _ in readings(after))
    if (follows and (is_followed or high == 6)) or (is_followed and low <= 2):
        return replace(mark, key=replace(mark.key, low=low, high=high))
    return mark


def pairs(found: list[Mark]) -> list[Run]:
    """Runs such as 1-1, 1-2 … 6-6, which no list of ranges resembles for long."""
    runs: list[Run] = []
    for mark in found:
        if (pair := mark.key.as_pair()) is None:
            continue
        mark = replace(mark, key=pair)
        for run in reversed(runs[-_MOST_OPEN:]):
            step = _D66[pair.first] - _D66[run[-1].key.first]
            if 0 < step <= _LONGEST_STEP and mark.at - run[-1].at <= _LONGEST_ENTRY:
                run.append(mark)
                break
        else:
            runs.append([mark])
    return [run for run in runs if len(run) >= _FEWEST_PAIRS]


def falling(found: list[Mark]) -> list[Run]:
    """Runs from the best roll down, such as 10+, 7-9, 6 or less."""
    runs: list[Run] = []
    for mark in found:
        before = runs[-1][-1] if runs else None
        is_alike = before and (before.look, before.section) == (mark.look, mark.section)
        if before and is_alike and mark.key.high is not None and not skipped(mark.key, before.key):
            runs[-1].append(mark)
        else:
            runs.append([mark])
    return [run for run in runs if len(run) > 2]


def ranges(found: list[Mark]) -> list[Run]:
    """Runs of rising keys. One may start within an entry of another, and end there."""
    runs: list[Run] = []
    still_open: list[Run] = []
    for mark in found:
        still_open = [r for r in still_open[-_MOST_OPEN:] if mark.at - r[-1].at <= _LONGEST_ENTRY]
        fits = [(_fit(run, mark), index, False) for index, run in enumerate(still_open)]
        # The last key of a run may have been a stray number, or a misread one.
        fits += [
            (fit - 1, index, True)
            for index, run in enumerate(still_open)
            if len(run) > 1 and (fit := _fit(run, mark, -2)) > _fit(run, run[-1], -2)
            if mark.section == run[-1].section
        ]
        fit, index, replaces = max(fits, default=(0, 0, False))
        if fit > 0:
            del still_open[index + 1 :]
            if replaces:
                still_open[index].pop()
            still_open[index].append(mark)
        else:
            runs.append([mark])
            still_open.append(runs[-1])
    return [run for run in runs if len(run) > 1]


def skipped(before: Key, key: Key) -> int:
    """How many rolls lie between two keys; less than none if they overlap."""
    if before.last in _D66 and _D66.get(key.first) == _D66[before.last] + 1:
        return 0
    return key.first - before.last - 1


def is_unbroken(run: Run) -> bool:
    return not any(skipped(a.key, b.key) for a, b in pairwise(run))


def _fit(run: Run, mark: Mark, after: int = -1) -> float:
    """How well a key follows one of a run. At 0 or less it does not."""
    before = run[after]
    key = mark.key
    if before.key.high is None or key.low is None or key.first > key.last:
        return 0
    unlike = before.look.unlike(mark.look)
    gap = skipped(before.key, key)
    if mark.section != before.section and unlike > 3:
        return 0
    if gap == 0:
        return _NEXT_ROLL - unlike - (len(run) == 1) - 2 * (mark.section != before.section)
    if key.first <= before.key.first or mark.section != before.section:
        return 0
    width = max(before.key.last - before.key.first, key.last - key.first, before.key.last // 4)
    return _PAST_A_GAP - 2 * unlike - abs(gap) / (width + 1)
