"""Derive scales and rates from tables, whose headers give the units."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from referee.ingest.derive.chunks import Chunk, chunks
from referee.ingest.derive.sentences import NUMBERS, Sentence, variant_of
from referee.ingest.derive.units import COST, is_money_or_points, same_unit
from referee.library.source import Passage
from referee.rules.derived.relations import (
    Band,
    Effect,
    Figure,
    Place,
    Rate,
    Row,
    Scale,
    Source,
    Term,
    Unit,
)
from referee.text.nouns import PLAYERS
from referee.text.words import Language, words

_EACH = re.compile(r"^(each|every|per|chaque|par)\s+", re.IGNORECASE)
_AROUND_UNIT = re.compile(
    r"^(number of|nombre d[e'’]|nb d[e'’]|#( of)?)|\(.*|\b(per player|par joueur)\b"
    r"|(?<=s) \d+$",  # the first row's figure, which was read with the header
    re.IGNORECASE,
)
_LONGEST_LABEL = 5  # words


class Cell(NamedTuple):
    text: str
    at: Place
    number: Chunk | None  # if it holds one number or range, and little else


def from_table(
    rows: Sequence[Passage], language: Language, lead: Sentence | None
) -> Iterator[Scale | Rate]:
    """`lead` is the sentence above the table."""
    grid = [_cells(row, language) for row in rows]
    width = max(map(len, grid))
    header = [*rows[0].columns, *[""] * width][:width]
    grid = [row for row in grid if len(row) == width]
    if not grid:
        return
    titles = [_number(each, Place("", 0, len(each)), language) for each in header]

    def source(cells: Sequence[Cell], subject: str) -> Source:
        first = rows[0]
        ids = {cell.at.passage for cell in cells}
        return Source(
            quotes=tuple(Place(row.id, 0, len(row.text)) for row in rows if row.id in ids),
            subject=subject,
            lead=lead.text if lead else "",
            heading=first.heading or "",
            variant=variant_of(first),
            language=language,
        )

    keys = [row[0].number for row in grid]
    is_by_players = all(keys) and _key_unit(header[0], [*filter(None, keys)]).role == "players"
    if sum(map(bool, titles[1:])) > 1 and not is_by_players:  # the keys run across
        key = _key_unit(header[0], [each for each in titles if each])
        for label, *cells in grid:
            pairs = list(zip(titles[1:], cells, strict=True))
            if found := _rows(pairs):
                gives = _gives(label.text, cells)
                said = source(cells, f"{header[0]} {label.text}")
                yield Scale(
                    source=said, key=key, gives=gives, rows=found, effect=_effect(label.text)
                )
        return
    for column in range(1, width):
        cells, title = [row[column] for row in grid], header[column]
        if 2 * sum(map(bool, keys)) > len(keys):
            key = _key_unit(header[0], [each for each in keys if each])
            gives, found = _gives(title, cells), _rows(list(zip(keys, cells, strict=True)))
            is_table = len({row.figure.at.passage for row in found}) > 1 and _are_alike(keys)
            if is_table and gives.words and (key.words or key.role != "count"):
                is_each = bool(re.search(r"\b(each|per player|par joueur|chacun)", title.lower()))
                said = source(cells, f"{header[0]} {title}")
                yield Scale(
                    source=said,
                    key=key,
                    gives=gives,
                    rows=found,
                    effect=_effect(title),
                    is_each=is_each,
                )
            continue
        for row, cell in zip(grid, cells, strict=True):
            gives, figure = _gives(title, [cell]), cell.number and cell.number.figure
            is_label = (
                not re.search(r"\d", row[0].text) and 0 < len(words(row[0].text)) <= _LONGEST_LABEL
            )
            is_worth = is_money_or_points(gives.words) or _is_value(title)
            if figure and is_label and is_worth:
                terms = (Term(Unit(_EACH.sub("", row[0].text)), figure),)
                said = source([cell], f"{row[0].text} {title}")
                yield Rate(source=said, terms=terms, gives=gives, effect=_effect(title))


def _are_alike(keys: Sequence[Chunk | None]) -> bool:
    """Whether they count one thing, unlike "3 cards" above "4 coins"."""
    units = [each.words for each in keys if each and each.words]
    return all(same_unit(units[0], each, is_strict=True) for each in units)


def _is_value(title: str) -> bool:
    return not (COST | {"valeur", "value"}).isdisjoint(words(title))


def _cells(row: Passage, language: Language) -> list[Cell]:
    """Each cell is looked for after its header, if the row's text repeats that."""
    found, start = [], 0
    for column, text in enumerate(row.cells):
        title = row.columns[column] if column < len(row.columns) else ""
        is_repeated = title and row.text[start:].lstrip(" :;,|.").startswith(title)
        after = row.text.find(title, start) + len(title) if is_repeated else start
        at = row.text.find(text, after) if text in row.text[after:] else row.text.find(text, start)
        place = Place(row.id, max(at, start), max(at, start) + len(text))
        found.append(Cell(text, place, _number(row.text, place, language) if at >= 0 else None))
        start = place.end if at >= 0 else start
    return found


def _number(text: str, at: Place, language: Language) -> Chunk | None:
    found = chunks(text, at, language) if words(text[at.start : at.end]) else []
    tags = [each.tag for each in found]
    if tags[-1:] == ["CLOSE"] and "OPEN" in tags[1:]:  # "12 (4 at a time)"
        found = found[: tags.index("OPEN", 1)]
    found = [each for each in found if each.tag not in ("STOP", "IN", "SMALL")]
    numbers = [each for each in found if each.tag in NUMBERS]
    is_plain = len(found) <= 2 and all(each.tag != "PLUS" for each in found[1:])
    return numbers[0] if len(numbers) == 1 and is_plain else None


def _rows(pairs: Sequence[tuple[Chunk | None, Cell]]) -> tuple[Row, ...]:
    """Nothing if a key comes twice, since the table then has another key too."""
    found: list[tuple[Band, Figure]] = []
    for key, cell in pairs:
        if key and cell.number and (figure := cell.number.figure):
            found += [(band, figure) for band in key.bands]
    return tuple(Row(*each) for each in found) if len(dict(found)) == len(found) else ()


def _key_unit(title: str, keys: Sequence[Chunk]) -> Unit:
    if any(each.tag == "RANK" for each in keys):
        return Unit(keys[0].words or title, "rank")
    named = [word for word in words(title) if word not in ("number", "of", "nombre", "de", "nb")]
    if any(each.tag == "PLAYERS" for each in keys) or (named and named[0] in PLAYERS):
        is_seat = len(named) > 1 and named[1] not in ("count", "s")
        return Unit(title, "rank") if is_seat else Unit("", "players")
    return Unit(" ".join(filter(None, (title, keys[-1].words))))


def _gives(title: str, cells: Sequence[Cell]) -> Unit:
    """The cells' own unit, or else the header's: the cards of "Number of cards (per player)"."""
    units = [cell.number.words for cell in cells if cell.number and cell.number.words]
    is_unit = units and (not title or _is_value(title) or is_money_or_points(units[-1]))
    return Unit(units[-1] if is_unit else _AROUND_UNIT.sub("", title).strip())


def _effect(title: str) -> Effect:
    return "gain" if COST.isdisjoint(words(title)) else "cost"
