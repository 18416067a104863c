"""Blocks into units that can stand alone as an answer, each placed under its titles."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from referee.ingest import prose
from referee.ingest.cleanup import Cleaner
from referee.ingest.cleanup.specks import is_debris
from referee.ingest.document import Block, Line
from referee.ingest.structure import boilerplate
from referee.ingest.structure.headings import scope_of
from referee.ingest.structure.leads import Group, grouped
from referee.ingest.structure.rows import label_of
from referee.library.source import DiceEntry, Kind, Scope

_LONGEST_TITLE = 120  # characters
_LEGIBLE = 70  # OCR's confidence, from which a word is no debris
_NO_LEVEL = 99  # under any title that has one


@dataclass(slots=True)
class Unit:
    lines: list[Line]
    kind: Kind
    heading: str | None = None
    section: tuple[str, ...] = ()
    scope: Scope | None = None
    columns: tuple[str, ...] = ()
    entry: DiceEntry | None = None
    items: tuple[int, ...] = ()  # the lines where an item of a list starts
    cells: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class _Title:
    level: int
    text: str


def units(blocks: list[Block], cleaner: Cleaner) -> Iterator[Unit]:
    groups = grouped(blocks)
    kept = [at for at, group in enumerate(groups) if group.block.role != "margin"]
    aside = {kept[at] for at in boilerplate.find([groups[at].text for at in kept])}
    outline = _Outline(cleaner)
    for at, group in enumerate(groups):
        block = group.block
        is_framed = block.entry or block.role in ("row", "header_row", "card")
        if _is_noise(group, cleaner):
            yield Unit(block.lines, "noise")
        elif not is_framed and (block.role == "margin" or at in aside):
            yield Unit(block.lines, "boilerplate")
        else:
            yield outline.place(group)


def _is_noise(group: Group, cleaner: Cleaner) -> bool:
    block = group.block
    if block.entry or group.is_table or block.role in ("row", "header_row"):
        return False
    if not re.search(r"[^\W_]", group.text):
        return True
    words = [word for line in block.lines for word in line.words]
    if not cleaner.speller or (words and min(word.confidence for word in words) >= _LEGIBLE):
        return False
    if block.role == "margin" and not words:
        debris = sum(is_debris(line.text, cleaner.speller.lexicon) for line in block.lines)
        return debris * 3 >= len(block.lines)
    return (
        cleaner.damaged
        and not prose.is_capitals(group.text)
        and is_debris(group.text, cleaner.speller.lexicon)
    )


class _Outline:
    """Follows a document from top to bottom, knowing which titles and table are open."""

    def __init__(self, cleaner: Cleaner) -> None:
        self._cleaner = cleaner
        self._titles: list[_Title] = []
        self._columns: tuple[str, ...] = ()
        self._labels: dict[int, str] = {}  # of the rows above, by column
        self._last = ""  # the role of the block before
        self._captions = 0  # titles in a row that head nothing but rows

    def place(self, group: Group) -> Unit:
        block = group.block
        is_row = block.role == "row" or block.entry is not None
        role = "row" if is_row else block.role
        if role == "row" and self._last == "heading":
            self._captions += 1
        elif role not in ("row", "heading", "header_row"):
            # Notes below a table in several titled parts are not about its last part.
            if self._last == "row" and self._captions > 1 and len(self._titles) > 1:
                self._titles.pop()
            self._captions = 0
        if role != "row":
            self._columns, self._labels = (), {}
        self._last = role
        if role == "heading" and len(group.text) <= 2 * _LONGEST_TITLE:
            return self._open(block)
        if role == "header_row":
            self._columns = tuple(self._name(cell) for cell in block.cells)
            return self._unit(block, "heading")
        if role == "row":
            unit = self._unit(block, "table_row", self._label(block))
            unit.columns, unit.entry, unit.cells = self._columns, block.entry, block.cells
            return unit
        if role == "card":
            return self._unit(block, "card", self._card_title(block))
        lead = self._name(group.lead) if group.lead else None
        unit = self._unit(block, self._kind(group), lead)
        unit.items = tuple(group.items)
        return unit

    def _kind(self, group: Group) -> Kind:
        if group.only_leads:
            return "heading"
        if boilerplate.is_label(group.text):
            return "boilerplate"
        credited = self._titles and boilerplate.is_credits_title(self._titles[-1].text)
        if credited and not boilerplate.is_about_play(group.text):
            return "boilerplate"
        return "example" if group.example else "rule"

    def _open(self, block: Block) -> Unit:
        title = _Title(block.level or _NO_LEVEL, self._name(block.text))
        while self._titles and self._titles[-1].level >= title.level:
            self._titles.pop()
        unit = self._unit(block, "heading", title.text)
        self._titles.append(title)
        unit.scope = scope_of(title.text) or unit.scope
        return unit

    def _unit(self, block: Block, kind: Kind, heading: str | None = None) -> Unit:
        section = tuple(title.text for title in self._titles)
        scope = next(filter(None, map(scope_of, reversed(section))), None)
        return Unit(
            block.lines, kind, heading or (section[-1] if section else None), section, scope
        )

    def _label(self, row: Block) -> str | None:
        """A row's own label, or that of the row above whose first cells it leaves empty."""
        if row.entry:
            return row.entry.table
        column, label = label_of(row.cells)
        self._labels = {at: name for at, name in self._labels.items() if at < column}
        inherited = self._labels[max(self._labels)] if self._labels else None
        if label:
            self._labels[column] = self._name(label)
            return self._labels[column]
        if column == 0 and len(row.cells) > 1 and re.fullmatch(r"\D{3,40}", row.cells[0]):
            self._labels[0] = self._name(row.cells[0])
        return inherited

    def _card_title(self, card: Block) -> str | None:
        first = card.lines[0].text.strip()
        if len(card.lines) > 1 and len(first) <= 40:
            plain = not prose.hangs(first) and prose.opening(card.lines[1].text).isupper()
            if prose.is_capitals(first) or (
                plain and not first.endswith((".", ":")) and first.count(" ") < 4
            ):
                return self._name(first)
        return None

    def _name(self, raw: str) -> str:
        text = self._cleaner.clean(raw[: 2 * _LONGEST_TITLE]).text
        bullet = prose.BULLET.match(text)
        return text[bullet.end() if bullet else 0 :].rstrip(" :")[:_LONGEST_TITLE]
