"""The words that players use for a game's things, and the checkers and inputs that they name."""

from typing import Literal

from msgspec import Struct

Combine = Literal["largest", "smallest", "above", "one kind"]


class CheckerWords(Struct, forbid_unknown_fields=True):
    """Each string lists things of the game, or plain words, with commas between."""

    about: str = ""  # they ask for this checker
    also: str = ""  # a question may hold these too, and they change nothing
    gives: str = ""  # a number after one of these is the outcome, and no input: "you catch 4"
    inputs: dict[str, str | dict[str, str]] = {}  # for a choice: the words of each option
    opposites: dict[str, str] = {}  # for a yes or no: the words that mean no
    overlap: bool = False  # one number may count in two inputs: "2 commanders" are 2 units too
    bare: bool = False  # it may rule when the question gives none of its inputs
    combine: dict[str, Combine] = {}  # where several numbers make an input, but not as a sum
    one_off: str = ""  # inputs that may be one off the number said: "three friends" are 4 players


class Words(Struct, forbid_unknown_fields=True):
    """A `words.toml`."""

    things: dict[str, str] = {}
    counts: dict[str, list[int]] = {}  # things that stand for numbers
    checkers: dict[str, CheckerWords] = {}
