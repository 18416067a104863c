"""Search lines for dice tables, and find the lines of each entry."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median_low

from referee.ingest import prose
from referee.ingest.document import HeaderRow, Heading
from referee.ingest.grouping import grouped
from referee.ingest.tables.dice import runs
from referee.ingest.tables.dice.context import (
    Context,
    announces_a_table,
    context_of,
    speaks_of_rolling,
)
from referee.ingest.tables.dice.lines import BlockLine
from referee.ingest.tables.dice.runs import KeyedLine, Run
from referee.ingest.tables.dice.which_dice import Surroundings, dice_of
from referee.text.dice import dice_named, parts_of

_NEARBY = 80  # lines above a table that may name its dice
_JUST_BELOW = 12  # lines from one table to the next of a series
_SHORT_ENTRY = 700  # characters
_MOST_STRAYS = 3  # numbers after a table
_SURE = 60  # of OCR's confidence in a key


@dataclass(slots=True)
class FoundTable:
    """A run of keys that was judged to be a dice table."""

    dice: str
    run: Run
    context: Context
    entries: list[tuple[KeyedLine, range]] = field(default_factory=list)  # each with its lines


def search_tables(lines: list[BlockLine]) -> list[FoundTable]:
    """Return the dice tables in order, each with its dice and the lines of its entries."""
    keys = runs.keyed_lines(lines)
    found = [FoundTable("pair", run, context_of(lines, run[0])) for run in runs.pair_runs(keys)]
    taken = {keyed.at for table in found for keyed in table.run}
    candidates = runs.falling_runs([keyed for keyed in keys if keyed.at not in taken])
    taken |= {keyed.at for run in candidates for keyed in run}
    candidates += runs.rising_runs([keyed for keyed in keys if keyed.at not in taken])
    candidates.sort(key=lambda run: run[0].at)
    rolling = [at for at, here in enumerate(lines) if candidates and speaks_of_rolling(here.text)]
    in_book = frozenset(die for at in rolling for die in _single_dice(lines[at].text[:500]))
    for index, run in enumerate(candidates):
        first = run[0].at
        context = context_of(lines, run[0])
        above = rolling[bisect_left(rolling, first - _NEARBY) : bisect_left(rolling, first)]
        nearby = " ".join(lines[at].text[:500] for at in above)
        before = found[-1] if found and _is_just_below(found[-1].run, run) else None
        previous = before.dice if before else None
        just_above = " ".join(here.text[:500] for here in lines[max(0, first - 5) : first])
        around = Surroundings(nearby, previous, _alike(candidates, index), in_book, just_above)
        for part in _without_strays(run):
            rising = part[::-1] if part[0].key.first > part[-1].key.first else part
            if dice := dice_of(rising, context, around):
                found.append(FoundTable(dice, part, context))
                break
    found = [table for table in found if not _is_part_of_an_entry(table, found, lines)]
    found.sort(key=lambda table: table.run[0].at)
    starts = sorted({t.context.start for t in found} | {m.at for t in found for m in t.run})
    starts.append(len(lines))
    for table in found:
        _find_entries(table, lines, starts)
    return found


def _single_dice(text: str) -> list[str]:
    """The kinds of dice that a text names: a d6 for "2d6"."""
    return [f"d{parts_of(dice)[1]}" for dice in dice_named(text)]


def _is_just_below(above: Run, run: Run) -> bool:
    return above[-1].style == run[0].style and 0 < run[0].at - above[-1].at < _JUST_BELOW


def _alike(candidates: list[Run], index: int) -> int:
    """How many runs of the same length and style follow each other here, two each way at most."""
    near = candidates[max(0, index - 2) : index + 3]
    series = grouped(near, lambda s, run: len(s[-1]) == len(run) and _is_just_below(s[-1], run))
    return next(len(each) for each in series if any(run is candidates[index] for run in each))


def _is_part_of_an_entry(
    table: FoundTable, found: list[FoundTable], lines: list[BlockLine]
) -> bool:
    """Whether it is a few lines within a short entry of another table, which is cited with them."""
    first, last = table.run[0].at, table.run[-1].at
    is_grid = lines[first].cells and lines[first].is_first
    if is_grid or table.context.header or isinstance(lines[first].block, Heading):
        return False
    for other in (
        each for each in found if each.run[0].at < first <= each.run[-1].at + _JUST_BELOW
    ):
        index = bisect_left(other.run, first, key=lambda keyed: keyed.at)
        start = other.run[index - 1].at
        is_inside = (
            index < len(other.run) or lines[start].block is lines[first].block is lines[last].block
        )
        is_inside = is_inside and (index < len(other.run) or bool(lines[start].cells))
        if is_inside and sum(len(here.text) for here in lines[start : last + 1]) < _SHORT_ENTRY:
            return True
    return False


def _without_strays(run: Run) -> list[Run]:
    """Return the run, then shorter ones without the last numbers, which may be strays."""
    if run[0].key.first > run[-1].key.first:
        return [run]
    breaks = [
        index
        for index, (before, keyed) in enumerate(pairwise(run), 1)
        if (keyed.style, keyed.section) != (before.style, before.section)
        or runs.rolls_between(before.key, keyed.key)
    ]
    shortest = max(2, len(run) - _MOST_STRAYS)
    return [run, *(run[:index] for index in reversed(breaks) if index >= shortest)]


def _find_entries(table: FoundTable, lines: list[BlockLine], starts: list[int]) -> None:
    """An entry runs to the next key or title. If no key follows, it is as long as the others."""
    run = table.run
    spans = [_longest_span(keyed, lines, starts[bisect_right(starts, keyed.at)]) for keyed in run]
    sure = [runs.rolls_between(a.key, b.key) <= 0 for a, b in pairwise(run)] + [False]
    known = [span for span, is_sure in zip(spans, sure, strict=True) if is_sure]
    blocks = median_low([sum(lines[at].is_first for at in span[1:]) for span in known] or [0])
    longest = max(map(len, known), default=0)
    for index, keyed in enumerate(run):
        span = spans[index]
        if not sure[index]:
            span = _trim_like_others(span, lines, blocks, longest, is_last=keyed is run[-1])
        if not _is_doubtful(run, index, lines[keyed.at]) and (keyed.key.rest or len(span) > 1):
            table.entries.append((keyed, span))


def _longest_span(keyed: KeyedLine, lines: list[BlockLine], limit: int) -> range:
    """The lines from a key up to `limit`, or to the title or header that ends its entry."""
    own = lines[keyed.at]
    for at in range(keyed.at + 1, limit):
        here = lines[at]
        is_own_title = at == keyed.at + 1 and not keyed.key.rest
        is_within = isinstance(own.block, Heading) and 0 < own.level < here.level
        if (here.is_title and not (is_own_title or is_within)) or _announces(here):
            return range(keyed.at, at)
        is_page_number = is_own_title and here.line.page != own.line.page
        if is_page_number or (here.is_first and isinstance(here.block, HeaderRow)):
            return range(keyed.at, at)
    return range(keyed.at, limit)


def _announces(here: BlockLine) -> bool:
    return not here.cells and announces_a_table(here.text)


def _trim_like_others(
    span: range, lines: list[BlockLine], blocks: int, longest: int, is_last: bool
) -> range:
    """Trim an entry to the number of further `blocks` that the other entries have."""
    own = lines[span.start]
    if is_last and isinstance(own.block, Heading) and own.level and own.line.page is None:
        return span
    for at in span[1:]:
        here = lines[at]
        if runs.shares_key(lines, at):
            own = here
            continue
        blocks -= here.is_first
        is_next_row = here.is_first and any(here.cells[:1])
        is_open = not is_next_row and not lines[at - 1].text.endswith((".", "!", "?"))
        is_bracketed = here.text.startswith("(") and here.text.endswith(")")
        if is_open and (here.text[:1].islower() or is_bracketed):
            continue
        is_in_row = here.block is own.block and bool(own.cells)
        if is_in_row and not is_open and _starts_like(here, own):
            return range(span.start, at)  # OCR missed its key
        # Before a gap, any line may be the entry whose key could not be read.
        if blocks < 0 or (not is_in_row and (longest == 1 or not (is_last or here.is_first))):
            return range(span.start, at)
    return span


def _starts_like(here: BlockLine, key: BlockLine) -> bool:
    """Whether a scanned line starts with a label, as the entry that it is in does."""
    is_scanned = any(word.confidence < 100 for word in here.line.words)
    is_labelled = prose.LABELLED.match(here.text) and prose.LABELLED.match(key.cells[-1])
    return is_scanned and bool(is_labelled) and not key.cells[-1].startswith(here.text)


def _is_doubtful(run: Run, index: int, here: BlockLine) -> bool:
    """Whether OCR is unsure of a key, and the keys around it leave another reading."""
    digits = [
        word for word in here.line.words[:3] if word.text.strip(".:)") in run[index].key.written
    ]
    if all(word.confidence >= _SURE for word in digits):
        return False
    return not runs.is_unbroken(run[max(0, index - 1) : index + 2])
