"""A game with the checkers that its players wrote. One that is not sound gives no ruling."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from referee.answering.own_checkers.checker import OwnChecker, reading
from referee.errors import UsageError
from referee.library.index import Index
from referee.library.indexing import Entry
from referee.library.own_checkers import working
from referee.rules.digest import Digest, Labels, Rule, Saying
from referee.rules.game import AnyChecker, Game
from referee.understanding import Situation


class OwnGame(Game):
    """The files are read when a checker, a rule or a number is first needed."""

    def __init__(self, base: Game, paths: list[Path], index: Callable[[], Index]) -> None:
        super().__init__(base.id, _Joined(base.digest, self._games), self._checkers)
        self.base, self._paths, self._index = base, paths, index

    @cached_property
    def written(self) -> dict[str, OwnChecker]:
        checkers = (OwnChecker(path, self.base, self._index) for path in self._paths)
        return {each.name: each for each in checkers}

    @property
    def sound(self) -> list[OwnChecker]:
        return [each for each in self.written.values() if not each.mistakes]

    def checker(self, id: str) -> AnyChecker:
        if id not in self.checkers and (broken := self.written.get(id)):
            raise UsageError(broken.complaint)
        return super().checker(id)

    def understand(self, question: str) -> Situation | None:
        return reading(question, self.base, self.sound)

    def stating(self, rule: str) -> list[Entry]:
        found = (each for each in self.sound if working.rule_of(each.name) == rule)
        return [entry for each in found for entry in each.entries]

    def _games(self) -> list[Game]:
        return [self.base, *(each.game for each in self.sound)]

    def _checkers(self) -> list[AnyChecker]:
        return [checker for game in self._games() for checker in game.checkers.values()]


class _Joined(Digest):
    def __init__(self, base: Digest, games: Callable[[], list[Game]]) -> None:
        super().__init__(base.folder)
        self._games = games

    @cached_property
    def rules(self) -> dict[str, Rule]:
        return {id: each for game in self._games() for id, each in game.digest.rules.items()}

    @cached_property
    def labels(self) -> dict[str, Labels]:
        return {id: each for game in self._games() for id, each in game.digest.labels.items()}

    @cached_property
    def sayings(self) -> dict[str, Saying]:
        return {id: each for game in self._games() for id, each in game.digest.sayings.items()}
