"""Render an answer: the verdict, then how it was reached, then the text that it rests on."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from rich.console import Group, RenderableType

from referee.answering.amendments import is_reminder
from referee.answering.answer import Answer, Citation
from referee.answering.checker_reports import InputReport
from referee.api.referee import Referee
from referee.cli.views import meaning
from referee.cli.views.citation import STANDINGS, checks, deciding, places, quote
from referee.cli.views.excerpt import SHORT, excerpt
from referee.cli.views.figures import figure
from referee.cli.views.parts import Hanging, plain, spaced
from referee.rules.points import SUMMARY
from referee.rules.roll_checker import ROLL
from referee.rules.ruling import Caveat, Drawing, Ruling
from referee.text.language import ALL_STOP_WORDS
from referee.text.phrase import Phrase, decimal
from referee.text.words import Language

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
_OWN_LEAD = re.compile(r"^(?:Yes|No|Oui|Non) ?[:,.] ")
_SENTENCE_OPENERS = ALL_STOP_WORDS - {"i"} | {
    "each",
    "chaque",
    "chacun",
    "mettez",
    "aucun",
    "aucune",
    "put",
    "take",
    "one",
}
_WHY_OPTION = Phrase("Steps and passages: add --why", "Étapes et passages : ajoutez --why")
_MILD = ("text", "full_rules")  # such a caveat is shown only beside the text that it corrects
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
        number = re.compile(rf"(?<![\d.,]){re.escape(lead)}(?![\d/]|[.,]\d)")
        steps = (step.text for step in reversed(answer.ruling.steps) if number.search(step.text))
        if not number.search(verdict) and (step := next(steps, None)):  # it is a further result
            verdict = f"{step.rstrip('.')}. {verdict}"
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
        ruling = self.answer.ruling
        return Group(
            *spaced(
                [
                    self.first_line(),
                    self._reasons(),
                    *(map(figure, ruling.figures) if ruling else ()),
                    self._caveats(ruling.caveats) if ruling else (),
                    *self._citations(quoted),
                    () if ruling else self._caveats(self.answer.caveats),
                    self._on_meaning(),
                ]
            )
        )

    def brief(
        self,
        given: Sequence[RenderableType] = (),
        hint: Phrase | None = _WHY_OPTION,
        known: Collection[str] = (),
    ) -> Group:
        """A ruling in a few lines: the verdict, what was understood, and the deciding sentence.

        The table's own lines are `given`, and list the inputs that are `known`. Any other answer
        is shown whole.
        """
        answer, ruling = self.answer, self.answer.ruling
        if not ruling:
            return self.whole()
        top: list[RenderableType] = [plain(headline(answer) or "", _STYLES["ruling"])]
        top += [*self._in_one_line(ruling, known), *given]
        if ruling.origin == "derived" or len(ruling.figures) > 1:  # its sum, or a ship's damage
            top += steps(ruling)
        first = answer.citations[:1]
        rules = {rule for each in first for rule in each.rules}
        grave = [e for e in ruling.caveats if e.standing not in _MILD or e.rule in rules]
        drawings = (figure(each) for each in ruling.figures if isinstance(each, Drawing))
        amending = [each for each in answer.citations[1:] if each.role not in ("rulebook", "faq")]
        quoted = [quote(self._excerpt(each), self.language) for each in (*first, *amending)]
        last = [part for each in quoted for part in each]
        # At the table, the prompt names the game.
        said = [self.referee.name_of(answer.game)] if answer.game and hint is _WHY_OPTION else []
        said += [hint[self.language]] if hint else []
        last += [Hanging("  ", plain(" · ".join(said), "dim"))] if said else []
        return Group(*spaced([[*top, *self._caveats(grave)], *drawings, last]))

    def _in_one_line(self, ruling: Ruling, known: Collection[str]) -> Iterator[RenderableType]:
        """The inputs that were read, and those that were assumed."""
        if ruling.checker.endswith(f".{SUMMARY}") or "parts" in ruling.result:
            return  # its verdict says what it went by
        read = {name: value for name, value in ruling.inputs.items() if name not in known}
        said = [plain(self._listed(_UNDERSTOOD, read), "dim")] if read else []
        said += [plain(self._listed(_ASSUMED, ruling.assumed), "yellow")] if ruling.assumed else []
        if said:
            yield Hanging("  ", plain(". ").join(said), "    ")

    def _excerpt(self, citation: Citation) -> Citation:
        """The verdict's words mark the sentence: in the other language too, for the text may be."""
        ruling = self.answer.ruling
        other: Language = "en" if self.language == "fr" else "fr"
        if not ruling or len(citation.text) <= SHORT or citation.role != "rulebook":
            return citation
        if ruling.checker.endswith(f".{ROLL}") or citation.kind == "table_row":
            return citation  # an entry of a table is one whole
        again = (
            self.referee.rule(ruling.checker, ruling.inputs, lang=other) if citation.file else None
        )
        same = [each for each in (again.citations if again else ()) if each.id == citation.id]
        return excerpt(citation, same[0].highlights if same else ())

    def first_line(self) -> list[RenderableType]:
        """The verdict or the message. With neither, the sentence that settles the question."""
        answer = self.answer
        is_doubt = answer.status == "passages" and not answer.sure
        style = "bold yellow" if is_doubt else _STYLES.get(answer.status, "bold yellow")
        if said := headline(answer):
            return [plain(said, style)]
        return [
            deciding(each, style) for each in answer.citations[:1] if answer.sure and each.deciding
        ]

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
        return Hanging("  ", plain(self._listed(phrase, values), style), "    ")

    def _listed(self, phrase: Phrase, values: Mapping[str, object]) -> str:
        said = "; ".join(
            f"{self.inputs[name].label if name in self.inputs else name} = {self._value(value)}"
            for name, value in values.items()
        )
        return phrase.say(self.language, values=said)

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

    def _caveats(self, caveats: Sequence[Caveat]) -> Iterator[RenderableType]:
        for caveat in caveats:
            said = f" ({STANDINGS[caveat.standing][self.language]})"
            standing = plain("" if is_reminder(caveat, self.language) else said, "dim")
            yield Hanging("  ! ", plain(caveat.text) + standing, style="yellow")

    def _on_meaning(self) -> Iterator[RenderableType]:
        if said := self.answer.warning or meaning.offer(self.referee, self.answer):
            yield Hanging("  ", plain(said, "yellow" if self.answer.warning else "dim"))

    def _citations(self, quoted: int) -> Iterator[list[RenderableType]]:
        citations = self.answer.citations
        if citations and self.answer.status == "not_found" and not self.read:
            yield [Hanging("  ", plain(_NEAREST[self.language], "dim"))]
        shown = [each for each in citations if each.role == "rulebook"]
        used = shown[:1]
        if ruling := self.answer.ruling:  # a passage that no step uses is only pointed to
            rules = {step.rule for step in ruling.steps}
            shown = used = used + [each for each in shown[1:] if rules & set(each.rules)]
        # Notes, errata and exceptions are always quoted; FAQ entries if they rank high.
        shown = shown[:quoted] + [each for each in citations[:quoted] if each.role == "faq"]
        shown += [each for each in citations if each.role not in ("rulebook", "faq") or each.limit]
        yield from (quote(each, self.language) for each in citations if each in shown)
        if others := [each for each in citations if each not in shown]:
            also = _ALSO.say(self.language, places=places(others, self.language))
            yield [
                Hanging("  ", plain(also, "dim")),
                *checks(each for each in others if each in used),
            ]
