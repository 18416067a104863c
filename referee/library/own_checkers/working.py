"""A recipe at work: the checker and the digest that the rule engine takes."""

from fractions import Fraction
from pathlib import Path
from typing import Any

from referee.library.own_checkers.recipe import BLANK, Line, Recipe, phrase
from referee.rules.checker import Checker
from referee.rules.digest import Digest, Labels, Number, Rule, Saying
from referee.rules.formula import Formula, NoValue
from referee.rules.game import AnyChecker, Game
from referee.rules.inputs import LARGEST
from referee.rules.trace import Trace
from referee.text.phrase import Phrase, decimal
from referee.text.words import Language

_SAYING = "own words"  # the players' sentences are filled in here, and never used as a format
_NO_VALUE = Phrase(
    "“{formula}” cannot be worked out for these values: {reason}.",
    "« {formula} » ne peut pas être calculé pour ces valeurs : {reason}.",
)
_YES_OR_NO = Phrase("{flag:yes|no}", "{flag:oui|non}")
_NONE = Phrase("none", "aucun")


def rule_of(checker: str) -> str:
    return f"own.{checker}"


def game_of(id: str, folder: Path, name: str, recipe: Recipe) -> Game:
    """A game that has this one checker. Its numbers are NAME.NUMBER, so that none can clash."""
    file, digest = recipe.file, Digest(folder)
    title = phrase(file.title, name.replace("_", " ").capitalize())
    numbers: dict[str, int | Number] = {
        f"{name}.{number}": Number(value, least=-LARGEST if value < 0 else 0)
        for number, value in file.numbers.items()
    }
    labels = {
        key: phrase(input.label, key.replace("_", " ").capitalize())
        for key, input in file.inputs.items()
    }
    digest.rules = {rule_of(name): Rule(title, title, checker=name, numbers=numbers)}
    digest.labels = {name: Labels(title, labels)}
    digest.sayings = {_SAYING: Saying("{text}", "{text}")}

    def decide(trace: Trace, /, **inputs: Any) -> dict[str, Any]:
        return _Working(name, recipe, trace, inputs).rule()

    checker: AnyChecker = Checker(name, rule_of(name), recipe.inputs, decide)
    return Game(id, digest, lambda: [checker])


def shown(value: object, language: Language) -> str:
    """Never rounded: a third is 1/3."""
    if isinstance(value, bool):
        return _YES_OR_NO.say(language, flag=value)
    if isinstance(value, list):
        return ", ".join(shown(each, language) for each in value) or _NONE[language]
    if isinstance(value, Fraction) and 1000 % value.denominator == 0 and abs(value) < LARGEST:
        return decimal(value, language, 3)
    return str(value).replace("_", " ")


class _Working:
    def __init__(self, name: str, recipe: Recipe, trace: Trace, given: dict[str, Any]) -> None:
        self.name, self.recipe, self.trace = name, recipe, trace
        self.values = {input.name: input.default for input in recipe.inputs} | given
        self.failures: dict[str, _Failure] = {}
        self.used: set[str] = set()

    def rule(self) -> dict[str, Any]:
        recipe, trace = self.recipe, self.trace
        for name, formula in recipe.formulas.items():
            try:
                self.values[name] = self._work_out(formula)
            except _Failure as failure:  # it matters only if a verdict does not guard against it
                self.failures[name] = failure
        try:
            verdict = next(filter(self._holds, recipe.verdicts))
            if verdict.status != "ruling":
                refuse = trace.impossible if verdict.status == "invalid" else trace.silent
                refuse(_SAYING, text=self._said(verdict))
            for step in filter(self._holds, recipe.steps):
                trace.step(_SAYING, text=self._said(step))
            trace.verdict(_SAYING, text=self._said(verdict))
            results = {name: self._value(name) for name in recipe.file.results}
        except _Failure as failure:
            trace.impossible(_SAYING, text=str(failure))
        trace.ignore(*(input.name for input in recipe.inputs if input.name not in self.used))
        return results

    def _value(self, name: str) -> Any:
        self.used.add(name)
        if name in self.failures:
            raise self.failures[name]
        if name in self.recipe.file.numbers:
            return self.trace.number(f"{self.name}.{name}")
        return self.values[name]

    def _work_out(self, formula: Formula) -> Any:
        try:
            return formula.value(self._value)
        except NoValue as error:
            told = _NO_VALUE.say(self.trace.language, formula=formula.text, reason=error.reason)
            raise _Failure(told) from None

    def _holds(self, line: Line) -> bool:
        return line.when is None or bool(self._work_out(line.when))

    def _said(self, line: Line) -> str:
        language = self.trace.language
        return BLANK.sub(lambda blank: shown(self._value(blank[1]), language), line.say[language])


class _Failure(Exception):
    """A formula has no value: the sentence that says why."""
