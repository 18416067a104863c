"""Rank the headings of a book's pages by their type."""

from collections import defaultdict
from typing import NamedTuple

from referee.ingest import prose
from referee.ingest.heading_levels import Rank, numbering
from referee.ingest.layout.placed import PlacedBlock

_NEARLY_AS_LARGE = 1.25


class _Type(NamedTuple):
    size: float
    capitals: bool
    bold: bool


def ranks_of(headings: list[PlacedBlock]) -> list[Rank]:
    """Larger type first; then capitals, bold, a plain title before a numbered one, and roman."""
    sizes = _rounded_sizes(headings)
    types = [
        _Type(sizes[x.style.size], prose.is_capitals(x.text), x.style.bold or x.style.by_ocr)
        for x in headings
    ]
    pages: defaultdict[_Type, set[int]] = defaultdict(set)
    for heading, own in zip(headings, types, strict=True):
        pages[own].add(heading.page)
    usual = sorted(each for each in pages if len(pages[each]) > 1)
    ranks: list[Rank] = []
    for heading, own in zip(headings, types, strict=True):
        # A type that only one page has, as a box's title may, is no rank above those of the book.
        near = [each for each in usual if each <= own and own.size < _NEARLY_AS_LARGE * each.size]
        size, capitals, bold = near[-1] if near else own
        number = numbering(heading.text)
        depth = number.depth if number else 0
        ranks.append((-size, not capitals, not bold, depth, heading.style.face.italic))
    return ranks


def _rounded_sizes(headings: list[PlacedBlock]) -> dict[float, float]:
    """Map each size to the largest that is nearly the same."""
    same = 1.2 if any(each.style.by_ocr for each in headings) else 1.08
    sizes: dict[float, float] = {}
    step = float("inf")
    for size in sorted({each.style.size for each in headings}, reverse=True):
        step = size if size * same < step else step
        sizes[size] = step
    return sizes
