"""Report on each game and on the installation, and rebuild the indexes."""

import os
import shlex
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from referee.answering.rulebook import Rulebook
from referee.answering.rulebooks import Rulebooks
from referee.api.upkeep.reports import Check, GameReport, SourceReport
from referee.api.upkeep.shared import pages_named, source_report
from referee.errors import ExitCode, LibraryError, MissingTesseractError, is_lack_of_memory
from referee.games import built_in
from referee.library import contents, files, originals
from referee.library.changes import About, Choices, Corrections, Note, Notes, Numbers
from referee.library.correcting import correct
from referee.library.database import NO_FTS5
from referee.library.game_store import USER_FILES, AnyUserFile, GameStore
from referee.library.source import READING, Source
from referee.text.spelling import did_you_mean


def game_report(rulebook: Rulebook, reads_originals: bool = False) -> GameReport:
    store, sources, problems, warnings = rulebook.store, [], [], []
    for path in store.source_files():
        try:
            sources.append(source := store.read(path))
            if fault := originals.fault(store.original(source), source.file, reads_originals):
                problems.append(fault)
        except LibraryError as error:
            problems.append(str(error))

    def load_or_report(shape: type[AnyUserFile]) -> AnyUserFile:
        try:
            return store.load(shape)
        except LibraryError as error:
            problems.append(str(error))
            return shape()

    numbers, about = load_or_report(Numbers).numbers, load_or_report(About)
    placements = correct(sources, load_or_report(Corrections).corrections)
    if unfit := [placement.correction.id for placement in placements if placement.state == "unfit"]:
        warnings.append(
            f"Corrections that no longer fit, and are kept: {', '.join(unfit)}. "
            f"See `referee correct {rulebook.id}`."
        )
    notes = load_or_report(Notes).notes
    load_or_report(Choices)
    warnings += _unplaced(rulebook, sources, notes, numbers)
    reports = sorted(map(source_report, sources), key=lambda each: files.natural_key(each.file))
    warnings += [check.finding for check in (*_failed_pages(rulebook.id, reports), *_keys(store))]
    names = rulebook.names_with(about)
    digest = rulebook.game.digest
    return GameReport(
        id=rulebook.id,
        name=names[0],
        aliases=[name for name in names[1:] if name != rulebook.id],
        built_in=rulebook.id in built_in(),
        checkers=len(digest.labels),
        rules=sum(bool(rule.cues) for rule in digest.rules.values()),
        linked=len(
            {rule for each in sources for passage in each.passages for rule in passage.rules}
        ),
        sources=reports,
        numbers=len(numbers),
        notes=len(notes),
        corrections=len(placements),
        warnings=warnings,
        problems=list(dict.fromkeys(problems)),
        advice=_advice(rulebook, sources),
    )


def _failed_pages(game: str, sources: list[SourceReport]) -> Iterator[Check]:
    for source in (each for each in sources if each.failed_pages):
        finding = (
            f"{pages_named(source.failed_pages)} of {source.file} could not be read, so rules may "
            f"be missing. To try again: referee ingest --again {game}"
        )
        yield Check(game, finding, ExitCode.UNREADABLE_FILE)


def _keys(store: GameStore) -> Iterator[Check]:
    for shape in USER_FILES:
        for finding, is_to_mend in store.ignored_keys(shape):
            yield Check(store.game, finding, ExitCode.USAGE if is_to_mend else ExitCode.DONE)


def _idle_numbers(rulebook: Rulebook, numbers: dict[str, int]) -> Iterator[str]:
    for name, value in numbers.items():
        if name not in rulebook.house:
            known = rulebook.game.digest.numbers
            hint = "" if name in known else did_you_mean(name, known)
            yield (
                f"{name}={value} fits no rule, and is ignored.{hint} "
                f"To take it back: referee set {rulebook.id} --unset {name}"
            )


def unplaced(rulebook: Rulebook, sources: list[Source]) -> list[str]:
    """A message for each note, number and own checker that has lost what it was about."""
    store = rulebook.store
    return _unplaced(rulebook, sources, store.load(Notes).notes, store.load(Numbers).numbers)


