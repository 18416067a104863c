"""A unit's text cleaned, and split at sentence ends where it is too long to cite."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import TypeVar

from msgspec.structs import replace

from referee.ingest import nlp, prose
from referee.ingest.cleanup import Cleaner, Draft
from referee.ingest.cleanup.draft import Change
from referee.ingest.document import Line
from referee.ingest.structure.units import Unit
from referee.library.source import LONGEST_PASSAGE, MOST_LINES, Doubt, Passage, Word

_CELL_START = 12  # characters
T = TypeVar("T")


def passages(unit: Unit, cleaner: Cleaner) -> Iterator[Passage]:
    raw = "\n".join(line.text for line in unit.lines)
    starts = [0, *accumulate(len(line.text) + 1 for line in unit.lines[:-1])]
    words = list(_placed_words(unit.lines, starts))
    draft = cleaner.clean(raw, repair=unit.kind != "noise")
    _punctuate(draft, unit, starts)
    if not draft.text:
        return
    doubts = [] if unit.kind == "noise" else cleaner.doubts(draft, words, unit.kind == "table_row")
    edits = sorted(draft.edits, key=lambda edit: edit[0])

    cuts = _cuts(draft, unit.lines, starts)
    raw_cuts = [0, *(draft.origin[cut] for cut in cuts[1:-1]), len(raw)]
    for (start, end), (first, last) in zip(pairwise(cuts), pairwise(raw_cuts), strict=True):
        text = draft.text[start:end].rstrip()
        lines = unit.lines[bisect_right(starts, first) - 1 : bisect_left(starts, last)]
        numbers = [line.number for line in lines if line.number]
        yield Passage(
            kind=unit.kind,
            heading=unit.heading,
            text=text,
            raw=raw[first:last],
            page=next((line.page for line in lines if line.page), None),
            lines=(min(numbers), max(numbers)) if numbers else None,
            section=unit.section,
            scope=unit.scope,
            columns=unit.columns,
            entry=None if start else unit.entry,  # a roll leads to one passage
            edits=_between(edits, first, last),
            doubts=_doubts_in(doubts, start, end),
            words=_between(words, first, last),
        )


def _punctuate(draft: Draft, unit: Unit, starts: list[int]) -> None:
    """On one line, a first bullet is of no use, and items and cells need a mark between them."""
    marks = [(starts[line], "•") for line in unit.items]
    if _needs_bars(unit):
        marks += ((start, "|") for start in _cell_starts(draft.raw, unit.cells))
    bullet = unit.kind not in ("boilerplate", "noise") and prose.BULLET.match(draft.text)
    changes: list[Change] = [(0, bullet.end(), "", None)] if bullet else []
    for offset, mark in marks:
        at = draft.place(offset)
        if at < 2 or draft.text[at - 1] != " " or draft.text[at - 2] == mark:
            continue
        ahead = draft.text[at : at + 8] if mark == "•" else ""
        if own := prose.BULLET.match(ahead):  # a dash before a number would read as a minus
            changes.append((at, at + own.end(), "• ", None))
        elif not prose.NUMBERED.match(ahead):
            changes.append((at - 1, at, f" {mark} ", None))
    draft.apply(changes)


def _needs_bars(unit: Unit) -> bool:
    """A roll and its result read well without, unless that is a number too."""
    if unit.entry and len(unit.cells) == 2:
        return unit.cells[1][:1].isdigit()
    return len(unit.columns) > 1


def _cell_starts(raw: str, cells: tuple[str, ...]) -> Iterator[int]:
    """A cell is sought by its start: further on, its spacing may not be that of the raw text."""
    at = 0
    for cell in filter(None, cells):
        start = cell[:_CELL_START]
        if (found := raw.find(start, at)) >= 0:
            yield found
            at = found + len(cell) - (0 if start == cell else 2)


def _between(placed: list[tuple[int, T]], start: int, end: int) -> tuple[T, ...]:
    first, last = (bisect_left(placed, at, key=lambda pair: pair[0]) for at in (start, end))
    return tuple(thing for _, thing in placed[first:last])


def _doubts_in(doubts: list[Doubt], start: int, end: int) -> tuple[Doubt, ...]:
    first = bisect_left(doubts, start, key=lambda doubt: doubt.start)
    last = bisect_right(doubts, end, key=lambda doubt: doubt.end)
    return tuple(replace(d, start=d.start - start, end=d.end - start) for d in doubts[first:last])


def _placed_words(lines: list[Line], starts: list[int]) -> Iterator[tuple[int, Word]]:
    for line, start in zip(lines, starts, strict=True):
        at = 0
        for word in line.words:
            found = line.text.find(word.text, at, at + len(word.text) + 200)
            yield start + (found if found >= 0 else min(at, len(line.text) - 1)), word
            at = found + len(word.text) if found >= 0 else at


def _cuts(draft: Draft, lines: list[Line], starts: list[int]) -> list[int]:
    """Offsets in the clean text, from 0 to its length, that make pieces of like size."""
    text = draft.text
    cuts = [0]
    while (start := cuts[-1]) < len(text):
        line = bisect_right(starts, draft.origin[start]) - 1
        beyond = _first_too_far(lines, line)
        limit = start + LONGEST_PASSAGE
        if beyond is not None:
            limit = max(start + 1, min(limit, draft.place(starts[beyond])))
        if limit >= len(text):
            cuts.append(len(text))
            break
        left = len(text) - start
        ideal = left / math.ceil(left / (limit - start))
        window = text[start : limit + 1]
        cuts.append(start + min(_breaks(window), key=lambda at: abs(at - ideal)))
    return cuts


def _first_too_far(lines: list[Line], first: int) -> int | None:
    number = lines[first].number
    for at in range(first + 1, min(len(lines), first + LONGEST_PASSAGE)):
        if number and (lines[at].number or 0) - number >= MOST_LINES:
            return at
    return None


def _breaks(window: str) -> list[int]:
    """Where sentences start; failing that, clauses; failing that, words."""
    if any(stop in window for stop in (". ", "! ", "? ")):
        starts = [sentence.start_char for sentence in nlp.pipeline()(window).sents]
        # The sentencizer gives an opening quote or bracket to the sentence before.
        spaced = [
            window.rfind(" ", 0, at) + 1 for at in starts if " " in window[max(0, at - 2) : at]
        ]
        if found := [at for at in spaced if at > len(window) // 5 and not window[at].islower()]:
            return found
    for mark in ("; ", ", ", " "):
        at = window.rfind(mark, 0, -1) + len(mark)
        if at > len(window) // 2 or (mark == " " and at > 0):
            return [at]
    return [len(window) - 1]
