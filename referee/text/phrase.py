"""Message templates in French and English, and the formatting of their blanks."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from string import Formatter
from typing import Any

from msgspec import Struct

from referee.text.words import Language

_READABLE_DENOMINATOR = 100_000


class Phrase(Struct, frozen=True, forbid_unknown_fields=True):
    """A message in both languages. A blank is `{name}` or one of these:

    `{n:day|days}` "2 days"; `{flag:if true|if false}`; `{chance:%}` "41.7%";
    `{chance:odds}` "5/12 (41.7%)"; `{items:and}`, `{items:or}`, `{items:+}` join a list;
    `{ids:say}`, `{ids:say or}` give the players' words for an id or a list of ids.
    """

    en: str
    fr: str

    def __getitem__(self, language: Language) -> str:
        return self.fr if language == "fr" else self.en

    def say(self, language: Language, /, **values: object) -> str:
        return self.fill(language, values, str)

    def fill(
        self, language: Language, values: Mapping[str, object], word_for: Callable[[str], str]
    ) -> str:
        return _BlankFormatter(language, word_for).vformat(self[language], (), values)


_LAST = {"and": Phrase(" and ", " et "), "or": Phrase(" or ", " ou ")}
_NONE = Phrase("none", "aucun")


def uncapitalised(label: str) -> str:
    """A label for the middle of a sentence. One that opens with a word in capitals keeps them."""
    return label if label[:2].isupper() else label[:1].lower() + label[1:]


def decimal(value: float | Fraction, language: Language, places: int = 2) -> str:
    text = f"{float(value):.{places}f}".rstrip("0").rstrip(".")
    return text.replace(".", ",") if language == "fr" else text


def percent(chance: Fraction, language: Language) -> str:
    """A chance as a percentage. One that only rounds to 0% or 100% is "<0.1%" or ">99.9%"."""
    share = 100 * chance
    shown = min(max(share, Fraction(1, 10)), Fraction(999, 10)) if 0 < chance < 1 else share
    bound = "<" if shown > share else ">" if shown < share else ""
    return bound + decimal(shown, language, 1) + (" %" if language == "fr" else "%")


class _BlankFormatter(Formatter):
    def __init__(self, language: Language, word_for: Callable[[str], str]) -> None:
        self.language = language
        self.word_for = word_for

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            return self._either(value, *format_spec.split("|"))
        if format_spec in ("%", "odds"):
            exact = format_spec == "odds" and 1 < value.denominator < _READABLE_DENOMINATOR
            share = percent(value, self.language)
            return f"{value} ({share})" if exact else share
        if format_spec.startswith("say"):
            ids = [value] if isinstance(value, str) else value
            return self._join([self.word_for(id) for id in ids], format_spec[4:] or "and")
        if isinstance(value, list | tuple):
            return self._join([self.format_field(item, "") for item in value], format_spec)
        if isinstance(value, Phrase):
            return value[self.language]
        if isinstance(value, float | Fraction):
            return decimal(value, self.language)
        return format(value, format_spec)

    def _either(self, value: float, first: str, second: str) -> str:
        if isinstance(value, bool):
            return first if value else second
        single = abs(value) < 2 if self.language == "fr" else value == 1
        return f"{self.format_field(value, '')} {first if single else second}"

    def _join(self, items: Sequence[str], joint: str) -> str:
        if joint == "+":
            return " + ".join(items) or "0"
        if joint in _LAST and len(items) > 1:
            return ", ".join(items[:-1]) + _LAST[joint][self.language] + items[-1]
        return ", ".join(items) or _NONE[self.language]
