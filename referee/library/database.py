"""What the indexes need of SQLite, on any build of it that can serve."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from referee.errors import LibraryError

NO_FTS5 = "This Python's SQLite lacks FTS5. Install a Python from python.org."


def in_memory() -> sqlite3.Connection:
    return sqlite3.connect(":memory:", check_same_thread=False)


def create_tables(database: sqlite3.Connection, schema: Path) -> None:
    try:
        database.executescript(schema.read_text("utf-8"))
    except sqlite3.OperationalError as error:
        if "no such module" in str(error):
            raise LibraryError(NO_FTS5) from error
        raise


def is_locked(error: Exception) -> bool:
    """Whether another connection is in the way, and nothing is wrong with the file."""
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return primary_code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)


def to_bytes(database: sqlite3.Connection) -> bytes:
    """The database as its file would hold it. Not every SQLite is built with `serialize`."""
    if hasattr(database, "serialize"):
        return database.serialize()
    with _temporary_file() as path:
        with closing(sqlite3.connect(path)) as copy:
            database.backup(copy)
        return path.read_bytes()


def from_bytes(data: bytes) -> sqlite3.Connection:
    database = in_memory()
    if hasattr(database, "deserialize"):
        database.deserialize(data)
        return database
    with _temporary_file() as path:
        path.write_bytes(data)
        with closing(sqlite3.connect(path)) as copy:
            copy.backup(database)
    return database


@contextmanager
def _temporary_file() -> Iterator[Path]:
    from tempfile import TemporaryDirectory  # slow to import

    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        yield Path(folder, "index.sqlite")
