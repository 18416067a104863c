"""Open a game, built in or ingested, by its id or by any of its names."""

from contextlib import suppress

from referee.answering.rulebook import Rulebook
from referee.errors import LibraryError, UsageError
from referee.games import built_in
from referee.library.catalogue import Catalogue
from referee.library.home import Library, is_game_id
from referee.text.spelling import did_you_mean
from referee.text.words import slug


class Rulebooks:
    def __init__(self, library: Library) -> None:
        self.library = library
        self.catalogue = Catalogue(library)
        self._open: dict[str, Rulebook] = {}

    def ids(self) -> list[str]:
        return sorted({*built_in(), *self.library.ids()})

    def names(self) -> dict[str, str]:
        """Each name that the games go by, as a slug, with the game's id."""
        names = {
            slug(name): id for id, game in built_in().items() for name in game.digest.names.all
        }
        names |= {slug(alias): id for alias, id in self.catalogue.aliases().items()}
        return names | {id: id for id in self.ids()}

    def spoken_names(self, only: Rulebook | None = None) -> dict[str, str]:
        """The names to look for in a question: a built-in game also goes by its first word."""
        names = self.names() if only is None else dict.fromkeys(map(slug, only.names), only.id)
        ids = set(built_in()) & set(names.values())
        return {id.split("-")[0]: id for id in ids if only is None} | names

    def open(self, id: str) -> Rulebook:
        """Open a game by its exact id. It is cached for as long as its files do not change."""
        fresh = Rulebook(self.library, id)
        if id not in self._open or self._open[id].stamp != fresh.stamp:
            self._open[id] = fresh
        return self._open[id]

    def refresh(self, id: str) -> None:
        """Catalogue a game that has just changed, and derive its checkers, so no question waits."""
        self.catalogue.update(id)
        with suppress(LibraryError):  # damage is for `games` to tell
            self.open(id).derived  # noqa: B018 (reading it makes it)

    def named(self, name: str) -> Rulebook:
        """Open a game by its id, its name or an alias. Raises UsageError if there is none."""
        if is_game_id(name) and (rulebook := self.open(name)).exists:
            return rulebook
        names = self.spoken_names()
        if slug(name) in names and (rulebook := self.open(names[slug(name)])).exists:
            return rulebook
        raise UsageError(
            f"There is no game “{name[:100]}”.{did_you_mean(slug(name), set(names.values()))} "
            "`referee games` lists them, and `referee ingest FILE` adds one."
        )
