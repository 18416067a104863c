"""Match a player's words against the names of dice tables."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import OSA, Prefix

from referee.rules.dice_table import DiceTable
from referee.search.glossary import senses, synonyms
from referee.text.dice import DICE, notation
from referee.text.language import QUESTION_WORDS
from referee.text.terms import content_words, stems
from referee.text.words import LANGUAGES, words

TABLE_WORDS = frozenset({"table", "tables", "tableau", "tableaux", "chart", "charts"})
# Words that can only be about dice, unlike the grammar's "got" or "fait".
_ROLLING = """roll rolls rolled rolling reroll rerolled threw throw thrown dice result jet
    jets jete lance lancer relance tire tirage resultat"""
ROLLING = frozenset(_ROLLING.split())
_NO_NAME = TABLE_WORDS | ROLLING | {"random", "aleatoire", "aleatoires"}
# What a word is worth where it is found: in the name, around the table, in the sentence above it,
# in one of its rows.
_IN_NAME, _AROUND, _ABOUT, _IN_ROW = 1.0, 0.8, 0.4, 0.2
_LITERAL = 0.13
_IN_FOCUS = 0.4  # more, for a word that the player gave as the table's name
_NEAR = 0.5  # the glossary gives a near word less strength
_SAME_DICE = 0.6
_AS_GOOD = 0.12  # how far behind the best a match may be, and still be offered
_LINKS = {"en": ("of",), "fr": ("de", "d", "a")}
_LABEL = re.compile(
    r"(?<![\w-])(?:\d{1,3}(?:-\d{1,3}|[a-zA-Z])?|(?<=\w )(?:[A-Z]|[IVX]{2,4}))(?![\w'’-])"
    r"|(?<![\w-])\d{1,2}(?=(?:st|nd|rd|th|er|re|e|ème)\b)"
)
_SPAN = re.compile(r"\b(\d{1,3})(?: ?[-–] ?| à | to )(\d{1,3})\b")
_OPEN_SPAN = re.compile(r" (\d{1,2})\+(?!\d)")
_WIDEST = 20  # numbers in "levels 4-7"
# How French and English end the same word: "nordique" and "nordic", "société" and "society".
_ENDINGS = "ique>ic ique>ical aire>ary eur>or eur>er eux>ous euse>ous ie>y if>ive te>ty isme>ism"


class Match(NamedTuple):
    """Which of the player's words were found in a table, and where."""

    table: DiceTable
    in_name: frozenset[str]
    around: frozenset[str]  # in its headings, its columns, or the brackets after its name
    about: frozenset[str]
    in_rows: frozenset[str]
    share: float  # of the name's words that were said
    literal: int  # how many were said as they are written, not as a synonym or a typo

    @property
    def named(self) -> frozenset[str]:
        return self.in_name | self.around

    def score(self, dice: str | None, focus: frozenset[str]) -> float:
        found = _IN_NAME * len(self.in_name) + _AROUND * len(self.around)
        found += _ABOUT * min(3, len(self.about)) + _IN_ROW * min(2, len(self.in_rows))
        found += _IN_FOCUS * len(focus & self.named) + _SAME_DICE * uses_dice(self.table, dice)
        found += _LITERAL * (self.table.dice == dice)
        return found + self.share / 2 + _LITERAL * self.literal


def tables_named(typed: str, tables: list[DiceTable]) -> list[DiceTable]:
    """The table of this name, whole, in part or misspelt. Several if they match equally well."""
    if exact := [table for table in tables if words(table.name) == words(typed)]:
        return exact
    if exact := [table for table in tables if f"({typed.strip()})" in table.name]:
        return exact
    dice = next(map(notation, DICE.finditer(typed)), None)
    bare = DICE.sub(" ", typed)
    said = list(dict.fromkeys([*name_words(bare), *labels_of(f"x {bare.upper()}")]))
    found = matches(said, tables, by_prefix=True)
    found = [match for match in found if 2 * len(match.named) >= len(said)]
    if said:
        found = [match for match in found if dice in dice_in(match.table.name)] or found
        return [match.table for match in best(found, dice)]
    return [match.table for match in found if uses_dice(match.table, dice)] if dice else []


def labels_of(title: str) -> list[str]:
    """The numbers and letters that tell a title from its like: "Table 4B", "Hoard C"."""
    bare = _SPAN.sub(r"\1-\2", DICE.sub(" ", title))
    labels = [label.lower() for label in _LABEL.findall(bare)]
    spans = [range(int(low), int(high) + 1) for low, high in _SPAN.findall(bare)]
    spans += [range(int(low), int(low) + _WIDEST) for low in _OPEN_SPAN.findall(bare)]
    return labels + [str(number) for span in spans if len(span) <= _WIDEST for number in span]


def dice_in(name: str) -> list[str]:
    """The dice that are part of a table's name, and not those to roll: "d4 weapons"."""
    title = name.partition(" (")[0]
    return list(map(notation, DICE.finditer(title))) if name_words(DICE.sub("", title)) else []


def title_words(title: str) -> list[str]:
    """The words that name a table. "Where" has only one that would name no other."""
    return name_words(title) or [word for word in words(title) if word in QUESTION_WORDS]


def uses_dice(table: DiceTable, dice: str | None) -> bool:
    """Whether a table is rolled with these dice. Any table is, if none are named."""
    own = re.split("[-+]", table.dice)[0]
    return dice in (None, own) or (table.has_two_digits and dice in ("d66", "2d6"))


