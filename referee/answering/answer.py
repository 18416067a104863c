"""An answer and its citations, as programs get them. These keys are public."""

from collections.abc import Iterable
from typing import Any, Literal

import msgspec
from msgspec import Struct

from referee.library.source import Doubt, Kind, Role, Scope
from referee.rules.ruling import Caveat, Ruling, Status
from referee.text.words import Language


class Result(Struct):
    """The base of all that the API returns."""

    def to_dict(self) -> dict[str, Any]:
        """As the command prints it with `--json`."""
        return msgspec.json.decode(msgspec.json.encode(self), type=dict[str, Any])


class Citation(Result, kw_only=True):
    """A quoted passage, our summary of a rule, or a house rule."""

    id: str
    origin: Literal["rulebook", "digest", "house_rule"]
    heading: str | None
    text: str
    file: str | None = None
    page: int | None = None
    lines: tuple[int, int] | None = None
    doubts: tuple[Doubt, ...] = ()
    kind: Kind = "rule"
    role: Role | Literal["number"] = "rulebook"  # a house rule is a "note" or a "number"
    scope: Scope | None = None
    rules: tuple[str, ...] = ()  # the digest rules that it states
    highlights: tuple[tuple[int, int], ...] = ()  # the words that were sought, as spans of `text`
    deciding: tuple[int, int] | None = None  # the span of `text` that settles the question
    number: tuple[int, int] | None = None  # that of the number in it that "how many?" asks for
    section: tuple[str, ...] = ()  # the headings above it, outermost first
    limit: Literal["exception", "variant"] | None = (
        None  # what it is to the answer, if it limits it
    )
    check: str | None = None  # if it has doubts: a sentence that says how to see them in print


class Understood(Struct):
    """The checker that a question was for, and the inputs that were read from it."""

    checker: str
    inputs: dict[str, Any]


class Answer(Result, kw_only=True):
    status: Status
    game: str | None
    value: bool | int | float | None = None  # the direct answer to the question as it was worded
    sure: bool = False  # a ruling, or a first passage that settles the question
    ruling: Ruling | None = None
    missing: list[str] = []
    citations: list[Citation] = []
    message: str | None = None
    language: Language = "en"
    question: str | None = None
    understood: Understood | None = None  # where a situation was read but not ruled on
    prompts: dict[str, str] = {}  # what to ask for each of `missing`
    caveats: list[Caveat] = []  # on the cited text, where there is no ruling to carry them
    earlier: "list[Answer]" = []  # to the questions before the last, where a line has several

    warning: str | None = None  # that search by meaning could not be used, and why

    def __post_init__(self) -> None:
        self.sure = self.status == "ruling" or (self.sure and self.status == "passages")


def distinct(citations: Iterable[Citation]) -> list[Citation]:
    """Each passage once, at its first place, in the last form that it was given in."""
    return list({each.id: each for each in citations}.values())
