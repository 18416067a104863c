"""Our own account of a game's rules: the files of `corpus/<game>/`."""

from functools import cached_property
from pathlib import Path
from typing import Any, Literal, TypeVar

import msgspec
import tomli  # the standard library's parser, compiled: three times as fast
from msgspec import Struct

from referee.rules.ruling import Standing
from referee.rules.words import Words
from referee.text.phrase import Phrase
from referee.text.words import Language

T = TypeVar("T")


class Number(Struct, frozen=True, forbid_unknown_fields=True):
    """A number of a rule. A bare integer in the file is a printed one."""

    value: int | None = None  # None: unreadable, until the players give it
    caveat: str | None = None  # raised with each use; its standing is the number's
    least: int = 0  # what a house rule may lower it to


class Flaw(Phrase, frozen=True):
    """Where the text is wrong or silent: what it has, and what we use."""

    standing: Standing


class Rule(Struct, frozen=True, forbid_unknown_fields=True):
    title: Phrase
    summary: Phrase
    kind: Literal["rule", "card", "table_row", "example"] = "rule"
    scope: Literal["optional", "solo"] | None = None
    # For each passage that states the rule, a few words that tell it from all others.
    # A rule with no cues is not in the text, and is only ever shown as our summary.
    cues: tuple[str, ...] = ()
    words: str = ""  # what players call it, in both languages
    names: tuple[str, ...] = ()  # of a card, beside its title
    own_title: tuple[Language, ...] = ()  # where the printed title is not known, and this is ours
    checker: str | None = None  # that resolves it
    given: dict[str, Any] = {}  # inputs of that checker which the card itself settles
    numbers: dict[str, int | Number] = {}
    caveats: dict[str, Flaw] = {}


class Saying(Phrase, frozen=True):
    """A step, a verdict, a refusal, or the players' word for an id."""

    rule: str | None = None


class Labels(Struct, frozen=True, forbid_unknown_fields=True):
    """What a checker and its inputs are called."""

    title: Phrase
    inputs: dict[str, Phrase] = {}


class Names(Struct, frozen=True, forbid_unknown_fields=True):
    name: str = ""
    aliases: tuple[str, ...] = ()

    @property
    def all(self) -> list[str]:
        return [name for name in (self.name, *self.aliases) if name]


def read_toml(path: Path, shape: type[T]) -> T:
    text = path.read_text("utf-8") if path.exists() else ""
    return msgspec.convert(tomli.loads(text), shape)


class Digest:
    """Each file is read when first needed, so that an answer pays only for what it uses."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @cached_property
    def names(self) -> Names:
        return read_toml(self.folder / "game.toml", Names)

    @cached_property
    def rules(self) -> dict[str, Rule]:
        return read_toml(self.folder / "rules.toml", dict[str, Rule])

    @cached_property
    def labels(self) -> dict[str, Labels]:
        return read_toml(self.folder / "checkers.toml", dict[str, Labels])

    @cached_property
    def sayings(self) -> dict[str, Saying]:
        return read_toml(self.folder / "sayings.toml", dict[str, Saying])

    @cached_property
    def words(self) -> Words:
        return read_toml(self.folder / "words.toml", Words)

    @cached_property
    def numbers(self) -> dict[str, tuple[str, Number]]:
        """Each named number, with the rule that it comes from."""
        return {
            name: (id, Number(number) if isinstance(number, int) else number)
            for id, rule in self.rules.items()
            for name, number in rule.numbers.items()
        }

    @cached_property
    def caveats(self) -> dict[str, tuple[str, Flaw]]:
        """Each caveat, with the rule that it is about."""
        return {
            name: (id, caveat)
            for id, rule in self.rules.items()
            for name, caveat in rule.caveats.items()
        }
