"""Gather a game's dice tables from its index, for the checker `GAME.roll`."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache

from referee.errors import LibraryError
from referee.library.indexing import Entry
from referee.library.source import DiceEntry, Passage
from referee.rules.dice_table import DiceTable, Row, TableRoll
from referee.text.utterance import Utterance


class DiceTables:
    """`understanding.rolls` is imported late: it is slow to load, and most games have no table."""

    def __init__(self, rows: Callable[[], list[Entry]]) -> None:
        self._tables = cache(lambda: tables_of(rows()))

    def all(self) -> list[DiceTable]:
        return self._tables()

    def are_listed(self) -> bool:
        """Whether there are any. A damaged source must not stop a listing of checkers."""
        with suppress(LibraryError):
            return bool(self.all())
        return False

    def named(self, typed: str) -> list[DiceTable]:
        from referee.understanding import rolls

        return rolls.tables_named(typed, self.all())

    def read(self, typed: str, tables: list[DiceTable]) -> TableRoll:
        from referee.understanding import rolls

        return rolls.read_rolls(typed, tables)

    def asked_in(self, question: Utterance) -> TableRoll | None:
        """The roll that a question asks about, if it is about one."""
        if not self.all():
            return None
        from referee.understanding import rolls

        return rolls.roll_asked(question, self.all())


def tables_of(entries: Iterable[Entry]) -> list[DiceTable]:
    """Group the passages that are rows of dice tables into their tables.

    Where two files have a table of one name, each is given its file's name too.
    """
    grouped = defaultdict(list)
    for each in entries:
        if key := each.passage.entry:
            grouped[each.file, key.table, key.dice].append((key, each.passage))
    files = defaultdict(set)
    for file, name, _ in grouped:
        files[name.lower()].add(file)
    tables = []
    for (file, name, dice), keyed in grouped.items():
        rows = [_row(key, row) for key, row in keyed]
        faces = DiceEntry.faces(dice, from_zero=any(row.low == 0 for row in rows))
        key, first = keyed[0]
        stem = (file or "").rpartition(".")[0]
        about = key.about if first.section else f"{key.about} {stem}"
        # A table with no name of its own goes by its file's.
        section = (*first.section, stem) if name == f"{dice} table" else first.section
        own = f"{name} ({file})" if len(files[name.lower()]) > 1 else name
        tables.append(
            DiceTable(own, dice, faces, rows, section, first.columns, about, key.first_die)
        )
    return tables


def _row(key: DiceEntry, row: Passage) -> Row:
    then = (key.then.dice, key.then.covers) if key.then else None
    return Row(row.id, row.text, key.low, key.high, key.covers, row.rules, row.cells, then)
