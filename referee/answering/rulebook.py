"""What one game answers with: rulings, and the text that they rest on."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from referee.answering import amendments, misprints
from referee.answering.answer import Answer, Citation, Understood
from referee.answering.edition import Edition
from referee.library.indexing import Entry
from referee.rules.ruling import Caveat
from referee.text.terms import stems, terms
from referee.text.words import Language, fold_word, spans


class Rulebook(Edition):
    def rule(
        self,
        checker: str,
        inputs: Mapping[str, object],
        language: Language,
        unsure: Sequence[str] = (),
    ) -> Answer:
        outcome = self.game.rule(checker, inputs, language, self.house, unsure)
        deciding = terms(outcome.ruling.verdict, language) if outcome.ruling else ()
        citations = self.cite_rules(outcome.rules, language, deciding)
        if outcome.ruling:
            outcome.ruling.caveats += misprints.caveats(self, outcome.rules, language)
            outcome.ruling.caveats += amendments.caveats(citations, language)
        return Answer(
            status=outcome.status,
            game=self.id,
            ruling=outcome.ruling,
            missing=list(outcome.missing),
            citations=citations,
            message=outcome.message,
            language=language,
            understood=None if outcome.ruling else Understood(outcome.checker, outcome.inputs),
            prompts=outcome.missing,
        )

    def cite_rules(
        self, rules: Iterable[str], language: Language, deciding: Collection[str] = ()
    ) -> list[Citation]:
        entries = {entry.passage.id: entry for rule in rules for entry in self.stating(rule)}
        printed = [self.cite(entry, language, deciding) for entry in entries.values()]
        return amendments.beside(self, printed, language)

    def cite(self, entry: Entry, language: Language, deciding: Collection[str] = ()) -> Citation:
        """The user's own text or, where they have none of the rule, our summary."""
        passage = entry.passage
        rules = tuple(f"{self.id}.{rule}" for rule in passage.rules)
        id, heading, text = passage.id, passage.heading, passage.text
        if entry.file is None:
            rule = self.game.digest.rules[passage.id]
            id, heading, text = rules[0], rule.title[language], rule.summary[language]
        is_note = passage.role == "note"
        return Citation(
            id=id,
            origin="house_rule" if is_note else "rulebook" if entry.file else "digest",
            heading=heading,
            text=text,
            file=None if is_note else entry.file,
            page=passage.page,
            lines=passage.lines,
            doubts=passage.doubts,
            kind=passage.kind,
            role=passage.role,
            scope=passage.scope,
            rules=rules,
            highlights=tuple(
                word.span()
                for word in spans(text)
                if not stems(fold_word(word[0])).isdisjoint(deciding)
            ),
        )

    def caveats(self, entry: Entry, language: Language) -> list[Caveat]:
        """Where this passage is wrong or silent, unless the players have settled that."""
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
