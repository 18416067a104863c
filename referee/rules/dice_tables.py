"""Dice tables, and the checker `GAME.roll` that looks a roll up in one."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from random import Random
from typing import Any, NoReturn, Protocol

from msgspec import Struct

from referee.errors import UsageError
from referee.rules.checker import Checker
from referee.rules.digest import Labels
from referee.rules.inputs import FreeText, Input
from referee.rules.ruling import HandOver
from referee.rules.trace import VERBATIM, Trace
from referee.text.phrase import Phrase
from referee.text.terms import terms

ROLL = "roll"  # the checker's id
_MOST_OFFERED = 12  # tables in a question back
_MOST_CITED = 3
_LONGEST_VERDICT = 160

_LABELS = Labels(
    Phrase("Dice tables", "Tables de dés"),
    {"table": Phrase("Table", "Table"), "roll": Phrase("Roll", "Jet")},
)
_A_TABLE = Phrase("its name, or a part of it", "son nom, ou une partie")
_A_ROLL = Phrase("the total, or each die", "le total, ou chaque dé")
_WHICH_TABLE = Phrase("Which table: {tables:or}?", "Quelle table : {tables:or} ?")
_WHICH_ROLL = Phrase("What did you roll on {table} ({dice})?", "Votre jet sur {table} ({dice}) ?")
_STEP = Phrase("{table} ({dice}): {roll}", "{table} ({dice}) : {roll}")
_IMPOSSIBLE = Phrase(
    "{roll} cannot be rolled on {table} ({dice}).",
    "{roll} ne peut pas sortir sur {table} ({dice}).",
)
_GAP = Phrase("{table} has no entry for {roll}.", "{table} n'a pas d'entrée pour {roll}.")
_OVERLAP = Phrase(
    "{table} has several entries for {roll}, and does not say which holds.",
    "{table} a plusieurs entrées pour {roll}, sans dire laquelle vaut.",
)


class Row(Struct, frozen=True):
    passage: str  # its id
    text: str
    low: int | None  # None: "or less"
    high: int | None  # None: "or more"
    covers: Callable[[int], bool]  # whether a roll leads here; a key may also be "2 or 12"
    rules: tuple[str, ...] = ()  # the digest rules that it states


class DiceTable(Struct, frozen=True):
    name: str
    dice: str  # "2d6", "d66", "pair" for two dice read in order, or "total" if none is named
    faces: list[int]  # every roll that these dice can make; none for a "total"
    rows: list[Row]
    section: tuple[str, ...] = ()  # the headings above it
    columns: tuple[str, ...] = ()

    @property
    def has_two_digits(self) -> bool:
        """Whether its two dice are read as tens and units, rather than added."""
        return self.dice in ("d66", "pair")

    def rows_for(self, roll: int) -> list[Row]:
        """The rows that a roll leads to. A key such as "10+" also takes rolls beyond the dice."""
        if self.has_two_digits and roll not in self.faces:
            return []
        return [row for row in self.rows if row.covers(self._face(roll))]

    def is_possible(self, roll: int) -> bool:
        return not self.faces or self._face(roll) in self.faces

    def rows_beside(self, roll: int) -> list[Row]:
        """The row on each side of a roll that has none of its own."""
        below = [row for row in self.rows if (row.low or 0) < self._face(roll)]
        above = [row for row in self.rows if (row.low or 0) > self._face(roll)]
        return below[-1:] + above[:1]

    def throw(self, random: Random) -> int | None:
        """Throw its dice. None if the rulebook does not name them."""
        count, _, sides = self.dice.partition("d")
        if count.isdecimal():
            return sum(random.randint(1, int(sides)) for _ in range(int(count)))
        return random.choice(self.faces) if self.faces else None

    def written(self, roll: int) -> str:
        """A roll as the table writes it: "3-4" for a pair."""
        return "-".join(str(roll)) if self.dice == "pair" and 10 < roll < 100 else str(roll)

    def _face(self, roll: int) -> int:
        """On a table that counts from 0, a roll of 100 is the face "00"."""
        return 0 if self.faces[:1] == [0] and roll == len(self.faces) else roll


class TableRoll(Struct, frozen=True):
    """A roll on a table, once read. The input `table` takes one in place of a name."""

    tables: list[DiceTable]  # several if they fit equally well: the player must choose
    roll: int | None  # None if it was not given, or is ambiguous


class Tables(Protocol):
    """A game's dice tables, and the reading of what players type about them."""

    def all(self) -> list[DiceTable]: ...
    def are_listed(self) -> bool: ...
    def named(self, typed: str) -> list[DiceTable]: ...
    def read_roll(self, typed: str, table: DiceTable) -> int | None: ...


