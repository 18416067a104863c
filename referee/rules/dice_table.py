"""A dice table, and a roll on one."""

import re
from collections.abc import Callable
from random import Random

from msgspec import Struct

from referee.text.dice import dice_named, parts_of
from referee.text.words import words

_Covers = Callable[[int], bool]  # whether a roll leads to a row; a key may also be "2 or 12"
_RANGE = re.compile(r"(\d{1,3})(?: ?[-–] ?(\d{1,3}))?")
_ALIKE = 0.8  # share of words that two scans of one row have in common
_GRID = 6  # results in a row, which a second die may choose among


class Row(Struct, frozen=True):
    passage: str  # its id
    text: str
    low: int | None  # None: "or less"
    high: int | None  # None: "or more"
    covers: _Covers
    rules: tuple[str, ...] = ()  # the digest rules that it states
    cells: tuple[str, ...] = ()
    then: tuple[str, _Covers] | None = None  # a second roll that it needs, and its dice


class DiceTable(Struct, frozen=True):
    name: str
    dice: str  # "2d6", "d6-2", "d66", "pair" for two dice in order, or "total" if none is named
    faces: list[int]  # every roll that these dice can make; none for a "total"
    rows: list[Row]
    section: tuple[str, ...] = ()  # the headings above it
    columns: tuple[str, ...] = ()
    about: str = ""  # the sentence that says when to roll on it
    first_die: str = ""  # in a grid of six by six: whether it gives the "row" or the "column"

    @property
    def has_two_digits(self) -> bool:
        """Whether its two dice are read as tens and units, rather than added."""
        return self.dice in ("d66", "pair")

    @property
    def takes_two_rolls(self) -> bool:
        """Whether a second roll chooses among rows, or may choose a column."""
        has_one_die = parts_of(self.dice)[0] == 1 and not self.has_two_digits
        return any(row.then for row in self.rows) or (has_one_die and self.column_for(1) == 1)

    @property
    def has_doubtful_dice(self) -> bool:
        """Whether it may take other dice, so that no roll can be called impossible.

        Keys from 1 up may be a longer table's first rows, or those of a grid of two dice.
        """
        if parts_of(self.dice)[0] != 1 or self.dice in ("d66", "d100"):
            return False  # nothing else has such keys
        named = dice_named(" , ".join((self.name, self.about, *self.columns, *self.section)))
        is_named = any(parts_of(each)[:2] == parts_of(self.dice)[:2] for each in named)
        is_grid = self.column_for(1) == 1 or any(len(row.cells) > _GRID for row in self.rows)
        return is_grid or not is_named

    def second_dice(self, roll: int) -> str | None:
        """The dice that must be thrown after this roll, if any."""
        return next((row.then[0] for row in self.rows_for(roll) if row.then), None)

    def column_for(self, second: int | None) -> int | None:
        """The column that a second roll chooses, where the columns are headed by rolls."""
        ranges = [_RANGE.fullmatch(name) for name in self.columns[1:]]
        if second is None or len(ranges) < 2 or not all(ranges):
            return None
        found = (
            at for at, r in enumerate(ranges, 1) if r and int(r[1]) <= second <= int(r[2] or r[1])
        )
        return next(found, None)

    def rows_for(self, roll: int, second: int | None = None) -> list[Row]:
        """The rows that a roll leads to. A key such as "10+" also takes rolls beyond the dice."""
        if self.has_two_digits and roll not in self.faces:
            return []
        rows = (row for row in self.rows if row.covers(self._face(roll)))
        return [row for row in rows if second is None or not row.then or row.then[1](second)]

    def is_possible(self, roll: int) -> bool:
        return not self.faces or self._face(roll) in self.faces

    def rows_beside(self, roll: int) -> list[Row]:
        """The row on each side of a roll that has none of its own."""
        below = [row for row in self.rows if (row.low or 0) < self._face(roll)]
        above = [row for row in self.rows if (row.low or 0) > self._face(roll)]
        return below[-1:] + above[:1]

    def throw(self, random: Random) -> int | None:
        """Throw its dice. None if the rulebook does not name them."""
        if parts_of(self.dice)[0] > 1:
            return throw_dice(self.dice, random)
        return random.choice(self.faces) if self.faces else None

    def written(self, roll: int) -> str:
        """A roll as the table writes it: "3-4" for a pair."""
        return "-".join(str(roll)) if self.dice == "pair" and 10 < roll < 100 else str(roll)

    def _face(self, roll: int) -> int:
        """The highest face of a d10 or a d100 shows 0, and a table may count it either way."""
        if self.dice not in ("d10", "d100") or any(row.covers(roll) for row in self.rows):
            return roll
        return (
            {0: len(self.faces), len(self.faces): 0}.get(roll, roll)
            if roll not in self.faces
            else roll
        )


class TableRoll(Struct, frozen=True):
    """A roll on a table, once read. The input `table` takes one in place of a name."""

    tables: list[DiceTable]  # several if they fit equally well: the player must choose
    roll: int | None  # None if it was not given, or is ambiguous
    second: int | None = None
    column: int | None = None  # the one that is asked about
    sum: str = ""  # "4 + 1", if a modifier was added


def throw_dice(dice: str, random: Random) -> int:
    count, sides, added = parts_of(dice)
    return sum(random.randint(1, sides) for _ in range(count)) + added


def without_copies(tables: list[DiceTable], roll: int) -> list[DiceTable]:
    """One table, if all are printings of it that give the same result for this roll."""
    first = next((table for table in tables if table.rows_for(roll)), tables[0])

    def is_copy(table: DiceTable) -> bool:
        if table.name.partition(" (")[0].lower() != first.name.partition(" (")[0].lower():
            return False
        own = {(row.low, row.high): row for row in first.rows}
        pairs = [(row, own[row.low, row.high]) for row in table.rows if (row.low, row.high) in own]
        if rows := table.rows_for(roll):
            return all(_are_alike(a, b) for a in rows for b in first.rows_for(roll))
        return len(pairs) > 1 and sum(_are_alike(*pair) for pair in pairs) > len(pairs) / 2

    return [first] if all(table is first or is_copy(table) for table in tables) else tables


def _are_alike(one: Row, other: Row) -> bool:
    a, b = (set(words(" ".join(row.cells[1:]) or row.text)) for row in (one, other))
    has_same_figures = not any(word.isdigit() for word in a ^ b)
    return has_same_figures and len(a & b) >= _ALIKE * len(a | b)
