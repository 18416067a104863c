"""One checker that players wrote: read, checked, and tried on its cases."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from referee.answering import rolling
from referee.errors import LibraryError
from referee.library.files import DEVICE
from referee.library.index import Index
from referee.library.indexing import Entry
from referee.library.own_checkers import citing, format, working
from referee.library.own_checkers.format import NAMING, Case, Mistake, is_name
from referee.library.own_checkers.recipe import Recipe, phrase
from referee.library.shelf import CHECKER
from referee.rules.game import Game
from referee.rules.ruling import Outcome
from referee.rules.words import CheckerWords, Words
from referee.text.spelling import did_you_mean
from referee.text.terms import stems
from referee.text.utterance import Utterance, common_words
from referee.understanding import Situation, tag, understand
from referee.understanding.own_words import OwnReader


def name_mistake(name: str, base: Game) -> str | None:
    if not is_name(name):
        return f"“{name[:60]}” cannot name a checker. {NAMING}"
    if DEVICE.fullmatch(name):
        return f"No file can be called {name} on Windows. Give your checker another name."
    if name == rolling.CHECKER or name in base.digest.labels:
        return f"{base.id}.{name} is built in. Give yours another name."
    return None


class OwnChecker:
    game: Game  # of this checker alone; only once its formulas are sound

    def __init__(self, path: Path, base: Game, index: Callable[[], Index]) -> None:
        self.path, self.base, self._index = path, base, index
        self.name = path.name.removesuffix(CHECKER)
        self.entries: list[Entry] = []
        file = format.read(path)
        self.file = file if isinstance(file, format.File) else format.File()
        # A question that is not understood stops nothing: a later release may read it otherwise.
        self.unread: list[Mistake] = []
        self.mistakes = file if isinstance(file, list) else self._checked()

    @property
    def complaint(self) -> str:
        """Why it gives no ruling."""
        game, first = self.base.id, self.mistakes[0]
        return (
            f"{game}.{self.name} gives no ruling until its file is mended. "
            f"{': '.join(filter(None, (str(self.path), first.key, first.message)))} "
            f"`referee checker test {game} {self.name}` tells every mistake."
        )

    def _checked(self) -> list[Mistake]:
        if told := name_mistake(self.name, self.base):
            return [Mistake("", f"{told} Rename the file.")]
        recipe = Recipe(self.file)
        mistakes = [*self._cite(), *recipe.mistakes, *self._empty_cases()]
        if mistakes:
            return mistakes
        self.game = working.game_of(self.base.id, self.path.parent, self.name, recipe)
        failures = [
            Mistake(f"cases[{place}]", failure)
            for place, case in enumerate(self.file.cases, 1)
            if (failure := self._failure(place, case))
        ]
        is_untried = len(self.unread) == sum(case.status == "ruling" for case in self.file.cases)
        return failures + self.unread if failures or is_untried else []

    def _cite(self) -> Iterator[Mistake]:
        if not self.file.cites:
            yield Mistake("cites", "It cites nothing. Add [[cites]], with a passage and a quote.")
        for place, cite in enumerate(self.file.cites, 1):
            try:
                found = citing.resolve(cite, self._index())
            except (citing.Unresolved, LibraryError) as error:
                yield Mistake(f"cites[{place}].quote", str(error))
                continue
            for entry in found:
                rules = (*entry.passage.rules, working.rule_of(self.name))
                self.entries.append(replace(entry, passage=replace(entry.passage, rules=rules)))

    def _empty_cases(self) -> Iterator[Mistake]:
        results = self.file.results
        if not any(case.status == "ruling" for case in self.file.cases):
            yield Mistake("cases", "None ends in a ruling. Add [[cases]], with given and expect.")
        for place, case in enumerate(self.file.cases, 1):
            key = f"cases[{place}]"
            if (case.given is None) == (not case.ask):
                yield Mistake(key, 'Give it either given = { name = value } or ask = "...".')
            if case.status == "ruling" and not case.expect and not case.verdict.strip():
                remedy = 'Give a result that you worked out, or verdict = "some of its words".'
                yield Mistake(f"{key}.expect", f"It expects nothing. {remedy}")
            if case.status != "ruling" and case.expect:
                yield Mistake(f"{key}.expect", "Only a ruling has results. Delete it, or status.")
            for name in (name[:40] for name in case.expect if name not in results):
                hint = f"{did_you_mean(name, results)} Name one of [results]."
                yield Mistake(f"{key}.expect.{name}", f"There is no such result.{hint}")

    def _failure(self, place: int, case: Case) -> str | None:
        """Cases run on the printed numbers, whatever the house rules."""
        given, unsure = case.given or {}, list[str]()
        if case.ask:
            read = reading(case.ask, self.base, [self])
            if read is None or read.checker != self.name:
                if case.status != "passages":
                    self.unread.append(Mistake(f"cases[{place}]", self._unread(case.ask, read)))
                return None
            given, unsure = read.inputs, read.unsure
        outcomes = [self.game.rule(self.name, given, each, unsure=unsure) for each in ("en", "fr")]
        outcome, remedy = outcomes[0], "Mend the formula, or the case."
        if case.ask:
            remedy = f"It was read as {_shown(given)}. Mend the words, the formula or the case."
        if outcome.status != case.status:
            return f"It gives {outcome.status}, not {case.status}: “{_said(outcome)}” {remedy}"
        result = outcome.ruling.result if outcome.ruling else {}
        for name, wanted in case.expect.items():
            if _exact(result[name]) != _exact(wanted):
                return f"{name} is {_shown(result[name])}, not {_shown(wanted)}. {remedy}"
        if case.verdict and not any(citing.quotes(_said(each), case.verdict) for each in outcomes):
            return f"The verdict is “{_said(outcome)}”, without “{case.verdict[:80]}”. {remedy}"
        return None

    def _unread(self, question: str, read: Situation | None) -> str:
        if read:
            return f"The built-in {read.checker} takes this question. Use a word of your own in it."
        if not self.reader.naming(question):
            return "The question has none of the words of `about`. Add one of its words there."
        if foreign := self.reader.foreign(question):
            return f"It does not know: {', '.join(foreign[:8])}. Add to `about`, `words` or `also`."
        return "It is not read as somebody's case. Say who does what, each number by its word."

    @cached_property
    def reader(self) -> OwnReader:
        file = self.file
        inputs: dict[str, str | dict[str, str]] = {}
        for name, input in file.inputs.items():
            named = {name: input.words} if input.kind != "choice" else input.options
            spoken = {key: f"{key.replace('_', ' ')}, {words}" for key, words in named.items()}
            inputs[name] = spoken if input.kind == "choice" else spoken[name]
        texts = [file.title, file.about, file.also, *(each.say for each in file.steps)]
        texts += [each.say for each in file.verdicts]
        texts += [
            text for key, each in file.inputs.items() for text in (key, each.label, each.words)
        ]
        return OwnReader(
            self.game,
            Words(checkers={self.name: CheckerWords(about=file.about, inputs=inputs)}),
            {name: input.opposite for name, input in file.inputs.items()},
            [each for text in map(phrase, texts) for each in (text.en, text.fr)],
            lambda word: any(map(self._index().occurrences, stems(word))),
        )


def reading(question: str, base: Game, checkers: list[OwnChecker]) -> Situation | None:
    """A built-in checker keeps its questions, unless one is asked in words that it never knew."""
    read = [(each, found) for each in checkers if (found := each.reader.understand(question))]
    built_in = understand(Utterance(question), base)
    if built_in and read:
        read = [
            (each, found)
            for each, found in read
            if any(
                word not in common_words() and not tag(Utterance(word), base).things
                for word in each.reader.naming(question)
            )
        ]
    return read[0][1] if len(read) == 1 else None if read else built_in


def _said(outcome: Outcome) -> str:
    return outcome.ruling.verdict if outcome.ruling else outcome.message or ""


def _exact(value: Any) -> Any:
    """3.5 and "7/2" are one number, and true is not 1."""
    if isinstance(value, list):
        return [_exact(each) for each in value]
    text = str(value)
    is_number = len(text) < 40 and text.lstrip("-").replace(".", "", 1).replace("/", "").isdigit()
    try:
        return Fraction(text) if is_number else text
    except (ValueError, ZeroDivisionError):
        return text


def _shown(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} = {_shown(each)}" for name, each in value.items()) or "no values"
    return str(value).lower() if isinstance(value, bool) else str(value)[:80]
