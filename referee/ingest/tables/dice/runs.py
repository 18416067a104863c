"""Find runs of lines whose keys follow each other. `which_dice` says if they are rolls."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby, islice, pairwise
from typing import NamedTuple

from referee.ingest.document import HeaderRow, Heading, Item, Row
from referee.ingest.grouping import grouped
from referee.ingest.tables.dice.lines import BlockLine
from referee.library.source import DiceEntry
from referee.text.row_keys import Key, cell_key, leading_key

_LONGEST_ENTRY = 70  # lines from one key to the next
_MOST_OPEN = 8  # runs that a key may go on with
_FEWEST_PAIRS = 10
_LONGEST_STEP = 7  # from one pair to the next, past a whole row of six that is lost
_NEXT_ROLL, _PAST_A_GAP = 12, 5  # how well a key fits a run at best
_D66 = {roll: rank for rank, roll in enumerate(DiceEntry.faces("d66"))}


class Style(NamedTuple):
    """How a key is printed. The entries of one table share a style."""

    separator: str
    block: type
    level: int
    is_lower_case: bool
    opens_block: bool

    def distance(self, other: "Style") -> float:
        weights = (3, 1, 1, 1, 0.5)
        return sum(w for w, a, b in zip(weights, self, other, strict=True) if a != b)


@dataclass(frozen=True, slots=True)
class KeyedLine:
    """A line that starts with a key."""

    at: int  # the index of its line
    key: Key
    section: int  # how many titles without a key stand above it
    style: Style
    header: tuple[str, ...] = ()  # of its table, if it is in the first row with a key
    grid: int = 0  # the `id` of that table


Run = list[KeyedLine]


def keyed_lines(lines: list[BlockLine]) -> list[KeyedLine]:
    """List the lines that start with a key, mending the keys that their neighbours explain."""
    found: list[KeyedLine] = []
    section = 0
    for at, here in enumerate(lines):
        key = None if shares_key(lines, at) else _key(here)
        follows_key = bool(found) and found[-1].at == at - 1
        if key and (follows_key or not _is_mid_sentence(key, here, lines[at - 1])):
            if key.written == "0" and found and found[-1].key.high == 9:
                key = replace(key, low=10, high=10)  # as a d10 shows it
            is_lower_case = key.rest[:1].islower()
            style = Style(key.separator, type(here.block), here.level, is_lower_case, here.is_first)
            grid = id(here.table) if here.table and here.is_first else 0
            found.append(KeyedLine(at, key, section, style, _header_above(here), grid))
        elif here.is_title:
            section += 1
    found = [
        _reread_like_neighbours(m, found[max(0, i - 2) : i + 3], lines) for i, m in enumerate(found)
    ]
    padded = [None, *found, None]
    return [
        _restore_dash(keyed, padded[i], padded[i + 2]) if _is_by_ocr(lines[keyed.at]) else keyed
        for i, keyed in enumerate(found)
    ]


def shares_key(lines: list[BlockLine], at: int) -> bool:
    """Whether a row starts here with the key of the row above, in a merged cell."""
    here, above = lines[at], lines[at - 1]
    is_next_row = at > 0 and here.is_first and here.table is not None and here.table is above.table
    return (
        is_next_row
        and len(here.cells) > 1
        and here.cells[:1] == above.cells[:1] != ("",)
        and not any(word.confidence < 100 for word in here.line.words)
    )


def _header_above(here: BlockLine) -> tuple[str, ...]:
    table = here.table
    if not table or not here.is_first:
        return ()
    body = (row for row in table.rows if not isinstance(row, HeaderRow))
    first = next((row for row in islice(body, 2) if leading_key(row.text)), None)
    return table.columns if here.block is first else ()


def _is_by_ocr(here: BlockLine) -> bool:
    return any(word.confidence < 100 for word in here.line.words)


def _key(here: BlockLine) -> Key | None:
    cells = [cell for cell in here.cells if cell] if here.is_first else []
    if len(cells) > 1 and (key := cell_key(cells[0])):
        return replace(key, rest=" ".join(text for text, _ in groupby(cells[1:])))
    if not here.is_first and any(cell_key(c) and c.endswith(f" {here.text}") for c in here.cells):
        return None  # the end of a key that wraps in a narrow cell
    is_result = not here.is_first and any(cell.startswith(here.text) for cell in here.cells)
    is_name = isinstance(here.block, HeaderRow) and not here.is_first
    return None if is_result or is_name else leading_key(here.text)


def _is_mid_sentence(key: Key, here: BlockLine, before: BlockLine) -> bool:
    """Whether the number only goes on with a sentence from the line before."""
    if here.is_first or before.text.endswith((".", "!", "?", ":", ";", ")")):
        return False
    return not key.separator and key.rest[:1].islower() and len(before.text) > 25


def _reread_like_neighbours(
    keyed: KeyedLine, around: list[KeyedLine], lines: list[BlockLine]
) -> KeyedLine:
    """Where a dash separates nearby keys from their results, read `1 - 2 Orcs` as the key 1."""
    key = keyed.key
    if key.separator or not key.rest or " - " not in key.written.replace("–", "-"):
        return keyed
    if any(m.at > keyed.at and key.first < key.last and is_next(key, m.key) for m in around):
        return keyed
    alike = (m for m in around if m.section == keyed.section and not lines[keyed.at].cells)
    if any(m.key.separator == "-" for m in alike) and (
        single := leading_key(lines[keyed.at].text, single=True)
    ):
        return replace(keyed, key=single, style=keyed.style._replace(separator="-"))
    return keyed


def _restore_dash(keyed: KeyedLine, before: KeyedLine | None, after: KeyedLine | None) -> KeyedLine:
    """Restore a dash that OCR dropped: between 2 and 5, `34` can only be 3-4."""

    def readings(other: KeyedLine | None) -> list[tuple[int, int]]:
        if other is None or other.section != keyed.section:
            return []
        key = other.key
        is_joined = key.written.isdecimal() and 0 < key.first // 10 < key.first % 10
        return [(key.first, key.last), *([divmod(key.first, 10)] if is_joined else [])]

    if len(own := readings(keyed)) == 1 or (before and not rolls_between(before.key, keyed.key)):
        return keyed
    low, high = own[1]
    follows = any(last + 1 == low for _, last in readings(before))
    is_followed = any(first - 1 == high for first, _ in readings(after))
    if (follows and (is_followed or high == 6)) or (is_followed and low <= 2):
        return replace(keyed, key=replace(keyed.key, low=low, high=high))
    return keyed


def pair_runs(found: list[KeyedLine]) -> list[Run]:
    """Find runs such as 1-1, 1-2 … 6-6, which no list of ranges resembles for long."""
    runs: list[Run] = []
    for keyed in found:
        if (pair := keyed.key.as_pair()) is None:
            continue
        keyed = replace(keyed, key=pair)
        for run in reversed(runs[-_MOST_OPEN:]):
            step = _D66[pair.first] - _D66[run[-1].key.first]
            if 0 < step <= _LONGEST_STEP and keyed.at - run[-1].at <= _LONGEST_ENTRY:
                run.append(keyed)
                break
        else:
            runs.append([keyed])
    return [run for run in runs if len(run) >= _FEWEST_PAIRS]


def falling_runs(found: list[KeyedLine]) -> list[Run]:
    """Find runs from the highest roll down, such as 10+, 7-9, 6 or less."""

    def falls(run: Run, keyed: KeyedLine) -> bool:
        before = run[-1]
        is_alike = (before.style, before.section) == (keyed.style, keyed.section)
        return is_alike and keyed.key.high is not None and not rolls_between(keyed.key, before.key)

    return [run for run in grouped(found, falls) if len(run) > 2]


def rising_runs(found: list[KeyedLine]) -> list[Run]:
    """Find runs of rising keys. One may start and end within an entry of another."""
    runs: list[Run] = []
    still_open: list[Run] = []
    for keyed in found:
        still_open = [run for run in still_open[-_MOST_OPEN:] if _is_in_reach(run, keyed)]
        fits = [(_fit(run, keyed), index, False) for index, run in enumerate(still_open)]
        # The last key of a run may have been a stray number, or a misread one.
        fits += [
            (fit - 1, index, True)
            for index, run in enumerate(still_open)
            if len(run) > 1 and (fit := _fit(run, keyed, -2)) > _fit(run, run[-1], -2)
            if keyed.section == run[-1].section
        ]
        fit, index, replaces = max(fits, default=(0, 0, False))
        if fit > 0:
            del still_open[index + 1 :]
            if replaces:
                still_open[index].pop()
            still_open[index].append(keyed)
        else:
            runs.append([keyed])
            still_open.append(runs[-1])
    return [run for run in runs if len(run) > 1]


def _is_in_reach(run: Run, keyed: KeyedLine) -> bool:
    """A table that is well under way may have an entry of several columns."""
    is_under_way = len(run) > 6 and run[-1].style.distance(keyed.style) <= 1
    return keyed.at - run[-1].at <= _LONGEST_ENTRY * (3 if is_under_way else 1)


def rolls_between(before: Key, key: Key) -> int:
    """Count the rolls that lie between two keys; negative if the keys overlap."""
    if before.last in _D66 and _D66.get(key.first) == _D66[before.last] + 1:
        return 0
    return key.first - before.last - 1


def is_next(before: Key, key: Key) -> bool:
    pairs = before.as_pair(), key.as_pair()
    return rolls_between(before, key) == 0 or bool(
        pairs[0] and pairs[1] and not rolls_between(pairs[0], pairs[1])
    )


def are_consecutive(keys: Sequence[Key | None]) -> bool:
    """Whether most keys are the very next after the one before."""
    steps = [is_next(before, key) for before, key in pairwise(filter(None, keys))]
    return bool(steps) and sum(steps) >= 0.6 * len(steps)


def is_one_run(keys: Sequence[Key | None], short: bool = False, gaps: bool = False) -> bool:
    """Whether the keys rise, and never start again. With `short`, one key is enough."""
    present = [key for key in keys if key]
    pairs = [key.as_pair() for key in present]
    rise = all(a and b and a.first < b.first for a, b in pairwise(pairs)) or all(
        a.first < b.first for a, b in pairwise(present)
    )
    return rise and (gaps or are_consecutive(present) or (short and len(present) == 1))


def is_unbroken(run: Run) -> bool:
    return not any(rolls_between(a.key, b.key) for a, b in pairwise(run))


def _fit(run: Run, keyed: KeyedLine, after: int = -1) -> float:
    """Score how well a key follows one of a run. At 0 or less it does not."""
    before = run[after]
    key = keyed.key
    if before.key.high is None or key.low is None or key.first > key.last:
        return 0
    # A result that starts in lower case by chance must not send the next key to an earlier run.
    distance = min(each.style.distance(keyed.style) for each in (before, run[0]))
    if keyed.grid and keyed.grid == before.grid and not rolls_between(before.key, key):
        distance = 0
    gap = rolls_between(before.key, key)
    if keyed.style.block is Item and len(run) > 9 and all(k.style.block is Heading for k in run):
        return 0  # a list within an entry
    is_other = keyed.header and keyed.header[0].lower() != " ".join(run[0].header[:1]).lower()
    # A row that is left alone at the foot of a page is read as text, without its header.
    if is_other and (run[0].header or gap or len(run) > 2):
        return 0
    is_alone = len(run) == 1 and (distance > 0 or before.style.block is Row)
    if keyed.section != before.section and (distance > 3 or is_alone):
        return 0
    if gap == 0:
        return _NEXT_ROLL - distance - (len(run) == 1) - 2 * (keyed.section != before.section)
    is_far = keyed.at - before.at > _LONGEST_ENTRY
    if key.first <= before.key.first or is_far:
        return 0
    if keyed.section != before.section:  # the title between may be an entry that lost its key
        is_titled = before.style.block is Heading and not distance and len(run) > 1
        return is_titled and 0 < gap <= 6 and keyed.section == before.section + 1
    width = max(before.key.last - before.key.first, key.last - key.first, before.key.last // 4)
    return _PAST_A_GAP - 2 * distance - abs(gap) / (width + 1)
