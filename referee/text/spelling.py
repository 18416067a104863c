"""Suggest the name that a mistyped one was meant to be."""

from collections.abc import Iterable

from referee.text.phrase import Phrase
from referee.text.words import Language, fold

DID_YOU_MEAN = Phrase(" Did you mean {name}?", " Vouliez-vous dire {name} ?")


def closest(typed: str, names: Iterable[str], likeness: int = 70) -> str | None:
    from rapidfuzz import fuzz, process  # slow to import

    match = process.extractOne(
        typed, list(names), scorer=fuzz.ratio, processor=fold, score_cutoff=likeness
    )
    return match[0] if match else None


def did_you_mean(typed: str, names: Iterable[str], language: Language = "en") -> str:
    """A "Did you mean" sentence to append to an error; empty if no name is close."""
    name = closest(typed, names)
    return DID_YOU_MEAN.say(language, name=name) if name else ""
