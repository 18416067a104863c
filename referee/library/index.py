"""A game's SQLite index: a cache of its corpus files and its digest."""

import sqlite3
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import msgspec

from referee.library import files, indexing
from referee.library.database import create_tables, from_bytes, in_memory, to_bytes
from referee.library.indexing import Entry, fill
from referee.library.source import Source
from referee.rules.digest import Digest
from referee.shipped import INDEXES
from referee.text import words
from referee.text.words import Language

_SCHEMA = INDEXES / "schema.sql"
_CHECKSUM = slice(60, 64)  # SQLite's "user version", which is ours to use


class Index:
    """An index, read whole into memory so that no file stays open or is ever half read."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._places: dict[str, frozenset[tuple[int, str, int]]] = {}

    @classmethod
    def build(cls, sources: list[Source], digest: Digest) -> "Index":
        database = in_memory()
        create_tables(database, _SCHEMA)
        with database:
            fill(database, sources, digest)
        return cls(database)

    @classmethod
    def cached(cls, path: Path, made_from: bytes, build: Callable[[], "Index"]) -> "Index":
        """Load the index at `path`. If it is stale or damaged, build it and try to save it."""
        # Our own code counts among what it is made from, so that an upgrade renews it.
        text = Path(words.__file__).parent
        code = [Path(__file__), Path(indexing.__file__), Path(__file__).with_name("definitions.py")]
        code += [text / name for name in ("words.py", "terms.py", "row_keys.py")]
        stamp = made_from + files.stamp([_SCHEMA, INDEXES / "forms.toml", *code])
        with suppress(OSError, sqlite3.Error):
            data = path.read_bytes()
            if data[_CHECKSUM] == _checksum(data, stamp):
                return cls(from_bytes(data))
        index = build()
        with suppress(OSError, sqlite3.Error):
            saved = bytearray(to_bytes(index._database))
            saved[_CHECKSUM] = _checksum(bytes(saved), stamp)
            files.write(path, bytes(saved))
        return index

    def entry(self, number: int) -> Entry:
        return self._entries("number = ?", number)[0]

    def with_id(self, id: str) -> Entry | None:
        """The entry that has this id or, failing that, the first that has taken its place."""
        return next(iter(self._entries("id = ?", id) or self.heirs(id)), None)

    def heirs(self, id: str) -> list[Entry]:
        """The entries that hold the words of the passage that has, or had, this id."""
        where = "id = ? OR number IN (SELECT number FROM former_ids WHERE id = ?)"
        return self._entries(where, id, id)  # not `?1`, which Python 3.12.0 to 3.12.3 warn of

    def stating(self, rule: str) -> list[Entry]:
        """The entries that state a digest rule."""
        return self._entries("number IN (SELECT number FROM links WHERE rule = ?)", rule)

    def around(self, number: int, reach: int) -> list[Entry]:
        return self._entries("number BETWEEN ? AND ?", number - reach, number + reach)

    def entries(self) -> list[Entry]:
        return self._entries("TRUE")

    def dice_rows(self) -> list[Entry]:
        """The entries that are rows of dice tables."""
        return self._entries("rolled")

    def occurrences(self, term: str) -> list[tuple[int, str, int]]:
        """Each entry, column and place where a term stands. No FTS syntax is ever parsed."""
        query = "SELECT doc, col, offset FROM occurrences WHERE term = ?"
        return self._database.execute(query, (term,)).fetchall()

    def phrase_occurrences(self, terms: Sequence[str]) -> list[tuple[int, str, int]]:
        """Each entry, column and place where these terms start as a phrase."""
        # Small words are everywhere, so the search starts from another.
        first, *others = sorted(range(len(terms)), key=lambda at: terms[at].startswith("_"))
        starts = [(n, column, at - first) for n, column, at in self.occurrences(terms[first])]
        for step in others if starts else ():
            if (term := terms[step]) not in self._places and (found := self.occurrences(term)):
                self._places[term] = frozenset(found)
            places = self._places.get(term, ())
            starts = [
                (n, column, at) for n, column, at in starts if (n, column, at + step) in places
            ]
        return starts

    @cached_property
    def lengths(self) -> dict[int, tuple[int, int]]:
        """For each entry that may answer, the number of terms in its text and in its digest."""
        rows = self._database.execute("SELECT * FROM lengths")
        return {number: (text, digest) for number, text, digest in rows}

    @cached_property
    def spellings(self) -> dict[Language, list[str]]:
        """The folded words of the index, by language, to correct typing mistakes against."""
        rows = self._database.execute("SELECT * FROM spellings")
        return {language: words.split() for language, words in rows}

    @cached_property
    def definitions(self) -> dict[tuple[str, ...], list[tuple[str, ...]]]:
        """The terms of each name that the book explains, with those of its other names."""
        found: dict[tuple[str, ...], list[tuple[str, ...]]] = {}
        for name, other in self._database.execute("SELECT * FROM definitions"):
            found.setdefault(tuple(name.split()), []).append(tuple(other.split()))
        return found

    def _entries(self, where: str, *values: object) -> list[Entry]:
        query = f"SELECT entry FROM entries WHERE {where} ORDER BY number"
        try:
            rows = self._database.execute(query, values)
        except UnicodeEncodeError:  # an argument whose bytes are no text, and so no entry's id
            return []
        return [msgspec.json.decode(entry, type=Entry) for (entry,) in rows]


def _checksum(data: bytes, stamp: bytes) -> bytes:
    """A checksum of the index and of its inputs' stamp, to detect both damage and staleness."""
    return zlib.crc32(stamp + data[: _CHECKSUM.start] + data[_CHECKSUM.stop :]).to_bytes(4)
