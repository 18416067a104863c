"""One game's folder in the library: each source beside a copy of its original."""

import filecmp
import hashlib
import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from msgspec import Struct

from referee.library import files
from referee.library.source import FORMAT, Source
from referee.text.words import LANGUAGES, fold

ABOUT = "game.json"
_SOURCE = ".source.json"
_ORIGINAL = ".original"
_LONGEST_KEY = 100


def natural(name: str) -> list[str]:
    """A sort key that puts page2 before page10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", fold(name))]


class About(Struct, kw_only=True):
    """What the user calls a game."""

    format: int = FORMAT
    name: str = ""
    aliases: list[str] = []


class Shelf:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.game = folder.name

    def files(self) -> list[Path]:
        """All that the game's answers depend on."""
        try:
            return sorted(self.folder.glob("[!.]*.json"))
        except OSError:  # out of reach: the built-in games need no library
            return []

    def about(self) -> About:
        path = self.folder / ABOUT
        if path not in self.files():
            return About()
        return files.read_json(path, About, "Mend it, or delete it to forget the game's aliases.")

    def source_files(self) -> list[Path]:
        return [path for path in self.files() if path.name.endswith(_SOURCE)]

    def read(self, path: Path) -> Source:
        remedy = f"Make it anew from its original: referee ingest --again {self.game}"
        return files.read_json(path, Source, remedy)

    def sources(self) -> list[Source]:
        """In reading order."""
        return sorted(map(self.read, self.source_files()), key=lambda each: natural(each.file))

    def holds(self, file: Path) -> Source | None:
        """The source that was made from these very bytes, if it is sound."""
        for path in self.source_files():
            with suppress(files.DamagedError, OSError):
                if any(filecmp.cmp(copy, file, shallow=False) for copy in self._copies(path)):
                    source = self.read(path)
                    # A crash may have left a newer copy beside the old source.
                    if filecmp.cmp(self.original(source), file, shallow=False):
                        return source
        return None

    def has(self, file: str) -> bool:
        return self._path(file).exists()

    def original(self, source: Source) -> Path:
        suffix = re.sub(r"[^.a-z0-9]", "", Path(source.file).suffix.lower())[:8].rstrip(".")
        suffix = ".txt" if suffix == ".json" else suffix  # it must not pass for one of ours
        return self.folder / f"{_key(source.file)}.{source.sha256[:16]}{_ORIGINAL}{suffix}"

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
                    (unquote(copy.name.split(".")[0]), copy, None) for copy in self._copies(path)
                ]
        return found

    def save(self, source: Source, original: Path) -> None:
        """The source file comes last, so a crash leaves the old source with its own original."""
        path, copy = self._path(source.file), self.original(source)
        if path.exists():
            with suppress(files.DamagedError):
                self.read(path)  # refuses to overwrite a newer format
        is_new = not copy.exists()
        with files.guarded(self.folder):
            try:
                files.write(copy, original)
                files.write_json(path, source)
            except OSError:
                with suppress(OSError):
                    if is_new:
                        copy.unlink(missing_ok=True)
                    self.folder.rmdir()
                raise
            for old in (*self._copies(path), *self.folder.glob(f"{files.UNFINISHED}*")):
                if old != copy:
                    old.unlink()

    def discard(self, file: str) -> None:
        path = self._path(file)
        with files.guarded(self.folder):
            path.unlink()
            for copy in self._copies(path):
                copy.unlink()

    def _path(self, file: str) -> Path:
        return self.folder / f"{_key(file)}{_SOURCE}"

    def _copies(self, source_file: Path) -> list[Path]:
        return sorted(self.folder.glob(f"{source_file.name.removesuffix(_SOURCE)}.*{_ORIGINAL}*"))


def _key(file: str) -> str:
    """A file name that is safe on any disk, and from which the true one can be read back."""
    # Capitals are spelt out too, since some disks would take Rules.pdf for rules.pdf.
    key = re.sub("[^a-z0-9_-]", lambda odd: "%" + odd[0].encode().hex("%"), file)
    if len(key) > _LONGEST_KEY:
        return f"{key[: _LONGEST_KEY - 9]}-{hashlib.sha256(file.encode()).hexdigest()[:8]}"
    return key
