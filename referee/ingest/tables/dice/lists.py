"""Make rows of a list that is set in columns, run into a paragraph, or not numbered."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median

from referee.ingest.document import (
    Block,
    Cell,
    Item,
    Line,
    Paragraph,
    Row,
    Table,
    Text,
    row_of,
    split_line,
)
from referee.ingest.tables.dice.context import orders_a_roll
from referee.ingest.tables.dice.runs import is_next
from referee.text.dice import dice_named, parts_of
from referee.text.row_keys import Key, leading_key

_NUMBER = re.compile(r"(?<![^\s(|])\(?\d")
_LONGEST_LINE = 400
_LONGEST_PARAGRAPH = 4000
_FEWEST_RUN_IN = 3
_LONGEST_ITEM = 12  # words, in a list that has no numbers


def from_columns(lines: list[Line]) -> list[Block]:
    """Read `1 Rain 4 Snow`, `2 Fog 5 Hail` and so on, by following the keys down each column."""
    start = next((at for at, line in enumerate(lines) if leading_key(line.text)), len(lines))
    keys: list[Key] = []
    for line in lines[start:]:
        key = leading_key(line.text) if len(line.text) <= _LONGEST_LINE else None
        if not key or (keys and not is_next(keys[-1], key)):
            break
        keys.append(key)
    if len(keys) < 2:
        return []
    listed = lines[start : start + len(keys)]
    cuts, last, columns = [[0] for _ in listed], keys[-1], 1
    while (found := _column(listed, cuts, last)) and len(found) >= (2 if columns == 1 else 1):
        for own, (at, last) in zip(cuts, found, strict=False):  # noqa: B007
            own.append(at)
        columns += 1
    if sum(len(own) > 1 for own in cuts) < max(2, len(listed) - 2):
        return []
    parts = [_cut(line, own) for line, own in zip(listed, cuts, strict=True)]
    rows = [_entry([own[at]]) for at in range(columns) for own in parts if at < len(own)]
    return _around(lines[:start], rows, lines[start + len(keys) :])


def _column(lines: list[Line], cuts: list[list[int]], last: Key) -> list[tuple[int, Key]]:
    """The next key in each line, from the top down, for as long as there is one."""
    found: list[tuple[int, Key]] = []
    for line, own in zip(lines, cuts, strict=True):
        if not (following := _next_key(line.text, own[-1], found[-1][1] if found else last)):
            break
        found.append(following)
    return found


def _next_key(text: str, after: int, last: Key) -> tuple[int, Key] | None:
    """The first key that follows this one, past the entry that starts at `after`."""
    for number in _NUMBER.finditer(text, after + 1):
        key = leading_key(text[number.start() :])
        if (
            key
            and key.rest
            and is_next(last, key)
            and re.search(r"[^\W\d]", text[after : number.start()])
        ):
            return number.start(), key
    return None


def from_cells(table: Table) -> list[Block]:
    """Read a grid whose every cell is an entry, `1. Rain | 2. Fog`, whichever way the keys run."""
    cells = [cell for row in table.rows for cell in row.cells if cell.lines]
    keyed = [(key, cell) for cell in cells if (key := leading_key(cell.text)) and key.rest]
    keyed.sort(key=lambda each: each[0].first)
    if not len(keyed) == len(cells) > len(table.rows) or len(cells) < _FEWEST_RUN_IN:
        return []
    is_run = all(is_next(a, b) for (a, _), (b, _) in pairwise(keyed))
    return [Table([_entry(cell.lines) for _, cell in keyed])] if is_run else []


def from_paragraph(lines: list[Line]) -> list[Block]:
    """Read keys that are run in: `Roll a d6. 1-2: rain; 3-5: fog; 6: hail.`"""
    text = " ".join(line.text for line in lines)
    if len(text) > _LONGEST_PARAGRAPH:
        return []
    for number in _NUMBER.finditer(text):
        if number.start() and leading_key(text):
            break  # it is itself an entry, or a step
        if not (key := leading_key(text[number.start() :])) or key.first > 3 or not key.rest:
            continue
        found = [(number.start(), key)]
        while following := _next_like(text, *found[-1]):
            found.append(following)
        starts = [at for at, _ in found]
        if len(found) >= _FEWEST_RUN_IN + (not key.separator) and _are_run_in(lines, starts):
            stop = (
                None
                if ". " in text[starts[0] + 4 : starts[-1]]
                else text.find(". ", starts[-1] + 4)
            )
            cuts = [0, *starts, stop + 2 if stop and stop > 0 else len(text), len(text)]
            before, *entries, after = (_between(lines, *ends) for ends in pairwise(cuts))
            return _around(before, list(map(_entry, entries)), after)
    return []


def _next_like(text: str, after: int, last: Key) -> tuple[int, Key] | None:
    """The next key that is written as this one is. A bare number needs a mark before it."""
    while found := _next_key(text, after, last):
        after, key = found
        is_marked = text[:after].rstrip()[-1] in ",;.|•·/–—" or key.rest[0].isupper()
        if key.separator == last.separator and (key.separator or is_marked):
            return found
    return None


def _are_run_in(lines: list[Line], starts: list[int]) -> bool:
    """Whether several of these places are within a line."""
    line_starts, at = set(), 0
    for line in lines:
        line_starts.add(at + len(line.text) - len(line.text.lstrip()))
        at += len(line.text) + 1
    return sum(start not in line_starts for start in starts) >= max(2, len(starts) / 3)


def from_bullets(items: Sequence[Item], above: Text) -> list[Block]:
    """Number a list that has as many short items as the die that is named above it has faces."""
    told = re.split(r"(?<=[.!?]) ", " ".join(above.text[-300:].split()))[-1]
    faces = [parts_of(dice)[:2] for dice in dice_named(told)] if orders_a_roll(told) else []
    if (
        faces != [(1, len(items))]
        or any(leading_key(item.text) or item.level != items[0].level for item in items)
        or median(len(item.text.split()) for item in items) > _LONGEST_ITEM
    ):
        return []
    keys = (replace(item.lines[0], text=str(n), words=()) for n, item in enumerate(items, 1))
    bare = (
        [replace(i.lines[0], text=i.lines[0].text.lstrip("-•*– ")), *i.lines[1:]] for i in items
    )
    return [Table([row_of([Cell([key]), Cell(own)]) for key, own in zip(keys, bare, strict=True)])]


def as_line(row: Text) -> Line:
    """A row or a block on one line."""
    words = tuple(word for line in row.lines for word in line.words)
    return replace(row.lines[0], text=" ".join(line.text for line in row.lines), words=words)


def _cut(line: Line, starts: list[int]) -> list[Line]:
    return [_between([line], *ends)[0] for ends in pairwise([*starts, len(line.text)])]


def _between(lines: list[Line], start: int, end: int) -> list[Line]:
    """The parts of the lines between two places in their joined text."""
    found = []
    for line in lines:
        first, last = max(0, start), max(0, end)
        if text := line.text[first:last].strip():
            skipped = len(line.text[:first].split())
            words = line.words[skipped : skipped + len(text.split())]
            found.append(replace(line, text=text, words=words))
        start, end = start - len(line.text) - 1, end - len(line.text) - 1
    return found


def _entry(lines: list[Line]) -> Row:
    key = leading_key(lines[0].text)
    first, rest = split_line(lines[0], (key.written, key.rest) if key else ("", lines[0].text))
    return Row(lines, [first, Cell(rest.lines + lines[1:])])


def _around(before: list[Line], rows: list[Row], after: list[Line]) -> list[Block]:
    return [*[Paragraph(before)] * bool(before), Table(rows), *[Paragraph(after)] * bool(after)]
