"""Compare the units of a book's numbers, and tell whether a number is gained, paid or lost."""

import re

from referee.ingest.derive.sentences import Sentence
from referee.rules.derived.relations import Effect
from referee.text.language import ALL_STOP_WORDS
from referee.text.nouns import MONEY, POINTS
from referee.text.words import fold, words

_DEALING = re.compile(
    r"\b(deal|giv|get|receiv|tak|draw|start|begin|hand|distribu|donn|recoi|recev|pren|pioch|commenc"
    r"|debut|dispos|utilis|use|remov|retir|enlev|ha(s|ve)\b|plays?\b|joue(nt|ront|z)?\b)"
)
_EFFECTS: dict[str, Effect] = {"GIVES": "gain", "COSTS": "cost", "LOSES": "loss"}


def singulars(unit: str) -> list[str]:
    found = (word for word in words(unit) if word not in ALL_STOP_WORDS)
    return [word[:-3] + "y" if word.endswith("ies") else word.rstrip("sx") for word in found] or [
        unit
    ]


def unit_key(unit: str) -> str:
    """The word that says what kind of thing it is: its first plural, or else its first word."""
    said = [word for word in words(unit) if word not in ALL_STOP_WORDS]
    return singulars(next((word for word in said if word.endswith("s")), unit))[0]


def same_unit(one: str, other: str, is_strict: bool = False) -> bool:
    """Whether they share a word or, if strict, one has all the words of the other."""
    first, second = set(singulars(one)), set(singulars(other))
    return first <= second or second <= first if is_strict else bool(first & second)


def is_money_or_points(unit: str) -> bool:
    return not (POINTS | MONEY).isdisjoint((*words(unit), unit))


def is_dealing_out(text: str) -> bool:
    """Whether a sentence has a verb of giving or having, as one that sets an amount does."""
    return bool(_DEALING.search(fold(text)))


def effect_at(sentence: Sentence, at: int) -> Effect:
    """By the last verb before a chunk, or else by that of the lead-in."""
    tags = [*(sentence.lead.tags if sentence.lead else ()), *sentence.tags[:at]]
    return next((_EFFECTS[tag] for tag in reversed(tags) if tag in _EFFECTS), "gain")
