"""The library's folder, its game ids and its write lock.

`corpus/` holds the data; `indexes/` and `cache/` can be deleted and made again.
"""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from referee.errors import LibraryError, UsageError
from referee.library import files
from referee.library.game_store import GameStore
from referee.library.source import FORMAT
from referee.text.words import slug

LONGEST_ID = 80
SITTING = "sittings/table.json"
_ID = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
_LOCK_SECONDS = 120


def is_game_id(text: str) -> bool:
    is_plain = len(text) <= LONGEST_ID and bool(_ID.fullmatch(text))
    return is_plain and not files.DEVICE.fullmatch(text)


def id_for(name: str) -> str:
    """A valid game id made from a name."""
    id = slug(name)[:LONGEST_ID].strip("-")
    return id if is_game_id(id) else f"game-{id}".strip("-")


class Library:
    def __init__(self, folder: Path | str | None = None) -> None:
        self.folder = files.expanded(folder or os.environ.get("REFEREE_HOME") or _default())
        self.corpus = self.folder / "corpus"
        self.indexes = self.folder / "indexes"
        models = os.environ.get("REFEREE_MODELS")
        self.reranker = (files.expanded(models) if models else self.folder / "models") / "reranker"
        self.cache = self.folder / "cache"
        self._marker = self.folder / "library.json"
        self._format()  # refuses a newer one

    def installed_reranker(self) -> Path | None:
        """The optional model's folder. The library's serves if $REFEREE_MODELS has none."""
        folders = (self.reranker, self.folder / "models" / "reranker")
        return next(filter(os.path.isdir, folders), None)

    def _format(self) -> int:
        if not os.path.isfile(self._marker):  # noqa: PTH113 (Path raises in a forbidden folder)
            return 0
        remedy = "Delete it: it will be made again."
        return files.read_json(self._marker, files.Versioned, remedy).format

    def store(self, game: str) -> GameStore:
        if not is_game_id(game):
            raise UsageError(
                f"“{game[:100]}” is no game id: one is lower case with hyphens, "
                f"such as {id_for(game)}."
            )
        return GameStore(self.corpus / game)

    def index_path(self, game: str) -> Path:
        return self.indexes / f"{game}.sqlite"

    def derivation_path(self, game: str) -> Path:
        return self.indexes / f"{game}.derived"

    def forget(self, game: str) -> None:
        """Delete what was made from a game's corpus."""
        for path in (self.index_path(game), self.derivation_path(game)):
            path.unlink(missing_ok=True)

    def ids(self) -> list[str]:
        """The ids of the games' folders. One may be empty, if its first ingest was cut short."""
        try:
            return sorted(filter(is_game_id, os.listdir(self.corpus)))  # noqa: PTH208 (speed)
        except OSError:
            return []

    def move(self, game: str, to: str) -> None:
        with suppress(OSError):
            (self.corpus / to).rmdir()  # left empty by an ingest that was cut short
        self.forget(game)
        files.move(self.corpus / game, self.corpus / to)

    def discard(self, game: str) -> None:
        """Remove a game atomically: its folder is moved aside, and then deleted."""
        with self.scratch() as scratch:
            self.forget(game)
            files.move(self.corpus / game, scratch / game)

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """A temporary folder on the corpus's disk, which readers ignore. Hold the lock first."""
        work = self.corpus / f"{files.UNFINISHED}work"
        shutil.rmtree(work, ignore_errors=True)
        (folder := work / os.urandom(4).hex()).mkdir(parents=True)  # what is read-only has stayed
        try:
            yield folder
        finally:
            shutil.rmtree(work, ignore_errors=True)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold the write lock. Readers need none, since each file is replaced atomically."""
        from filelock import FileLock, Timeout  # slow to import, and asking never writes

        with files.reporting_os_errors(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
            try:
                with FileLock(self.folder / ".lock", timeout=_LOCK_SECONDS):
                    # First, so that an older release never meets a newer file unwarned.
                    if self._format() < FORMAT:
                        files.write_json(self._marker, files.Versioned(FORMAT))
                    yield
            except Timeout as error:
                raise LibraryError(
                    f"Another referee is writing to {self.folder}. Try again when it has finished."
                ) from error


def _default() -> Path:
    from platformdirs import user_data_path

    try:
        return user_data_path("referee", appauthor=False)
    except (RuntimeError, OSError, KeyError, ValueError) as error:  # each system has its own
        raise LibraryError(
            f"There is no folder for the library ({error}). Set REFEREE_HOME to one."
        ) from error
