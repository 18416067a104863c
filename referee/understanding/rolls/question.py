"""Tell whether a question is about a roll on a dice table. Most that hold a number are not."""

import re

from msgspec.structs import replace

from referee.rules.dice_table import DiceTable, TableRoll
from referee.text.dice import parts_of
from referee.text.utterance import Utterance
from referee.text.words import words
from referee.understanding.rolls.labels import column_named, contradicts, labels_in
from referee.understanding.rolls.naming import Match, best, matches, name_words, uses_dice
from referee.understanding.rolls.numbers import FILLER, Number
from referee.understanding.rolls.totals import roll_on
from referee.understanding.rolls.wording import Wording

_PLURAL_TITLES = frozenset({"tables", "tableaux", "charts", "rolls", "jets"})
_NAME_AND_NUMBER = re.compile(r" ?(\D{3,40}?)(?: ?:)? \d+ ?")
_USUAL_DICE = ("d6", "2d6", "d20")  # which a game throws for much else than its tables
_MOST_ASIDE = 5  # words that tell the situation, beside a table's whole name


def roll_asked(question: Utterance, tables: list[DiceTable]) -> TableRoll | None:
    """The tables that may be meant, and the roll. None if the question is about no such thing."""
    said = Wording(question, labels_in(question, tables))
    if not (said.numbers or said.says_table or said.says_rolling):
        return None
    every = matches(said.subjects, tables)
    every = [each for each in every if not (each.named and contradicts(question, each.table))]
    meant = [match for match in every if _is_meant(match, said)]
    found = best(meant or _named_in_a_clause(question, said, every), said.dice, said.focus)
    if not found:
        return None
    top = found[0]
    if len(found) == 1 and _names_another(top, said):
        return None
    rivals = [match for match in every if match not in found and _is_rival(match, top, said)]
    if rivals and not (said.says_table or said.says_rolled):
        return None  # it names two tables, and neither as a table
    read = [roll_on(match.table, said) for match in found]
    is_plain = top.literal or said.says_table or said.dice
    if not is_plain and all(each.roll is not None and not _can_be_rolled(each) for each in read):
        return None  # only a synonym points to it, and the number does not
    rivals = rivals or [m for m in every if m not in found and _has_longer_name(m, top, said)]
    if not rivals and (top.in_name or said.dice):
        # Of tables that are named alike, the roll itself may leave only one.
        read = [each for each in read if _can_be_rolled(each)] or read
    named = [each.tables[0] for each in read] + [match.table for match in rivals]
    if len({each.roll for each in read}) > 1 or _has_other_dice(named[0], said.dice):
        return TableRoll(named, None)
    column = column_named(named[0], [w for w in said.subjects if w not in FILLER], said.labels)
    return replace(read[0], tables=named, column=named[0].column_for(read[0].second) or column)


def _named_in_a_clause(question: Utterance, said: Wording, every: list[Match]) -> list[Match]:
    """The tables whose name and a number are a whole clause: "who rules here? Governance 8"."""
    if said.is_about_rules or len(said.every) != 1:
        return []
    clauses = map(_NAME_AND_NUMBER.fullmatch, re.split(r"[,.;?!]", question.text))
    own = {word for clause in clauses if clause for word in words(clause[1])}
    found = (match for match in every if own and own <= match.in_name and match.share == 1)
    return [match for match in found if not _is_label(said.every[0], match.table)]


def _names_another(match: Match, said: Wording) -> bool:
    """Whether another word stands for a part of its name: "cave loot", for "Tower loot".

    The table that is meant may be one that ingest did not find.
    """
    known = match.named | match.about | match.in_rows | said.rollers | FILLER
    strange = [word for word in said.beside(match.named) - known if word.isalpha()]
    aside = name_words(match.table.name.partition(" (")[2])
    is_partial = match.share < 1 or (bool(aside) and not match.around)
    return bool(strange) and is_partial and len(match.named) < 3


def _has_longer_name(match: Match, top: Match, said: Wording) -> bool:
    """Whether an unknown word beside the name may be the "lasting" of "lasting injury"."""
    if not top.in_name or match.in_name != top.in_name or not match.share < top.share == 1:
        return False
    known = top.named | top.about | top.in_rows | said.rollers | FILLER
    is_akin = match.named >= top.named and uses_dice(match.table, said.dice)
    return is_akin and any(map(str.isalpha, said.beside(top.in_name) - known))