def name_words(text: str) -> list[str]:
    """The words of a text that could name a table, each once."""
    found = (word for word in content_words(text, None) if word[0].isalpha() and len(word) > 1)
    return list(dict.fromkeys(w for w in found if w not in _NO_NAME))


def best(found: list[Match], dice: str | None, focus: frozenset[str] = frozenset()) -> list[Match]:
    # A table that has all the words of another, and more, is the better wherever they stand.
    found = [each for each in found if not any(_outdoes(other, each, dice) for other in found)]
    top = max((match.score(dice, focus) for match in found), default=0)
    return [match for match in found if match.score(dice, focus) > top - _AS_GOOD]


def _outdoes(match: Match, other: Match, dice: str | None) -> bool:
    is_akin = match.table.name.partition(" (")[0] == other.table.name.partition(" (")[0]
    is_akin = is_akin or bool(match.in_name) or not other.in_name
    is_rolled = uses_dice(match.table, dice) or not uses_dice(other.table, dice)
    return is_akin and is_rolled and match.named > other.named


def matches(said: list[str], tables: list[DiceTable], by_prefix: bool = False) -> list[Match]:
    """How the words match each table. With `by_prefix`, the start of a word is enough."""
    meanings = _meanings(said)
    written = {word for table in tables for word in words(table.name)}  # so these are no typos

    @cache
    def said_for(other: str) -> frozenset[str]:
        own = _stems(other)
        return frozenset(
            word
            for word in said
            if word == other
            or (by_prefix and len(word) > 2 and other.startswith(word))
            or (word.isalpha() and meanings[word] & own)
            or (word.isalpha() and word not in written and _is_spelt_alike(word, other))
        )

    def among(others: Iterable[str]) -> frozenset[str]:
        return frozenset().union(*map(said_for, others))

    found = []
    for table in tables:
        title, _, aside = table.name.partition(" (")
        name = title_words(title)
        in_name = among([*name, *labels_of(title), *dice_in(title)])
        in_name |= set(said) & set(map("".join, pairwise(words(title))))  # "kickoff"
        near = (aside, *table.section[-3:], *table.columns)
        labels = [label for text in (aside, *table.section[-2:]) for label in labels_of(text)]
        labels += [x for text in table.columns[1:] if name_words(text) for x in labels_of(text)]
        around = among([*name_words(" ".join(near)), *labels]) - in_name
        about = among(name_words(table.about)) - in_name - around
        in_rows: frozenset[str] = frozenset()
        if in_name or around or about:
            text = _stems(*name_words(" ".join(row.text for row in table.rows)))
            in_rows = frozenset(w for w in said if meanings[w] & text) - in_name - around - about
        share = sum(bool(said_for(word)) for word in name) / max(1, len(name))
        own = _stems(*name_words(" ".join((table.name, *table.columns))))
        literal = sum(bool(own & _stems(word)) for word in said)
        found.append(Match(table, in_name, around, about, in_rows, share, literal))
    return found


def is_among(word: str, text: str) -> bool:
    """Whether a text has the word, a synonym or a translation of it, or a near spelling."""
    meaning = _meanings([word])[word]
    return any(
        meaning & _stems(other) or _is_spelt_alike(word, other) for other in name_words(text)
    )


def _meanings(said: list[str]) -> dict[str, set[str]]:
    """The stems of each word and of its synonyms, with those of the phrases that it is in."""
    meanings = {word: set(_synonyms(word)) for word in said}
    for at in range(len(said) - 1):
        for language in LANGUAGES:
            found = [(each, each.length) for each in senses(said[at:], language)]
            for link in _LINKS[language]:  # `said` has no stop words
                linked = [said[at], link, *said[at + 1 :]]
                found += [(each, each.length - 1) for each in senses(linked, language)]
            for sense, length in (each for each in found if each[1] > 1):
                wordings = [
                    w
                    for each in LANGUAGES
                    for w, near in sense.wordings(each).items()
                    if near > _NEAR
                ]
                for word in said[at : at + length]:
                    meanings[word] |= _stems(*name_words(" ".join(wordings)))
    return meanings


@lru_cache(maxsize=2000)
def _synonyms(word: str) -> frozenset[str]:
    return frozenset(_stems(word, *synonyms(word)))


def _is_spelt_alike(word: str, other: str) -> bool:
    """Whether one is a typo of the other, or its cognate in the other language."""
    shortest = min(len(word), len(other))
    typos = min(2, (shortest - 1) // 4)
    is_typo = word[0] == other[0] and OSA.distance(word, other, score_cutoff=2) <= typos
    is_cognate = Prefix.similarity(word, other) >= max(6, 0.7 * shortest)
    is_cognate = is_cognate or bool(_as_english(word) & _as_english(other))
    return other.isalpha() and (is_typo or is_cognate)


@lru_cache(maxsize=2000)
def _as_english(word: str) -> frozenset[str]:
    """A word in the singular, and what it would be in English if it is French."""
    bare = word.removesuffix("s") if len(word) > 5 else word
    pairs = (pair.split(">") for pair in _ENDINGS.split() if len(bare) > 5)
    return frozenset({bare, *(bare.removesuffix(fr) + en for fr, en in pairs if bare.endswith(fr))})


def _stems(*folded: str) -> set[str]:
    """The stems of these words. The stemmer does not know that "henchmen" is a plural."""
    return {stem for word in folded for stem in stems(re.sub("men$", "man", word))}
