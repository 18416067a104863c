"""Read and write one game's folder: its sources, copies of their originals, the user's files."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, TypeVar, cast, get_args
from urllib.parse import unquote

from referee.errors import LibraryError
from referee.library import contents, files, originals
from referee.library.changes import About, Choices, Corrections, Notes, Numbers
from referee.library.source import FORMAT, Role, Source
from referee.text.words import LANGUAGES

if TYPE_CHECKING:
    from referee.library.correcting import Placement
    from referee.library.unknown_keys import UnknownKey

UserFile = About | Numbers | Notes | Corrections | Choices
AnyUserFile = TypeVar("AnyUserFile", bound=UserFile)
USER_FILES: tuple[type[UserFile], ...] = get_args(UserFile)

CHECKER = ".checker.toml"
_SOURCE = ".source.json"
_MEND = "Mend it, or delete it to forget what it holds."
_LONGEST_KEY = 100
_LONGEST_SUFFIX = 10  # room for .markdown: `--again` tells the markup by it
_HEAD = 2000  # bytes of a source file, which hold its role


class GameStore:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.game = folder.name

    def files(self) -> list[Path]:
        """The files that the game's answers depend on, even a source that has been deleted."""
        names = self._names()
        found = {name for name in names if name.endswith((".json", CHECKER)) and name[0] != "."}
        for key, copies in originals.by_key(names).items():
            if any(files.UNFINISHED + copy not in names for copy in copies):
                found.add(key + _SOURCE)
        if contents.FILE in found:
            found.remove(contents.FILE)
            found.update(_safe_name(file) + _SOURCE for file in contents.read(self.folder))
        return [self.folder / name for name in sorted(found)]

    def _names(self) -> set[str]:
        try:
            return set(os.listdir(self.folder))  # noqa: PTH208 (speed)
        except OSError:  # out of reach: the built-in games need no library
            return set()

    @property
    def is_forbidden(self) -> bool:
        return files.is_forbidden(self.folder) or files.is_forbidden(self.folder.parent)

    @property
    def has_changes(self) -> bool:
        """Whether the user has added anything to the sources."""
        return self.files() != self.source_files()

    def load(self, shape: type[AnyUserFile], remedy: str = "") -> AnyUserFile:
        """Read one of the user's files. One that does not exist is empty."""
        path = self.folder / shape.FILE
        if not os.path.isfile(path) and not self.is_forbidden:  # noqa: PTH113 (as above)
            return shape()
        content = files.read_json(path, shape, remedy or _MEND)
        content.format = FORMAT  # if it is written back, it may hold what only this format has
        return content

    def write(self, content: UserFile, unknown: "list[UnknownKey] | None" = None) -> None:
        """Write one of the user's files with its unknown keys, or delete it if it is empty."""
        from referee.library.unknown_keys import put_back  # a question never writes

        if unknown is None:
            unknown = self.unknown_keys(type(content))
        keys = put_back(content, unknown)
        with files.reporting_os_errors(self.folder):
            if keys == put_back(type(content)(), []):
                (self.folder / content.FILE).unlink(missing_ok=True)
                with suppress(OSError):
                    self.folder.rmdir()
            else:
                files.write_json(self.folder / content.FILE, keys)

    def unknown_keys(self, shape: type[UserFile]) -> "list[UnknownKey]":
        """The keys of a user's file that `load` ignores. One that stands twice is an error."""
        content, path = self.load(shape), self.folder / shape.FILE
        if not os.path.isfile(path):  # noqa: PTH113 (as above)
            return []
        from referee.library import unknown_keys  # most games have no such file

        if twice := unknown_keys.repeated(data := files.json_bytes(path)):
            raise files.DamagedError(
                f"{path} has the key {twice[0][:100]!r} twice, and only the last is read. "
                "Make them one."
            )
        with files.reporting_damage(path, _MEND):
            return list(unknown_keys.find(data, content))

    def ignored_keys(self, shape: type[UserFile]) -> Iterator[tuple[str, bool]]:
        """A message for each, and whether it is to mend: it looks misspelt, or stands twice."""
        with suppress(LibraryError):  # a damaged file is reported where it is needed
            self.load(shape)
            try:
                unknown = self.unknown_keys(shape)
            except files.DamagedError as error:
                yield str(error), True
                return
            for key in unknown:
                finding = (
                    f"{self.folder / shape.FILE} has the unknown key “{key.path[:100]}”, "
                    "which is kept and ignored."
                )
                yield finding + f" Did you mean {key.meant}?" * bool(key.meant), bool(key.meant)

    def about(self) -> About:
        return self.load(About)

    def source_files(self) -> list[Path]:
        return [path for path in self.files() if path.name.endswith(_SOURCE)]

    def read(self, path: Path, remedy: str = "") -> Source:
        if not os.path.lexists(path) and not self.is_forbidden:
            raise files.DamagedError(f"{path} is gone. {remedy or self._remedy(path)}")
        try:
            return files.read_json(path, Source, remedy)
        except files.DamagedError as error:
            if remedy:
                raise
            raise files.DamagedError(f"{error}{self._remedy(path)}") from error.__cause__

    def _remedy(self, path: Path) -> str:
        """What to do about a source that is damaged or gone."""
        import shlex  # a question seldom gets here

        if self.copies(path):
            return f"Make it anew from its original: referee ingest --again {self.game}"
        return (
            "Its original is gone too. Restore a backup, or ingest that file again. To do without "
            f"it: referee remove {self.game} --source {shlex.quote(self._listed(path).file)}"
        )

    def _listed(self, path: Path) -> contents.Listed:
        """What is still known of a source that cannot be read."""
        listed, file = contents.read(self.folder), unquote(originals.key_of(path))
        if file not in listed:  # a long name is cut in its key
            file = next((each for each in listed if self.path(each) == path), file)
        return listed.get(file) or contents.Listed(file, "rulebook", "en")

    def damage(self, remedy: str = "") -> Iterator[LibraryError]:
        """The error of each file that is there but cannot be read. `remedy` is the advice."""
        for file in (*filter(os.path.lexists, self.source_files()), *USER_FILES):
            try:
                if isinstance(file, Path):
                    self.read(file, remedy)
                else:
                    self.load(file, remedy)
            except LibraryError as error:
                yield error

    def losses(self) -> Iterator[str]:
        """A message for each source that is gone, and each original that is gone or damaged."""
        for path in self.source_files():
            try:
                source = self.read(path)
                if fault := originals.fault(self.original(source), source.file):
                    yield fault
            except LibraryError as error:
                if not os.path.lexists(path):
                    yield str(error)

    def corrected(self) -> tuple[list[Source], list["Placement"]]:
        """The corrected sources, in reading order, and what became of each correction."""
        from referee.library.correcting import correct  # slow to import; questions use the index

        stored = map(self.read, self.source_files())
        sources = sorted(
            stored, key=lambda each: (each.role != "rulebook", files.natural_key(each.file))
        )
        return sources, correct(sources, self.load(Corrections).corrections)

    def sources(self) -> list[Source]:
        """All that can be cited: the corrected files, then the notes."""
        return self.corrected()[0] + self.load(Notes).sources()

    def source_of(self, copy: Path) -> Source | None:
        """The undamaged source that was read from this kept original, if any."""
        with suppress(files.DamagedError):
            source = self.read(self.folder / (originals.key_of(copy) + _SOURCE), _MEND)
            if self.original(source) == copy:  # a crash may leave a newer copy beside it
                return source
        return None

    def source(self, file: str) -> Source | None:
        """The undamaged source of this name, if any. One of a newer format is an error."""
        with suppress(files.DamagedError):
            return self.read(self.path(file), _MEND)  # the fitting remedy is slow to find
        return None

    def has(self, file: str) -> bool:
        return self.path(file).exists()

    def role(self, file: str) -> Role | None:
        """The role that a file was ingested with, if that is known. Its source may be lost."""
        with suppress(OSError), self.path(file).open("rb") as source:
            if found := re.search(rb'"role": ?"(rulebook|errata|faq)"', source.read(_HEAD)):
                return cast("Role", found[1].decode())
        listed = contents.read(self.folder).get(file)
        return listed.role if listed else None

    def original(self, source: Source) -> Path:
        """The path of the kept copy of a source's original."""
        suffix = re.sub(r"[^.a-z0-9]", "", Path(source.file).suffix.lower())
        suffix = suffix[:_LONGEST_SUFFIX].rstrip(".")
        suffix = ".txt" if suffix == ".json" else suffix  # it must not pass for one of ours
        stem = f"{_safe_name(source.file)}.{_safe_name(source.sha256[: originals.HASH_LENGTH])}"
        return self.folder / f"{stem}.original{suffix}"

    def originals(self) -> list[tuple[str, Path, str | None]]:
        """Each source's name, kept copy and language, even where either file is lost."""
        found = []
        for path in self.source_files():
            try:
                source = self.read(path)
                found.append((source.file, self.original(source), source.language))
            except files.DamagedError:
                listed = self._listed(path)
                copies = self.copies(path) or [self.folder / f"{originals.key_of(path)}.original"]
                found += [(listed.file, copy, listed.language) for copy in copies]
        return [(file, copy, None if code in LANGUAGES else code) for file, copy, code in found]

    def save(self, source: Source, original: Path) -> None:
        """Store a source and its original. The source comes last, so a crash keeps the old pair."""
        from referee.library.former_ids import inherit  # a question never saves

        path, copy = self.path(source.file), self.original(source)
        earlier = self.source(source.file)
        if earlier and earlier.sha256 == source.sha256:
            inherit(source, earlier)
        is_new = not copy.exists()
        with files.reporting_os_errors(self.folder):
            try:
                if is_new:
                    self.folder.mkdir(parents=True, exist_ok=True)
                    originals.marker(copy).touch()
                files.write(copy, original)
                files.write_json(path, source)
            except OSError:
                self._delete([copy] if is_new else [])
                raise
        with suppress(OSError):  # it is saved: `tidy` deletes what is left
            originals.marker(copy).unlink(missing_ok=True)
            if earlier and self.original(earlier) != copy:
                self.original(earlier).unlink()

    def discard(self, file: str) -> None:
        path = self.path(file)
        copies = self.copies(path)
        with suppress(OSError):  # a full disk must not stop a removal
            for copy in copies:
                originals.marker(copy).touch()
        with files.reporting_os_errors(self.folder):
            contents.drop(self.folder, file)
            path.unlink(missing_ok=True)
        self._delete(copies)

    def list_sources(self, more: Iterable[contents.Listed] = ()) -> None:
        """Bring the list of the sources up to date; the lost ones stay on it. Hold the lock."""
        listed = {each.file: each for each in more} | contents.read(self.folder)
        for path in self.source_files():
            with suppress(LibraryError):
                if self.path((source := self.read(path)).file) == path:
                    listed[source.file] = contents.Listed(source.file, source.role, source.language)
        with suppress(OSError, LibraryError):  # the game is whole without it
            contents.write(self.folder, listed.values())

    def tidy(self) -> None:
        """Delete what writes that were cut short have left. Hold the lock first."""
        with suppress(OSError, LibraryError):
            stale = self.leftovers()
            for copies in originals.by_key(self._names()).values():
                paths = [self.folder / name for name in copies]
                if paths[1:] and (used := next(filter(self.source_of, paths), None)):
                    stale |= set(paths) - {used}
            for path in (*stale, *self.folder.glob(f"{files.UNFINISHED}*")):
                path.unlink()

    def leftovers(self) -> set[Path]:
        """The originals whose source was never saved, or was removed on purpose."""
        names = self._names()
        return {
            self.folder / copy
            for key, copies in originals.by_key(names).items()
            for copy in copies
            if key + _SOURCE not in names and files.UNFINISHED + copy in names
        }

    def _delete(self, copies: Iterable[Path]) -> None:
        with suppress(OSError):  # one that stays behind keeps its marker
            for copy in copies:
                copy.unlink(missing_ok=True)
                originals.marker(copy).unlink(missing_ok=True)
            self.folder.rmdir()

    def other_files(self) -> list[Path]:
        """The files that the user has put here, such as checkers, as relative paths."""
        known = {self.folder / shape.FILE for shape in USER_FILES}
        known.update(self.source_files(), self.copies(), [self.folder / contents.FILE])
        found = (path for path in self.folder.rglob("[!.]*") if path.is_file())
        return sorted(path.relative_to(self.folder) for path in found if path not in known)

    def path(self, file: str) -> Path:
        return self.folder / f"{_safe_name(file)}{_SOURCE}"

    def copies(self, source_file: Path | None = None) -> list[Path]:
        """The kept originals of one source, or of all."""
        start = source_file.name.removesuffix(_SOURCE) + "." if source_file else ""
        found = originals.by_key([name for name in self._names() if name.startswith(start)])
        return [self.folder / name for names in found.values() for name in names]


def numbered(file: str) -> Iterator[str]:
    """Other names for a file whose own is taken: `rules (2).pdf`, `rules (3).pdf`."""
    suffix = PurePosixPath(file).suffix
    return (f"{file.removesuffix(suffix)} ({number}){suffix}" for number in count(2))


def _safe_name(file: str) -> str:
    """A file name that is safe on any disk, and from which the true one can be read back."""
    # Capitals are spelt out too, since some disks would take Rules.pdf for rules.pdf.
    key = re.sub("[^a-z0-9_-]", lambda odd: _escaped(odd[0]), file)
    if files.DEVICE.fullmatch(key):
        return _escaped(key)
    if len(key) > _LONGEST_KEY:
        import hashlib  # slow to import, and few names are so long

        mark = "-" + hashlib.sha256(file.encode()).hexdigest()[:8]
        # Cut between two letters, so that the name that is read back has this key too.
        start = re.sub("%.?$", "", key[: _LONGEST_KEY - len(mark)])
        return _safe_name(unquote(start, errors="ignore") + mark)
    return key


def _escaped(text: str) -> str:
    return "%" + text.encode().hex("%")
