"""A game: its checkers and its digest, and the one way to run a checker."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache, cached_property
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from referee.errors import UsageError
from referee.rules.checker import Checker
from referee.rules.digest import Digest
from referee.rules.inputs import FreeText, Input, Whole, Written, WrongValue, is_blank
from referee.rules.ruling import HandOver, NoRuling, Outcome, Ruling
from referee.rules.trace import Trace
from referee.text.phrase import Phrase
from referee.text.spelling import did_you_mean
from referee.text.words import Language


class Rejected(NamedTuple):
    """A checker that cannot rule, because its file has a mistake."""

    id: str
    reason: str


AnyChecker = Checker[..., Any]
Source = Callable[[], Iterable[AnyChecker | Rejected]]  # called when a checker is first needed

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
    def __init__(self, id: str, digest: Digest, source: Source) -> None:
        self.id = id
        self.digest = digest
        self._source = source

    def with_checkers(self, source: Source) -> "Game":
        """This game with more checkers, whose rules, numbers and words join its digest.

        Of two checkers with one id, the earlier is kept.
        """

        @cache
        def added() -> list[AnyChecker | Rejected]:
            first: dict[str, AnyChecker | Rejected] = {}
            for each in source():
                first.setdefault(each.id, each)
            return [each for id, each in first.items() if id not in self.digest.labels]

        digest = Digest(self.digest.folder, lambda: _usable(added()))
        return Game(self.id, digest, lambda: [*self.checkers.values(), *added()])

    @cached_property
    def checkers(self) -> dict[str, AnyChecker]:
        """Every checker that can be run, by id."""
        labels, words = self.digest.labels, self.digest.words.checkers
        return {
            each.id: replace(
                each, labels=labels.get(each.id, each.labels), words=words.get(each.id)
            )
            if each.origin == "built_in"
            else each
            for each in _usable(self._source())
        }

    @property
    def listed(self) -> list[AnyChecker]:
        """The checkers to show to a player, in the digest's order."""
        ids = dict.fromkeys([*self.digest.labels, *self.checkers])
        return [self.checkers[id] for id in ids if self.checkers[id].is_listed()]

    def checker(self, id: str) -> AnyChecker:
        """Raises UsageError if there is none of this id, or if it was rejected."""
        if id in self.checkers:
            return self.checkers[id]
        for each in self._source():
            if isinstance(each, Rejected) and each.id == id:
                raise UsageError(each.reason)
        known = [each.id for each in self.checkers.values() if each.is_listed()]
        raise UsageError(
            f"{self.id} has no checker {id}.{did_you_mean(id, known)} "
            f"Its checkers: {', '.join(known) or 'none'}."
        )

    def label(self, checker: str, input: str, language: Language) -> str:
        label = self.checkers[checker].labels.inputs.get(input)
        return label[language] if label else input

    def word_for(self, id: str, language: Language) -> str:
        """The players' word for one of an input's options."""
        saying = self.digest.sayings.get(id)
        return saying[language] if saying and "{" not in saying.en else id.replace("_", " ")

    def in_order(self, checker: str, values: Iterable[object]) -> dict[str, object]:
        """These values as the checker's first inputs, by name."""
        return dict(zip(self.checker(checker).inputs, values, strict=False))

    def input(self, checker: AnyChecker, name: str) -> Input | None:
        """One of the checker's inputs, or a named number that is unreadable in the text."""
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
        trace.understood = inputs
        trace.ignore(*(key for key, input in checker.inputs.items() if input.default in (None, ())))
        try:
            for key, value in given.items():
                inputs |= self._read(checker, key, value, language)
            numbers |= {key: value for key, value in inputs.items() if key not in checker.inputs}
            result = checker.decide(trace, **_arguments(checker, inputs, unsure, trace))
        except HandOver as to:
            return self.rule(to.checker, self.in_order(to.checker, to.values), language, house)
        except NoRuling as stop:
            missing = {key: stop.message or self._prompt(id, key, language) for key in stop.missing}
            message = stop.message or " ".join(missing.values())
            cited = trace.rules, trace.passages
            return Outcome(stop.status, name, trace.understood, *cited, None, missing, message)
        assert trace.conclusion, f"{name} gave no verdict"
        assumed = {
            key: input.default
            for key, input in checker.inputs.items()
            if key not in trace.understood and key not in trace.ignored
        }
        ruling = Ruling(
            checker=name,
            inputs=trace.understood,
            assumed=_as_json(assumed),
            result=_as_json(result),
            verdict=trace.conclusion.text,
            steps=trace.steps or [trace.conclusion],
            caveats=trace.caveats,
            figures=trace.figures,
            origin=checker.origin,
        )
        cited = trace.rules, trace.passages
        return Outcome("ruling", name, ruling.inputs, *cited, ruling, marks=trace.marks)

    def _prompt(self, checker: str, name: str, language: Language) -> str:
        """The question that asks for a missing input, or for an unreadable number."""
        if name in self.checkers[checker].inputs:
            return _ASK.say(language, label=self.label(checker, name, language))
        caveat = self.digest.numbers[name][1].caveat
        flaw = self.digest.caveats[caveat][1] if caveat else ""
        return _ASK_NUMBER.say(language, flaw=flaw, name=name).strip()

    def _read(
        self, checker: AnyChecker, name: str, value: object, language: Language
    ) -> dict[str, Any]:
        """One given value, validated, under its name. Empty if it is blank."""
        input = self.input(checker, name)
        if input is None:
            names = list(checker.inputs)
            hint = did_you_mean(name, names, language)
            told = _UNKNOWN_INPUT.say(
                language, checker=checker.id, name=name, hint=hint, names=names
            )
            raise NoRuling("invalid", told)
        try:
            return {} if is_blank(value) else {name: input.kind.read(value)}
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


def _usable(checkers: Iterable[AnyChecker | Rejected]) -> list[AnyChecker]:
    return [each for each in checkers if isinstance(each, Checker)]


def _arguments(
    checker: AnyChecker, inputs: dict[str, Any], unsure: Sequence[str], trace: Trace
) -> dict[str, Any]:
    """The arguments of `checker.decide`. Stops to ask if one that it needs is missing."""
    declared = checker.inputs.values()
    wanted = [
        each.name
        for each in declared
        if (each.required or each.name in unsure) and not isinstance(each.kind, FreeText)
    ]
    if missing := [name for name in wanted if name not in inputs]:
        trace.need(*missing)
    return {
        each.name: each.kind.parse(inputs[each.name])
        if isinstance(each.kind, Written)
        else inputs[each.name]
        for each in declared
        if each.name in inputs
    }


def _as_json(value: object) -> dict[str, Any]:
    """The value as JSON has it: lists for tuples, and "5/12" for a fraction."""

    def exact(fraction: Fraction) -> str:
        return f"{fraction.numerator}/{fraction.denominator}"

    return msgspec.json.decode(msgspec.json.encode(value, enc_hook=exact), type=dict[str, Any])
