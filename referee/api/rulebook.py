"""All that is known of one game: its checkers, its digest and the user's own files."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import count
from typing import TYPE_CHECKING

from referee.api import amending
from referee.api.answer import Answer, Citation, Understood
from referee.games import built_in
from referee.library import files
from referee.library.changes import About, Numbers
from referee.library.home import Library
from referee.library.index import Index
from referee.library.indexing import Entry
from referee.library.shelf import CHECKER
from referee.library.subjects import with_subjects
from referee.rules.digest import Digest
from referee.rules.game import Game
from referee.rules.inputs import Whole
from referee.rules.ruling import Caveat
from referee.situation import Situation, understand
from referee.text.terms import stems, terms
from referee.text.words import Language, fold_word, spans

if TYPE_CHECKING:
    from referee.api.own_game import OwnGame

LARGEST_NUMBER = 999


class Rulebook:
    def __init__(self, library: Library, id: str) -> None:
        self.id = id
        self.library = library
        self.shelf = library.shelf(id)
        self.files = self.shelf.files()
        self.stamp = files.stamp(self.files)  # before they are read, in case one is replaced
        self.base = built_in().get(id) or Game(id, Digest(self.shelf.folder), list)

    @cached_property
    def own(self) -> "OwnGame | None":
        """The game with the players' own checkers, if they have any."""
        if paths := [path for path in self.files if path.name.endswith(CHECKER)]:
            from referee.api.own_game import OwnGame  # most games have none, and never load it

            return OwnGame(self.base, paths, lambda: self.index)
        return None

    @property
    def game(self) -> Game:
        return self.own or self.base

    def understand(self, question: str) -> Situation | None:
        return self.own.understand(question) if self.own else understand(question, self.base)

    def stating(self, rule: str) -> list[Entry]:
        return (self.own.stating(rule) if self.own else []) or self.index.stating(rule)

    @property
    def exists(self) -> bool:
        return self.id in built_in() or bool(self.files)

    @cached_property
    def names(self) -> list[str]:
        """Its name, then all else that it is called."""
        return self.names_with(self.shelf.about())

    def names_with(self, about: About) -> list[str]:
        names = (about.name, *self.game.digest.names.all, *about.aliases, self.id)
        return list(dict.fromkeys(filter(None, names)))

    @property
    def name(self) -> str:
        return self.names[0]

    @cached_property
    def index(self) -> Index:
        def build() -> Index:
            digest = self.base.digest  # own checkers find their passages in this index
            return Index.build(with_subjects(self.shelf.sources(), digest), digest)

        if not self.files:  # asking alone writes nothing
            return build()
        made_from = self.stamp + files.stamp([self.game.digest.folder / "rules.toml"])
        return Index.cached(self.library.indexes / f"{self.id}.sqlite", made_from, build)

    @cached_property
    def house(self) -> dict[str, int]:
        """The named numbers that the players have set, less any that the rules cannot take."""
        return {
            name: value
            for name, value in self.shelf.load(Numbers).numbers.items()
            if name in self.game.digest.numbers
            and self.allowed(name).low <= value <= self.allowed(name).high
        }

    def allowed(self, number: str) -> Whole:
        _, printed = self.game.digest.numbers[number]
        return Whole(printed.least, max(LARGEST_NUMBER, 10 * (printed.value or 0)))

    @cached_property
    def amendments(self) -> list[Entry]:
        """The passages of errata, FAQs and notes, with which the index starts."""
        found = []
        for number in count(1):
            entries = self.index.around(number, 0)
            if not entries or entries[0].passage.role == "rulebook":
                break
            found += [entry for entry in entries if entry.passage.answers]
        return found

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
            outcome.ruling.caveats += amending.caveats(citations, language)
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
        entries = {entry.number: entry for rule in rules for entry in self.stating(rule)}
        printed = [self.cite(entry, language, deciding) for entry in entries.values()]
        return amending.beside(self, printed, language)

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
