"""Run a game's checkers, and give each outcome as an answer with its citations."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from random import Random

from referee.answering import amendments, misprints, reckoning
from referee.answering.answer import Answer, Citation, Understood
from referee.answering.edition import Edition
from referee.library.indexing import Entry
from referee.rules.points import SUMMARY
from referee.rules.roll_checker import ROLL
from referee.rules.ruling import Caveat, Step
from referee.text.phrase import Phrase
from referee.text.terms import terms
from referee.text.utterance import Utterance
from referee.text.words import Language
from referee.understanding import Situation, understand

_THROWN = Phrase(
    "No roll was given, so the dice were thrown.", "Aucun jet donné : les dés ont été lancés."
)


class Rulebook(Edition):
    """An edition that can rule."""

    def understand(self, question: Utterance) -> Situation | None:
        """The checker that a question is for, with the inputs that it gives."""
        situation = understand(question, self.game) if self.has_words else None
        return situation and reckoning.up_to_date(self.game, question, situation)

    @property
    def has_words(self) -> bool:
        """Whether it has checkers for the reader, which otherwise need not load."""
        return bool(self.base.digest.labels or self.own_checkers)

    def rule(
        self,
        checker: str,
        inputs: Mapping[str, object],
        language: Language,
        unsure: Sequence[str] = (),
        marks: str = "",
    ) -> Answer:
        """Run a checker, with the house numbers. The inputs in `unsure` are asked for.

        The words in `marks` are highlighted in the citations, in place of the verdict's.
        """
        outcome = self.game.rule(checker, inputs, language, self.house, unsure)
        ruling = outcome.ruling
        if ruling and ruling.origin == "built_in" and checker == SUMMARY:
            ruling.verdict = self.summary(ruling.result["rule"], language)
        marks = marks or outcome.marks
        deciding = (
            terms(marks, None) if marks else terms(ruling.verdict, language) if ruling else ()
        )
        citations = self.cite_rules(outcome.rules, language, deciding, outcome.passages)
        understood = None
        if ruling:
            ruling.caveats += misprints.caveats(self, outcome.rules, language)
            ruling.caveats += amendments.caveats(citations, language)
        elif outcome.inputs is not None:
            understood = Understood(outcome.checker, outcome.inputs)
        answer = Answer(
            status=outcome.status,
            game=self.id,
            ruling=ruling,
            missing=list(outcome.missing),
            citations=citations,
            message=outcome.message,
            language=language,
            understood=understood,
            prompts=outcome.missing,
        )
        if ruling and ruling.origin == "derived" and self.derived:
            self.derived.mark(answer, checker)
        return answer

    def roll(self, table: str, value: object, language: Language, random: Random) -> Answer:
        """Look a roll up in a dice table. With no value, throw its dice and say so."""
        inputs = {"table": table, "roll": value}
        if value is None:
            inputs["roll"] = self.game.checker(ROLL).inputs["roll"].throw(inputs, random)
        answer = self.rule(ROLL, inputs, language)
        if value is None and (ruling := answer.ruling):
            ruling.steps.insert(0, Step(_THROWN[language], ruling.steps[0].rule))
        return answer

    def cite_rules(
        self,
        rules: Iterable[str],
        language: Language,
        deciding: Collection[str] = (),
        passages: Iterable[str] = (),
    ) -> list[Citation]:
        """Cite the text of these rules, then these passages, each followed by its amendments."""
        entries = {entry.passage.id: entry for rule in rules for entry in self.stating(rule)}
        cited = [self.cite(entry, language, deciding) for entry in entries.values()]
        cited += [
            self.cite(entry, language) for id in passages if (entry := self.index.with_id(id))
        ]
        return amendments.beside(self, cited, language)

    def caveats(self, entry: Entry, language: Language) -> list[Caveat]:
        """Where this passage is wrong or silent, unless the players' numbers have settled that."""
        digest = self.game.digest
        open = {
            number.caveat for name, (_, number) in digest.numbers.items() if name not in self.house
        }
        settled = {digest.numbers[name][1].caveat for name in self.house} - open
        return [
            Caveat(flaw[language], flaw.standing, f"{self.id}.{rule}")
            for name, (rule, flaw) in digest.caveats.items()
            if rule in entry.passage.rules and name not in settled
        ]
