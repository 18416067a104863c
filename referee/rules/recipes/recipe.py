"""Validate what a recipe's file says, and parse its inputs, formulas and sentences."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from referee.rules.inputs import Choice, Flag, Input, Kind, Many, Whole, WrongValue
from referee.rules.recipes import format
from referee.rules.recipes.format import NAMING, Mistake, RecipeFile, Text, is_name
from referee.rules.recipes.formula import FLAG, NUMBER, NUMBERS, BadFormula, Formula, Sort, unknown
from referee.text.phrase import Phrase
from referee.text.spelling import did_you_mean
from referee.text.words import words

BLANK = re.compile(r"\{([a-z][a-z0-9_]*)\}")


class Sentence(NamedTuple):
    """A step or a verdict, which is said if its condition holds."""

    when: Formula | None
    say: Phrase
    status: str = "ruling"


def phrase(text: Text, otherwise: str = "") -> Phrase:
    """A text of the file as a phrase. If it is in one language only, that serves for both."""
    said = {"en": text} if isinstance(text, str) else text
    english, french = (" ".join(said.get(each, "").split()) for each in ("en", "fr"))
    return Phrase(english or french or otherwise, french or english or otherwise)


def input_of(name: str, said: format.Input) -> Input:
    """Raises WrongValue if its default is not of its kind."""
    whole = Whole(said.min, said.max)
    kinds: dict[str, Kind] = {
        "number": whole,
        "numbers": Many(whole),
        "yes/no": Flag(),
        "choice": Choice(tuple(said.options)),
    }
    kind = kinds[said.kind]
    default = None if said.default is None else kind.read(said.default)
    return Input(name, kind, said.default is None, default)


class Recipe:
    """A parsed file. It can become a checker only if it has no `mistakes`."""

    def __init__(self, file: RecipeFile) -> None:
        self.file = file
        self.mistakes: list[Mistake] = []
        self.inputs: list[Input] = []
        self.formulas: dict[str, Formula] = {}  # of steps and results, in the order to evaluate
        self.steps: list[Sentence] = []
        self.verdicts: list[Sentence] = []
        self._sorts: dict[str, Sort] = {}
        self._used: set[str] = set()
        self._broken: set[str] = set()  # names with a wrong formula, to report only once
        if not words(file.about):
            self._wrong("about", 'Give the words that ask for this rule, such as "sell, earn".')
        for name in file.numbers:
            self._define(f"numbers.{name}", name, NUMBER)
        for name, input in file.inputs.items():
            self._input(f"inputs.{name}", name, input)
        for place, step in enumerate(file.steps, 1):
            self._step(f"steps[{place}]", step)
        for name, text in file.results.items():
            self._named_formula(f"results.{name}", f"results.{name}", name, text)
        for name in (name[:40] for name in file.answers if name not in file.results):
            hint = f"{did_you_mean(name, file.results)} Name one of [results]."
            self._wrong(f"answers.{name}", f"There is no such result.{hint}")
        self._verdicts(file.verdicts)
        if not self.mistakes:
            self._unused("numbers", file.numbers)
            self._unused("inputs", file.inputs)
        self._cases(file.cases)

    def _wrong(self, key: str, message: str) -> None:
        self.mistakes.append(Mistake(key[:100], message))

    def _define(self, key: str, name: str, sort: Sort) -> None:
        if not is_name(name):
            self._wrong(key, f"“{name[:40]}” cannot be a name. {NAMING}")
        elif name in self._sorts:
            self._wrong(key, f"The name {name} is already taken in this file. Choose another.")
        else:
            self._sorts[name] = sort

    def _input(self, key: str, name: str, said: format.Input) -> None:
        whole, options = Whole(said.min, said.max), tuple(said.options)
        sorts = {"number": NUMBER, "numbers": NUMBERS, "yes/no": FLAG}
        self._define(key, name, sorts.get(said.kind, Sort("word", frozenset(options))))
        if said.min > said.max:
            self._wrong(f"{key}.min", f"It is above max, {said.max}. Swap them.")
        if said.kind == "choice" and len(options) < 2:
            example = 'options = { calm = "calm, flat", gale = "gale, storm" }'
            self._wrong(f"{key}.options", f"A choice needs two or more, such as: {example}")
        for option in (each for each in options if not re.fullmatch(r"[a-z0-9_]{1,40}", each)):
            self._wrong(f"{key}.options.{option}", "Name an option with a-z, 0-9 and _.")
        for field, is_given, suits in (
            ("options", options, ("choice",)),
            ("opposite", said.opposite, ("yes/no",)),
            ("min" if said.min else "max", whole != Whole(), ("number", "numbers")),
        ):
            if is_given and said.kind not in suits:
                self._wrong(
                    f"{key}.{field}", f'It needs kind = "{suits[0]}". Change or delete one.'
                )
        try:
            self.inputs.append(input_of(name, said))
        except WrongValue:
            kind = input_of(name, replace(said, default=None)).kind
            self._wrong(f"{key}.default", f"It must be {kind.describe('en')}.")

    def _step(self, key: str, step: format.Step) -> None:
        if step.name or step.formula or not phrase(step.say).en:
            self._named_formula(f"{key}.name", f"{key}.formula", step.name, step.formula)
        if step.when and step.formula:
            remedy = (
                'Write the formula as "A if CONDITION else B", and say it in a step of its own.'
            )
            self._wrong(f"{key}.when", f"It only hides a line, and changes no value. {remedy}")
        if phrase(step.say).en:
            self.steps.append(self._sentence(key, step.when, step.say))

    def _named_formula(self, name_key: str, key: str, name: str, text: str) -> None:
        if formula := self._formula(key, text):
            self.formulas[name] = formula
        else:
            self._broken.add(name)
        self._define(name_key, name, formula.sort if formula else NUMBER)

    def _verdicts(self, verdicts: list[format.Verdict]) -> None:
        if not verdicts:
            self._wrong("verdicts", 'There is none. Add [[verdicts]], then say = "..."')
        for place, verdict in enumerate(verdicts, 1):
            key, is_last = f"verdicts[{place}]", place == len(verdicts)
            if not phrase(verdict.say).en:
                self._wrong(f"{key}.say", 'It is empty. Write one such as "You earn {coins}."')
            if is_last and verdict.when:
                self._wrong(f"{key}.when", "No verdict covers the other cases. Add one, last.")
            elif not is_last and not verdict.when:
                self._wrong(
                    f"{key}.when", "It hides those below. Give it a `when`, or put it last."
                )
            self.verdicts.append(self._sentence(key, verdict.when, verdict.say, verdict.status))

    def _cases(self, cases: list[format.Case]) -> None:
        """Check that each case tests something. `cases.failure` runs them."""
        results = self.file.results
        if not any(case.status == "ruling" for case in cases):
            self._wrong("cases", "None ends in a ruling. Add [[cases]], with given and expect.")
        for place, case in enumerate(cases, 1):
            key = f"cases[{place}]"
            if (case.given is None) == (not case.ask):
                self._wrong(key, 'Give it either given = { name = value } or ask = "...".')
            if case.status == "ruling" and not case.expect and not case.verdict.strip():
                remedy = 'Give a result that you worked out, or verdict = "some of its words".'
                self._wrong(f"{key}.expect", f"It expects nothing. {remedy}")
            if case.status != "ruling" and case.expect:
                self._wrong(f"{key}.expect", "Only a ruling has results. Delete it, or status.")
            for name in (name[:40] for name in case.expect if name not in results):
                hint = f"{did_you_mean(name, results)} Name one of [results]."
                self._wrong(f"{key}.expect.{name}", f"There is no such result.{hint}")

    def _sentence(self, key: str, when: str, text: Text, status: str = "ruling") -> Sentence:
        condition = self._formula(f"{key}.when", when) if when else None
        if condition and condition.sort != FLAG:
            self._wrong(f"{key}.when", 'It must be true or false, such as "coins > 0".')
        say = phrase(text)
        for each in dict.fromkeys((say.en, say.fr)):
            if re.search("[{}]", BLANK.sub("", each)):
                remedy = "Write a plain name, such as {coins}, and work out the rest in a step."
                self._wrong(f"{key}.say", f"A blank holds more than a name. {remedy}")
            for name in dict.fromkeys(BLANK.findall(each)):
                self._used.add(name)
                if name not in self._sorts:
                    self._wrong(f"{key}.say", unknown(name, self._sorts))
        return Sentence(condition, say, status)

    def _formula(self, key: str, text: str) -> Formula | None:
        if self._broken.isdisjoint(re.findall(r"\w+", text)):
            try:
                formula = Formula(text, self._sorts)
                self._used |= formula.names
                return formula
            except BadFormula as error:
                self._wrong(key, str(error))
        return None

    def _unused(self, table: str, names: Iterable[str]) -> None:
        """Report unused names, which a ruling would wrongly seem to take into account."""
        for name in (name for name in names if name not in self._used):
            self._wrong(f"{table}.{name}", "Nothing uses it. Put it in a formula, or delete it.")
