"""All that is known of one game: its checkers, its digest and the user's own files."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property

from referee.api.answer import Answer, Citation, Understood
from referee.games import built_in
from referee.library import files
from referee.library.home import Library
from referee.library.index import Index
from referee.library.indexing import Entry
from referee.rules.digest import Digest
from referee.rules.game import Game
from referee.rules.ruling import Caveat
from referee.text.terms import stems, terms
from referee.text.words import Language, fold_word, spans


class Rulebook:
    def __init__(self, library: Library, id: str) -> None:
        self.id = id
        self.library = library
        self.shelf = library.shelf(id)
        self.files = self.shelf.files()
        self.stamp = files.stamp(self.files)  # before they are read, in case one is replaced
        self.game = built_in().get(id) or Game(id, Digest(self.shelf.folder), list)

    @property
    def exists(self) -> bool:
        return self.id in built_in() or bool(self.files)

    @cached_property
    def names(self) -> list[str]:
        """Its name, then all else that it is called."""
        about = self.shelf.about()
        names = (about.name, *self.game.digest.names.all, *about.aliases, self.id)
        return list(dict.fromkeys(filter(None, names)))

    @property
    def name(self) -> str:
        return self.names[0]

    @cached_property
    def index(self) -> Index:
        def build() -> Index:
            return Index.build(self.shelf.sources(), self.game.digest)

        if not self.files:  # asking alone writes nothing
            return build()
        made_from = self.stamp + files.stamp([self.game.digest.folder / "rules.toml"])
        return Index.cached(self.library.indexes / f"{self.id}.sqlite", made_from, build)

    def rule(
        self,
        checker: str,
        inputs: Mapping[str, object],
        language: Language,
        unsure: Sequence[str] = (),
    ) -> Answer:
        outcome = self.game.rule(checker, inputs, language, unsure=unsure)
        deciding = terms(outcome.ruling.verdict, language) if outcome.ruling else ()
        return Answer(
            status=outcome.status,
            game=self.id,
            ruling=outcome.ruling,
            missing=list(outcome.missing),
            citations=self.cite_rules(outcome.rules, language, deciding),
            message=outcome.message,
            language=language,
            understood=None if outcome.ruling else Understood(outcome.checker, outcome.inputs),
            prompts=outcome.missing,
        )

    def cite_rules(
        self, rules: Iterable[str], language: Language, deciding: Collection[str] = ()
    ) -> list[Citation]:
        entries = {entry.number: entry for rule in rules for entry in self.index.stating(rule)}
        return [self.cite(entry, language, deciding) for entry in entries.values()]

    def cite(self, entry: Entry, language: Language, deciding: Collection[str] = ()) -> Citation:
        """The user's own text or, where they have none of the rule, our summary."""
        passage = entry.passage
        rules = tuple(f"{self.id}.{rule}" for rule in passage.rules)
        id, heading, text = passage.id, passage.heading, passage.text
        if entry.file is None:
            rule = self.game.digest.rules[passage.id]
            id, heading, text = rules[0], rule.title[language], rule.summary[language]
        return Citation(
            id=id,
            origin="rulebook" if entry.file else "digest",
            heading=heading,
            text=text,
            file=entry.file,
            page=passage.page,
            lines=passage.lines,
            doubts=passage.doubts,
            kind=passage.kind,
            scope=passage.scope,
            rules=rules,
            highlights=tuple(
                word.span()
                for word in spans(text)
                if not stems(fold_word(word[0])).isdisjoint(deciding)
            ),
        )

    def caveats(self, entry: Entry, language: Language) -> list[Caveat]:
        """Where this passage is wrong or silent."""
        return [
            Caveat(flaw[language], flaw.standing, f"{self.id}.{rule}")
            for rule, flaw in self.game.digest.caveats.values()
            if rule in entry.passage.rules
        ]
