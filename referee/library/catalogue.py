"""The index across all games: which games use a word, and each game's aliases."""

import math
import os
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from referee.errors import LibraryError
from referee.library.database import create_tables, is_locked
from referee.library.home import Library
from referee.shipped import INDEXES
from referee.text.terms import terms

T = TypeVar("T")
_LOCK_SECONDS = 5
_ADD_ALIAS = "INSERT INTO aliases VALUES (?, ?)"
_RAREST = 9  # one digit
_UNSEEN = 30  # passages added to each book, so that not every word of a short one is common


class Catalogue:
    def __init__(self, library: Library) -> None:
        self.library = library
        self.path = library.indexes / "_catalogue-2.sqlite"  # numbered by its format
        self._missed = self.path.with_suffix(".missed")  # stands once an update has met a lock
        self._was_locked = False

    def update(self, game: str) -> None:
        """Index a game that has changed now, so that no question has to wait for it."""

        def enter(database: sqlite3.Connection) -> None:
            query = "SELECT 1 FROM games WHERE id = ? AND changed = ?"
            if not database.execute(query, (game, self._modified(game))).fetchone():
                self._index_game(database, game)

        if not self._on_disk(enter, catch_up=False):
            with suppress(OSError):
                self._missed.touch()

    def aliases(self) -> dict[str, str]:
        """Each alias with its game. Games that were copied in by hand are indexed first."""

        def look(database: sqlite3.Connection) -> dict[str, str]:
            indexed = {id for (id,) in database.execute("SELECT id FROM games WHERE changed != 0")}
            for game in self.library.ids():
                if game not in indexed:
                    self._index_game(database, game)
            return dict(database.execute("SELECT alias, id FROM aliases JOIN games USING (number)"))

        return self._use(look, catch_up=False)

    def using(self, wanted: Iterable[str]) -> dict[str, dict[str, float]]:
        """For each term, the games whose files have it, and about what share of their passages."""
        query = "SELECT id, term FROM uses JOIN games ON number = doc WHERE term BETWEEN ? AND ?"

        def look(database: sqlite3.Connection) -> dict[str, dict[str, float]]:
            return {
                term: {
                    id: 0.5 ** int(marked[-1])
                    for id, marked in database.execute(query, (f"{term}_0", f"{term}_{_RAREST}"))
                }
                for term in wanted
            }

        return self._use(look, catch_up=True)

    def _use(self, work: Callable[[sqlite3.Connection], T], catch_up: bool) -> T:
        """Run `work` on the saved catalogue or, if that cannot be used, on one in memory."""
        (result,) = self._on_disk(work, catch_up) or [self._run(":memory:", work, True)]
        return result

    def _on_disk(self, work: Callable[[sqlite3.Connection], T], catch_up: bool) -> list[T]:
        """The result of `work`, unless the file is locked or read-only. Damage is mended."""
        if not os.path.isdir(self.library.corpus):  # noqa: PTH112 (Path raises if it is forbidden)
            return []  # asking alone writes nothing
        for is_retry in (False, True):
            with suppress(OSError):
                self.path.parent.mkdir(exist_ok=True)
                is_behind = self._missed.exists()
                try:
                    result = self._run(self.path, work, catch_up or is_retry or is_behind)
                except (sqlite3.Error, UnicodeError) as error:
                    self._was_locked = is_locked(error)
                    if self._was_locked:
                        return []
                    self.path.unlink()
                    continue
                self._was_locked = False
                if is_behind:
                    self._missed.unlink()
                return [result]
        return []

    def _run(self, place: Path | str, work: Callable[[sqlite3.Connection], T], catch_up: bool) -> T:
        seconds = 0 if self._was_locked else _LOCK_SECONDS  # one wait is enough
        with closing(sqlite3.connect(place, timeout=seconds)) as database, database:
            create_tables(database, INDEXES / "catalogue.sql")
            if catch_up:
                self._catch_up(database)
            return work(database)

    def _catch_up(self, database: sqlite3.Connection) -> None:
        """Index again the games that were copied in, changed or deleted by hand."""
        indexed = dict(database.execute("SELECT id, changed FROM games"))
        for game in self.library.ids():
            if indexed.pop(game, None) != self._modified(game):
                self._index_game(database, game)
        database.executemany("DELETE FROM games WHERE id = ?", ((game,) for game in indexed))

    def _modified(self, game: str) -> int:
        """When the game's folder last changed, or 0 if it is gone."""
        try:
            return os.stat(f"{self.library.corpus}/{game}").st_mtime_ns  # noqa: PTH116 (speed)
        except OSError:
            return 0

    def _index_game(self, database: sqlite3.Connection, game: str) -> None:
        from referee.text.icons import without_icons  # a question seldom gets here

        store, changed = self.library.store(game), self._modified(game)
        counts, passages = Counter[str](), _UNSEEN
        aliases: list[str] = []
        try:
            about = store.about()
            aliases = [name for name in (about.name, *about.aliases) if name]
            for source in store.sources():
                for passage in (each for each in source.passages if each.answers):
                    text = without_icons(f"{passage.heading or ''} {passage.text}")
                    counts.update(set(terms(text, source.language_of(passage))))
                    passages += 1
        except LibraryError:  # it keeps its words, so that a question on it hears of the damage
            query = "SELECT number FROM games WHERE id = ?"
            if known := database.execute(query, (game,)).fetchone():
                database.execute("UPDATE games SET changed = ? WHERE id = ?", (changed, game))
                database.execute("DELETE FROM aliases WHERE number = ?", known)
                database.executemany(_ADD_ALIAS, [(alias, *known) for alias in aliases])
                return
        rarities = {term: round(math.log2(passages / count)) for term, count in counts.items()}
        used = (f"{term}_{min(_RAREST, rarity)}" for term, rarity in rarities.items())
        # It gets a new number, which leaves its old words and aliases with no game.
        query = "INSERT OR REPLACE INTO games (id, changed) VALUES (?, ?)"
        number = database.execute(query, (game, changed)).lastrowid
        database.execute("INSERT INTO words (rowid, used) VALUES (?, ?)", (number, " ".join(used)))
        database.executemany(_ADD_ALIAS, [(alias, number) for alias in aliases])
