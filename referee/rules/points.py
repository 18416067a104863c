"""Points of the rules that a yes, a no or a number settles, and the checker that states one."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Struct

from referee.rules.checker import Checker
from referee.rules.digest import Digest, Labels, read_toml
from referee.rules.inputs import Choice, Input
from referee.rules.trace import VERBATIM, Trace
from referee.shipped import INDEXES
from referee.text.phrase import Phrase

SUMMARY = "summary"
_LABELS = Labels(
    Phrase("A point of the rules", "Un point de règle"), {"rule": Phrase("Rule", "Règle")}
)


class Group(NamedTuple):
    """A question must have one of its names, or one of their opposites, which turn the answer."""

    names: tuple[str, ...]
    opposites: tuple[str, ...]


class Point(NamedTuple):
    rule: str
    kind: str  # "yes", "no", "needs", "needless", or "=", "<=" or ">=" for a number
    number: str  # a named number, digits, or "any"
    groups: tuple[Group, ...]
    also: frozenset[str]  # the names that change nothing


class PointsFile(Struct, forbid_unknown_fields=True):
    words: dict[str, str] = {}
    points: dict[str, list[str]] = {}  # by rule
    plain: str = ""
    weighty: str = ""


@cache
def common() -> PointsFile:
    return read_toml(INDEXES / "points.toml", PointsFile)


@cache
def points_in(folder: Path) -> tuple[dict[str, str], list[Point]]:
    """The words that a game's points may use, and those points."""
    file = read_toml(folder / "points.toml", PointsFile)
    points = [_parsed(rule, text) for rule, texts in file.points.items() for text in texts]
    return common().words | file.words, points


def _parsed(rule: str, text: str) -> Point:
    """As in "<=most_cards: cards buy; this_turn"."""
    head, _, rest = text.partition(": ")
    needed, _, also = rest.partition(";")
    kind = head.rstrip("abcdefghijklmnopqrstuvwxyz_0123456789") or head
    sides = (each.partition("~") for each in needed.split())
    groups = (
        Group((*one.split("|"),), (*filter(None, other.split("|")),)) for one, _, other in sides
    )
    return Point(rule, kind, head.removeprefix(kind), tuple(groups), frozenset(also.split()))


def summary_checker(digest: Digest) -> Checker[..., dict[str, Any]]:
    """It states one of the digest's rules. What that means for a question is the answer's value."""

    def decide(trace: Trace, /, rule: str) -> dict[str, Any]:
        trace.rest_on(rule)
        for name in digest.rules[rule].numbers.keys() & trace.house.keys():
            trace.number(name)  # it warns that the summary has the printed one
        trace.verdict(VERBATIM, text=digest.rules[rule].summary[trace.language])
        return {"rule": rule}

    inputs = {"rule": Input("rule", Choice(tuple(digest.rules)))}
    return Checker(
        id=SUMMARY,
        origin="built_in",
        labels=_LABELS,
        inputs=inputs,
        decide=decide,
        is_listed=lambda: False,
    )
