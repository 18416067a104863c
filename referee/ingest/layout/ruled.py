"""Read a table's cells from its ruling lines. A cell that none divides is a merged one."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby, pairwise
from statistics import fmean, median

from msgspec.structs import replace

from referee.ingest import prose
from referee.ingest.layout.rows import (
    OPEN_KEY,
    Grid,
    GridCell,
    GridRow,
    has_header,
    rows_of,
    text_of,
)
from referee.ingest.layout.rulings import Drawing, Rulings, drawings
from referee.ingest.layout.spans import Span, joined, lines_of
from referee.ingest.page import Page, PlacedWord

_Place = tuple[int, int]  # a cell's row and column
_MOST_CELLS = 4000
_FEWEST_SHADED = 4  # rows: fewer may be the top of a table that is shaded in stripes
_LEGIBLE = 70  # OCR's mean confidence
_LONGEST_KEY = 8  # words, on average, in the first column or in the header


class TableLine(Span):
    """Stands for a line of a ruled table while the page is put in order. The first has the grid."""

    __slots__ = ("grid",)

    def __init__(self, words: list[PlacedWord], xs: list[float], grid: Grid | None) -> None:
        super().__init__(words)
        self.left, self.right, self.grid = xs[0], xs[-1], grid


def ruled_tables(page: Page) -> tuple[list[Span], list[PlacedWord]]:
    """Return the lines of the tables whose columns are ruled, and the page's other words."""
    found: list[Span] = []
    words = page.words
    for drawing, fewest, xs, ys in _frames(page):
        inside = [word for word in words if xs[0] < _x(word) < xs[-1] and ys[0] < _y(word) < ys[-1]]
        inside = _without_legend(inside, drawing, xs, ys)
        if not inside or fmean(word.word.confidence for word in inside) < _LEGIBLE:
            continue  # what OCR made of a picture of the board
        is_upright = partial(_divides, drawing.upright, inside, ys)
        rows = _rows(inside, xs, ys, drawing.level.pass_through, is_upright)
        if len(rows) < fewest or not _is_table(rows):
            continue
        grid = Grid(rows, _is_header(rows))
        for at, line in enumerate(lines_of(Span([word]) for word in inside)):
            found.append(TableLine(list(joined(line).words), xs, None if at else grid))
        taken = set(map(id, inside))
        words = [word for word in words if id(word) not in taken]
    return found, words


def _frames(page: Page) -> Iterator[tuple[Drawing, int, list[float], list[float]]]:
    """Yield each frame with the rows that it needs. The smallest first: it may be in a panel."""
    for drawing, fewest in zip(drawings(page), (2, _FEWEST_SHADED), strict=True):
        for xs, ys in sorted(drawing.frames(), key=lambda frame: frame[1][-1] - frame[1][0]):
            if len(xs) > 2 and len(ys) > fewest and len(xs) * len(ys) <= _MOST_CELLS:
                yield drawing, fewest, xs, ys


def _without_legend(
    words: list[PlacedWord], drawing: Drawing, xs: list[float], ys: list[float]
) -> list[PlacedWord]:
    """Leave out the lines of text that use the room of a table's open top left corner."""
    corner = {id(word): word for word in words if _x(word) < xs[1] and _y(word) < ys[1]}
    if len(corner) <= _LONGEST_KEY or drawing.level.pass_through(ys[0], (xs[0] + xs[1]) / 2):
        return words
    is_open = drawing.level.pass_through(ys[0], (xs[1] + xs[2]) / 2)
    return [word for word in words if id(word) not in corner] if is_open else words


def _divides(
    uprights: Rulings, words: list[PlacedWord], ys: list[float], x: float, y: float
) -> bool:
    """Whether a column's border holds in a row. Some styles draw it in every other row only."""
    if uprights.pass_through(x, y):
        return True
    row = [word for word in words if ys[_slot(ys, y)] < _y(word) < ys[_slot(ys, y) + 1]]
    if any(word.left - 0.2 * word.size < x < word.right + 0.2 * word.size for word in row):
        return False
    if len({_x(word) < x for word in row}) == 2 and any(
        abs(word.left - x) < word.size for word in row
    ):
        return True
    return fmean(uprights.pass_through(x, (a + b) / 2) for a, b in pairwise(ys)) < 0.6


