"""Run a recipe's test cases, and say how one fails."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from referee.rules.game import Game
from referee.rules.recipes.format import Case
from referee.rules.recipes.quotations import is_quoted
from referee.rules.ruling import Outcome
from referee.text.words import LANGUAGES


def failure(
    case: Case, game: Game, checker: str, given: Mapping[str, object], unsure: Sequence[str] = ()
) -> str | None:
    """Why the case fails, with the remedy, or None if it passes.

    `given` are its own inputs, or those read from its question. House rules play no part.
    """
    outcomes = {each: game.rule(checker, given, each, unsure=unsure) for each in LANGUAGES}
    outcome, remedy = outcomes["en"], "Mend the formula, or the case."
    if case.ask:
        remedy = f"It was read as {_shown(given)}. Mend the words, the formula or the case."
    if outcome.status != case.status:
        return f"It gives {outcome.status}, not {case.status}: “{_text(outcome)}” {remedy}"
    result = outcome.ruling.result if outcome.ruling else {}
    for name, wanted in case.expect.items():
        if _comparable(result[name]) != _comparable(wanted):
            return f"{name} is {_shown(result[name])}, not {_shown(wanted)}. {remedy}"
    if case.verdict and not any(is_quoted(case.verdict, _text(each)) for each in outcomes.values()):
        return f"The verdict is “{_text(outcome)}”, without “{case.verdict[:80]}”. {remedy}"
    return None


def _text(outcome: Outcome) -> str:
    return outcome.ruling.verdict if outcome.ruling else outcome.message or ""


def _comparable(value: Any) -> Any:
    """A form of the value in which 3.5 equals "7/2", and true does not equal 1."""
    if isinstance(value, list):
        return [_comparable(each) for each in value]
    text = str(value)
    is_number = len(text) < 40 and text.lstrip("-").replace(".", "", 1).replace("/", "").isdigit()
    try:
        return Fraction(text) if is_number else text
    except (ValueError, ZeroDivisionError):
        return text


def _shown(value: object) -> str:
    """A value as the file would write it."""
    if isinstance(value, dict):
        return ", ".join(f"{name} = {_shown(each)}" for name, each in value.items()) or "no values"
    return str(value).lower() if isinstance(value, bool) else str(value)[:80]
