"""Describe a checker and its inputs, for listings. These keys are public."""

from typing import Any

from referee.answering.answer import Result
from referee.answering.rulebook import Rulebook
from referee.rules.ruling import Origin
from referee.text.words import Language


class InputReport(Result, kw_only=True):
    name: str
    label: str
    takes: str
    required: bool
    default: Any


class CheckerReport(Result, kw_only=True):
    id: str
    title: str
    rule: str  # the one that it applies; empty for dice tables, which cite the row that was rolled
    inputs: list[InputReport]
    origin: Origin = "built_in"


def report(rulebook: Rulebook, id: str, language: Language) -> CheckerReport:
    game, checker = rulebook.game, rulebook.game.checker(id)
    inputs = [
        InputReport(
            name=name,
            label=game.label(id, name, language),
            takes=input.kind.describe(language),
            required=input.required,
            default=input.default,
        )
        for name, input in checker.inputs.items()
    ]
    return CheckerReport(
        id=f"{game.id}.{id}",
        title=checker.labels.title[language],
        rule=checker.cites and f"{game.id}.{checker.cites}",
        inputs=inputs,
        origin=checker.origin,
    )
