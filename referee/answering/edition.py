"""One game as these players have it: its checkers and digest, their files and their numbers."""

from functools import cached_property
from itertools import count
from typing import TYPE_CHECKING

from referee.games import built_in
from referee.library import files
from referee.library.changes import About, Numbers
from referee.library.home import Library
from referee.library.index import Index
from referee.library.indexing import Entry
from referee.library.shelf import CHECKER
from referee.library.source import Passage
from referee.library.subjects import with_subjects
from referee.rules.digest import Digest
from referee.rules.game import Game
from referee.rules.inputs import Whole
from referee.shipped import CORPUS
from referee.text.utterance import Utterance
from referee.understanding import Situation, understand

if TYPE_CHECKING:
    from referee.answering.own_checkers.game import OwnGame

LARGEST_NUMBER = 999


class Edition:
    def __init__(self, library: Library, id: str) -> None:
        self.id = id
        self.library = library
        self.shelf = library.shelf(id)
        self.files = self.shelf.files()
        self.stamp = files.stamp(self.files)  # before they are read, in case one is replaced
        # Any other game has no folder among ours, and so an empty digest.
        self.base = built_in().get(id) or Game(id, Digest(CORPUS / id), list)

    @cached_property
    def own(self) -> "OwnGame | None":
        """The game with the players' own checkers, if they have any."""
        if paths := [path for path in self.files if path.name.endswith(CHECKER)]:
            from referee.answering.own_checkers.game import OwnGame  # most games never need it

            return OwnGame(self.base, paths, lambda: self.index)
        return None

    @property
    def game(self) -> Game:
        return self.own or self.base

    def understand(self, question: str) -> Situation | None:
        return (
            self.own.understand(question)
            if self.own
            else understand(Utterance(question), self.base)
        )

    def stating(self, rule: str) -> list[Entry]:
        if not self.files and (ours := self.base.digest.rules.get(rule)):  # no index is needed
            summary = Passage(
                id=rule, kind=ours.kind, text="", raw="", scope=ours.scope, rules=(rule,)
            )
            return [Entry(0, summary)]
        return (self.own.stating(rule) if self.own else []) or self.index.stating(rule)

    @property
    def exists(self) -> bool:
        return self.id in built_in() or bool(self.files)

    @cached_property
    def names(self) -> list[str]:
        """Its name, then all else that it is called."""
        return self.names_with(self.shelf.about())

    def names_with(self, about: About) -> list[str]:
        given = [name for name in (about.name, *self.game.digest.names.all) if name]
        return list(dict.fromkeys((*(given or [self.id]), *about.aliases, self.id)))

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
        return Index.cached(self.library.index_path(self.id), made_from, build)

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
        for number in count(1) if self.files else ():
            entries = self.index.around(number, 0)
            if not entries or entries[0].passage.role == "rulebook":
                break
            found += [entry for entry in entries if entry.passage.answers]
        return found
