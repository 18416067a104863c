"""One game as these players have it: its checkers, their files and their house numbers."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import count
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from referee.answering import summaries
from referee.answering.answer import Citation
from referee.answering.dice_tables import DiceTables
from referee.errors import LibraryError
from referee.games import built_in
from referee.library import derivations, files
from referee.library.changes import About, Corrections, Numbers
from referee.library.game_store import CHECKER
from referee.library.home import Library
from referee.library.index import Index
from referee.library.indexing import Entry
from referee.library.source import Passage
from referee.library.subjects import with_subjects
from referee.rules.digest import Digest
from referee.rules.game import AnyChecker, Game, Rejected
from referee.rules.inputs import Whole
from referee.rules.points import summary_checker
from referee.rules.roll_checker import ROLL, roll_checker
from referee.shipped import CORPUS
from referee.text.phrase import Phrase
from referee.text.sentences import sentence_with_most
from referee.text.terms import stems
from referee.text.words import Language, fold_word, spans

if TYPE_CHECKING:
    from referee.answering.derived.loading import DerivedCheckers
    from referee.answering.own_checkers.loading import CheckerFile

LARGEST_NUMBER = 999
_MOST_NAMED = 3  # doubts of one passage
_IN_DOUBT = Phrase("Read with doubt: {texts}.", "Lecture douteuse : {texts}.")
_UNNAMED = Phrase("Icon with no name: {texts}.", "Icône sans nom : {texts}.")
_SEE_PAGE = Phrase(
    "Check the original: referee page {game} {id}",
    "Vérifiez sur l'original : referee page {game} {id}",
)


class Edition:
    """A snapshot: each part is read when first needed, and `stamp` tells when it is stale."""

    def __init__(self, library: Library, id: str) -> None:
        self.id = id
        self.library = library
        self.store = library.store(id)
        self.files = self.store.files()
        self.stamp = files.stamp(self.files)  # before they are read, in case one is replaced
        # The game as we ship it. One that is not built in has an empty digest and no checker.
        self.base = built_in().get(id) or Game(id, Digest(CORPUS / id), list)
        self.game = self.base.with_checkers(self._checkers)
        self.dice_tables = DiceTables(lambda: self.index.dice_rows() if self.files else [])

    def _checkers(self) -> Iterator[AnyChecker | Rejected]:
        """The checkers that come from the library. A new source of checkers is added here."""
        yield roll_checker(self.dice_tables)
        yield from (file.checker for file in self.own_checkers.values())
        if self.id in built_in():
            yield summary_checker(self.base.digest)
        with suppress(LibraryError):  # damage stops a question, but no listing of checkers
            yield from self.derived.checkers() if self.derived else ()

    @cached_property
    def derived(self) -> "DerivedCheckers | None":
        """The checkers that were read from the players' rulebooks. None if there are none."""
        sources = self.store.source_files()
        made_from = files.stamp([*sources, self.store.folder / Corrections.FILE])
        path = self.library.derivation_path(self.id)
        if not sources or not (data := derivations.cached(path, made_from, self._derive)):
            return None
        from referee.answering.derived.loading import DerivedCheckers  # slow to import

        taken = {ROLL, *self.base.digest.labels, *self.own_checkers}
        cited = {id for each in self.own_checkers.values() for id in each.passages}
        return DerivedCheckers(self.store, data, taken, cited)

    @cached_property
    def has_failed_pages(self) -> bool:
        return any(self.store.read(each).failed_pages for each in self.store.source_files())

    def _derive(self) -> bytes:
        """A book that states a built-in game's rules is left to that game's checkers."""
        sources = self.store.corrected()[0]
        if not (books := [each for each in sources if not any(p.rules for p in each.passages)]):
            return b""
        from referee.ingest.derive import derive  # it loads spaCy

        return msgspec.msgpack.encode(found) if (found := derive(books)).rules else b""

    @cached_property
    def own_checkers(self) -> "dict[str, CheckerFile]":
        """The checkers' files that the players wrote, by name, with or without mistakes."""
        if not (paths := [path for path in self.files if path.name.endswith(CHECKER)]):
            return {}
        from referee.answering.own_checkers.loading import CheckerFile  # slow, and seldom needed

        loaded = (CheckerFile(path, "own", self.base, lambda: self.index) for path in paths)
        return {each.name: each for each in loaded}

    @property
    def exists(self) -> bool:
        return self.id in built_in() or bool(self.files)

    @cached_property
    def names(self) -> list[str]:
        """Its name, then its aliases."""
        return self.names_with(self.store.about())

    def names_with(self, about: About) -> list[str]:
        given = [name for name in (about.name, *self.base.digest.names.all) if name]
        return list(dict.fromkeys((*(given or [self.id]), *about.aliases, self.id)))

    @property
    def name(self) -> str:
        return self.names[0]

    @cached_property
    def index(self) -> Index:
        digest = self.base.digest  # not the game's: own checkers look their passages up in here

        def build() -> Index:
            return Index.build(with_subjects(self.store.sources(), digest), digest)

        if not self.files:  # asking alone writes nothing
            return build()
        made_from = self.stamp + files.stamp([digest.folder / "rules.toml"])
        return Index.cached(self.library.index_path(self.id), made_from, build)

    @cached_property
    def house(self) -> dict[str, int]:
        """The named numbers that the players have set, less any that the rules cannot take."""
        return {
            name: value
            for name, value in self.store.load(Numbers).numbers.items()
            if name in self.game.digest.numbers
            and self.allowed(name).low <= value <= self.allowed(name).high
        }

    def number(self, name: str) -> int | None:
        """A named number as these players have it. None if the game has none of that name."""
        _, printed = self.game.digest.numbers.get(name, ("", None))
        return self.house.get(name, printed.value if printed else None)

    def allowed(self, number: str) -> Whole:
        """The range that a house rule may give to a named number."""
        _, printed = self.game.digest.numbers[number]
        return Whole(printed.least, max(LARGEST_NUMBER, 10 * (printed.value or 0)))

    @cached_property
    def amendments(self) -> list[Entry]:
        """The passages of errata, FAQs and notes, which come first in the index."""
        found = []
        for number in count(1) if self.files else ():
            entries = self.index.around(number, 0)
            if not entries or entries[0].passage.role == "rulebook":
                break
            found += [entry for entry in entries if entry.passage.answers]
        return found

    def stating(self, id: str) -> list[Entry]:
        """The passages that state a rule or, where the players' files have none, our summary."""
        rule = self.game.digest.rules.get(id)
        if rule and rule.passages:
            return [
                replace(entry, passage=replace(entry.passage, rules=(*entry.passage.rules, id)))
                for entry in filter(None, map(self.index.with_id, rule.passages))
            ]
        if rule and not self.files:  # this saves building an index
            summary = Passage(id=id, kind=rule.kind, text="", raw="", scope=rule.scope, rules=(id,))
            return [Entry(0, summary)]
        return self.index.stating(id)

    def summary(self, rule: str, language: Language) -> str:
        return summaries.summary(self.game.digest, self.house, rule, language)

    def cite(self, entry: Entry, language: Language, deciding: Collection[str] = ()) -> Citation:
        """The citation of an entry. Words with a stem in `deciding` are highlighted."""
        passage = entry.passage
        rules = tuple(f"{self.id}.{rule}" for rule in passage.rules)
        id, heading, text = passage.id, passage.heading, passage.text
        if entry.file is None:
            rule = self.game.digest.rules[passage.id]
            id, heading, text = rules[0], rule.title[language], self.summary(id, language)
        is_note = passage.role == "note"
        highlights = tuple(
            word.span()
            for word in spans(text)
            if not stems(fold_word(word[0])).isdisjoint(deciding)
        )
        return Citation(
            id=id,
            origin="house_rule" if is_note else "rulebook" if entry.file else "digest",
            heading=heading,
            text=text,
            file=None if is_note else entry.file,
            page=passage.page,
            lines=passage.lines,
            doubts=passage.doubts,
            check=self._check(passage, language) if passage.doubts else None,
            kind=passage.kind,
            role=passage.role,
            scope=passage.scope,
            rules=rules,
            highlights=highlights,
            deciding=sentence_with_most(text, highlights),
            section=passage.section,
        )

    def _check(self, passage: Passage, language: Language) -> str:
        """Name a passage's doubts, and the command that shows its page."""
        icons = [doubt.text for doubt in passage.doubts if doubt.reason == "icon"]
        others = [f"“{doubt.text}”" for doubt in passage.doubts if doubt.reason != "icon"]
        said = [
            phrase.say(
                language, texts=", ".join(texts[:_MOST_NAMED]) + "…" * bool(texts[_MOST_NAMED:])
            )
            for phrase, found in ((_IN_DOUBT, others), (_UNNAMED, icons))
            if (texts := list(dict.fromkeys(found)))
        ]
        return " ".join([*said, _SEE_PAGE.say(language, game=self.id, id=passage.id)])
