"""Merge the lines drawn on a page into a table's ruling lines, and group those that cross."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from statistics import median
from typing import NamedTuple

from referee.ingest.grouping import grouped
from referee.ingest.page import Page, Rectangle

_NEAR = 0.35  # ems: lines that are closer are one, and ends that are closer meet
_MOST = 400  # rulings each way: more make a drawing
_MOST_FILLS = 600
_TALLEST = 12  # ems: a taller box is a panel, unless a column of others is as wide
_FEWEST_ALIKE = 4


class Ruling(NamedTuple):
    at: float  # the y of a level one, the x of an upright one
    start: float
    end: float


class Rulings:
    """Parallel rulings, sorted by their place."""

    def __init__(self, pieces: Iterable[Ruling], em: float) -> None:
        self.near = _NEAR * em
        self.all = [each for each in _merged(pieces, self.near) if each.end - each.start > 0.9 * em]
        self.all = self.all if len(self.all) <= _MOST else []
        self._places = [each.at for each in self.all]

    def between(self, first: float, last: float) -> list[Ruling]:
        return self.all[bisect_left(self._places, first) : bisect_right(self._places, last)]

    def pass_through(self, at: float, along: float) -> bool:
        """Whether a ruling is drawn at this point."""
        near = self.between(at - self.near, at + self.near)
        return any(each.start <= along <= each.end for each in near)


class Drawing:
    """Level and upright rulings, from drawn lines or from the edges of shaded boxes."""

    def __init__(self, lines: list[Rectangle], em: float) -> None:
        self.level = Rulings((Ruling(t, x, r) for x, t, r, b in lines if b - t < r - x), em)
        self.upright = Rulings((Ruling(x, t, b) for x, t, r, b in lines if b - t > r - x), em)

    def frames(self) -> Iterator[tuple[list[float], list[float]]]:
        """Yield each set of rulings that cross, as the xs of its columns and the ys of its rows."""
        near = self.level.near
        sets: list[tuple[set[Ruling], list[Ruling]]] = []
        for upright in self.upright.all:
            beside = self.level.between(upright.start - near, upright.end + near)
            level = {each for each in beside if each.start - near <= upright.at <= each.end + near}
            met = [each for each in sets if not level.isdisjoint(each[0])]
            sets = [each for each in sets if level.isdisjoint(each[0])]
            uprights = [upright, *(other for _, others in met for other in others)]
            sets.append((level.union(*(each for each, _ in met)), uprights))
        for level, uprights in sets:
            if level:
                yield _borders(uprights, level, near), _borders(level, uprights, near)


def drawings(page: Page) -> tuple[Drawing, Drawing]:
    """What may divide a table: the page's lines, and the edges of its shaded cells."""
    em = median([word.size for word in page.words] or [1])
    fills = sorted(set(page.fills)) if len(page.fills) <= _MOST_FILLS else []
    # A word processor shades a cell, and then each of its lines again.
    cells = [box for box in fills if not any(_is_line_of(box, other, em) for other in fills)]
    cells = [box for box in cells if not any(_cuts_into(box, other, em) for other in cells)]
    widths = Counter((round(x), round(r)) for x, _, r, _ in cells)
    edges = [
        edge
        for x, t, r, b in cells
        for edge in ((x, t, r, t), (x, b, r, b), (x, t, x, b), (r, t, r, b))
        if em / 2 < b - t and (b - t < _TALLEST * em or widths[round(x), round(r)] > _FEWEST_ALIKE)
    ]
    return Drawing(page.lines, em), Drawing(edges, em)


def _is_line_of(box: Rectangle, cell: Rectangle, em: float) -> bool:
    is_as_wide = 0 < box[0] - cell[0] < em and 0 < cell[2] - box[2] < em
    return is_as_wide and cell[1] - 0.1 <= box[1] and box[3] <= cell[3] + 0.1


def _cuts_into(box: Rectangle, other: Rectangle, em: float) -> bool:
    """Whether a corner of each lies in the other, as with pictures. Cells only touch or nest."""
    near = _NEAR * em
    for start, end in ((0, 2), (1, 3)):
        first, second = (box, other) if box[start] < other[start] else (other, box)
        if not first[start] + near < second[start] < first[end] - near < second[end] - 2 * near:
            return False
    return True


def _merged(pieces: Iterable[Ruling], near: float) -> Iterator[Ruling]:
    """Join the pieces of each line: a word processor draws one for each cell."""
    for line in grouped(sorted(pieces), lambda line, piece: piece.at - line[0].at < near):
        first, *others = sorted(line, key=lambda piece: piece.start)
        at, start, end = line[0].at, first.start, first.end
        for piece in others:
            if piece.start > end + near:
                yield Ruling(at, start, end)
                start = piece.start
            end = max(end, piece.end)
        yield Ruling(at, start, end)


def _borders(along: Iterable[Ruling], across: Iterable[Ruling], near: float) -> list[float]:
    """The places of some rulings, and the ends of those across: a table may have no outline."""
    ends = [end for each in across for end in (each.start, each.end)]
    places = sorted([*(each.at for each in along), min(ends), max(ends)])
    return [same[0] for same in grouped(places, lambda same, at: at - same[0] < 2 * near)]
