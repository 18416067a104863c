"""A grid of six by six, with one die down and the other across."""

import re
from dataclasses import replace

from referee.ingest.dice_tables.preamble import speaks_of_rolling
from referee.ingest.document import Block, Line
from referee.text.words import words

Cell = list[Line]
_FACES = list("123456")
_FIRST = r"\b(?:first|1st|premier|1er|tens|dizaines?)\b"
_WAY = r"\b(?:(rows?|lignes?|rangees?|down)|columns?|colonnes?|across)\b"
_SECOND = r"\b(?:second|2nd|deuxieme|2e|2eme|units|unites?)\b"


def as_pairs(grid: list[list[Cell]], above: str) -> list[Block] | None:
    """A row for each pair. Which die comes first is never guessed: the text must say."""
    if len(grid) != 7 or any(len(row) != 7 for row in grid[1:]):
        return None
    corner, *across = [""] * (7 - len(grid[0])) + [text_of(cell) for cell in grid[0]]
    results = [row[1:] for row in grid[1:]]
    if not across == [text_of(row[0]) for row in grid[1:]] == _FACES or not all(map(all, results)):
        return None
    turned = [list(column) for column in zip(*results, strict=True)]
    is_symmetric = all(
        list(map(text_of, row)) == list(map(text_of, column))
        for row, column in zip(results, turned, strict=True)
    )
    is_down = _is_first_down(corner, above)
    if not speaks_of_rolling(f"{above} {corner}") or (is_down is None and not is_symmetric):
        return None
    header = [line for cell in grid[0] for line in cell]
    return [Block(header, "header_row")] + [
        _entry(f"{first}-{second}", cell)
        for first, row in enumerate(results if is_down else turned, 1)
        for second, cell in enumerate(row, 1)
    ]


def text_of(cell: Cell) -> str:
    return " ".join(line.text for line in cell)


def _is_first_down(corner: str, above: str) -> bool | None:
    said = " ".join(words(f"{above} {corner}"))
    if way := re.search(rf"{_FIRST}(?:(?!{_SECOND}).){{0,40}}?{_WAY}(?!.{{0,9}}{_FIRST})", said):
        return bool(way[1])
    # A corner that names both names the rows' die first.
    first, second = (re.search(each, " ".join(words(corner))) for each in (_FIRST, _SECOND))
    return first.start() < second.start() if first and second else None


def _entry(key: str, cell: Cell) -> Block:
    lines = [replace(cell[0], text=f"{key} {cell[0].text}"), *cell[1:]]
    return Block(lines, "row", cells=(key, text_of(cell)))
