"""What a checker takes. These keys are public."""

from typing import Any

from referee.answering.answer import Result
from referee.answering.rulebook import Rulebook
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
    rule: str
    inputs: list[InputReport]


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
    title = game.digest.labels[id].title[language]
    return CheckerReport(
        id=f"{game.id}.{id}", title=title, rule=f"{game.id}.{checker.cites}", inputs=inputs
    )
