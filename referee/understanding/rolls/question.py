"""Tell whether a question is about a roll on a dice table. Most that hold a number are not."""

import re

from referee.rules.dice_tables import DiceTable, TableRoll
from referee.text.utterance import Utterance
from referee.text.words import words
from referee.understanding.rolls.naming import Match, best, matches, uses_dice
from referee.understanding.rolls.wording import FILLER, Wording

_FOR = (["for"], ["pour"], ["on"], ["sur"])
_PLURAL_TITLES = frozenset({"tables", "tableaux", "charts", "rolls", "jets"})


def roll_asked(question: Utterance, tables: list[DiceTable]) -> TableRoll | None:
    """The tables that may be meant, and the roll. None if the question is about no such thing."""
    said = Wording(question)
    if not (said.numbers or said.says_table or said.says_rolling):
        return None
    every = matches(said.subjects, tables)
    meant = [match for match in every if _is_meant(match, said)]
    found = best([match for match in meant if uses_dice(match.table, said.dice)] or meant)
    if not found:
        return None
    top = found[0]
    rivals = [
        match
        for match in every
        if match.in_name - top.named - said.rollers - FILLER and len(match.named) >= len(top.named)
        if uses_dice(match.table, said.dice) and match not in found
    ]
    rolls = [said.roll_on(match.table) for match in found]
    if rivals and not said.says_table:
        return None  # it names two tables, and neither as a table
    if not rivals and (top.in_name or said.dice):
        # Of tables that are named alike, the roll itself may leave only one.
        possible = [
            (match, roll)
            for match, roll in zip(found, rolls, strict=True)
            if roll is not None and len(match.table.rows_for(roll)) == 1
        ]
        if possible:
            found, rolls = [match for match, _ in possible], [roll for _, roll in possible]
    roll = rolls[0] if len(set(rolls)) == 1 else None
    return TableRoll([match.table for match in found + rivals], roll)


def _is_meant(match: Match, said: Wording) -> bool:
    """Whether the question is about this table.

    The less plainly it speaks of a roll or a table, the fewer other words it may have.
    """
    others = set(said.subjects) - match.named - FILLER
    foreign = len(others - match.in_rows - said.rollers)
    names_dice = said.dice is not None and uses_dice(match.table, said.dice)
    if not match.named:  # "the table", "D66": enough where there is no other
        return not others and said.says_rolled and (said.says_table or names_dice)
    if match.named <= FILLER and match.share < 1:
        return False
    if not said.numbers:
        is_to_roll = said.says_table or said.says_rolling
        return is_to_roll and bool(match.in_name) and not others and not said.is_about_rules
    if said.says_rolled and (said.says_table or names_dice):
        if match.named <= said.rollers and others:
            return False
        most = 2 * len(match.named) + 1 if match.in_name else len(match.named) - 1
        return foreign <= most and (said.says_table or not said.is_about_rules)
    if said.is_about_rules or match.named <= said.rollers:
        return False
    is_half_named = len(match.named) == 1 and (match.share < 1 or bool(others))
    if is_half_named and not said.says_table and _is_one_of_many(match.table):
        return False
    return _is_number_for(match, said, others, foreign)


def _is_number_for(match: Match, said: Wording, others: set[str], foreign: int) -> bool:
    """Whether the number is a roll on this table, in a question that does not plainly say so.

    `others` are the words that do not name the table, and `foreign` counts those not in its rows.
    """
    number = said.numbers[0]
    if said.says_rolled:
        # "A 5 to hit" is a test, and "a 5 for his injury" is not.
        is_test = number.purpose in others or (match.named == {number.purpose} and bool(others))
        is_for_it = number.after[:1] in _FOR and not match.in_name.isdisjoint(number.after)
        return not is_test and foreign < len(match.named) + bool(match.in_name) + 2 * is_for_it
    # A bare number beside a name: "serious injury 63", but not "6 heroes" nor "scenario 5".
    if number.counts_things and not (said.says_table and not number.before):
        return False
    if said.says_table:
        return foreign <= len(match.named)
    label = " ".join([*number.before[-1:], *map(str, number.typed.numbers)])
    texts = (" ".join(words(row.text)[1:]) for row in match.table.rows)
    is_label = any(f" {label} " in f" {text} " for text in texts)
    is_named = bool(match.in_name) or len(match.around) > 1
    return is_named and not is_label and len(others) <= len(match.named) // 2


def _is_one_of_many(table: DiceTable) -> bool:
    """Whether it is under a title such as "Critical hit charts", where half a name won't do."""
    titles = (re.sub(r"\(.*", "", title) for title in table.section[-3:])
    return any(not _PLURAL_TITLES.isdisjoint(words(title)) for title in titles)
