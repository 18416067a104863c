"""Turn a grid of six by six, with one die down and the other across, into a row for each pair."""

import re
from dataclasses import replace

from referee.ingest.document import Cell, HeaderRow, Row, Table, row_of
from referee.ingest.tables.dice.context import speaks_of_rolling
from referee.text.nouns import PLAYERS
from referee.text.words import words

_FACES = list("123456")
_MOST_MISREAD = 2  # of six labels
_TENS = re.compile(r"(?<=^\d)[0xX_*–-]$")  # of a row that is headed "3x" or "30"
_FIRST = r"\b(?:first|1st|premier|1er|tens|dizaines?)\b"
_WAY = r"\b(?:(rows?|lignes?|rangees?|down)|columns?|colonnes?|across)\b"
_SECOND = r"\b(?:second|2nd|deuxieme|2e|2eme|units|unites?)\b"


def as_pairs(grid: list[list[Cell]], above: str) -> list[Table]:
    """Return the table, or none. The first die gives the row, unless the text says otherwise."""
    if len(grid) == 14:  # printed in two halves, each with three columns
        grid = [[*top, *bottom[-3:]] for top, bottom in zip(grid[:7], grid[7:], strict=True)]
    if len(grid) != 7 or any(len(row) != 7 for row in grid[1:]):
        return []
    corner, *across = [""] * (7 - len(grid[0])) + [cell.text for cell in grid[0]]
    results = [row[1:] for row in grid[1:]]
    down = [_TENS.sub("", row[0].text) for row in grid[1:]]
    is_full = all(cell.lines for row in results for cell in row)
    if not (_are_faces(across) and _are_faces(down) and is_full):
        return []
    are_words = sum(cell.text[0].isalpha() for row in results for cell in row) > 30
    is_title = len(words(corner)) < 2 and PLAYERS.isdisjoint(words(corner))  # not "Wind / Fish"
    if not (speaks_of_rolling(f"{above} {corner}") or (are_words and is_title)):
        return []
    is_down = _is_first_down(corner, above) is not False
    entries = (
        _entry(f"{first}-{second}", cell)
        for first, row in enumerate(results if is_down else zip(*results, strict=True), 1)
        for second, cell in enumerate(row, 1)
    )
    header = HeaderRow(row_of(grid[0]).lines, [])  # it names neither new column
    return [Table([header, *entries], first_die="row" if is_down else "column")]


def _are_faces(labels: list[str]) -> bool:
    """Whether they are 1 to 6. A few may be lost, or read as a letter: their places tell them."""
    others = [each for each, face in zip(labels, _FACES, strict=True) if each != face]
    return len(others) <= _MOST_MISREAD and all(re.fullmatch(r"\D?", each) for each in others)


def _is_first_down(corner: str, above: str) -> bool | None:
    """Whether the text says that the first die gives the row; None if it does not tell."""
    said = " ".join(words(f"{above} {corner}"))
    if way := re.search(rf"{_FIRST}(?:(?!{_SECOND}).){{0,40}}?{_WAY}(?!.{{0,9}}{_FIRST})", said):
        return bool(way[1])
    # A corner that names both names the rows' die first.
    first, second = (re.search(each, " ".join(words(corner))) for each in (_FIRST, _SECOND))
    return first.start() < second.start() if first and second else None


def _entry(key: str, cell: Cell) -> Row:
    first, *others = cell.lines
    key_cell = Cell([replace(first, text=key, words=())])
    return Row([replace(first, text=f"{key} {first.text}"), *others], [key_cell, cell])
