"""A game's digest and checkers together, and the one way to run a checker."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

import msgspec

from referee.errors import UsageError
from referee.rules.checker import Checker
from referee.rules.digest import Digest
from referee.rules.inputs import Input, Whole, Written, WrongValue
from referee.rules.ruling import NoRuling, Outcome, Ruling
from referee.rules.trace import Trace
from referee.text.phrase import Phrase
from referee.text.spelling import did_you_mean
from referee.text.words import Language

AnyChecker = Checker[..., Any]

_UNKNOWN_INPUT = Phrase(
    "{checker} has no input {name}.{hint} It takes: {names}.",
    "{checker} n'a pas d'entrée {name}.{hint} Il prend : {names}.",
)
_WRONG_VALUE = Phrase(
    "{label} ({name}) cannot be {value}: it must be {kind}.",
    "{label} ({name}) : {value} est impossible, il faut {kind}.",
)
_ASK = Phrase("{label}?", "{label} ?")
_ASK_NUMBER = Phrase(
    "{flaw} What does your copy have for {name}?", "{flaw} Que dit votre exemplaire pour {name} ?"
)


class Game:
    def __init__(self, id: str, digest: Digest, load: Callable[[], Iterable[AnyChecker]]) -> None:
        self.id = id
        self.digest = digest
        self._load = load

    @cached_property
    def checkers(self) -> dict[str, AnyChecker]:
        return {checker.id: checker for checker in self._load()}

    def checker(self, id: str) -> AnyChecker:
        if id not in self.checkers:
            known = ", ".join(self.checkers) or "none"
            hint = did_you_mean(id, self.checkers)
            raise UsageError(f"{self.id} has no checker {id}.{hint} Its checkers: {known}.")
        return self.checkers[id]

    def label(self, checker: str, input: str, language: Language) -> str:
        label = self.digest.labels[checker].inputs.get(input)
        return label[language] if label else input

    def word_for(self, id: str, language: Language) -> str:
        saying = self.digest.sayings.get(id)
        return saying[language] if saying and "{" not in saying.en else id.replace("_", " ")

    def in_order(self, checker: str, values: Iterable[object]) -> dict[str, object]:
        """Name values as the checker's first inputs."""
        return dict(zip(self.checker(checker).inputs, values, strict=False))

    def input(self, checker: AnyChecker, name: str) -> Input | None:
        """One of the checker's inputs, or a number that the text has lost."""
        if name in checker.inputs:
            return checker.inputs[name]
        _, number = self.digest.numbers.get(name, ("", None))
        return Input(name, Whole(number.least)) if number and number.value is None else None

    def rule(
        self,
        id: str,
        given: Mapping[str, object],
        language: Language = "en",
        house: Mapping[str, int] | None = None,
        unsure: Sequence[str] = (),
    ) -> Outcome:
        """Run a checker on values as players or programs give them. `unsure` ones are asked for."""
        checker, name = self.checker(id), f"{self.id}.{id}"
        inputs: dict[str, Any] = {}
        numbers = dict(house or {})
        trace = Trace(self.id, self.digest, checker.cites, language, numbers)
        try:
            for key, value in given.items():
                inputs |= self._read(checker, key, value, language)
            numbers |= {key: value for key, value in inputs.items() if key not in checker.inputs}
            result = checker.decide(trace, **_arguments(checker, inputs, unsure, trace))
        except NoRuling as refusal:
            missing = {
                key: refusal.message or self.question(id, key, language) for key in refusal.missing
            }
            message = refusal.message or " ".join(missing.values())
            return Outcome(refusal.status, name, inputs, trace.rules, None, missing, message)
        assert trace.conclusion, f"{name} gave no verdict"
        assumed = {
            key: input.default
            for key, input in checker.inputs.items()
            if key not in inputs and key not in trace.set_aside
        }
        ruling = Ruling(
            checker=name,
            inputs=inputs,
            assumed=_plain(assumed),
            result=_plain(result),
            verdict=trace.conclusion.text,
            steps=trace.steps or [trace.conclusion],
            caveats=trace.caveats,
            figures=trace.figures,
        )
        return Outcome("ruling", name, inputs, trace.rules, ruling)

    def question(self, checker: str, name: str, language: Language) -> str:
        """What to ask the player for a missing value."""
        if name in self.checkers[checker].inputs:
            return _ASK.say(language, label=self.label(checker, name, language))
        caveat = self.digest.numbers[name][1].caveat
        flaw = self.digest.caveats[caveat][1] if caveat else ""
        return _ASK_NUMBER.say(language, flaw=flaw, name=name).strip()

    def _read(
        self, checker: AnyChecker, name: str, value: object, language: Language
    ) -> dict[str, Any]:
        input = self.input(checker, name)
        if input is None:
            names = list(checker.inputs)
            hint = did_you_mean(name, names, language)
            told = _UNKNOWN_INPUT.say(
                language, checker=checker.id, name=name, hint=hint, names=names
            )
            raise NoRuling("invalid", told)
        try:
            return {} if input.is_blank(value) else {name: input.kind.read(value)}
        except WrongValue as wrong:
            told = (wrong.reason or _WRONG_VALUE).say(
                language,
                label=self.label(checker.id, name, language),
                name=name,
                value=str(value)[:60] or '""',
                kind=input.kind.describe(language),
                **wrong.values,
            )
            raise NoRuling("invalid", told) from None


def _arguments(
    checker: AnyChecker, inputs: dict[str, Any], unsure: Sequence[str], trace: Trace
) -> dict[str, Any]:
    declared = checker.inputs.values()
    wanted = [each.name for each in declared if each.required or each.name in unsure]
    if missing := [name for name in wanted if name not in inputs]:
        trace.need(*missing)
    return {
        each.name: each.kind.parse(inputs[each.name])
        if isinstance(each.kind, Written)
        else inputs[each.name]
        for each in declared
        if each.name in inputs
    }


def _plain(value: object) -> dict[str, Any]:
    """As JSON has it: lists for tuples, and "5/12" for a fraction."""

    def exact(fraction: Fraction) -> str:
        return f"{fraction.numerator}/{fraction.denominator}"

    return msgspec.json.decode(msgspec.json.encode(value, enc_hook=exact), type=dict[str, Any])
