"""The checker `GAME.roll`, which looks a roll up in a dice table."""

import re
from collections.abc import Mapping
from functools import partial
from random import Random
from typing import Any, NoReturn, Protocol

from referee.errors import UsageError
from referee.rules.checker import Checker
from referee.rules.dice_table import DiceTable, TableRoll, throw_dice, without_copies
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
_WHICH_ROLLS = Phrase(
    "{table} takes two rolls ({dice}, then {then}). Give both, as in “{roll} 2”.",
    "{table} demande deux jets ({dice}, puis {then}). Donnez les deux : « {roll} 2 ».",
)
_STEP = Phrase("{table} ({dice}): {roll}", "{table} ({dice}) : {roll}")
_SQUARE = Phrase("Read as row {row}, column {column}", "Lu comme ligne {row}, colonne {column}")
_IMPOSSIBLE = Phrase(
    "{roll} cannot be rolled on {table} ({dice}).",
    "{roll} ne peut pas sortir sur {table} ({dice}).",
)
_DOUBTFUL = Phrase(
    "I read {table} as a {dice} table, with no entry for {roll}, but it may take other dice. "
    "Check it in the book. What did you roll?",
    "J'ai lu {table} comme une table à {dice}, sans entrée pour {roll}, mais elle demande "
    "peut-être d'autres dés. Vérifiez dans le livre. Votre jet ?",
)
_GAP = Phrase("{table} has no entry for {roll}.", "{table} n'a pas d'entrée pour {roll}.")
_OVERLAP = Phrase(
    "{table} has several entries for {roll}, and does not say which holds.",
    "{table} a plusieurs entrées pour {roll}, sans dire laquelle vaut.",
)


class Tables(Protocol):
    """A game's dice tables, and the reading of what players type about them."""

    def all(self) -> list[DiceTable]: ...
    def are_listed(self) -> bool: ...
    def named(self, typed: str) -> list[DiceTable]: ...
    def read(self, typed: str, tables: list[DiceTable]) -> TableRoll: ...


def roll_checker(tables: Tables) -> Checker[..., dict[str, Any]]:
    """The checker of all a game's dice tables. It reads none of them until it is run."""

    def throw(inputs: Mapping[str, object], random: Random) -> int | str | None:
        named = tables.named(str(inputs.get("table", "")))
        roll = named[0].throw(random) if named else None
        then = None if roll is None else named[0].second_dice(roll)
        return f"{roll} {throw_dice(then, random)}" if then and then != "total" else roll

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
    meant = table.tables if table.roll is None else without_copies(table.tables, table.roll)
    if table.roll is None or len(meant) > 1:
        _ask(trace, meant, table.roll)
    return _look_up(trace, meant[0], table.roll, table)


def _ask(trace: Trace, tables: list[DiceTable], roll: int | None) -> NoReturn:
    """Ask which of these tables is meant or, if that is clear, what was rolled."""
    first = tables[0]
    trace.passages += [each.rows[0].passage for each in tables[:_MOST_CITED]]
    if len(tables) > 1:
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
    read = tables.read(typed, named)
    is_one_die_of_two = first.has_two_digits and typed.strip() in tuple("123456")
    if read.roll is None and len(named) == 1 and not is_one_die_of_two:
        _beyond_dice(trace, first, typed[:40])
    return read


def _beyond_dice(trace: Trace, table: DiceTable, roll: str) -> NoReturn:
    """Say that the roll cannot occur, unless the table's dice may have been misread."""
    said: dict[str, Any] = {"table": table.name, "dice": table.dice}
    if table.has_doubtful_dice:
        trace.passages.append(table.rows[0].passage)
        trace.understood = {"table": table.name}
        if table.column_for(1) == 1:  # "35" may be its row and its column
            trace.ask("roll", _WHICH_ROLLS, roll=1, then=table.dice, **said)
        trace.ask("roll", _DOUBTFUL, roll=roll, **said)
    trace.understood = None
    trace.impossible(_IMPOSSIBLE, roll=roll, **said)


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


def _look_up(trace: Trace, table: DiceTable, roll: int, asked: TableRoll) -> dict[str, Any]:
    written, rows = table.written(roll), table.rows_for(roll, asked.second)
    said: dict[str, Any] = {"table": table.name, "dice": table.dice, "roll": written}
    if then := table.second_dice(roll):
        if asked.second is None:
            trace.passages.append(rows[0].passage)
            trace.understood = {"table": table.name}
            trace.ask("roll", _WHICH_ROLLS, then=then, **said)
        said |= {"dice": f"{table.dice}, {then}", "roll": (written := f"{roll} {asked.second}")}
    if len(rows) != 1:
        if not rows and not table.is_possible(roll):
            _beyond_dice(trace, table, written)
        trace.understood = None
        trace.passages += [row.passage for row in rows or table.rows_beside(roll)]
        trace.silent(_OVERLAP if rows else _GAP, **said)
    (row,) = rows
    for rule in map(trace.digest.rules.get, row.rules):
        if rule and rule.kind == "table_row" and rule.checker:
            raise HandOver(rule.checker, [int(die) for die in written.split("-")])
    trace.understood = {
        "table": table.name,
        "roll": written if then or table.dice == "pair" else roll,
    }
    trace.passages.append(row.passage)
    trace.step(
        _STEP, row.passage, **said | ({"roll": f"{asked.sum} = {roll}"} if asked.sum else {})
    )
    if table.first_die:
        down, across = divmod(roll, 10)[:: 1 if table.first_die == "row" else -1]
        trace.step(_SQUARE, row.passage, row=down, column=across)
    result = {"table": table.name, "roll": roll, "text": row.text}
    text = " ".join(row.text.split())
    if asked.column and row.cells[asked.column :]:
        result |= {"column": table.columns[asked.column], "cell": row.cells[asked.column]}
        text = f"{result['column']}: {result['cell'] or '—'}"
    verdict = text if len(text) <= _LONGEST_VERDICT else f"{text[:_LONGEST_VERDICT]}…"
    trace.verdict(VERBATIM, row.passage, text=verdict)
    return result
