"""Add files to the library. One that fails leaves the library as it was, and the rest go on."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path

from referee.answering.rulebooks import Rulebooks
from referee.api.upkeep.reporting import correction_report, nothing_ingested, source_report
from referee.api.upkeep.reports import Failure, Ingested, IngestReport
from referee.errors import (
    LibraryError,
    MissingTesseractError,
    PasswordError,
    UnreadableFileError,
    UsageError,
)
from referee.games import built_in
from referee.ingest import pipeline
from referee.ingest.ahead import readings
from referee.ingest.document import Reading
from referee.ingest.gather import Found, gather
from referee.library.changes import Corrections
from referee.library.files import guarded
from referee.library.source import Role

Progress = Callable[[str, int, int], None]  # a file's name, its pages read, its pages in all


@dataclass
class Ingest:
    rulebooks: Rulebooks
    language: str | None
    password: str | Callable[[str], str] | None
    progress: Progress | None
    role: Role | None = None  # None: a rulebook, unless it replaces a file that is not
    report: IngestReport = field(default_factory=lambda: IngestReport([], [], {}))
    _given: dict[tuple[str, str], Found] = field(default_factory=dict)  # by game and name

    def files(self, paths: Iterable[Path], game: str | None) -> IngestReport:
        if self.role in ("errata", "faq") and game is None:
            raise UsageError(
                f"Say which game it is for: referee ingest FILE --game G --{self.role}"
            )
        if game is not None:
            self.rulebooks.library.shelf(game)  # refuses a bad id before any work
        names = {} if game else self.rulebooks.names()
        for guess, group in groupby(gather(paths), key=lambda found: game or found.game):
            self._add(list(group), names.get(guess, guess), is_sure=bool(game))
        return self._closed()

    def again(self, game: str) -> IngestReport:
        rulebook = self.rulebooks.named(game)
        if not (originals := rulebook.shelf.originals()):
            raise nothing_ingested(rulebook.id)
        for file, path, language in originals:
            found = Found(path, file, rulebook.id)
            with self._noting_failure(found):
                self._save(found, self._read(found, self.language or language), rulebook.id)
        return self._closed()

    def _closed(self) -> IngestReport:
        for game in {each.game: None for each in self.report.ingested}:
            shelf = self.rulebooks.library.shelf(game)
            self.rulebooks.catalogue.note(game)
            with suppress(LibraryError):  # damage elsewhere in the game is for `games` to tell
                fits = shelf.corrected()[1] if shelf.load(Corrections).corrections else []
                if unfit := [correction_report(fit) for fit in fits if fit.state == "unfit"]:
                    self.report.unfit[game] = unfit
        return self.report

    def _add(self, group: list[Found], game: str, is_sure: bool) -> None:
        """Files whose names suggest one game are recognised together, as pages of one book."""
        new, drafts = [], {}
        for found in group:
            with self._noting_failure(found):
                if not self._is_held(found, [game] if is_sure else [game, *built_in()]):
                    new.append(found)
        for found, read in readings(new, lambda found: self._read(found, self.language)):
            with self._noting_failure(found):
                if not is_sure:
                    drafts[found] = read()
                else:
                    self._take(found, read(), game)
        if drafts:
            digests = {id: each.digest for id, each in built_in().items()}
            paths = {_shown(found) for found in group}
            held = {each.game for each in self.report.ingested if each.path in paths}
            game = pipeline.recognise(drafts.values(), digests) or min(held, default=game)
        for found, draft in drafts.items():
            with self._noting_failure(found):
                self._take(found, draft, game)

    def _take(self, found: Found, draft: pipeline.Draft, game: str) -> None:
        """A file replaces an earlier one of its name, but never one that came with it."""
        if self._is_held(found, [game]):  # a copy of a file just saved
            return
        if other := self._given.get((game, found.file)):
            raise UnreadableFileError(
                f"It has the name of {_shown(other)}, and would replace it. "
                "Rename one of them, or ingest the folder that holds both."
            )
        self._save(found, draft, game)
        self._given[game, found.file] = found

    def _is_held(self, found: Found, games: list[str]) -> bool:
        for game in games:
            shelf = self.rulebooks.library.shelf(game)
            if source := shelf.holds(found.path):
                if source.file == found.file:
                    self._given[game, found.file] = found
                if self.role not in (None, source.role):  # the same file, as something else
                    self._save(
                        replace(found, file=source.file), self._read(found, self.language), game
                    )
                    return True
                held = source_report(source)
                self.report.ingested.append(
                    Ingested(path=_shown(found), game=game, change="unchanged", source=held)
                )
                return True
        return False

    def _read(self, found: Found, language: str | None) -> pipeline.Draft:
        def read(password: str | None) -> pipeline.Draft:
            cache = self.rulebooks.library.cache / "ocr"
            return pipeline.read(found.path, Reading(language, password, cache, progress))

        def progress(done: int, pages: int) -> None:
            if self.progress:
                self.progress(found.file, done, pages)

        progress(0, 1)
        if not callable(self.password):
            return read(self.password)
        try:
            return read(None)
        except PasswordError:
            return read(self.password(found.file))

    def _save(self, found: Found, draft: pipeline.Draft, game: str) -> None:
        rulebook = self.rulebooks.open(game)
        source = pipeline.finish(draft, found.file, _sha256(found.path), rulebook.game.digest)
        if not any(passage.kind != "noise" for passage in source.passages):
            raise UnreadableFileError(" ".join(["No text was found in it.", *source.warnings[:3]]))
        source.role = self.role or rulebook.shelf.role(found.file)
        for passage in source.passages if source.role != "rulebook" else ():
            passage.rules = ()  # it may quote a rule, and is not that rule
        with self.rulebooks.library.writing():
            is_known = rulebook.shelf.has(found.file)
            rulebook.shelf.save(source, found.path)
        self.report.ingested.append(
            Ingested(
                path=_shown(found),
                game=game,
                change="replaced" if is_known else "added",
                source=source_report(source),
            )
        )

    @contextmanager
    def _noting_failure(self, found: Found) -> Iterator[None]:
        try:
            with guarded(self.rulebooks.library.folder):
                yield
        except (UnreadableFileError, MissingTesseractError) as error:
            self.report.failures.append(Failure(_shown(found), str(error), error.exit_code))
        except LibraryError as error:
            if not any(each.change != "unchanged" for each in self.report.ingested):
                raise
            raise LibraryError(
                f"{error} The files before {found.file} were ingested: run it again for the rest."
            ) from error


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _shown(found: Found) -> str:
    """Its path as text: the disk may hold bytes that are none, and that JSON would refuse."""
    return str(found.path).encode(errors="replace").decode()
