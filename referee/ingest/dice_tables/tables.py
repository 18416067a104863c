"""The dice tables of a text, and the lines of each entry."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median_low

from referee.ingest.dice_tables import judge, runs
from referee.ingest.dice_tables.preamble import Outline, Preamble, speaks_of_rolling
from referee.ingest.dice_tables.runs import Mark, Run
from referee.ingest.dice_tables.text import Place

_NEARBY = 80  # lines above a table that may name its dice
_JUST_BELOW = 8  # lines from one table to the next of a series
_MOST_STRAYS = 3  # numbers after a table
_SURE = 60  # of OCR's confidence in a key


@dataclass(slots=True)
class Table:
    dice: str
    run: Run
    preamble: Preamble
    entries: list[tuple[Mark, range]] = field(default_factory=list)  # with the places of each


def tables(text: list[Place], outline: Outline) -> list[Table]:
    marks = runs.marks(text)
    found = [Table("pair", run, outline.preamble(run[0].at)) for run in runs.pairs(marks)]
    taken = {mark.at for table in found for mark in table.run}
    candidates = runs.falling([mark for mark in marks if mark.at not in taken])
    taken |= {mark.at for run in candidates for mark in run}
    candidates += runs.ranges([mark for mark in marks if mark.at not in taken])
    candidates.sort(key=lambda run: run[0].at)
    rolling = [at for at, place in enumerate(text) if candidates and speaks_of_rolling(place.text)]
    for run in candidates:
        first = run[0].at
        preamble = outline.preamble(first)
        above = rolling[bisect_left(rolling, first - _NEARBY) : bisect_left(rolling, first)]
        nearby = " ".join(text[at].text[:500] for at in above)
        before = found[-1].run[-1] if found else None
        alike = (
            before is not None
            and before.look == run[0].look
            and 0 < first - before.at < _JUST_BELOW
        )
        for part in _beginnings(run):
            rising = part[::-1] if part[0].key.first > part[-1].key.first else part
            if dice := judge.dice_of(rising, preamble, nearby, alike):
                found.append(Table(dice, part, preamble))
                break
    found.sort(key=lambda table: table.run[0].at)
    starts = sorted({t.preamble.start for t in found} | {m.at for t in found for m in t.run})
    starts.append(len(text))
    for table in found:
        _delimit(table, text, starts)
    return found


def _beginnings(run: Run) -> list[Run]:
    """The run, then the same without the numbers that may only seem to go on with it."""
    if run[0].key.first > run[-1].key.first:
        return [run]
    breaks = [
        index
        for index, (before, mark) in enumerate(pairwise(run), 1)
        if (mark.look, mark.section) != (before.look, before.section)
        or runs.skipped(before.key, mark.key)
    ]
    shortest = max(2, len(run) - _MOST_STRAYS)
    return [run, *(run[:index] for index in reversed(breaks) if index >= shortest)]


def _delimit(table: Table, text: list[Place], starts: list[int]) -> None:
    """An entry runs to the next key or title. Where no key follows, it is as long as the rest."""
    run = table.run
    spans = [_reach(mark, text, starts[bisect_right(starts, mark.at)]) for mark in run]
    sure = [runs.skipped(a.key, b.key) <= 0 for a, b in pairwise(run)] + [False]
    known = [span for span, is_sure in zip(spans, sure, strict=True) if is_sure]
    blocks = median_low([sum(text[at].opens for at in span[1:]) for span in known] or [0])
    lines = max(map(len, known), default=0)
    for index, mark in enumerate(run):
        span = spans[index]
        if not sure[index]:
            span = _like_the_rest(span, text, blocks, lines, is_last=mark is run[-1])
        if not _is_doubtful(run, index, text[mark.at]) and (mark.key.rest or len(span) > 1):
            table.entries.append((mark, span))


def _reach(mark: Mark, text: list[Place], limit: int) -> range:
    own = text[mark.at].block
    for at in range(mark.at + 1, limit):
        place = text[at]
        is_own_title = at == mark.at + 1 and not mark.key.rest
        is_within = own.role == "heading" and 0 < own.level < place.block.level
        if place.is_title and not (is_own_title or is_within):
            return range(mark.at, at)
        is_page_number = is_own_title and place.line.page != text[mark.at].line.page
        if is_page_number or (place.opens and place.block.role == "header_row"):
            return range(mark.at, at)
    return range(mark.at, limit)


def _like_the_rest(span: range, text: list[Place], blocks: int, lines: int, is_last: bool) -> range:
    own = text[span.start].block
    if is_last and own.role == "heading" and own.level and text[span.start].line.page is None:
        return span
    for at in span[1:]:
        place = text[at]
        blocks -= place.opens
        is_next_row = place.opens and any(place.block.cells[:1])
        is_open = not is_next_row and not text[at - 1].text.endswith((".", "!", "?"))
        is_bracketed = place.text.startswith("(") and place.text.endswith(")")
        if is_open and (place.text[:1].islower() or is_bracketed):
            continue
        is_in_row = place.block is own and bool(own.cells)
        # Before a gap, any line may be the entry whose key could not be read.
        if blocks < 0 or (not is_in_row and (lines == 1 or not (is_last or place.opens))):
            return range(span.start, at)
    return span


def _is_doubtful(run: Run, index: int, place: Place) -> bool:
    """A key that OCR is unsure of stands only if the keys around it leave no other reading."""
    digits = [
        word for word in place.line.words[:3] if word.text.strip(".:)") in run[index].key.written
    ]
    if all(word.confidence >= _SURE for word in digits):
        return False
    return not runs.is_unbroken(run[max(0, index - 1) : index + 2])
