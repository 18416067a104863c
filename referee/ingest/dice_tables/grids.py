"""Tables that run across, or in pairs side by side, rearranged to run down."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from referee.ingest.dice_tables import runs
from referee.ingest.dice_tables.preamble import speaks_of_rolling
from referee.ingest.dice_tables.squares import Cell, as_pairs, text_of
from referee.ingest.document import Block, Line, Role
from referee.text.row_keys import Key, cell_key

Grid = list[list[Cell]]
_Keys = list[list[Key | None]]  # of the cells of a grid that are one
_GAP = re.compile(r"[\t|]| {2,}")
_LONGEST_ROW = 600
_LONGEST_SIDE = 120  # cells: a d100 with its titles


def stretches(blocks: list[Block]) -> Iterator[tuple[list[Block], list[Block] | None]]:
    """The blocks, stretch by stretch, each with the way it would read down if it has one."""
    pending: list[Block] = []
    for at, block in enumerate([*blocks, Block([])]):
        if pending and (not block.cells or _starts_table(block, pending[-1])):
            grid, top = [_cells(row, row.cells) for row in pending], at - len(pending)
            above = " ".join(each.text[-300:] for each in blocks[max(0, top - 2) : top])
            yield pending, as_pairs(grid, above) or _down(grid)
            pending = []
        if block.cells:
            pending.append(block)
        elif block.lines:
            yield [block], _lines_down(block) if block.role == "text" else None


def _starts_table(row: Block, before: Block) -> bool:
    return row.role == "header_row" and before.role == "row"


def _lines_down(block: Block) -> list[Block] | None:
    """The same for lines that nobody has cut into cells."""
    lines = block.lines
    if len(lines) < 2 or any(len(line.text) > _LONGEST_ROW for line in lines):
        return None
    start = next((i for i, line in enumerate(lines) if len(_numbers(line)) > 1), len(lines))
    for cut in (_at_gaps, _at_keys, _at_spaces):
        texts = cut(lines[start:]) if start < len(lines) - 1 else []
        rows = [_cells(Block([line]), row) for line, row in zip(lines[start:], texts, strict=False)]
        if down := _down(rows):
            rest = (lines[:start], lines[start + len(rows) :])
            before, after = ([Block(part)] if part else [] for part in rest)
            return before + down + after
    return None


def _numbers(line: Line) -> list[str]:
    return [word for word in line.text.split() if word[0].isdecimal() and cell_key(word)]


def _at_gaps(lines: list[Line]) -> list[tuple[str, ...]]:
    rows = [tuple(filter(None, map(str.strip, _GAP.split(line.text)))) for line in lines]
    return rows[: next((i for i, row in enumerate(rows) if len(row) < 2), len(rows))]


def _at_keys(lines: list[Line]) -> list[tuple[str, ...]]:
    """`1 Rain 4 Snow` is four cells."""
    rows = []
    for line in lines:
        numbers = set(_numbers(line))
        row = tuple(" ".join(run) for _, run in groupby(line.text.split(), numbers.__contains__))
        if len(row) % 2 or not row or row[0] not in numbers:
            break
        rows.append(row)
    return rows


def _at_spaces(lines: list[Line]) -> list[tuple[str, ...]]:
    """Under a line of keys, a word for each."""
    rows = [tuple(line.text.split()) for line in lines]
    return rows[: next((i for i, row in enumerate(rows) if len(row) != len(rows[0])), len(rows))]


def _cells(row: Block, cells: tuple[str, ...]) -> list[Cell]:
    """Share out a row's lines, and their words, among its cells."""
    where: dict[str, deque[int]] = defaultdict(deque)
    for column, cell in enumerate(cells):
        for token in cell.split():
            where[token].append(column)
    shared: list[Cell] = [[] for _ in cells]
    column = 0
    for line in row.lines:
        tokens = [word.text for word in line.words] or line.text.split()
        parts: dict[int, list[int]] = defaultdict(list)
        for index, token in enumerate(tokens):
            column = where[token].popleft() if where[token] else column
            if token != "|":
                parts[column].append(index)
        for at, indexes in parts.items():
            words = tuple(line.words[index] for index in indexes) if line.words else ()
            text = " ".join(tokens[index] for index in indexes)
            shared[at].append(replace(line, text=text, words=words))
    return shared