def with_ruled_rows(grid: Grid, page: Page) -> Grid:
    """Cut a table that was found by its white columns along its level rulings or shaded rows."""
    columns = [[span for cell in column for span in cell] for column in _transposed(grid.rows)]
    if not all(columns):
        return grid
    extents = [(min(s.left for s in column), max(s.right for s in column)) for column in columns]
    xs = [extents[0][0], *((a[1] + b[0]) / 2 for a, b in pairwise(extents)), extents[-1][1]]
    words = [word for column in columns for span in column for word in span.words]
    top, bottom = min(map(_y, words)), max(map(_y, words))
    lines, shades = (drawing.level for drawing in drawings(page))
    for rulings in (lines, shades):
        ys = _across(rulings, extents, top, bottom)
        if len(ys) < max(2, len(grid.rows) / 2) or xs != sorted(xs):
            continue
        is_level = rulings.pass_through if rulings is lines else _always
        rows = _rows(words, xs, [top - 1, *ys, bottom + 1], is_level, _always)
        rows[:1] = _header_apart(rows[0], grid) if rows else []
        if len(rows) > 1 and (rulings is lines or all(row[0] for row in rows[1:])):
            return Grid(rows, grid.has_header or has_header(rows))
    return grid


def _header_apart(top: GridRow, grid: Grid) -> list[GridRow]:
    """Part the header from a first row that has the same shade, and no ruling above it."""
    if not grid.has_header:
        return [top]
    end = max(span.bottom for cell in grid.rows[0] for span in cell)
    head = [[line for line in cell if line.middle < end] for cell in top]
    body = [[line for line in cell if line.middle >= end] for cell in top]
    bold = [{line.bold for cell in row for line in cell} for row in (head, body)]
    is_row = prose.is_number(text_of(body[0])) or bold == [{True}, {False}]
    return [head, body] if any(head) and is_row else [top]


def _across(
    rulings: Rulings, columns: list[tuple[float, float]], top: float, bottom: float
) -> list[float]:
    """The ys of the rulings that cross a whole column, unlike the line under a word."""
    near = rulings.near
    return sorted(
        {
            each.at
            for each in rulings.between(top, bottom)
            if any(each.start < left + near and each.end > right + near for left, right in columns)
            or (each.start < columns[-1][0] - near and each.end > columns[-1][1] - near)
        }
    )


def _always(at: float, along: float) -> bool:
    return True


def _rows(
    words: list[PlacedWord],
    xs: list[float],
    ys: list[float],
    is_level: Callable[[float, float], bool],
    is_upright: Callable[[float, float], bool],
) -> list[GridRow]:
    """Put each word in its cell. A merged cell is the same list in each place that it covers."""
    home: dict[_Place, _Place] = {}
    for r, (top, bottom) in enumerate(pairwise(ys)):
        for c, (left, right) in enumerate(pairwise(xs)):
            if c and not is_upright(left, (top + bottom) / 2):
                home[r, c] = home[r, c - 1]
            elif r and not is_level(top, (left + right) / 2):
                home[r, c] = home[r - 1, c]
            else:
                home[r, c] = r, c
    held: defaultdict[_Place, list[PlacedWord]] = defaultdict(list)
    for word in words:
        held[home[_slot(ys, _y(word)), _slot(xs, _x(word))]].append(word)
    cells = {place: _cell(held[place]) for place in set(home.values())}
    rows = [[cells[home[r, c]] for c in range(len(xs) - 1)] for r in range(len(ys) - 1)]
    if is_level is not _always and any(a[0] is b[0] and _are_keys(a[0]) for a, b in pairwise(rows)):
        return _rows(words, xs, ys, _always, is_upright)  # rulings are missing, and no cell merged
    rows = _without_empty(_transposed(_without_empty(_transposed(rows))))
    lines = sum(max(map(len, row)) for row in rows)
    return [part for row in rows for part in _unruled_rows(row, lines)]


