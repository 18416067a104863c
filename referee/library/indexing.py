"""What goes into a game's index."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator

import msgspec
from msgspec import Struct

from referee.library.source import Passage, Source
from referee.rules.digest import Digest, Rule
from referee.text.terms import telling, terms
from referee.text.words import LANGUAGES, Language

COLUMNS = ("heading", "text", "title", "digest")


class Entry(Struct):
    """A passage of one of the user's files or, with no file, a rule of our digest."""

    number: int
    passage: Passage
    file: str | None = None
    language: Language | None = None


def fill(database: sqlite3.Connection, sources: list[Source], digest: Digest) -> None:
    entries = list(_entries(sources, digest))
    spellings: set[str] = set()
    for entry in entries:
        passage = entry.passage
        row = (entry.number, passage.id, bool(passage.entry), msgspec.json.encode(entry))
        database.execute("INSERT INTO entries VALUES (?, ?, ?, ?)", row)
        if not passage.answers:
            continue
        texts = _texts(entry, [digest.rules[id] for id in passage.rules if id in digest.rules])
        columns = [[term for pair in texts[name] for term in terms(*pair)] for name in COLUMNS]
        spellings.update(word for pairs in texts.values() for p in pairs for word in telling(*p))
        database.execute(
            f"INSERT INTO search (rowid, {', '.join(COLUMNS)}) VALUES (?, ?, ?, ?, ?)",
            (entry.number, *map(" ".join, columns)),
        )
        lengths = (entry.number, *map(len, columns))
        database.execute("INSERT INTO lengths VALUES (?, ?, ?, ?, ?)", lengths)
    database.executemany("INSERT INTO links VALUES (?, ?)", _links(entries))
    database.executemany("INSERT INTO spellings VALUES (?)", ((word,) for word in spellings))


def _entries(sources: list[Source], digest: Digest) -> Iterator[Entry]:
    number, stated = 0, set[str]()
    for source in sources:
        language = next((each for each in LANGUAGES if each == source.language), None)
        for passage in source.passages:
            number += 1
            stated.update(passage.rules)
            light = msgspec.structs.replace(passage, raw="", edits=(), words=())
            yield Entry(number, light, source.file, language)
    for id, rule in digest.rules.items():
        if id not in stated:
            number += 1
            yield Entry(
                number,
                Passage(id=id, kind=rule.kind, text="", raw="", scope=rule.scope, rules=(id,)),
            )


def _texts(entry: Entry, rules: list[Rule]) -> dict[str, list[tuple[str, Language | None]]]:
    passage = entry.passage
    above = dict.fromkeys((*passage.section[-2:], passage.heading or "", *passage.columns))
    return {
        "heading": [(" ".join(above), entry.language)],
        "text": [(passage.text, entry.language)],
        "title": [(rule.title[each], each) for rule in rules for each in LANGUAGES]
        + [(name, None) for rule in rules for name in rule.names],
        "digest": [(rule.summary[each], each) for rule in rules for each in LANGUAGES]
        + [(rule.words, None) for rule in rules],
    }


def _links(entries: list[Entry]) -> Iterator[tuple[str, int]]:
    """Where several files state a rule, it is cited from the one that states the most."""
    by_file: dict[str | None, list[tuple[str, int]]] = defaultdict(list)
    for entry in entries:
        by_file[entry.file] += [(rule, entry.number) for rule in entry.passage.rules]
    cited: set[str] = set()
    for links in sorted(by_file.values(), key=len, reverse=True):
        yield from (link for link in links if link[0] not in cited)
        cited.update(rule for rule, _ in links)
