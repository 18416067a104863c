"""Turn a valid recipe into a `Checker`, and run its formulas."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from referee.rules.checker import Checker
from referee.rules.digest import Labels, Number, Rule
from referee.rules.inputs import LARGEST
from referee.rules.recipes.format import RecipeFile
from referee.rules.recipes.formula import Formula, NoValue
from referee.rules.recipes.recipe import BLANK, Recipe, Sentence, input_of, phrase
from referee.rules.recipes.results import results_of
from referee.rules.ruling import Origin
from referee.rules.trace import VERBATIM, Trace
from referee.rules.words import CheckerWords
from referee.text.gazetteer import listed
from referee.text.phrase import Phrase, decimal
from referee.text.terms import content_words
from referee.text.words import Language

_NO_VALUE = Phrase(
    "“{formula}” cannot be worked out for these values: {reason}.",
    "« {formula} » ne peut pas être calculé pour ces valeurs : {reason}.",
)
_WORD_THEN_BLANK = re.compile(rf"(\w+) {BLANK.pattern}")
_YES_OR_NO = Phrase("{flag:yes|no}", "{flag:oui|non}")
_NONE = Phrase("none", "aucun")


def recipe_checker(
    name: str, recipe: Recipe, origin: Origin, passages: tuple[str, ...]
) -> Checker[..., dict[str, Any]]:
    """The checker of a recipe that has no mistakes, with the words that the reader needs."""
    checker = declared(name, recipe.file, lambda: recipe, origin, passages)
    return replace(checker, words=_words(recipe.file), results=results_of(recipe))


def declared(
    name: str,
    file: RecipeFile,
    parse: Callable[[], Recipe],
    origin: Origin,
    passages: tuple[str, ...],
) -> Checker[..., dict[str, Any]]:
    """The checker of a file, which is parsed only to rule. It cites these passages, by id.

    It adds one rule to the game, ORIGIN.NAME, whose numbers are NAME.NUMBER so that none can clash.
    """
    rule = f"{origin}.{name}"
    title = phrase(file.title, _spaced(name).capitalize())
    labels = {
        key: phrase(each.label, _spaced(key).capitalize()) for key, each in file.inputs.items()
    }
    numbers: dict[str, int | Number] = {
        f"{name}.{number}": Number(value, least=-LARGEST if value < 0 else 0)
        for number, value in file.numbers.items()
    }

    def decide(trace: Trace, /, **inputs: Any) -> dict[str, Any]:
        return _Run(name, parse(), trace, inputs).results()

    return Checker(
        id=name,
        origin=origin,
        labels=Labels(title, labels),
        rules={rule: Rule(title, title, checker=name, numbers=numbers, passages=passages)},
        inputs={key: input_of(key, each) for key, each in file.inputs.items()},
        decide=decide,
        cites=rule,
    )


def _texts(file: RecipeFile) -> list[str]:
    """All that a recipe says in plain words, in both languages."""
    said = [file.title, file.about, file.also, *(each.say for each in file.steps)]
    said += [each.say for each in file.verdicts]
    said += [text for each in file.answers.values() for text in (each.unit, each.words)]
    said += [each.opposite for each in file.answers.values()]
    said += [text for key, each in file.inputs.items() for text in (key, each.label, each.words)]
    return [each for text in map(phrase, said) for each in (text.en, text.fr)]


def _words(file: RecipeFile) -> CheckerWords:
    """The words that reach it in plain language. An input or option also goes by its own name."""
    inputs: dict[str, str | dict[str, str]] = {}
    for name, input in file.inputs.items():
        options = {key: f"{_spaced(key)}, {words}" for key, words in input.options.items()}
        inputs[name] = options or f"{_spaced(name)}, {input.words}"
    also = [*listed(file.also), *filter(str.isalpha, content_words(" ".join(_texts(file)), None))]
    blanks = (each for text in _texts(file) for each in _WORD_THEN_BLANK.findall(text))
    return CheckerWords(
        gives=", ".join(word for word, name in blanks if name not in file.inputs),
        about=file.about,
        also=", ".join(dict.fromkeys(also)),
        inputs=inputs,
        opposites={name: each.opposite for name, each in file.inputs.items() if each.opposite},
    )


def _spaced(name: str) -> str:
    return name.replace("_", " ")


def _shown(value: object, language: Language) -> str:
    """A value as a sentence shows it. It is never rounded: a third is 1/3."""
    if isinstance(value, bool):
        return _YES_OR_NO.say(language, flag=value)
    if isinstance(value, list):
        return ", ".join(_shown(each, language) for each in value) or _NONE[language]
    if isinstance(value, Fraction) and 1000 % value.denominator == 0 and abs(value) < LARGEST:
        return decimal(value, language, 3)
    return _spaced(str(value))


class _Run:
    """One run of a recipe, on one set of inputs."""

    def __init__(self, name: str, recipe: Recipe, trace: Trace, given: dict[str, Any]) -> None:
        self.name, self.recipe, self.trace = name, recipe, trace
        self.values = {input.name: input.default for input in recipe.inputs} | given
        self.failures: dict[str, _Failure] = {}
        self.used: set[str] = set()

    def results(self) -> dict[str, Any]:
        """Record the steps and the verdict on the trace, and return the results."""
        recipe, trace = self.recipe, self.trace
        for name, formula in recipe.formulas.items():
            try:
                self.values[name] = self._evaluate(formula)
            except _Failure as failure:  # it matters only if a verdict does not guard against it
                self.failures[name] = failure
        try:
            verdict = next(filter(self._applies, recipe.verdicts))
            if verdict.status != "ruling":
                refuse = trace.impossible if verdict.status == "invalid" else trace.silent
                refuse(VERBATIM, text=self._filled(verdict))
            for step in filter(self._applies, recipe.steps):
                trace.step(VERBATIM, text=self._filled(step))
            trace.verdict(VERBATIM, text=self._filled(verdict))
            results = {name: self._value(name) for name in recipe.file.results}
        except _Failure as failure:
            trace.impossible(VERBATIM, text=str(failure))
        trace.ignore(*(input.name for input in recipe.inputs if input.name not in self.used))
        return results

    def _value(self, name: str) -> Any:
        self.used.add(name)
        if name in self.failures:
            raise self.failures[name]
        if name in self.recipe.file.numbers:
            return self.trace.number(f"{self.name}.{name}")
        return self.values[name]

    def _evaluate(self, formula: Formula) -> Any:
        try:
            return formula.value(self._value)
        except NoValue as error:
            told = _NO_VALUE.say(self.trace.language, formula=formula.text, reason=error.reason)
            raise _Failure(told) from None

    def _applies(self, sentence: Sentence) -> bool:
        return sentence.when is None or bool(self._evaluate(sentence.when))

    def _filled(self, sentence: Sentence) -> str:
        language = self.trace.language
        text = sentence.say[language]
        return BLANK.sub(lambda blank: _shown(self._value(blank[1]), language), text)


class _Failure(Exception):
    """A formula has no value. The message is the sentence that says why."""
