"""A game's rules, named numbers, labels and words: those of `corpus/<game>/`, and any added."""

from collections.abc import Callable, Hashable, Iterable
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Literal, TypeVar, cast

import msgspec
import tomli  # the standard library's parser, compiled: three times as fast
from msgspec import Struct

from referee.rules.results import Results
from referee.rules.ruling import Standing
from referee.rules.words import CheckerWords, Words
from referee.text.phrase import Phrase
from referee.text.words import Language

T = TypeVar("T")


class Number(Struct, frozen=True, forbid_unknown_fields=True):
    """A named number of a rule. In the file, a bare integer is one that is as printed."""

    value: int | None = None  # None: unreadable, until the players give it
    caveat: str | None = None  # shown whenever the number is used
    least: int = 0  # what a house rule may lower it to


class Flaw(Phrase, frozen=True):
    """A place where the text is wrong or silent. It says what the text has, and what we use."""

    standing: Standing


class Rule(Struct, frozen=True, forbid_unknown_fields=True):
    title: Phrase
    summary: Phrase
    kind: Literal["rule", "card", "table_row", "example"] = "rule"
    scope: Literal["optional", "solo"] | None = None
    # For each passage that states the rule, a few words that tell it from all others.
    # A rule with no cues or passages is not in the text, and is shown as our summary.
    cues: tuple[str, ...] = ()
    passages: tuple[str, ...] = ()  # in place of cues: the ids of the passages that state it
    words: str = ""  # what players call it, in both languages
    names: tuple[str, ...] = ()  # of a card, beside its title
    own_title: tuple[Language, ...] = ()  # where the printed title is not known, and this is ours
    checker: str | None = None  # that resolves it
    given: dict[str, Any] = {}  # inputs of that checker which the card itself settles
    numbers: dict[str, int | Number] = {}
    caveats: dict[str, Flaw] = {}


class Saying(Phrase, frozen=True):
    """The text of a step, a verdict or a refusal, or the players' word for an option."""

    rule: str | None = None
    marks: str = ""  # of a verdict: words of the sentence that decides, if its own do not find it


class Labels(Struct, frozen=True, forbid_unknown_fields=True):
    """What a checker and its inputs are called."""

    title: Phrase
    inputs: dict[str, Phrase] = {}


class Declaration(Struct, frozen=True, kw_only=True):
    """The part of a checker that a digest lists."""

    id: str
    labels: Labels = Labels(Phrase("", ""))
    words: CheckerWords | None = None  # None if the reader cannot fill its inputs
    results: Results = Results()  # what its results answer
    rules: dict[str, Rule] = {}  # those that it adds to the game, with their numbers and passages


class Names(Struct, frozen=True, forbid_unknown_fields=True):
    """What a game is called."""

    name: str = ""
    aliases: tuple[str, ...] = ()

    @property
    def all(self) -> list[str]:
        return [name for name in (self.name, *self.aliases) if name]


def read_toml(path: Path, shape: type[T]) -> T:
    """A file that is not there counts as empty."""
    text = path.read_text("utf-8") if path.exists() else ""
    return msgspec.convert(tomli.loads(text), shape)


class Digest:
    """Each file is read when first needed, so that an answer pays only for what it uses."""

    def __init__(self, folder: Path, added: Callable[[], Iterable[Declaration]] = tuple) -> None:
        """`added` gives the checkers that are not in the folder's files."""
        self.folder = folder
        self._added = added

    @cached_property
    def names(self) -> Names:
        return self._file("game.toml", Names)

    @cached_property
    def rules(self) -> dict[str, Rule]:
        added = {id: rule for each in self._added() for id, rule in each.rules.items()}
        return self._file("rules.toml", dict[str, Rule]) | added

    @cached_property
    def labels(self) -> dict[str, Labels]:
        """Those of each checker that applies one of `rules`."""
        added = {each.id: each.labels for each in self._added() if each.rules}
        return self._file("checkers.toml", dict[str, Labels]) | added

    @cached_property
    def sayings(self) -> dict[str, Saying]:
        return self._file("sayings.toml", dict[str, Saying])

    @cached_property
    def words(self) -> Words:
        shipped = self._file("words.toml", Words)
        added = {each.id: each.words for each in self._added() if each.words}
        return msgspec.structs.replace(shipped, checkers=shipped.checkers | added)

    @cached_property
    def results(self) -> dict[str, Results]:
        added = {each.id: each.results for each in self._added()}
        return added | self._file("results.toml", dict[str, Results])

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

    def _file(self, name: str, shape: type[T]) -> T:
        return cast(T, _read_once(self.folder / name, cast(Hashable, shape)))


_read_once = cache(read_toml)  # several digests may share a folder