def _is_rival(match: Match, top: Match, said: Wording) -> bool:
    """Whether the question names another table as plainly as the best one."""
    if not top.in_name and top.around and top.around <= match.in_name:
        return uses_dice(match.table, said.dice)  # its name has what is only above the other
    own = match.in_name - top.named - top.about - said.rollers - FILLER
    is_in_focus = bool(own & said.focus) or not top.named & said.focus
    is_as_plain = len(match.named) >= len(top.named) and uses_dice(match.table, said.dice)
    return any(map(str.isalpha, own)) and is_in_focus and is_as_plain


def _can_be_rolled(read: TableRoll) -> bool:
    table, roll = read.tables[0], read.roll
    if roll is None:
        return False
    return bool(table.rows_for(roll)) or table.is_possible(roll)


def _has_other_dice(table: DiceTable, dice: str | None) -> bool:
    """Whether the player threw dice of another kind, and so perhaps for another table."""
    sides = {parts_of(each)[1] for each in (dice or "", table.dice)}
    is_free = 0 in sides or table.has_two_digits or table.takes_two_rolls or sides == {10, 100}
    return len(sides) > 1 and not is_free


def _is_meant(match: Match, said: Wording) -> bool:
    """Whether the question is about this table.

    The less plainly it speaks of a roll or a table, the fewer other words it may have.
    """
    others = set(said.subjects) - match.named - FILLER - {label.text for label in said.labels}
    others -= said.reasons
    foreign = len(others - match.about - match.in_rows - said.rollers)
    names_dice = said.dice is not None and uses_dice(match.table, said.dice)
    if not any(map(str.isalpha, match.named)):  # "the table", "D66": enough where there is no other
        is_numbered = bool(match.in_name and said.numbers and said.says_table)
        is_pointed_at = said.says_table or names_dice or len(match.about - FILLER) > 1
        is_own_die = names_dice and said.dice not in _USUAL_DICE
        aside = said.rollers if is_own_die else frozenset()
        is_clear = others <= match.about | aside and not said.is_about_rules
        return is_clear and (is_numbered or (said.says_rolled and is_pointed_at))
    if match.named <= FILLER and match.share < 1:
        return False
    if not said.numbers:
        is_to_roll = said.says_table or said.says_rolling
        return is_to_roll and bool(match.in_name) and not others and not said.is_about_rules
    if said.says_rolled and (said.says_table or names_dice):
        if match.named <= said.rollers and others:
            return False
        most = 2 * len(match.named) + 1 if match.in_name else len(match.named) - 1
        if said.focus and said.focus - FILLER <= match.named:  # the rest tells the situation
            most += _MOST_ASIDE
        return foreign <= most and (said.says_table or not said.is_about_rules)
    if said.is_about_rules or match.named <= said.rollers | said.counted:
        return False
    is_half_named = len(match.named) == len(match.in_name) == 1 and (
        match.share < 1 or len(others) > 1
    )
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
        is_test = number.purpose in others | match.around or (
            match.named == {number.purpose} and bool(others)
        )
        is_for_it = number.is_for_something and not match.named.isdisjoint(number.after)
        most = len(match.named) + bool(match.in_name) + 2 * is_for_it
        if len(match.named) == 1 and not match.literal:  # a synonym alone is little to go by
            return not is_test and len(others - match.about - said.rollers) <= 2 * is_for_it
        if match.share == 1 and (is_for_it or len(match.in_name) > 1):
            most += _MOST_ASIDE - 2
        return not is_test and foreign < most
    # A bare number beside a name: "serious injury 63", but not "6 heroes" nor "scenario 5".
    if number.counts_things and not (said.says_table and not number.before):
        return False
    if said.says_table:
        return foreign <= len(match.named)
    is_label = _is_label(number, match.table)
    is_named = bool(match.in_name) or len(match.around) > 1 or not others
    # Only a few words and a number at their end: a question would say more.
    is_terse = len(said.subjects) <= 3 and not number.after and not said.is_question
    most = max(len(match.named) // 2, is_terse and (match.share == 1 or not match.in_name))
    return (is_named or is_terse) and not is_label and len(others - match.about) <= most


def _is_label(number: Number, table: DiceTable) -> bool:
    """Whether an entry has the number after the same word, as in "Play Scenario 5"."""
    label = " ".join([*number.before[-1:], *map(str, number.typed.numbers)])
    return any(f" {label} " in f" {' '.join(words(row.text)[1:])} " for row in table.rows)


def _is_one_of_many(table: DiceTable) -> bool:
    """Whether it is under a title such as "Critical hit charts", where half a name won't do."""
    titles = (re.sub(r"\(.*", "", title) for title in table.section[-3:])
    return any(not _PLURAL_TITLES.isdisjoint(words(title)) for title in titles)
