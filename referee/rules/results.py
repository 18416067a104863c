"""The players' words for a checker's results, by which a question picks the one that answers it."""

from collections.abc import Iterator
from functools import cache
from typing import Literal

import msgspec
import tomli
from msgspec import Struct

from referee.shipped import INDEXES
from referee.text.gazetteer import listed


class ResultWords(Struct, frozen=True, forbid_unknown_fields=True):
    """Each string lists phrases with commas between. "@pay" is an idea of indexes/results.toml."""

    result: str  # a result's name, or a formula of results, inputs, named numbers and `place`
    unit: str = ""  # what a number counts
    words: str = ""  # they ask for the number, or whether it is true or above zero
    opposite: str = ""  # they ask whether it is false or zero
    good: bool | None = None  # what it is when all is well, for "am I ok?"
    effect: Literal["spent", "gained"] | None = None  # on what the player has
    place: int | None = None  # the side that its words imply, if the line does not tell


class Results(Struct, frozen=True, forbid_unknown_fields=True):
    """What one checker answers. Where a question fits several `answers`, the first counts."""

    answers: tuple[ResultWords, ...] = ()
    # The inputs that tell players apart: one for each side, or one list with a number for each.
    # `place` is then the side or the position, from 1, of whoever is asked about.
    players: tuple[str, ...] = ()
    one_of: tuple[str, ...] = ()  # lists of things of words.toml: a ruling covers only one list
    # The inputs that a player holds, each with whose it is: 1 for the player who is asked about or
    # who attacks, 2 for the defender. Another player's do not count.
    held: dict[str, int] = {}
    sides: tuple[str, ...] = ()  # the things that name the attacker and the defender
    kind: str = ""  # the thing that all of `held` are, as in "every technology"
    whole: bool = False  # an option counts only if it is held whole
    mortal: bool = False  # an option that is "dead" or "destroyed" is not held
    nouns: dict[str, str] = {}  # a thing that stands for one of them where no verb does
    feeds: dict[str, str] = {}  # another checker's `id.input`, and the result that it takes; with
    # a "+", what the player then has of it, and with a "-", what they had before
    repeats: str | None = None  # for a thing done several times: the input that counts those before
    parts: tuple[str, ...] = ()  # two counts, of which "all" or "only" leaves one at zero


class Idea(Struct, frozen=True, forbid_unknown_fields=True):
    words: str
    opposite: str = ""


@cache
def ideas() -> dict[str, Idea]:
    """What any game's results may mean: paying, gaining, being allowed."""
    text = (INDEXES / "results.toml").read_text("utf-8")
    return msgspec.convert(tomli.loads(text), dict[str, Idea])


def phrases(words: str, opposite: str = "") -> Iterator[str]:
    """The phrases of `words`, and those that oppose the ideas in `opposite`."""
    for each in listed(words):
        yield from listed(idea.words) if (idea := _idea(each)) else [each]
    for each in listed(opposite):
        yield from listed(idea.opposite) if (idea := _idea(each)) else ()


def _idea(phrase: str) -> Idea | None:
    return ideas().get(phrase[1:]) if phrase.startswith("@") else None