def roll_checker(tables: Tables) -> Checker[..., dict[str, Any]]:
    """The checker of all a game's dice tables. It reads none of them until it is run."""

    def throw(inputs: Mapping[str, object], random: Random) -> int | None:
        named = tables.named(str(inputs.get("table", "")))
        return named[0].throw(random) if named else None

    return Checker(
        id=ROLL,
        origin="derived",
        labels=_LABELS,
        inputs={
            "table": Input("table", FreeText(description=_A_TABLE, example="storm")),
            "roll": Input("roll", FreeText(description=_A_ROLL, example="3 4", throw=throw)),
        },
        decide=partial(_decide, tables),
        is_listed=tables.are_listed,
    )


def _decide(
    tables: Tables, trace: Trace, /, table: object = None, roll: object = None
) -> dict[str, Any]:
    if not isinstance(table, TableRoll):
        table = _read(tables, trace, table, None if roll is None else str(roll))
    first, *others = table.tables
    if table.roll is None or any(each.name != first.name for each in others):
        _ask(trace, table.tables, table.roll)
    return _look_up(trace, first, table.roll)


def _ask(trace: Trace, tables: list[DiceTable], roll: int | None) -> NoReturn:
    """Ask which of these tables is meant or, if that is clear, what was rolled."""
    first = tables[0]
    trace.passages += [each.rows[0].passage for each in tables[:_MOST_CITED]]
    if any(each.name != first.name for each in tables):
        trace.understood = {} if roll is None else {"roll": roll}
        trace.ask("table", _WHICH_TABLE, tables=[each.name for each in tables[:_MOST_OFFERED]])
    trace.understood = {"table": first.name}
    trace.ask("roll", _WHICH_ROLL, table=first.name, dice=first.dice)


def _read(tables: Tables, trace: Trace, name: object, typed: str | None) -> TableRoll:
    """Read the two inputs as they were typed. With no name, any table may be meant."""
    named = tables.all() if name is None else tables.named(str(name))
    if not named:
        _no_such_table(tables, trace, str(name or ""), typed or "")
    if typed is None:
        return TableRoll(named, None)
    first = named[0]
    roll = tables.read_roll(typed, first)
    is_one_die_of_two = first.has_two_digits and typed.strip() in tuple("123456")
    if roll is None and len(named) == 1 and not is_one_die_of_two:
        trace.understood = None
        trace.impossible(_IMPOSSIBLE, roll=typed[:40], table=first.name, dice=first.dice)
    return TableRoll(named, roll)


def _no_such_table(tables: Tables, trace: Trace, name: str, roll: str) -> NoReturn:
    """Hand over to the built-in table of that name, which needs no ingested copy, or refuse."""
    digest, wanted = trace.digest, set(terms(name, None)) - set(terms("table tableau", None))
    built_in = {rule.checker for rule in digest.rules.values() if rule.kind == "table_row"}
    for checker in sorted(filter(None, built_in)):
        title = digest.labels[checker].title
        if wanted & set(terms(f"{checker} {title.en} {title.fr}", None)):
            raise HandOver(checker, re.split(r"(?<=\d)[ ,–-]+", roll.strip()) if roll else [])
    known = ", ".join(table.name for table in tables.all()[: 3 * _MOST_OFFERED])
    remedy = f"Its tables: {known}." if known else "None was found in its ingested files."
    raise UsageError(f"{trace.game} has no dice table “{name[:100]}”. {remedy}")


def _look_up(trace: Trace, table: DiceTable, roll: int) -> dict[str, Any]:
    written, rows = table.written(roll), table.rows_for(roll)
    said: dict[str, Any] = {"table": table.name, "dice": table.dice, "roll": written}
    if len(rows) != 1:
        trace.understood = None
        if not rows and not table.is_possible(roll):
            trace.impossible(_IMPOSSIBLE, **said)
        trace.passages += [row.passage for row in rows or table.rows_beside(roll)]
        trace.silent(_OVERLAP if rows else _GAP, **said)
    (row,) = rows
    for rule in map(trace.digest.rules.get, row.rules):
        if rule and rule.kind == "table_row" and rule.checker:
            raise HandOver(rule.checker, [int(die) for die in written.split("-")])
    trace.understood = {"table": table.name, "roll": written if table.dice == "pair" else roll}
    trace.passages.append(row.passage)
    trace.step(_STEP, row.passage, **said)
    text = " ".join(row.text.split())
    verdict = text if len(text) <= _LONGEST_VERDICT else f"{text[:_LONGEST_VERDICT]}…"
    trace.verdict(VERBATIM, row.passage, text=verdict)
    return {"table": table.name, "roll": roll, "text": row.text}
