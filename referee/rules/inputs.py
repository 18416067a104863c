"""A checker's inputs. Each kind of value has `read`, to validate one, and `describe`."""

import re
from collections.abc import Callable, Mapping
from random import Random
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from msgspec import Struct

from referee.text.phrase import Phrase
from referee.text.words import Language, fold

LARGEST = 999_999
LONGEST_LIST = 200

_YES = ("true", "yes", "y", "oui", "o", "vrai", "1")
_NO = ("false", "no", "n", "non", "faux", "0")
_NOTHING = ("", "none", "null", "aucun", "aucune", "rien")


class WrongValue(ValueError):
    """A value that is not of its kind. With no `reason`, the message describes the kind."""

    def __init__(self, reason: Phrase | None = None, **values: object) -> None:
        self.reason = reason
        self.values = values


class Whole(Struct, frozen=True):
    """A whole number within a range."""

    low: int = 0
    high: int = LARGEST

    def read(self, value: object) -> int:
        if isinstance(value, str) and re.fullmatch(r"\s*[-+]?[0-9]{1,18}\s*", value):
            value = int(value)
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if type(value) is not int or not self.low <= value <= self.high:
            raise WrongValue
        return value

    def describe(self, language: Language) -> str:
        phrase = Phrase("a whole number from {low} to {high}", "un entier de {low} à {high}")
        return phrase.say(language, low=self.low, high=self.high)


class Flag(Struct, frozen=True):
    """Yes or no."""

    def read(self, value: object) -> bool:
        typed = fold(str(value)).strip()
        if typed not in _YES + _NO:
            raise WrongValue
        return typed in _YES

    def describe(self, language: Language) -> str:
        return Phrase("yes or no", "oui ou non")[language]


class Choice(Struct, frozen=True):
    """One of a few named options."""

    options: tuple[str, ...]

    def read(self, value: object) -> str:
        typed = re.sub("[ _-]+", "_", fold(str(value)).strip())
        for option in self.options:
            if fold(option).replace("-", "_") == typed:
                return option
        raise WrongValue

    def describe(self, language: Language) -> str:
        options = self.options
        if len(options) > 20:
            return f"{options[0]}, {options[1]} … {options[-1]}"
        return Phrase("{options:or}", "{options:or}").say(language, options=options)


class Length(Struct, frozen=True):
    shortest: int = 0
    longest: int = LONGEST_LIST


class Many(Struct, frozen=True):
    """A list of values of one kind."""

    of: "Kind"
    length: Length = Length()

    def read(self, value: object) -> list[Any]:
        if isinstance(value, str):
            typed = value.strip("[] ")
            apart = r"[,;\s]+" if isinstance(self.of, Whole) else "[,;]"
            value = [] if fold(typed) in _NOTHING else re.split(apart, typed)
        items = value if isinstance(value, list | tuple) else [value]
        if not self.length.shortest <= len(items) <= self.length.longest:
            raise WrongValue
        return [self.of.read(item) for item in items]

    def describe(self, language: Language) -> str:
        shortest, longest = self.length.shortest, self.length.longest
        if self.length == Length():
            phrase = Phrase("a list, each {of}", "une liste, chacun {of}")
        elif shortest == longest:
            phrase = Phrase("a list of {low}, each {of}", "une liste de {low}, chacun {of}")
        else:
            phrase = Phrase(
                "a list of {low} to {high}, each {of}", "une liste de {low} à {high}, chacun {of}"
            )
        return phrase.say(language, low=shortest, high=longest, of=self.of.describe(language))


class Written(Struct, frozen=True):
    """Text in a game's own notation. `parse` raises WrongValue with the place of a mistake."""

    parse: Callable[[str], object]
    description: Phrase
    example: str

    def read(self, value: object) -> str:
        if isinstance(value, list) and all(isinstance(line, str) for line in value):
            value = "\n".join(value)
        if not isinstance(value, str):
            raise WrongValue
        self.parse(value)
        return value

    def describe(self, language: Language) -> str:
        return self.description[language]


class FreeText(Written, frozen=True, kw_only=True):
    """A few words that the checker reads, and asks for, itself.

    What they mean depends on its other inputs: "3 4" is 7 on one dice table and 34 on another.
    """

    parse: Callable[[str], object] = lambda value: value
    throw: Callable[[Mapping[str, object], Random], int | str | None] | None = None

    def read(self, value: Any) -> Any:
        return value


Kind = Whole | Flag | Choice | Many | Written

Count = Annotated[int, Whole()]
D6 = Annotated[int, Whole(1, 6)]


class Input(Struct, frozen=True):
    name: str
    kind: Kind
    required: bool = True
    default: Any = None

    @property
    def item(self) -> Kind:
        """The kind of its items if it is a list, or else its own kind."""
        return self.kind.of if isinstance(self.kind, Many) else self.kind

    def throw(self, inputs: Mapping[str, object], random: Random) -> int | str | None:
        """Throw the dice for it, if the checker's other inputs say which dice. Else None."""
        throw = self.kind.throw if isinstance(self.kind, FreeText) else None
        return throw(inputs, random) if throw else None


def is_blank(value: object) -> bool:
    """Whether a value stands for "not given"."""
    return value is None or (isinstance(value, str) and fold(value) == "null")


def kind_of(annotation: Any) -> Kind:
    """The kind that a parameter's annotation declares."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        (annotation,) = (argument for argument in arguments if argument is not NoneType)
        return kind_of(annotation)
    if origin is Annotated:
        base, note = arguments[0], arguments[-1]
        return Many(kind_of(get_args(base)[0]), note) if isinstance(note, Length) else note
    if origin is Literal:
        return Choice(arguments)
    if annotation is bool:
        return Flag()
    if arguments:
        return Many(kind_of(arguments[0]))
    raise TypeError(f"{annotation} says nothing of its range: use Count, D6 or Annotated")
