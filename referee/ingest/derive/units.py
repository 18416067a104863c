"""Compare the units of a book's numbers, and tell whether a number is gained, paid or lost."""

import re
from itertools import pairwise

from referee.ingest.derive.chunks import Chunk
from referee.ingest.derive.sentences import Sentence
from referee.rules.derived.relations import Effect, Unit
from referee.text.language import ALL_STOP_WORDS
from referee.text.nouns import MONEY, PLAYERS, POINTS
from referee.text.words import fold, word_set, words

_DEALING = re.compile(
    r"\b(deal|giv|get|receiv|tak|draw|start|begin|hand|distribu|donn|recoi|recev|pren|pioch|commenc"
    r"|plac(?!ement)|pos(?!sib|ition)|mett|put|reveal|revel|debut|dispos|utilis|use|remov|retir"
    r"|enlev|ha(s|ve)\b|plays?\b|joue(nt|ront|z)?\b)"
)
_NOT_COUNTED = word_set(
    """aged an ans annees year years minute minutes min mn heure heures hour hours mois months
    page pages p etc time times fois following suivantes suivants meme same left like want
    wish needed possible necessary souhaitez souhaites voulez veut souhaite desire desirez
    necessaire example exemple degree degrees degre degres such"""
)
_ABSTRACT = word_set("number nombre cas type kind sorte")  # with no other word
_NO_NOUN = re.compile(r"\w{2,}ez|\w{3,}(ally|ious)")  # "piochez", "automatically", "glorious"
COST = word_set("cout couts prix cost costs price")
_PAYERS = word_set("bank banque banker banquier market marche treasury merchant marchand")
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


def item_unit(item: Chunk) -> Unit:
    return Unit(item.words, "players" if fold(item.words) in PLAYERS else "count")


def is_money_or_points(unit: str) -> bool:
    return not (POINTS | MONEY).isdisjoint((*words(unit), unit))


def is_dealing_out(text: str) -> bool:
    """Whether a sentence has a verb of giving or having, as one that sets an amount does."""
    return bool(_DEALING.search(fold(text)))


def effect_at(sentence: Sentence, at: int) -> Effect:
    """By the last verb before a chunk, or else by that of the lead-in."""
    chunks = [*(sentence.lead.chunks if sentence.lead else ()), *sentence.chunks[:at]]
    for before, verb in reversed(list(pairwise([None, *chunks]))):
        if verb and verb.tag in _EFFECTS:
            is_paid_out = verb.tag == "COSTS" and before and _PAYERS & {*words(before.words)}
            return "gain" if is_paid_out else _EFFECTS[verb.tag]
    return "gain"


def is_game_unit(unit: str) -> bool:
    """Whether players might count it: not an age, a duration, or a word taken for a noun."""
    said = words(unit)
    if not said:
        return "@" not in unit
    is_other = not _NOT_COUNTED.isdisjoint((said[0], said[-1])) or " ".join(said) in _ABSTRACT
    is_other |= bool(_NO_NOUN.fullmatch(said[0]))
    return "@" not in unit and not is_other and any(map(str.isalpha, unit))
