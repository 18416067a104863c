"""Render an answer: the verdict, then how it was reached, then the text that it rests on."""

import re
from collections.abc import Iterator, Mapping

from rich.console import Group, RenderableType

from referee.answering.amendments import is_reminder
from referee.answering.answer import Answer
from referee.answering.checker_reports import InputReport
from referee.api.referee import Referee
from referee.cli.views.citation import STANDINGS, checks, places, quote
from referee.cli.views.figures import figure
from referee.cli.views.parts import Hanging, plain, spaced
from referee.rules.ruling import Ruling
from referee.text.language import ALL_STOP_WORDS
from referee.text.phrase import Phrase, decimal

_MOST_QUOTED = 3  # citations shown whole; the others are only pointed to
_LONGEST_VALUE = 40

_UNDERSTOOD = Phrase("Understood: {values}", "Compris : {values}")
_ASSUMED = Phrase("Assuming: {values}", "En supposant : {values}")
_ALSO = Phrase("See also: {places}", "Voir aussi : {places}")
_NEAREST = Phrase("The nearest passages, which do not answer:", "Les plus proches, sans répondre :")
_TAKES = Phrase("To resolve it, add: {inputs}", "Pour la résoudre, ajoutez : {inputs}")
_OPTIONS = Phrase("Optional inputs: referee rule {id}", "En option : referee rule {id}")
_INPUTS = Phrase("What it takes: referee rule {id}", "Ses valeurs : referee rule {id}")
_YES, _NO, _NONE = Phrase("yes", "oui"), Phrase("no", "non"), Phrase("none", "aucun")
_LEAD = Phrase("{lead}: {rest}", "{lead} : {rest}")
_OWN_LEAD = re.compile(r"^(?:Yes|No|Oui|Non) ?[:,] ")
_SENTENCE_OPENERS = ALL_STOP_WORDS - {"i"} | {"each", "chaque", "aucun", "aucune", "put", "take"}
_STYLES = {"ruling": "bold green", "passages": "bold", "invalid": "bold red"}


def headline(answer: Answer) -> str | None:
    """The verdict, which starts with the value if there is one. With no ruling, the message."""
    if not answer.ruling:
        return answer.message
    verdict, value, language = answer.ruling.verdict, answer.value, answer.language
    if value is None:
        return verdict
    if isinstance(value, bool):
        lead = (_YES if value else _NO)[language].capitalize()
    else:
        lead = decimal(value, language, 3)
    if re.match(rf"{re.escape(lead)}(?![\w/]|[.,]\d)", verdict):
        return verdict
    rest = _OWN_LEAD.sub("", verdict)  # "Is it full?" gets a yes, where there is no room
    is_name = rest.partition(" ")[0].lower().split("'")[0] not in _SENTENCE_OPENERS
    return _LEAD.say(language, lead=lead, rest=rest if is_name else rest[:1].lower() + rest[1:])


def steps(ruling: Ruling) -> list[RenderableType]:
    """The ruling's steps, less any that only repeats its verdict."""
    texts = (step.text for step in ruling.steps if step.text != ruling.verdict)
    return [Hanging("  ", plain(text), "    ") for text in texts]


