"""Work out the roll from a question's numbers: dice that are given apart, totals and modifiers."""

from referee.rules.dice_table import DiceTable, TableRoll
from referee.text.dice import parts_of
from referee.text.words import words
from referee.understanding.rolls.values import TypedRoll
from referee.understanding.rolls.wording import Wording

_INCLUDED_WORDS = "including included already counting after compris inclus deja apres"
_INCLUDED = frozenset(_INCLUDED_WORDS.split())
_SECOND = frozenset({"second", "seconde", "2nd", "deuxieme", "units", "unites", "other", "autre"})
_AGAIN = frozenset({"reroll", "rerolled", "relance", "again", "or", "ou", "twice"})
_WAYS = {
    **dict.fromkeys(("row", "line", "ligne", "rangee"), "row"),
    **dict.fromkeys(("column", "colonne"), "column"),
}


def roll_on(table: DiceTable, said: Wording) -> TableRoll:
    """The roll that was said. It is None if there are several, or if it is not clear."""
    unclear = TableRoll([table], None)
    typed = _square(table, said) or _dice_given_apart(table, said) or _only_roll(table, said)
    name = words(" ".join((table.name, *table.columns)))
    if not typed or any(each.is_denied(name) for each in said.numbers):
        return unclear
    roll = typed.on(table)
    as_said = TableRoll([table], roll, typed.second_on(table))
    is_chosen = as_said.second is None or any(row.then for row in table.rows)
    if not is_chosen and table.column_for(as_said.second) is None:
        return unclear  # the second roll has no column
    if roll is None or any(each.is_total for each in said.every):
        return as_said
    if not said.modifiers:
        # On a table of "d6-2", "I rolled 3" may be the die or the total.
        added = parts_of(table.dice)[2]
        is_die = added and said.says_rolled and table.is_possible(roll + added)
        return _if_same(as_said, roll, added) if is_die else as_said
    added = sum(number.modifier or 0 for number in said.modifiers)
    if not _INCLUDED.isdisjoint(
        word for each in said.modifiers for word in each.before + each.after
    ):
        return as_said
    if all(each.is_still_to_add(said.numbers[0]) for each in said.modifiers):
        working = f"{roll} {'−' if added < 0 else '+'} {abs(added)}"
        return unclear if table.has_two_digits else TableRoll([table], roll + added, sum=working)
    return _if_same(as_said, roll, added)


def _if_same(as_said: TableRoll, roll: int, added: int) -> TableRoll:
    """The roll, if it leads to one entry whether or not something was added to it already."""
    (table,) = as_said.tables
    is_same = table.rows_for(roll) == table.rows_for(roll + added)
    return as_said if is_same else TableRoll([table], None)


def _only_roll(table: DiceTable, said: Wording) -> TypedRoll | None:
    """The numbers that are the roll. It may be said twice: "3 and 4, so 7"."""
    numbers = [number for number in said.every if number.is_total] or said.numbers
    return numbers[0].typed if len({each.typed.on(table) for each in numbers}) == 1 else None


def _square(table: DiceTable, said: Wording) -> TypedRoll | None:
    """Read "row 4, column 5" on a grid, in either order."""
    ways = {_WAYS.get(each.before[-1]): each.typed for each in said.every if each.before}
    if not table.first_die or len(said.every) != 2 or set(ways) != {"row", "column"}:
        return None
    first = ways.pop(table.first_die)
    return first._replace(numbers=first.numbers + ways.popitem()[1].numbers, links="N&N")


def _dice_given_apart(table: DiceTable, said: Wording) -> TypedRoll | None:
    """Read "3 on the d6 and 7 on the d8", and "first die 4, second die 6"."""
    apart = [number for number in said.every if not number.counts_things]
    if [len(each.typed.numbers) for each in apart] != [1, 1] or not _AGAIN.isdisjoint(said.words):
        return None
    if len(set(said.all_dice)) == 2 and table.dice in said.all_dice:
        apart = apart if said.dice == table.dice else apart[::-1]
        if not table.takes_two_rolls:
            return apart[0].typed
    elif not _SECOND.isdisjoint(apart[0].before[-2:] + apart[0].after[:3]) or (
        _SECOND.isdisjoint(said.words) and not table.takes_two_rolls
    ):
        return None
    first, second = (each.typed for each in apart)
    return first._replace(numbers=first.numbers + second.numbers, links="N&N")
