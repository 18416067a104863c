"""Ingest files into the library. A file that fails changes nothing, and the others go on."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from referee.answering.derived import choices
from referee.answering.rulebooks import Rulebooks
from referee.api.upkeep import health
from referee.api.upkeep.reports import Failure, IngestChange, Ingested, IngestReport
from referee.api.upkeep.shared import nothing_ingested, source_report, unfit_reports
from referee.errors import (
    LibraryError,
    MissingTesseractError,
    PasswordError,
    UnreadableFileError,
    UsageError,
)
from referee.games import built_in
from referee.ingest import pipeline
from referee.ingest.document import Document
from referee.ingest.gather import InputFile, gather, self_contained
from referee.ingest.options import ReadOptions
from referee.ingest.parallel import read_in_order
from referee.library.files import reporting_os_errors
from referee.library.source import Role, Source

Progress = Callable[[str, int, int], None]  # a file's name, its pages read, its pages in all


@dataclass
class Ingest:
    """One run of `referee ingest`, which gathers its report as it goes."""

    rulebooks: Rulebooks
    language: str | None
    password: str | Callable[[str], str] | None
    progress: Progress | None
    role: Role | None = None  # None: a rulebook, unless it replaces a file that is not
    report: IngestReport = field(default_factory=lambda: IngestReport([], [], {}))
    _given: dict[tuple[str, str], InputFile] = field(default_factory=dict)  # by game and name

    def files(self, paths: Iterable[Path], game: str | None) -> IngestReport:
        if self.role in ("errata", "faq") and game is None:
            raise UsageError(
                f"Say which game it is for: referee ingest FILE --game G --{self.role}"
            )
        if game is not None:
            self.rulebooks.library.store(game)  # refuses a bad id before any work
        names = {} if game else self.rulebooks.names()
        folder = self.rulebooks.library.folder
        with reporting_os_errors(folder), TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            inputs = (self_contained(found, Path(scratch)) for found in gather(paths))
            for guess, group in groupby(inputs, key=lambda found: game or found.game):
                self._add(list(group), names.get(guess, guess), is_game_given=bool(game))
        return self._finish()

    def again(self, game: str) -> IngestReport:
        rulebook = self.rulebooks.named(game)
        if not (originals := rulebook.store.originals()):
            raise nothing_ingested(rulebook.id)
        for file, path, language in originals:
            found = InputFile(path, file, rulebook.id)
            with self._recording_failure(found):
                self._save(found, self._read(found, self.language or language), rulebook.id)
        return self._finish()

    def _finish(self) -> IngestReport:
        """Report what each game can now compute, and the changes that no longer fit."""
        for game in {each.game: None for each in self.report.ingested}:
            store = self.rulebooks.library.store(game)
            self.rulebooks.refresh(game)
            with suppress(LibraryError):  # damage elsewhere in the game is for `games` to tell
                if derived := choices.reports(self.rulebooks.open(game)):
                    self.report.derived[game] = derived
                if not store.has_changes:
                    continue
                sources, placements = store.corrected()
                if unfit := unfit_reports(placements):
                    self.report.unfit[game] = unfit
                if warnings := health.unplaced(self.rulebooks.open(game), sources):
                    self.report.warnings[game] = warnings
        return self.report

    def _add(self, group: list[InputFile], game: str, is_game_given: bool) -> None:
        """Ingest files that belong to one game. Unless it is given, their text tells which game."""
        new, documents = [], {}
        for found in group:
            with self._recording_failure(found):
                if not self._skip_if_known(found, [game] if is_game_given else [game, *built_in()]):
                    new.append(found)
        for found, read in read_in_order(new, lambda found: self._read(found, self.language)):
            with self._recording_failure(found):
                if not is_game_given:
                    documents[found] = read()
                else:
                    self._save_if_new(found, read(), game)
        if documents:
            digests = {id: each.digest for id, each in built_in().items()}
            paths = {_path_text(found) for found in group}
            held = {each.game for each in self.report.ingested if each.path in paths}
            game = pipeline.recognise(documents.values(), digests) or min(held, default=game)
        for found, document in documents.items():
            with self._recording_failure(found):
                self._save_if_new(found, document, game)

    def _save_if_new(self, found: InputFile, document: Document, game: str) -> None:
        """Save a file. It may replace an earlier one of its name, but not one of the same run."""
        if self._skip_if_known(found, [game]):  # a copy of a file just saved
            return
        if other := self._given.get((game, found.file)):
            raise UnreadableFileError(
                f"It has the name of {_path_text(other)}, and would replace it. "
                "Rename one of them, or ingest the folder that holds both."
            )
        self._save(found, document, game)
        self._given[game, found.file] = found

    def _skip_if_known(self, found: InputFile, games: list[str]) -> bool:
        """Whether one of these games has the file already. If so, it is added to the report."""
        for game in games:
            store = self.rulebooks.library.store(game)
            if source := store.source_with_bytes(found.path):
                if source.file == found.file:
                    self._given[game, found.file] = found
                if self.role not in (None, source.role):  # the same file, as something else
                    renamed = replace(found, file=source.file)
                    self._save(renamed, self._read(found, self.language), game)
                else:
                    self._report(found, game, "unchanged", source)
                return True
        return False

    def _read(self, found: InputFile, language: str | None) -> Document:
        def read(password: str | None) -> Document:
            cache = self.rulebooks.library.cache / "ocr"
            options = ReadOptions(language, password, cache, progress, name=found.file)
            return pipeline.read(found.path, options)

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

    def _save(self, found: InputFile, document: Document, game: str) -> None:
        rulebook = self.rulebooks.open(game)
        source = pipeline.to_source(document, found.file, _sha256(found.path), rulebook.base.digest)
        if not any(passage.kind != "noise" for passage in source.passages):
            raise UnreadableFileError(" ".join(["No text was found in it.", *source.warnings[:3]]))
        source.role = self.role or rulebook.store.role(found.file)
        for passage in source.passages if source.role != "rulebook" else ():
            passage.rules = ()  # it may quote a rule, and is not that rule
        with self.rulebooks.library.writing():
            is_known = rulebook.store.has(found.file)
            rulebook.store.save(source, found.path)
        self._report(found, game, "replaced" if is_known else "added", source)

    def _report(self, found: InputFile, game: str, change: IngestChange, source: Source) -> None:
        path, held = _path_text(found), source_report(source)
        self.report.ingested.append(Ingested(path=path, game=game, change=change, source=held))

    @contextmanager
    def _recording_failure(self, found: InputFile) -> Iterator[None]:
        try:
            with reporting_os_errors(self.rulebooks.library.folder):
                yield
        except (UnreadableFileError, MissingTesseractError) as error:
            self.report.failures.append(Failure(_path_text(found), str(error), error.exit_code))
        except LibraryError as error:
            if not any(each.change != "unchanged" for each in self.report.ingested):
                raise
            raise LibraryError(
                f"{error} The files before {found.file} were ingested: run it again for the rest."
            ) from error


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _path_text(found: InputFile) -> str:
    """The path as valid text: on disk it may hold bytes that JSON would refuse."""
    return str(found.given or found.path).encode(errors="replace").decode()