def _unplaced(
    rulebook: Rulebook, sources: list[Source], notes: list[Note], numbers: dict[str, int]
) -> list[str]:
    game = rulebook.id
    passages = (passage for source in sources for passage in source.passages if passage.answers)
    known = {id for each in passages for id in (each.id, *each.former_ids)}
    known.update(rulebook.base.digest.rules)
    return [
        *(
            f"{note.id} has lost the passage that it was about, and is kept. To place it again: "
            f"referee note {game} {shlex.quote(note.text)} --about PASSAGE"
            for note in notes
            if note.about and known.isdisjoint(note.about)
        ),
        *_idle_numbers(rulebook, numbers),
        *checker_problems(rulebook),
    ]


def _advice(rulebook: Rulebook, sources: list[Source]) -> str | None:
    outdated = [each for each in sources if each.reading < READING]
    if not (names := [each.file for each in outdated if rulebook.store.original(each).exists()]):
        return None
    which = names[0] if len(names) == 1 else f"{len(names)} files"
    return (
        f"An earlier release read {which}. For whole rules, tables and icons, with all your "
        f"changes kept: referee ingest --again {rulebook.id}"
    )


def checker_problems(rulebook: Rulebook) -> list[str]:
    """A message for each of the user's own checkers that has a mistake, and so gives no ruling."""
    return [checker.complaint for checker in rulebook.own_checkers.values() if checker.mistakes]


def reindex(rulebooks: Rulebooks) -> list[GameReport]:
    library = rulebooks.library
    with files.reporting_os_errors(library.folder):
        for stale in (*library.indexes.glob("*.sqlite"), *library.indexes.glob("*.derived")):
            stale.unlink(missing_ok=True)
    reports = []
    for id in library.ids():
        if (rulebook := Rulebook(library, id)).files:
            reports.append(report := game_report(rulebook))
            if not report.problems:
                rulebook.index  # noqa: B018 (opening it builds it)
            rulebooks.catalogue.update(id)
    return reports


def doctor(rulebooks: Rulebooks) -> list[Check]:
    library = rulebooks.library
    nearest = next(filter(os.path.exists, (library.folder, *library.folder.parents)), None)
    if nearest and nearest.is_dir() and os.access(nearest, os.W_OK):
        checks = [Check("Library", str(library.folder))]
    else:
        finding = f"{library.folder} cannot be written. Set REFEREE_HOME to another folder."
        checks = [Check("Library", finding, ExitCode.UNUSABLE_LIBRARY)]
    if files.is_forbidden(library.corpus):
        checks.append(_forbidden("Library", library.corpus))
    for id in library.ids():
        rulebook = Rulebook(library, id)
        if rulebook.store.is_forbidden:
            checks.append(_forbidden(id, rulebook.store.folder))
            continue
        report = game_report(rulebook, reads_originals=True)
        checks += [Check(id, problem, ExitCode.UNUSABLE_LIBRARY) for problem in report.problems]
        if fault := contents.fault(rulebook.store.folder):
            checks.append(Check(id, fault, ExitCode.UNUSABLE_LIBRARY))
        checks += [*_failed_pages(id, report.sources), *_keys(rulebook.store)]
        mistakes = checker_problems(rulebook)
        with suppress(LibraryError):  # a damaged file is reported already
            mistakes += _idle_numbers(rulebook, rulebook.store.load(Numbers).numbers)
        checks += [Check(id, mistake, ExitCode.USAGE) for mistake in mistakes]
    return [*checks, _sqlite(), _tesseract()]


def _forbidden(name: str, folder: Path) -> Check:
    return Check(name, f"{folder} cannot be read. Mend its permissions.", ExitCode.UNUSABLE_LIBRARY)


def _sqlite() -> Check:
    try:
        with closing(sqlite3.connect(":memory:")) as database:
            database.execute("CREATE VIRTUAL TABLE probe USING fts5(text)")
    except sqlite3.OperationalError:
        return Check("SQLite", NO_FTS5, ExitCode.UNUSABLE_LIBRARY)
    return Check("SQLite", f"{sqlite3.sqlite_version}, with FTS5")


def _tesseract() -> Check:
    from referee.ingest.ocr import tesseract

    try:
        found = tesseract.check()
    except MissingTesseractError as error:
        return Check("Tesseract", f"{error} (Asking works without it.)", error.exit_code)
    except OSError as error:
        if is_lack_of_memory(error):
            raise
        finding = (
            f"It cannot be given a page: {error.strerror or error}. Free some space, or set TMPDIR "
            "to another folder."
        )
        return Check("Tesseract", finding, ExitCode.UNUSABLE_LIBRARY)
    return Check("Tesseract", f"{found.version}, reading {', '.join(found.languages)}")