class AnswerView:
    def __init__(self, referee: Referee, answer: Answer) -> None:
        self.referee, self.answer, self.language = referee, answer, answer.language
        self.read = answer.ruling or answer.understood  # either has a checker and its inputs
        self.title, self.inputs = "", dict[str, InputReport]()
        if self.read:
            (checker,) = referee.checkers(self.read.checker, lang=self.language)
            self.title, self.inputs = checker.title, {each.name: each for each in checker.inputs}

    def whole(self, quoted: int = _MOST_QUOTED) -> Group:
        """The whole answer, with at most this many printed passages quoted."""
        answer, ruling = self.answer, self.answer.ruling
        verdict = headline(answer)
        top = [plain(verdict, _STYLES.get(answer.status, "bold yellow"))] if verdict else []
        return Group(
            *spaced(
                [
                    top,
                    self._reasons(),
                    *(map(figure, ruling.figures) if ruling else ()),
                    self._caveats() if ruling else (),
                    *self._citations(quoted),
                    () if ruling else self._caveats(),
                ]
            )
        )

    def understood(self) -> Group:
        """What was understood so far, to show before a question back."""
        return Group(*self._reasons())

    def prompt(self) -> str:
        """The question for the first missing input, with what that input takes."""
        name = self.answer.missing[0]
        takes = f" ({self.inputs[name].takes})" if name in self.inputs else ""
        return plain(self.answer.prompts[name] + takes).plain

    def _reasons(self) -> Iterator[RenderableType]:
        """The game and the checker, the inputs read and assumed, and the steps."""
        answer, ruling = self.answer, self.answer.ruling
        if answer.game:
            about = [self.referee.name_of(answer.game), self.title]
            yield Hanging("  ", plain(" · ".join(filter(None, about)), "dim"))
        if answer.status == "passages" and self.read:
            left = [each for name, each in self.inputs.items() if name not in self.read.inputs]
            if names := [f"{each.name}=…" for each in left if each.required]:
                yield Hanging("  ", plain(_TAKES.say(self.language, inputs=" ".join(names)), "dim"))
            if len(names) < len(left):
                said = (_OPTIONS if names else _INPUTS).say(self.language, id=self.read.checker)
                yield Hanging("  ", plain(said, "dim"))
        elif self.inputs and self.read and self.read.inputs:
            yield self._values(_UNDERSTOOD, self.read.inputs, "dim")
        if ruling:
            if ruling.assumed:
                yield self._values(_ASSUMED, ruling.assumed, "yellow")
            yield from steps(ruling)

    def _values(self, phrase: Phrase, values: Mapping[str, object], style: str) -> Hanging:
        said = "; ".join(
            f"{self.inputs[name].label if name in self.inputs else name} = {self._value(value)}"
            for name, value in values.items()
        )
        return Hanging("  ", plain(phrase.say(self.language, values=said), style), "    ")

    def _value(self, value: object) -> str:
        if isinstance(value, bool):
            return (_YES if value else _NO)[self.language]
        if isinstance(value, list):
            return ", ".join(map(self._value, value)) or _NONE[self.language]
        if isinstance(value, str) and self.answer.game:
            said = " ".join(
                self.referee.word_for(self.answer.game, value, lang=self.language).split()
            )
            return said if len(said) <= _LONGEST_VALUE else f"{said[:_LONGEST_VALUE]}…"
        return _NONE[self.language] if value is None else str(value)

    def _caveats(self) -> Iterator[RenderableType]:
        for caveat in (self.answer.ruling or self.answer).caveats:
            said = f" ({STANDINGS[caveat.standing][self.language]})"
            standing = plain("" if is_reminder(caveat, self.language) else said, "dim")
            yield Hanging("  ! ", plain(caveat.text) + standing, style="yellow")

    def _citations(self, quoted: int) -> Iterator[list[RenderableType]]:
        citations = self.answer.citations
        if citations and self.answer.status == "not_found" and not self.read:
            yield [Hanging("  ", plain(_NEAREST[self.language], "dim"))]
        shown = [each for each in citations if each.role == "rulebook"]
        used = shown[:1]
        if ruling := self.answer.ruling:  # a passage that no step uses is only pointed to
            rules = {step.rule for step in ruling.steps}
            shown = used = used + [each for each in shown[1:] if rules & set(each.rules)]
        # Notes and errata are always quoted, on top of the limit; FAQ entries if they rank high.
        shown = shown[:quoted] + [each for each in citations[:quoted] if each.role == "faq"]
        shown += [each for each in citations if each.role not in ("rulebook", "faq")]
        yield from (quote(each, self.language) for each in citations if each in shown)
        if others := [each for each in citations if each not in shown]:
            also = _ALSO.say(self.language, places=places(others, self.language))
            yield [
                Hanging("  ", plain(also, "dim")),
                *checks(each for each in others if each in used),
            ]
