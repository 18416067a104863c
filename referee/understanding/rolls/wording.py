"""What a question says of dice, whatever tables the game has."""

import re
import unicodedata
from dataclasses import dataclass

from referee.rules.dice_tables import DiceTable as Table
from referee.text.numbers import number_at
from referee.text.words import fold_word, spans, words
from referee.understanding.rolls.naming import DICE, ROLLING, TABLE_WORDS, dice_in, subjects
from referee.understanding.rolls.values import ROLL, value

_GETTING_WORDS = """got get gets scored score came comes shows showed landed total fait fais font
    obtenu obtiens obtient eu sorti sors sort tombe donne"""
_FILLER_WORDS = """happen happens happened mean means meaning give gives say says now next please ok
    up out went go look entry row line number effect find found see tell passe arrive veut dire dit
    signifie correspond maintenant stp svp viens vient ligne entree numero effet trouve savoir voir
    character personnage perso after apres one sub sous double triple determine determiner
    pick choose decide select choisir"""
_GETTING = frozenset(_GETTING_WORDS.split())
FILLER = ROLLING | _GETTING | frozenset(_FILLER_WORDS.split())
# These ask what the rules allow, or how they work.
_ABOUT_RULES = re.compile(
    r"\b(?:can|may|must|should|allowed|why|when do|how (?:do|does|often|to)|peut|peux|puis je"
    r"|doit|dois|faut|droit|pourquoi|comment|combien de fois|odds|chances?|probabilit\w+)\b"
)
_NOT_THE_ROLL = re.compile(
    r"\b(?:not|didn t|pas|instead|lieu|sauf|except|least|most|than|moins|under|over|above|below)"
    r"(?: \w+){0,2}$"
)
_ACTOR = re.compile(
    r"\b(?:my|our|his|her|their|the|mon|ma|mes|notre|son|sa|ses|le|la) (\w+) "
    r"(?:just |has |a |ont )?(?:rolled|rolls|threw|got|gets|fait|lance|jete|obtenu|obtient|tire)\b"
)
_ON_A = (["on", "a"], ["on", "an"], ["sur", "un"])
_ARTICLES = ("un", "une", "one")
_AFTER_A_ONE = frozenset({"et", "puis", "sur", "au", "pour", "and", "then", "on", "for"})
_BEFORE_A_DIE = frozenset({"a", "the", "one", "1", "my", "first", "second", "sided"})
_LONGEST = 1000


@dataclass(frozen=True, slots=True)
class Number:
    typed: str
    before: list[str]  # the few words on each side
    after: list[str]

    @property
    def counts(self) -> bool:
        """Whether it is a number of things, as in "3 heroes"."""
        return bool(self.after) and bool(set(subjects(self.after[0])) - FILLER)

    @property
    def purpose(self) -> str | None:
        return self.after[1] if len(self.after) > 1 and self.after[0] in ("to", "pour") else None

    def is_rolled(self, names_dice: bool) -> bool:
        if self.counts:
            return not ROLLING.isdisjoint(self.before[-2:])
        beside = {*self.before[-3:], *self.after[:3]}
        was_got = not _GETTING.isdisjoint(self.before[-3:]) or self.before[-2:] in _ON_A
        return names_dice or was_got or not ROLLING.isdisjoint(beside)


@dataclass(frozen=True, slots=True)
class Wording:
    subjects: list[str]  # the words that could name a table
    actors: frozenset[str]  # those that say who rolled: "my hero rolled"
    dice: str | None
    numbers: list[Number]  # those that were rolled; failing that, all
    says_rolled: bool
    says_rolling: bool
    says_table: bool
    is_about_rules: bool
    has_modifier: bool

    def roll(self, table: Table) -> int | None:
        """One plain number, with no modifier that the player may or may not have added."""
        if len(self.numbers) != 1 or self.has_modifier:
            return None
        number = self.numbers[0]
        return None if _NOT_THE_ROLL.search(" ".join(number.before)) else value(number.typed, table)


def wording(question: str) -> Wording:
    text = _folded(question[:_LONGEST])
    dice = dice_in(text)
    text = re.sub(r"\b[123] dice\b", "dice", DICE.sub("dice", text))
    every = words(text)
    found = list(ROLL.finditer(text))
    numbers = [
        Number(
            number[0],
            words(text[: number.start()])[-4:],
            words(re.split(r"[,.;:?!(]", text[number.end() :])[0])[:4],
        )
        for number in found
    ]
    rolled = [number for number in numbers if number.is_rolled(dice is not None)]
    return Wording(
        subjects=subjects(text),
        actors=frozenset(_ACTOR.findall(text)),
        dice=dice,
        numbers=rolled or numbers,
        says_rolled=bool(rolled),
        says_rolling=not ROLLING.isdisjoint(every),
        says_table=not TABLE_WORDS.isdisjoint(every),
        is_about_rules=bool(_ABOUT_RULES.search(" ".join(every))),
        has_modifier=len(found) > 1 and any(number["sign"] for number in found),
    )


def _folded(question: str) -> str:
    """With numbers in digits. Folded word by word, which keeps "dé" apart from "de"."""
    found = spans(unicodedata.normalize("NFC", question))
    folded = [fold_word(word[0]) for word in found]
    for at, spelt in enumerate(found):
        is_verb = spelt[0].lower() == "die" and _BEFORE_A_DIE.isdisjoint(folded[at - 1 : at])
        if is_verb and at and folded[at + 1 : at + 2] not in (["roll"], ["result"]):
            folded[at] = "died"
    pieces, at, end = [], 0, 0
    while at < len(found):
        number = number_at(folded, at)
        if folded[at] in _ARTICLES and not _AFTER_A_ONE.issuperset(folded[at + 1 : at + 2]):
            number = None
        word, after = number or (folded[at], at + 1)
        pieces += [found[at].string[end : found[at].start()], str(word)]
        at, end = after, found[after - 1].end()
    return " ".join("".join(pieces).split())
