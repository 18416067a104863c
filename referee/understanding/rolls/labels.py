"""Find the numbers and letters in a question that name a table or a column, and are no rolls."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from referee.rules.dice_table import DiceTable
from referee.text.dice import DICE, notation
from referee.text.utterance import Utterance
from referee.text.words import fold, words
from referee.understanding.rolls.naming import TABLE_WORDS, dice_in, is_among, labels_of, name_words

_AFTER_A_WORD = re.compile(
    r"([^\W\d_]{2,}) (?:de |(?:n[o°º]|number|num[ée]ro)(?: |(?=\d))|#)?"
    r"(\d{1,3}(?:(?:-| à | to )\d{1,3}|[a-zA-Z])?|[A-Zb-hj-x]|[IVX]{2,4})(?![\w'’+-])"
)
_ORDINAL = re.compile(r"\b(\d{1,2})(?:st|nd|rd|th|er|re|e|[èe]me)[ -]([^\W\d_]{2,})")
_RANGE = re.compile(r"(\d+)[a-z]{0,2}(?: ?(?:[-–à]|to) ?(\d+)| ?(\+|et \+|et plus|or more))?")
_NUMBER = re.compile(r"\b\d+\b")


class Label(NamedTuple):
    word: str  # that it goes with: the "level" of "level 2"
    text: str
    start: int
    end: int


def labels_in(question: Utterance, tables: list[DiceTable]) -> list[Label]:
    """The labels that some table has. A line's only number is one only as a title writes it."""
    is_only = sum(token.form in ("digits", "word") for token in question.tokens) < 2

    def is_known(label: Label, table: DiceTable) -> bool:
        titles = [
            each for each in (table.name, *table.section[-2:]) if label.text in labels_of(each)
        ]
        if is_only and label.text.isdecimal() and not _ORDINAL.match(question.text, label.start):
            return any(f"{label.word} {label.text}" in " ".join(words(each)) for each in titles)
        in_title = any(label.word in TABLE_WORDS or is_among(label.word, each) for each in titles)
        return in_title or _column_with(table, label) is not None

    known = [each for each in _said(question.text) if any(is_known(each, t) for t in tables)]
    return known + list(_dice_that_name(question.text, tables))


def _dice_that_name(text: str, tables: list[DiceTable]) -> Iterator[Label]:
    """The "d4" of "d4 weapons", where a table has that name."""
    said = name_words(DICE.sub(" ", text))
    for found in DICE.finditer(text):
        named = (table.name for table in tables if notation(found) in dice_in(table.name))
        if any(is_among(word, name) for name in named for word in said):
            yield Label("", notation(found), *found.span())
            return


def _said(text: str) -> Iterator[Label]:
    text = DICE.sub(lambda dice: "_" * len(dice[0]), text).replace("–", "-")
    for found in _AFTER_A_WORD.finditer(text):
        if name_words(word := fold(found[1])) or word in TABLE_WORDS:
            yield Label(word, re.sub(" (?:à|to) ", "-", found[2].lower()), *found.span(2))
    for found in _ORDINAL.finditer(text):
        yield Label(fold(found[2]), found[1], found.start(), found.start(2) - 1)


def contradicts(question: Utterance, table: DiceTable) -> bool:
    """Whether it says "level 2", beside a roll, and the table is of "level 1"."""
    if _has_no_column_for(question, table):
        return True
    own = [
        each
        for each in _said(table.name.partition(" (")[0])
        if each.word not in TABLE_WORDS or not each.text.isdecimal()
    ]
    has_roll = len(_NUMBER.findall(DICE.sub("", question.text))) > 1
    said = (
        [each for each in _said(question.text) if has_roll or not each.text.isdecimal()]
        if own
        else []
    )
    about = [
        [s.text for s in said if s.word == label.word or is_among(s.word, label.word)]
        for label in own
    ]
    has_range = bool(re.search(r"\d ?(?:[-–à+]|to )", table.name))
    return not has_range and any(
        texts and not set(texts) & set(labels_of(table.name)) for texts in about
    )


def _has_no_column_for(question: Utterance, table: DiceTable) -> bool:
    """Whether its columns are of "Level 4" and "Level 5", and it says "level 2" beside a roll."""
    if len(_NUMBER.findall(DICE.sub("", question.text))) < 2:
        return False
    headed = [label.word for name in table.columns[1:] for label in _said(name)]
    said = [label for label in _said(question.text) if headed.count(label.word) > 1]
    return bool(said) and not any(_column_with(table, label) for label in said)


def column_named(table: DiceTable, said: list[str], labels: list[Label]) -> int | None:
    """The one column of results, among several, that the question names."""
    if len(table.columns) < 3:
        return None
    if by_label := [at for label in labels if (at := _column_with(table, label))]:
        return by_label[0]
    title = re.sub(r" \([^,]*\)$", "", table.name)  # it may be told apart by its first column
    own = [word for word in said if word.isalpha() and not is_among(word, title)]
    counts = [sum(is_among(word, name) for word in own) for name in table.columns[1:]]
    return counts.index(most) + 1 if counts.count(most := max(counts)) == 1 else None


def _column_with(table: DiceTable, label: Label) -> int | None:
    """The column that is headed "Level 4-7", for the label "level 5"."""
    for at, name in enumerate(table.columns[1:], 1):
        found = _RANGE.search(DICE.sub("", name)) if label.text.isdecimal() else None
        if found:
            value, low = int(label.text), int(found[1])
            has_it = low <= value and (bool(found[3]) or value <= int(found[2] or low))
        else:
            has_it = label.text in labels_of(name)
        if has_it and label.word and is_among(label.word, f"{name} {table.about}"):
            return at
    return None
