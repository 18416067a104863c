"""Match a player's words against the names of dice tables."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rapidfuzz.distance import OSA, Prefix

from referee.rules.dice_tables import DiceTable
from referee.search.glossary import synonyms
from referee.text.dice import DICE, notation
from referee.text.terms import content_words, stems
from referee.text.words import words

TABLE_WORDS = frozenset({"table", "tables", "tableau", "tableaux", "chart", "charts"})
# Words that can only be about dice, unlike the grammar's "got" or "fait".
_ROLLING = """roll rolls rolled rolling reroll rerolled threw throw thrown dice result jet
    jets jete lance lancer relance tire tirage resultat"""
ROLLING = frozenset(_ROLLING.split())
# What a word is worth where it is found: in the name, around the table, in one of its rows.
_IN_NAME, _AROUND, _IN_ROW = 1.0, 0.8, 0.2
_LITERAL = 0.13
_AS_GOOD = 0.12  # how far behind the best a match may be, and still be offered


class Match(NamedTuple):
    """Which of the player's words were found in a table, and where."""

    table: DiceTable
    in_name: frozenset[str]
    around: frozenset[str]  # in its headings, its columns, or the brackets after its name
    in_rows: frozenset[str]
    share: float  # of the name's words that were said
    is_literal: bool  # one of them was said as it is written, not as a synonym or a typo

    @property
    def named(self) -> frozenset[str]:
        return self.in_name | self.around

    @property
    def score(self) -> float:
        found = _IN_NAME * len(self.in_name) + _AROUND * len(self.around)
        found += _IN_ROW * min(2, len(self.in_rows))
        return found + self.share / 2 + _LITERAL * self.is_literal


def tables_named(typed: str, tables: list[DiceTable]) -> list[DiceTable]:
    """The table of this name, whole, in part or misspelt. Several if they match equally well."""
    if exact := [table for table in tables if words(table.name) == words(typed)]:
        return exact
    dice = next(map(notation, DICE.finditer(typed)), None)
    said = name_words(DICE.sub(" ", typed))
    found = matches(said, tables, by_prefix=True)
    found = [match for match in found if 2 * len(match.named) >= len(said)]
    with_those_dice = [match for match in found if uses_dice(match.table, dice)]
    if said:
        return [match.table for match in best(with_those_dice or found)]
    return [match.table for match in with_those_dice] if dice else []


def uses_dice(table: DiceTable, dice: str | None) -> bool:
    """Whether a table is rolled with these dice. Any table is, if none are named."""
    return dice in (None, table.dice) or (table.has_two_digits and dice in ("d66", "2d6"))


def name_words(text: str) -> list[str]:
    """The words of a text that could name a table, each once."""
    found = (word for word in content_words(text, None) if word.isalpha())
    return list(dict.fromkeys(w for w in found if w not in TABLE_WORDS and w not in ROLLING))


def best(found: list[Match]) -> list[Match]:
    top = max((match.score for match in found), default=0)
    return [match for match in found if match.score > top - _AS_GOOD]


def matches(said: list[str], tables: list[DiceTable], by_prefix: bool = False) -> list[Match]:
    """How the words match each table. With `by_prefix`, the start of a word is enough."""
    meanings = {word: _stems(word, *synonyms(word)) for word in said}

    def is_same(word: str, other: str) -> bool:
        is_prefix = by_prefix and len(word) > 2 and other.startswith(word)
        return is_prefix or bool(meanings[word] & _stems(other)) or _is_spelt_alike(word, other)

    def among(others: Iterable[str]) -> frozenset[str]:
        return frozenset(word for other in others for word in said if is_same(word, other))

    found = []
    for table in tables:
        title, _, aside = table.name.partition(" (")
        name = name_words(title)
        in_name = among(name)
        around = among(name_words(" ".join((aside, *table.section[-3:], *table.columns)))) - in_name
        in_rows: frozenset[str] = frozenset()
        if in_name or around:
            text = _stems(*name_words(" ".join(row.text for row in table.rows)))
            in_rows = frozenset(word for word in said if meanings[word] & text) - in_name - around
        share = sum(bool(among([word])) for word in name) / max(1, len(name))
        is_literal = bool(_stems(*name) & _stems(*said))
        found.append(Match(table, in_name, around, in_rows, share, is_literal))
    return found


def _is_spelt_alike(word: str, other: str) -> bool:
    """Whether one is a typo of the other, or its cognate in the other language."""
    shortest = min(len(word), len(other))
    typos = min(2, (shortest - 1) // 4)
    is_typo = word[0] == other[0] and OSA.distance(word, other, score_cutoff=2) <= typos
    return is_typo or Prefix.similarity(word, other) >= max(7, 0.7 * shortest)


def _stems(*folded: str) -> set[str]:
    """The stems of these words. The stemmer does not know that "henchmen" is a plural."""
    return {stem for word in folded for stem in stems(re.sub("men$", "man", word))}