def _down(grid: Grid) -> list[Block] | None:
    width = max(map(len, grid), default=0)
    if len(grid) < 2 or max(len(grid), width) > _LONGEST_SIDE:
        return None
    grid = [row + [[]] * (width - len(row)) for row in grid]
    found = [[cell_key(text_of(cell)) if cell else None for cell in row] for row in grid]
    return _side_by_side(grid, found) or _across(grid, found) or _keys_last(grid, found)


def _rises(found: list[Key | None]) -> bool:
    """Whether most keys are the very next after the one before."""
    present = [key for key in found if key]
    steps = [_is_next(before, key) for before, key in pairwise(present)]
    return bool(steps) and sum(steps) >= 0.6 * len(steps)


def _is_next(before: Key, key: Key) -> bool:
    return runs.skipped(before, key) == 0 or _pair(before) + 1 == _pair(key)


def _pair(key: Key) -> int:
    return pair.first if (pair := key.as_pair()) else 0


def _side_by_side(grid: Grid, found: _Keys) -> list[Block] | None:
    top = 0 if found[0][0] else 1
    header = [text_of(cell) for cell in grid[0]]
    body = found[top:]
    for size in range(2, min(6, len(header) // 2 + 1)):
        columns = range(0, len(header) - 1, size)
        if not all(body[0][column] for column in columns):
            continue
        if top and any(header[c] and cell_key(header[c]) for c in columns):
            continue
        by_column = [(r, c) for c in columns for r in range(top, len(grid))]
        by_row = [(r, c) for r in range(top, len(grid)) for c in columns]
        goes_on = [_goes_on([found[r][c] for r, c in order]) for order in (by_column, by_row)]
        # Keys that start again are another table only under a header of their own.
        apart = top and all(
            _rises([row[c] for row in body]) and _is_like(header[c], header[0]) for c in columns
        )
        if not (any(goes_on) or apart):
            continue
        blocks = _row(grid[0], "header_row") if top and any(goes_on) else []
        for r, c in by_row if goes_on == [False, True] else by_column:
            if r == top and not any(goes_on):
                blocks += _row(grid[0][c : c + size], "header_row")
            blocks += _row(grid[r][c : c + size if c != columns[-1] else None])
        if top and any(goes_on) and blocks[0].role == "header_row":
            blocks[0].cells = blocks[0].cells[:size]
        return blocks
    return None


def _goes_on(found: list[Key | None]) -> bool:
    """Whether the keys rise, and never start again."""
    present = [key for key in found if key]
    pairs_rise = all(_pair(a) < _pair(b) for a, b in pairwise(present))
    ranges_rise = all(a.first < b.first for a, b in pairwise(present))
    return (pairs_rise or ranges_rise) and _rises(found)


def _is_like(header: str, first: str) -> bool:
    return re.sub(r"\d", "", header).lower() == re.sub(r"\d", "", first).lower()


def _across(grid: Grid, found: _Keys) -> list[Block] | None:
    def has_keys(r: int) -> bool:
        past_label = found[r][1:] if len(found[r]) > 3 else found[r]
        return sum(map(bool, found[r])) > 1 and _goes_on(past_label)

    if (
        not has_keys(0)
        or (found[1][0] and _goes_on([row[0] for row in found]))
        or _rises([row[0] for row in found[1:]])
    ):
        return None  # with keys both ways, no one cell answers a roll
    # A long table is folded: further rows of keys go on from the first.
    starts = [0]
    for r in range(2, len(grid)):
        if has_keys(r) and _goes_on(found[starts[-1]] + found[r]):
            starts.append(r)
    blocks: list[Block] = []
    labels: list[Block] = []
    for start, stop in pairwise([*starts, len(grid)]):
        for column, cells in enumerate(zip(*grid[start:stop], strict=True)):
            if column == 0 and not found[start][0]:
                labels += _row(list(cells), "header_row")
            else:
                blocks += _row(list(cells))
    return labels + blocks


def _keys_last(grid: Grid, found: _Keys) -> list[Block] | None:
    column = next((c for c, cell in enumerate(grid[0]) if speaks_of_rolling(text_of(cell))), 0)
    if not column or not _goes_on([row[column] for row in found[1:]]):
        return None
    header, *rows = ([row[column], *row[:column], *row[column + 1 :]] for row in grid)
    return _row(header, "header_row") + [block for row in rows for block in _row(row)]


def _row(cells: list[Cell], role: Role = "row") -> list[Block]:
    lines = [line for cell in cells for line in cell]
    return [Block(lines, role, cells=tuple(map(text_of, cells)))] if lines else []
