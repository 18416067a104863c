"""The kept copies of ingested files. Each is named by its source's key and its own hash."""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from pathlib import Path

from referee.library.files import UNFINISHED

HASH_LENGTH = 16
_NAME = re.compile(rf"([^.]+)\.([0-9a-f]{{{HASH_LENGTH}}})\.original.*")


class Listing:
    """A game's copies, to look many files up among them."""

    def __init__(self, copies: Iterable[Path]) -> None:
        self.by_hash: dict[str, list[Path]] = {}
        self.by_key: dict[str, list[str]] = {}  # the hashes of each source's copies
        for copy in copies:
            self.add(copy)

    def add(self, copy: Path) -> None:
        self.by_hash.setdefault(hash_of(copy), []).append(copy)
        self.by_key.setdefault(key_of(copy), []).append(hash_of(copy))


def by_key(names: Collection[str]) -> dict[str, list[str]]:
    """The copies among a folder's names, for each source."""
    found = defaultdict(list)
    for name in sorted(names):
        if copy := _NAME.fullmatch(name):
            found[copy[1]].append(name)
    return dict(found)


def marker(copy: Path) -> Path:
    """An empty file that stands while a copy is added or removed, and so may have no source."""
    return copy.with_name(UNFINISHED + copy.name)


def key_of(path: Path) -> str:
    """The key that a source's file shares with its copy."""
    return path.name.split(".")[0]


def hash_of(copy: Path) -> str:
    """The start of the SHA-256 that it had when it was kept."""
    return copy.name.split(".")[1]


def sha256(path: Path) -> str:
    import hashlib  # slow to import, and a question never needs it

    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def fault(copy: Path, file: str, reads: bool = True) -> str | None:
    """What is wrong with the copy of `file`, with the remedy. None if it is as it was kept.

    Unless it `reads` the copy, which is slow, it only sees that it is there.
    """
    if not os.path.isfile(copy):  # noqa: PTH113 (Path raises in a forbidden folder)
        state = "is gone"
    else:
        try:
            if not reads or sha256(copy).startswith(hash_of(copy)):
                return None
            state = "is damaged"
        except OSError as error:
            state = f"cannot be read ({error.strerror})"
    game = copy.parent.name
    return (
        f"The copy of {file} {state}. Restore a backup, or ingest that file again: "
        f"referee ingest FILE --game {game}"
    )
