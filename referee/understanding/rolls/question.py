"""Whether a question asks for a roll on a table. Most questions with a number in them do not."""

import re
from collections.abc import Iterable

from referee.rules.dice_tables import DiceTable as Table
from referee.rules.dice_tables import TableRoll
from referee.text.words import words
from referee.understanding.rolls.naming import Alike, Fit, best, fits, is_on
from referee.understanding.rolls.wording import FILLER, Wording, wording

_FOR = (["for"], ["pour"], ["on"], ["sur"])
_FAMILY = frozenset({"tables", "tableaux", "charts", "rolls", "jets"})


def asked(question: str, tables: Iterable[Table], alike: Alike) -> TableRoll | None:
    """None if the question is not about a roll on one of these tables."""
    said = wording(question)
    if not (said.numbers or said.says_table or said.says_rolling):
        return None
    every = fits(said.subjects, tables, alike)
    meant = [fit for fit in every if _is_meant(fit, said)]
    found = best([fit for fit in meant if is_on(fit.table, said.dice)] or meant)
    if not found:
        return None
    top = found[0]
    rivals = [
        fit
        for fit in every
        if fit.by_name - top.named - said.actors - FILLER and len(fit.named) >= len(top.named)
        if is_on(fit.table, said.dice) and fit not in found
    ]
    rolls = [said.roll(fit.table) for fit in found]
    if rivals and not said.says_table:
        return None  # it names two tables, and neither as a table
    if not rivals and (top.by_name or said.dice):
        # Of tables that are named alike, the roll itself may leave only one.
        possible = [
            (fit, roll)
            for fit, roll in zip(found, rolls, strict=True)
            if roll is not None and len(fit.table.rows_for(roll)) == 1
        ]
        if possible:
            found, rolls = [fit for fit, _ in possible], [roll for _, roll in possible]
    roll = rolls[0] if len(set(rolls)) == 1 else None
    return TableRoll([fit.table for fit in found + rivals], roll)


def _is_meant(fit: Fit, said: Wording) -> bool:
    """The less a question says that it is about a table, the less else it may talk of."""
    others = set(said.subjects) - fit.named - FILLER
    foreign = len(others - fit.in_entries - said.actors)
    names_dice = said.dice is not None and is_on(fit.table, said.dice)
    if not fit.named:  # "the table", "D66": enough where there is no other
        return not others and said.says_rolled and (said.says_table or names_dice)
    if fit.named <= FILLER and fit.share < 1:
        return False
    if not said.numbers:
        is_to_roll = said.says_table or said.says_rolling
        return is_to_roll and bool(fit.by_name) and not others and not said.is_about_rules
    if said.says_rolled and (said.says_table or names_dice):
        if fit.named <= said.actors and others:
            return False
        most = 2 * len(fit.named) + 1 if fit.by_name else len(fit.named) - 1
        return foreign <= most and (said.says_table or not said.is_about_rules)
    if said.is_about_rules or fit.named <= said.actors:
        return False
    is_half_named = len(fit.named) == 1 and (fit.share < 1 or bool(others))
    if is_half_named and not said.says_table and _is_one_of_many(fit.table):
        return False
    number = said.numbers[0]
    if said.says_rolled:
        # "A 5 to hit" is a test, and "a 5 for his injury" is not.
        is_test = number.purpose in others or (fit.named == {number.purpose} and bool(others))
        is_for_it = number.after[:1] in _FOR and not fit.by_name.isdisjoint(number.after)
        return not is_test and foreign < len(fit.named) + bool(fit.by_name) + 2 * is_for_it
    # A bare number beside a name: "serious injury 63", but not "6 heroes" nor "scenario 5".
    if number.counts and not (said.says_table and not number.before):
        return False
    if said.says_table:
        return foreign <= len(fit.named)
    label = " ".join([*number.before[-1:], *words(number.typed)])
    texts = (" ".join(words(row.text)[1:]) for row in fit.table.rows)
    is_label = any(f" {label} " in f" {text} " for text in texts)
    is_named = bool(fit.by_name) or len(fit.around) > 1
    return is_named and not is_label and len(others) <= len(fit.named) // 2


def _is_one_of_many(table: Table) -> bool:
    """Under "Critical hit charts", half of the name "Unarmed combat" names nothing."""
    titles = (re.sub(r"\(.*", "", title) for title in table.section[-3:])
    return any(not _FAMILY.isdisjoint(words(title)) for title in titles)
