"""Fill a game's index from its passages and its digest."""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterator

import msgspec
from msgspec import Struct

from referee.library.source import NAMED, Passage, Source
from referee.rules.digest import Digest, Rule
from referee.text.terms import pairs, term
from referee.text.words import LANGUAGES, Language, words

_LABEL = re.compile(r"([^:|\n.]{3,40}?) ?[:|]")
_WIDEST_BAND = 50  # numbers


class Entry(Struct):
    """A passage of one of the user's files or, with no file, a rule of our digest."""

    number: int
    passage: Passage
    file: str | None = None
    language: Language | None = None


def fill(database: sqlite3.Connection, sources: list[Source], digest: Digest) -> None:
    # A question only reads the index, and needs neither of these.
    from referee.library.definitions import definitions
    from referee.text.icons import without_icons

    entries = list(_entries(sources, digest))
    spellings: dict[Language, set[str]] = defaultdict(set)

    def indexed(texts: list[tuple[str, Language | None]]) -> list[str]:
        found: list[str] = []
        for text, known_language in texts:
            folded = words(without_icons(text))
            for language in (known_language,) if known_language else LANGUAGES:
                spellings[language].update(folded)
                found += [term(word, language) for word in folded]
            found += pairs(text)
        return found

    for entry in entries:
        passage = entry.passage
        former = [(id, entry.number) for id in passage.former_ids]
        database.executemany("INSERT INTO former_ids VALUES (?, ?)", former)
        passage.former_ids = ()
        row = (entry.number, passage.id, bool(passage.entry), msgspec.json.encode(entry))
        database.execute("INSERT INTO entries VALUES (?, ?, ?, ?)", row)
        if not passage.answers:
            continue
        rules = [digest.rules[id] for id in passage.rules if id in digest.rules]
        columns = {name: indexed(texts) for name, texts in _texts(entry, rules).items()}
        database.execute(
            f"INSERT INTO search (rowid, {', '.join(columns)}) VALUES (?, ?, ?, ?, ?, ?)",
            (entry.number, *map(" ".join, columns.values())),
        )
        lengths = (entry.number, len(columns["text"]), len(columns["digest"]))
        database.execute("INSERT INTO lengths VALUES (?, ?, ?)", lengths)
    database.executemany("INSERT INTO links VALUES (?, ?)", _links(entries))
    prose = (each for each in entries if each.passage.answers and not each.passage.cells)
    texts = [(each.passage.text, each.language) for each in prose]
    database.executemany("INSERT INTO definitions VALUES (?, ?)", definitions(texts))
    spelt = [(language, " ".join(sorted(each))) for language, each in spellings.items() if each]
    database.executemany("INSERT INTO spellings VALUES (?, ?)", spelt)


def headings(passage: Passage) -> list[str]:
    """A passage's heading, and its own label, as in "End of the game: when"."""
    label = _LABEL.match(passage.text)
    return [each for each in (passage.heading, label and label[1]) if each]


def _entries(sources: list[Source], digest: Digest) -> Iterator[Entry]:
    number, stated = 0, set[str]()
    for source in sources:
        for passage in source.passages:
            number += 1
            stated.update(passage.rules)
            named = tuple(edit for edit in passage.edits if edit.reason == NAMED)  # for quotations
            slim = msgspec.structs.replace(passage, raw="", edits=named, words=())
            yield Entry(number, slim, source.file, source.language_of(passage))
    for id, rule in digest.rules.items():
        if id not in stated:
            number += 1
            yield Entry(
                number,
                Passage(id=id, kind=rule.kind, text="", raw="", scope=rule.scope, rules=(id,)),
            )


def _texts(entry: Entry, rules: list[Rule]) -> dict[str, list[tuple[str, Language | None]]]:
    passage = entry.passage
    above = [each for each in passage.section[-3:] if each != passage.heading]
    return {
        "heading": [(" ".join((*headings(passage), *_band(passage))), entry.language)],
        "section": [(" ".join((*above, *passage.columns)), entry.language)],
        "text": [(passage.text, entry.language)],
        "title": [(rule.title[each], each) for rule in rules for each in LANGUAGES]
        + [(name, None) for rule in rules for name in rule.names],
        "digest": [(rule.summary[each], each) for rule in rules for each in LANGUAGES]
        + [(rule.words, None) for rule in rules],
    }


def _band(passage: Passage) -> list[str]:
    """The numbers in the range that a row starts with, so that "12" finds the row "11-15"."""
    from referee.text.row_keys import leading_key  # a question only reads the index

    is_pair = passage.entry and passage.entry.dice == "pair"
    first = passage.cells[0] if passage.cells else passage.text
    key = leading_key(first) if passage.kind == "table_row" and not is_pair else None
    if not key or key.low == key.high:
        return []
    last = 999 if key.high is None else key.high
    return [str(number) for number in range(key.low or 0, last + 1)[:_WIDEST_BAND]]


def _links(entries: list[Entry]) -> Iterator[tuple[str, int]]:
    """Each rule with the entries that state it, all from the file that states the most rules."""
    by_file: dict[str | None, list[tuple[str, int]]] = defaultdict(list)
    for entry in entries:
        by_file[entry.file] += [(rule, entry.number) for rule in entry.passage.rules]
    cited: set[str] = set()
    for links in sorted(by_file.values(), key=len, reverse=True):
        yield from (link for link in links if link[0] not in cited)
        cited.update(rule for rule, _ in links)