def _are_keys(cell: GridCell) -> bool:
    """Whether a cell's lines are several numbers, and not one range that wraps."""
    is_wrapped = any(line.text[-1] in "-–," or OPEN_KEY.search(line.text) for line in cell[:-1])
    return len(cell) > 1 and not is_wrapped and all(prose.is_number(line.text) for line in cell)


def _slot(borders: list[float], at: float) -> int:
    return min(max(0, bisect_right(borders, at) - 1), len(borders) - 2)


def _cell(words: list[PlacedWord]) -> GridCell:
    """A cell's lines. Those of the reader keep the order of words that are set sideways."""
    words = list(map(_without_border, words))
    pieces = (Span(list(line)) for _, line in groupby(words, lambda w: (w.paragraph, w.line)))
    return list(map(joined, lines_of(pieces)))


def _without_border(placed: PlacedWord) -> PlacedWord:
    """OCR reads as "|" a ruling that touches a word."""
    text = placed.word.text.strip("|")
    if placed.word.confidence == 100 or not text or text == placed.word.text:
        return placed
    return replace(placed, word=replace(placed.word, text=text))


def _transposed(rows: list[GridRow]) -> list[GridRow]:
    return [list(column) for column in zip(*rows, strict=True)]


def _without_empty(rows: list[GridRow]) -> list[GridRow]:
    """Drop the rows, or columns, that hold nothing but merged cells of the one before."""
    kept: list[GridRow] = []
    for row in rows:
        if any(cell and not (kept and cell is kept[-1][at]) for at, cell in enumerate(row)):
            kept.append(row)
    return kept


def _unruled_rows(row: GridRow, lines: int) -> list[GridRow]:
    """Divide what lies between two rulings if it is several rows, of a table of so many lines."""
    if len(row) < 2 or len(row[0]) < 2 or row[0] is row[1] or not any(row[1:]):
        return [row]
    is_body = len(row[0]) > 2 and max(map(len, row)) > 0.6 * lines
    return rows_of(row) if _are_keys(row[0]) or is_body else [row]


def _is_table(rows: list[GridRow]) -> bool:
    """Whether it is a table, and no board, sheet of cards or pair of framed panels."""
    full = [row for row in rows if len({id(cell) for cell in row if cell}) > 1]
    if len(full) < max(2, len(rows) / 2) or fmean(bool(c) for row in rows for c in row) < 0.4:
        return False
    if not _are_rectangles(rows):
        return False
    down, across = [row[0] for row in full], full[0]
    if not any(len(text_of(cell)) > 1 for cell in (*down, *across)):
        return False
    lengths = (median(len(text_of(cell).split()) for cell in cells) for cells in (down, across))
    return min(lengths) <= _LONGEST_KEY


def _are_rectangles(rows: list[GridRow]) -> bool:
    """Whether each merged cell is a rectangle. The edges of pictures cut a page in any shape."""
    places: defaultdict[int, list[_Place]] = defaultdict(list)
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            if cell:
                places[id(cell)].append((r, c))
    return all(
        len(own) == len({r for r, _ in own}) * len({c for _, c in own}) for own in places.values()
    )


def _is_header(rows: list[GridRow]) -> bool:
    """In a ruled table, a first row of a few words with no figure is one too."""
    labels = [text_of(cell) for cell in rows[0]]
    are_names = all(len(label.split()) < 4 and label[:1].isalpha() for label in labels)
    return has_header(rows) or (
        are_names
        and len(rows) > 2
        and not labels[0].endswith(":")
        and (len(labels) > 2 or median(len(text_of(row[1]).split()) for row in rows[1:]) > 5)
    )


def _x(word: PlacedWord) -> float:
    return (word.left + word.right) / 2


def _y(word: PlacedWord) -> float:
    return (word.top + word.bottom) / 2
