"""What a checker returns: a ruling, or the reason why there is none."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct

Status = Literal["ruling", "passages", "needs_input", "invalid", "not_found"]
# Who made a checker: we did, the players did, or it was read from their rulebook.
Origin = Literal["built_in", "own", "derived"]
# Where a fact comes from: as printed, elsewhere in the text, the publisher's full rules, our own
# reading, nowhere, or the players.
Standing = Literal["printed", "text", "full_rules", "derived", "unknown", "house_rule"]


class Step(Struct, frozen=True):
    text: str
    rule: str


class Caveat(Struct, frozen=True):
    """A warning that says what the text has, and what was used in its place."""

    text: str
    standing: Standing
    rule: str


class Bar(Struct, frozen=True):
    label: str
    value: float
    text: str  # the value as it is shown
    marked: bool = False


class Chart(Struct, frozen=True, tag="chart"):
    title: str
    bars: list[Bar]


class Square(Struct, frozen=True):
    text: str
    mark: Literal["", "lost", "noted", "faint"] = ""


class Drawing(Struct, frozen=True, tag="drawing"):
    """A grid that includes its row and column labels. It must make sense without colour."""

    title: str
    rows: list[list[Square]]
    legend: str = ""


class Ruling(Struct):
    checker: str
    inputs: dict[str, Any]
    assumed: dict[str, Any]
    result: dict[str, Any]
    verdict: str
    steps: list[Step]
    caveats: list[Caveat]
    figures: list[Chart | Drawing] = []
    origin: Origin = "built_in"


class Outcome(Struct):
    """The result of running a checker, before its citations are looked up."""

    status: Status
    checker: str
    inputs: dict[str, Any] | None  # those that were understood
    rules: list[str]  # to cite, the decisive one first
    passages: list[str]  # to cite after them
    ruling: Ruling | None = None
    missing: dict[str, str] = {}  # each name, with the question that asks for it
    message: str | None = None
    marks: str = ""  # words that find the deciding sentence


class NoRuling(Exception):
    """Ends a checker early, with no ruling."""

    def __init__(self, status: Status, message: str = "", missing: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.status = status
        self.message = message
        self.missing = missing


class HandOver(Exception):
    """Ends a checker early, so that another one answers, with these values as its first inputs."""

    def __init__(self, checker: str, values: Sequence[object]) -> None:
        self.checker = checker
        self.values = values
