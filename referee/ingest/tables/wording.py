"""Word a row with its headers, so that it can be read alone: "Route length 5: 10 points"."""

import re
from dataclasses import replace
from itertools import groupby, zip_longest

from referee.ingest import prose
from referee.ingest.document import Cell, Line, Row
from referee.ingest.tables.dice.context import speaks_of_rolling
from referee.text.words import words

_PLURAL = re.compile(
    r"(?!(?:poids|temps|fois|corps|repos|bois|mois|sens|succ[eè]s|acc[eè]s)\b)"
    r"(?:[^\W\d]{2,}[^\W\dsui]s|dice)\b(?![^(]*\()",
    re.IGNORECASE,
)
_SAY_NOTHING = frozenset({"name", "nom", "result", "results", "resultat", "resultats"})
_LONGEST_REPEATED = 24  # characters: a longer cell that spans columns is given once


def worded(row: Row, columns: tuple[str, ...]) -> list[Line]:
    """Return the row's lines with its headers among them. Each word keeps its place in the file."""
    pairs = zip_longest(columns, row.cells)
    filled = [(header or "", cell) for header, cell in pairs if cell and cell.lines]
    if len(filled) < 2 or _reads_alone(row, columns):
        return row.lines
    (header, key), *values = _without_repeats(filled)
    is_roll = row.entry and (row.entry.dice != "total" or speaks_of_rolling(header))
    lines = _key(key, "" if is_roll else header)
    for at, (header, cell) in enumerate(values):
        is_only_result = row.entry and len(row.cells) == 2 and not prose.is_number(cell.text)
        value = _value(cell, "" if is_only_result else header)
        mark = ";" if at else "." if value[0].text == f"{header}:" else ":"
        if not lines[-1].text.endswith((":", ";", ".", "!", "?") if at else (":", mark)):
            lines[-1] = replace(lines[-1], text=lines[-1].text + mark)
        lines += value
    return lines


def _reads_alone(row: Row, columns: tuple[str, ...]) -> bool:
    """Whether it is a roll and a result in words, or typed text that no header explains."""
    if row.entry and len(row.cells) == 2:
        key, result = row.values
        is_merged = sum(line.text.split(" ")[0] == key for line in row.lines) > 1
        return not is_merged and not re.match(r"[-+−–]?\d", result)
    if columns:
        return False
    is_typed = any("\t" in line.text for line in row.lines) or (
        len(row.cells) == 2 and row.text.split() != " ".join(row.values).split()
    )
    return is_typed and not all(map(prose.is_number, filter(None, row.values[1:])))


def _without_repeats(cells: list[tuple[str, Cell]]) -> list[tuple[str, Cell]]:
    """Give a cell that is merged over several columns once, under all their headers."""
    found = []
    for text, run in groupby(cells, lambda pair: pair[1].text):
        same = list(run)
        headers = list(dict.fromkeys(header for header, _ in same))
        is_merged = len(text) > _LONGEST_REPEATED or (len(headers) == 1 and headers[0])
        found += [(", ".join(filter(None, headers)), same[0][1])] if is_merged else same
    return found


def _key(cell: Cell, header: str) -> list[Line]:
    if prose.is_number(cell.text):
        return _value(cell, header)
    return [*cell.lines, *([_line(f"({header})", cell)] if _tells(header, cell) else [])]


def _value(cell: Cell, header: str) -> list[Line]:
    if not _tells(header, cell):
        return list(cell.lines)
    has_digits = any(map(str.isdigit, header))
    if prose.is_number(cell.text) and _PLURAL.match(header) and not has_digits:
        return [*cell.lines, _line(_as_unit(header), cell)]
    is_plain = re.match(r"[-+−–]?\d", cell.text) and not has_digits
    return [_line(header if is_plain else f"{header}:", cell), *cell.lines]


def _as_unit(header: str) -> str:
    if header.isupper() or header.istitle():
        return header.lower()
    return header if header[:2].isupper() else header[0].lower() + header[1:]


def _tells(header: str, cell: Cell) -> bool:
    """Whether a header adds something: "Players" does not to "3 players", nor does "Name"."""
    named = [word.rstrip("s") for word in words(header)]
    is_repeated = cell.text[0].isdigit() and named == [w.rstrip("s") for w in words(cell.text)[1:]]
    is_empty = " ".join(words(header)) in _SAY_NOTHING and not prose.is_number(cell.text)
    return bool(named) and not is_repeated and not is_empty


def _line(text: str, cell: Cell) -> Line:
    return replace(cell.lines[0], text=text, words=())
