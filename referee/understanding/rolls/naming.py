"""Which table a player's words point to."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from rapidfuzz.distance import OSA, Prefix

from referee.rules.dice_tables import DiceTable as Table
from referee.text.language import SMALL_WORDS
from referee.text.terms import stems
from referee.text.words import fold, words

Alike = Callable[[str], Iterable[str]]  # a folded word: those of like meaning, in both languages

DICE = re.compile(r"(?<!\w)([1-9]?)d ?(100|66|[12][0246]|30|[2-8])(?!\w)")
TABLE_WORDS = frozenset({"table", "tables", "tableau", "tableaux", "chart", "charts"})
_ROLLING_WORDS = """roll rolls rolled rolling reroll rerolled threw throw thrown dice result jet
    jets jete lance lancer relance tire tirage resultat"""
ROLLING = frozenset(_ROLLING_WORDS.split())
_NO_SUBJECT = TABLE_WORDS.union(ROLLING, *SMALL_WORDS.values())
# What a word is worth where it is found: in the name, around the table, in one of its entries.
_NAME, _AROUND, _ENTRY = 1.0, 0.8, 0.2
_LITERAL = 0.13
_AS_GOOD = 0.12


@dataclass(frozen=True, slots=True)
class Fit:
    table: Table
    by_name: frozenset[str]  # of the player's words
    around: frozenset[str]
    in_entries: frozenset[str]
    share: float  # of the name's words that were said
    is_literal: bool  # one of them as it is written, and not through a synonym or a slip

    @property
    def named(self) -> frozenset[str]:
        return self.by_name | self.around

    @property
    def score(self) -> float:
        found = _NAME * len(self.by_name) + _AROUND * len(self.around)
        return (
            found
            + min(2, len(self.in_entries)) * _ENTRY
            + self.share / 2
            + _LITERAL * self.is_literal
        )


def named(typed: str, tables: Iterable[Table], alike: Alike) -> list[Table]:
    """The table of this name, whole, in part or misspelt. Several if they fit equally."""
    tables = list(tables)
    if exact := [table for table in tables if words(table.name) == words(typed)]:
        return exact
    text = fold(typed)
    dice, said = dice_in(text), subjects(DICE.sub(" ", text))
    found = fits(said, tables, alike, begun=True)
    found = [fit for fit in found if 2 * len(fit.named) >= len(said)]
    found = [fit for fit in found if is_on(fit.table, dice)] or found * bool(said)
    return [fit.table for fit in best(found)] if said or dice else []


def dice_in(text: str) -> str | None:
    found = DICE.search(text)
    return f"{found[1].strip('1')}d{found[2]}" if found else None


def is_on(table: Table, dice: str | None) -> bool:
    two_digits = table.dice in ("d66", "pair") and dice in ("d66", "2d6")
    return dice in (None, table.dice) or two_digits


def subjects(text: str) -> list[str]:
    """The words that could name a table, each once."""
    found = (word for word in words(text) if word not in _NO_SUBJECT and word.isalpha())
    return list(dict.fromkeys(found))


def best(found: list[Fit]) -> list[Fit]:
    top = max((fit.score for fit in found), default=0)
    return [fit for fit in found if fit.score > top - _AS_GOOD]


def fits(said: list[str], tables: Iterable[Table], alike: Alike, begun: bool = False) -> list[Fit]:
    """How each table fits the words. `begun`: the start of a word will do."""
    meanings = {word: _stems(word, *alike(word)) for word in said}

    def is_same(word: str, other: str) -> bool:
        if not meanings[word].isdisjoint(_stems(other)):
            return True
        slips = (min(len(word), len(other)) - 1) // 4
        is_slip = word[0] == other[0] and OSA.distance(word, other, score_cutoff=2) <= min(2, slips)
        is_cognate = Prefix.similarity(word, other) >= max(7, 0.7 * min(len(word), len(other)))
        return is_slip or is_cognate or (begun and len(word) > 2 and other.startswith(word))

    def among(others: Iterable[str]) -> frozenset[str]:
        return frozenset(word for other in others for word in said if is_same(word, other))

    found = []
    for table in tables:
        title, _, aside = table.name.partition(" (")
        name = subjects(title)
        by_name = among(name)
        around = among(subjects(" ".join((aside, *table.section[-3:], *table.columns)))) - by_name
        in_entries: frozenset[str] = frozenset()
        if by_name or around:
            text = _stems(*subjects(" ".join(row.text for row in table.rows)))
            in_entries = frozenset(word for word in said if not meanings[word].isdisjoint(text))
        share = sum(bool(among([word])) for word in name) / max(1, len(name))
        is_literal = not _stems(*name).isdisjoint(_stems(*said))
        found.append(Fit(table, by_name, around, in_entries - by_name - around, share, is_literal))
    return found


def _stems(*folded: str) -> set[str]:
    return {stem for word in folded for stem in stems(re.sub("men$", "man", word))}
