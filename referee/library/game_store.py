"""Read and write one game's folder: its sources, copies of their originals, the user's files."""

import filecmp
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, get_args
from urllib.parse import unquote

from referee.errors import LibraryError
from referee.library import files
from referee.library.changes import About, Choices, Corrections, Notes, Numbers
from referee.library.source import FORMAT, Role, Source
from referee.text.words import LANGUAGES

if TYPE_CHECKING:
    from referee.library.correcting import Placement

UserFile = About | Numbers | Notes | Corrections | Choices
AnyUserFile = TypeVar("AnyUserFile", bound=UserFile)
USER_FILES: tuple[type[UserFile], ...] = get_args(UserFile)

CHECKER = ".checker.toml"
_SOURCE = ".source.json"
_ORIGINAL = ".original"
_LONGEST_KEY = 100
_LONGEST_SUFFIX = 10  # room for .markdown: `--again` tells the markup by it
_HEAD = 2000  # bytes of a source file, which hold its role


class GameStore:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.game = folder.name

    def files(self) -> list[Path]:
        """The files that the game's answers depend on."""
        try:
            found = self.folder.glob("[!.]*")
            return sorted(path for path in found if path.name.endswith((".json", CHECKER)))
        except OSError:  # out of reach: the built-in games need no library
            return []

    @property
    def is_forbidden(self) -> bool:
        """Whether the folder exists but cannot be read. It must not then pass for an empty one."""
        is_there = os.path.isdir(self.folder)  # noqa: PTH112 (Path raises in a forbidden folder)
        return is_there and not os.access(self.folder, os.R_OK | os.X_OK)

    @property
    def has_changes(self) -> bool:
        """Whether the user has added anything to the sources."""
        return self.files() != self.source_files()

    def load(self, shape: type[AnyUserFile], remedy: str = "") -> AnyUserFile:
        """Read one of the user's files. One that does not exist is empty."""
        path = self.folder / shape.FILE
        if not os.path.isfile(path) and not self.is_forbidden:  # noqa: PTH113 (as above)
            return shape()
        remedy = remedy or "Mend it, or delete it to forget what it holds."
        content = files.read_json(path, shape, remedy)
        content.format = FORMAT  # if it is written back, it may hold what only this format has
        return content

    def write(self, content: UserFile) -> None:
        """Write one of the user's files, or delete it if it is empty."""
        with files.reporting_os_errors(self.folder):
            if content == type(content)():
                (self.folder / content.FILE).unlink(missing_ok=True)
                with suppress(OSError):
                    self.folder.rmdir()
            else:
                files.write_json(self.folder / content.FILE, content)

    def about(self) -> About:
        return self.load(About)

    def source_files(self) -> list[Path]:
        return [path for path in self.files() if path.name.endswith(_SOURCE)]

    def read(self, path: Path, remedy: str = "") -> Source:
        again = f"Make it anew from its original: referee ingest --again {self.game}"
        return files.read_json(path, Source, remedy or again)

    def damage(self, remedy: str = "") -> Iterator[LibraryError]:
        """The error of each file that cannot be read. `remedy` replaces the usual advice."""
        for file in (*self.source_files(), *USER_FILES):
            try:
                if isinstance(file, Path):
                    self.read(file, remedy)
                else:
                    self.load(file, remedy)
            except LibraryError as error:
                yield error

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

    def source_with_bytes(self, file: Path) -> Source | None:
        """The undamaged source that was ingested from exactly this file's bytes, if any."""
        for copy in self.folder.glob(f"*{_ORIGINAL}*"):
            path = copy.with_name(copy.name.split(".")[0] + _SOURCE)
            with suppress(files.DamagedError, OSError):
                is_kept = filecmp.cmp(copy, file, shallow=False) and path.exists()
                # A crash may have left a newer copy beside the old source.
                if is_kept and self.original(source := self.read(path)) == copy:
                    return source
        return None

    def has(self, file: str) -> bool:
        return self.path(file).exists()

    def role(self, file: str) -> Role:
        """The role that a file was ingested with. This works on a damaged source too."""
        with suppress(OSError), self.path(file).open("rb") as source:
            if found := re.search(rb'"role": ?"(errata|faq)"', source.read(_HEAD)):
                return "faq" if found[1] == b"faq" else "errata"
        return "rulebook"

    def original(self, source: Source) -> Path:
        """The path of the kept copy of a source's original."""
        suffix = re.sub(r"[^.a-z0-9]", "", Path(source.file).suffix.lower())
        suffix = suffix[:_LONGEST_SUFFIX].rstrip(".")
        suffix = ".txt" if suffix == ".json" else suffix  # it must not pass for one of ours
        stem = f"{_safe_name(source.file)}.{_safe_name(source.sha256[:16])}"
        return self.folder / f"{stem}{_ORIGINAL}{suffix}"

    def originals(self) -> list[tuple[str, Path, str | None]]:
        """Each source's name, kept copy and language, even where the source itself is damaged."""
        found: list[tuple[str, Path, str | None]] = []
        for path in self.source_files():
            try:
                source = self.read(path)
                chosen = None if source.language in LANGUAGES else source.language
                found.append((source.file, self.original(source), chosen))
            except files.DamagedError:
                found += [
                    (unquote(copy.name.split(".")[0]), copy, None) for copy in self.copies(path)
                ]
        return found

    def save(self, source: Source, original: Path) -> None:
        """Store a source and its original. The source comes last, so a crash keeps the old pair."""
        from referee.library.former_ids import inherit  # a question never saves

        path, copy = self.path(source.file), self.original(source)
        if path.exists():
            with suppress(files.DamagedError):
                earlier = self.read(path)  # refuses to overwrite a newer format
                if earlier.sha256 == source.sha256:
                    inherit(source, earlier)
        is_new = not copy.exists()
        with files.reporting_os_errors(self.folder):
            try:
                files.write(copy, original)
                files.write_json(path, source)
            except OSError:
                with suppress(OSError):
                    if is_new:
                        copy.unlink(missing_ok=True)
                    self.folder.rmdir()
                raise
        with suppress(OSError):  # it is saved: leftovers are deleted next time
            for old in (*self.copies(path), *self.folder.glob(f"{files.UNFINISHED}*")):
                if old != copy:
                    old.unlink()

    def discard(self, file: str) -> None:
        path = self.path(file)
        with files.reporting_os_errors(self.folder):
            path.unlink()
        with suppress(OSError):  # it is removed, even if a copy stays behind
            for copy in self.copies(path):
                copy.unlink()
            self.folder.rmdir()

    def other_files(self) -> list[Path]:
        """The files that the user has put here, such as checkers, as relative paths."""
        known = {self.folder / shape.FILE for shape in USER_FILES} | set(self.source_files())
        known |= {copy for path in self.source_files() for copy in self.copies(path)}
        found = (path for path in self.folder.rglob("[!.]*") if path.is_file())
        return sorted(path.relative_to(self.folder) for path in found if path not in known)

    def path(self, file: str) -> Path:
        return self.folder / f"{_safe_name(file)}{_SOURCE}"

    def copies(self, source_file: Path) -> list[Path]:
        return sorted(self.folder.glob(f"{source_file.name.removesuffix(_SOURCE)}.*{_ORIGINAL}*"))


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
