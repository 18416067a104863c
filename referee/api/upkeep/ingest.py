"""Ingest files into the library. A file that fails replaces nothing, and the others go on."""

import os
import shlex
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from itertools import chain, count, groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from referee.answering.derived import choices
from referee.answering.rulebooks import Rulebooks
from referee.api.upkeep import health
from referee.api.upkeep.reports import Failure, IngestChange, Ingested, IngestReport
from referee.api.upkeep.shared import nothing_ingested, pages_named, source_report, unfit_reports
from referee.errors import (
    ExitCode,
    LibraryError,
    MissingTesseractError,
    PasswordError,
    UnreadableFileError,
    UsageError,
)
from referee.games import built_in
from referee.ingest import pipeline
from referee.ingest.document import Document, texts_of
from referee.ingest.gather import InputFile, gather, self_contained
from referee.ingest.ocr.tesseract import PROCESSES
from referee.ingest.options import ReadOptions
from referee.ingest.parallel import read_in_order
from referee.ingest.readers.limits import SCAN_BYTES
from referee.library import editions, originals
from referee.library.files import reporting_os_errors
from referee.library.game_store import numbered
from referee.library.home import LONGEST_ID
from referee.library.source import Role, Source
from referee.rules.digest import Digest
from referee.text.words import LANGUAGES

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
    # By game, so that its folder is listed once however many files come.
    _listings: dict[str, originals.Listing] = field(default_factory=dict)
    _digests: dict[str, Digest] = field(default_factory=dict)
    _tried: set[tuple[str, str]] = field(default_factory=set)  # games and files read in this run
    _unread: list[tuple[InputFile, Source, str]] = field(default_factory=list)  # with their games

    def __post_init__(self) -> None:
        if self.language and not self.language.isprintable():  # it could not be stored
            raise UsageError("--lang takes fr, en or a language of Tesseract's, such as deu.")

    @PROCESSES.kept_running()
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
            self._remember_unread(game)
        return self._finish()

    @PROCESSES.kept_running()
    def again(self, game: str) -> IngestReport:
        rulebook = self.rulebooks.named(game)
        if not (kept := rulebook.store.originals()):
            raise nothing_ingested(rulebook.id)
        for file, path, language in kept:
            found = InputFile(path, file, rulebook.id)
            with self._recording_failure(found):
                if fault := originals.fault(path, file):
                    raise UnreadableFileError(fault)
                role = rulebook.store.role(file)
                self._save(found, self._read(found, self.language or language), rulebook.id)
                if not role:
                    self._warn(
                        rulebook.id,
                        f"{file} was made anew as a rulebook. If it is errata or a FAQ, "
                        "ingest it again with --errata or --faq.",
                    )
        self._remember_unread(rulebook.id)
        return self._finish()

    def _remember_unread(self, given: str | None) -> None:
        """Keep a photo that failed, as an empty source, if the rest of its book is there."""
        games = {given, *(each.game for each in self.report.ingested)}
        for found, source, game in self._unread:
            store = self.rulebooks.library.store(game)
            with suppress(LibraryError):  # its failure is reported in any case
                earlier = store.source(found.file)
                if earlier and not earlier.passages and not source.failed_pages:  # it is blank
                    with self.rulebooks.library.writing():
                        store.discard(found.file)
                elif source.failed_pages and game in games and not store.has(found.file):
                    source.passages = []
                    if store.source_files():
                        with self.rulebooks.library.writing():
                            store.save(source, found.path)

    def _finish(self) -> IngestReport:
        """Report what each game can now compute, and the changes that no longer fit."""
        changed = {each.game for each in self.report.ingested if each.change != "unchanged"}
        for game in {each.game: None for each in self.report.ingested}:
            store = self.rulebooks.library.store(game)
            if game in changed:
                with suppress(LibraryError), self.rulebooks.library.writing():
                    store.tidy()
                    store.list_sources()
            self.rulebooks.refresh(game)
            with suppress(LibraryError):  # damage elsewhere in the game is for `games` to tell
                if derived := choices.reports(self.rulebooks.open(game)):
                    self.report.derived[game] = derived
                if not store.has_changes:
                    continue
                sources, placements = store.corrected()
                if unfit := unfit_reports(placements):
                    self.report.unfit[game] = unfit
                for warning in health.unplaced(self.rulebooks.open(game), sources):
                    self._warn(game, warning)
        return self.report

    def _add(self, group: list[InputFile], game: str, is_game_given: bool) -> None:
        """Ingest files that belong to one game. Unless it is given, their text tells which game."""
        new, documents = [], {}
        games = [game] if is_game_given else [*self._namesakes(game)[:-1], game, *built_in()]
        for found in group:
            with self._recording_failure(found):
                if not self._skip_if_known(found, games):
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
            known = pipeline.recognise(documents.values(), digests) or min(held, default=None)
            game = known or self._game_for(documents, game)
        for found, document in documents.items():
            with self._recording_failure(found):
                self._save_if_new(self._named_apart(found, document, game), document, game)

    def _namesakes(self, game: str) -> list[str]:
        """The games that were guessed as this one (`game`, `game-2`), then the next free id."""
        stem, taken = game[: LONGEST_ID - 10].rstrip("-"), []
        ids = chain([game], (f"{stem}-{number}" for number in count(2)))
        while os.path.lexists(self.rulebooks.library.corpus / (id := next(ids))):
            taken.append(id)
        return [*taken, id]

    def _game_for(self, documents: dict[InputFile, Document], guess: str) -> str:
        """The guessed game or, if these files would replace another book's there, a namesake."""

        def matches(game: str) -> set[bool | None]:
            return {self._is_edition(game, *each) for each in documents.items()}

        if guess in built_in() or True in (found := matches(guess)) or False not in found:
            return guess
        *taken, free = self._namesakes(guess)
        if game := next((game for game in taken[1:] if True in matches(game)), None):
            return game
        self._warn(
            free,
            f"{guess} has another book under the same file name, and keeps it. Name this game with "
            f"`referee rename {free} NAME`, or remove it and ingest the file with --game {guess}.",
        )
        return free

    def _named_apart(self, found: InputFile, document: Document, game: str) -> InputFile:
        """The file under a name at which it replaces no other book."""
        if (game, found.file) in self._given:  # two of one run: that is reported
            return found
        named = (replace(found, file=name) for name in chain([found.file], numbered(found.file)))
        return next(each for each in named if self._is_edition(game, each, document) is not False)

    def _is_edition(self, game: str, found: InputFile, document: Document) -> bool | None:
        """Whether the game's source of this name is the same book. None if it has none."""
        store = self.rulebooks.library.store(game)
        if not (source := store.source(found.file)):  # if it is damaged, only its original can tell
            hashes = self._kept(game).by_key.get(originals.key_of(store.path(found.file)))
            return _hash_of(found.path) in hashes if hashes else None
        if not source.passages:  # a photo that failed
            return None
        texts = (block.text for block in texts_of(document.blocks()))
        return editions.is_same_book(texts, (passage.raw for passage in source.passages))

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
        """Whether one of these games has the file already. If so, it is reported, or mended."""
        if not any(self._kept(game).by_key for game in games) or not (
            start := _hash_of(found.path)
        ):
            return False
        for game in games:
            store = self.rulebooks.library.store(game)
            copies = self._kept(game).by_hash.get(start, ())
            for source in filter(None, map(store.source_of, copies)):
                if source.file == found.file:
                    self._given[game, found.file] = found
                if (
                    self.role not in (None, source.role)  # the same file, as something else
                    or (source.failed_pages and (game, source.file) not in self._tried)
                    or originals.fault(store.original(source), source.file)
                ):
                    language = None if source.language in LANGUAGES else source.language
                    renamed = replace(found, file=source.file)
                    self._save(renamed, self._read(renamed, self.language or language), game)
                else:
                    self._report(found, game, "unchanged", source)
                return True
        return False

    def _kept(self, game: str) -> originals.Listing:
        if game not in self._listings:
            self._listings[game] = originals.Listing(self.rulebooks.library.store(game).copies())
        return self._listings[game]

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
        """Store what was read, unless the source that it would replace has more of its pages."""
        store, sha256 = self.rulebooks.library.store(game), originals.sha256(found.path)
        if game not in self._digests:
            self._digests[game] = self.rulebooks.open(game).base.digest
        source = pipeline.to_source(document, found.file, sha256, self._digests[game])
        source.role = self.role or store.role(found.file) or "rulebook"
        if not any(passage.kind != "noise" for passage in source.passages):
            self._unread.append((found, source, game))
            raise UnreadableFileError(" ".join(["No text was found in it.", *source.warnings[:3]]))
        for passage in source.passages if source.role != "rulebook" else ():
            passage.rules = ()  # it may quote a rule, and is not that rule
        self._tried.add((game, found.file))
        with self.rulebooks.library.writing():
            is_known, earlier = store.has(found.file), store.source(found.file)
            if earlier and (lost := editions.lost_pages(source, earlier)):
                raise _earlier_stays(source, lost, game, found.path == store.original(earlier))
            store.save(source, found.path)
        self._kept(game).add(store.original(source))
        if source.failed_pages and source == earlier:
            self._report(found, game, "unchanged", source)
        else:
            self._report(found, game, "replaced" if is_known else "added", source)
        if failed := source.failed_pages:
            message = (
                f"{pages_named(failed)} could not be read; the rest was ingested. "
                "The same command tries again."
            )
            self.report.failures.append(
                Failure(_path_text(found), message, ExitCode.UNREADABLE_FILE)
            )

    def _warn(self, game: str, warning: str) -> None:
        self.report.warnings.setdefault(game, []).append(warning)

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


def _hash_of(path: Path) -> str | None:
    """The hash that would name its copy. None if it cannot be read: reading will say why."""
    with suppress(OSError):
        if path.is_file() and path.stat().st_size <= SCAN_BYTES:
            return originals.sha256(path)[: originals.HASH_LENGTH]
    return None


def _earlier_stays(
    new: Source, lost: list[int], game: str, is_our_copy: bool
) -> UnreadableFileError:
    said = [f"{pages_named(lost)} could not be read this time, so the earlier text stays."]
    said += [each for each in new.warnings if each.startswith(f"Page {lost[0]}:")]
    if not is_our_copy:  # which the removal would delete
        removal = f"referee remove {game} --source {shlex.quote(new.file)}"
        said.append(f"To replace it all the same, first run: {removal}")
    return UnreadableFileError(" ".join(said))


def _path_text(found: InputFile) -> str:
    """The path as valid text: on disk it may hold bytes that JSON would refuse."""
    return str(found.given or found.path).encode(errors="replace").decode()
