"""What a player would call each table."""

import re
from bisect import bisect_left
from collections import Counter

from referee.ingest.dice_tables.preamble import (
    CALLED_TABLE,
    Outline,
    speaks_of_rolling,
    without_dice,
)
from referee.ingest.dice_tables.tables import Table
from referee.text.language import SMALL_WORDS
from referee.text.words import words

_NO_NAME_WORDS = """result results resultat resultats effect effects effet effets outcome
    description consequence consequences roll dice jet lancer table tableau chart
    following appropriate next same"""
_NO_NAME = frozenset(_NO_NAME_WORDS.split()).union(*SMALL_WORDS.values())
_NUMBERING = re.compile(r"^(?:\(?[a-z\d]\)|[\dIVX.]{1,8}[.)]|[IVX\d]+ [-/]|\([\d ]+\)) +")
_MENTION = re.compile(
    r"\bthe ((?:(?!the |and |on )[\w-]+ ){1,3}(?:table|chart))\b"
    r"|\b(table(?:au)? (?:des? |du |d['’])(?:[\w'’]+ ?){1,3}?)(?=ci-|suivant|pour|et |[.,:(]|$)"
)
_LONGEST = 80
_LONGEST_CAPTION = 6  # words


def names(tables: list[Table], outline: Outline) -> list[str]:
    """One name for each table, all different."""
    ranks = [bisect_left(outline.starts, table.preamble.start) - 1 for table in tables]
    sharing = Counter(ranks)
    holders = {  # entries that lead to a table of their own
        span.stop: mark.key.rest
        for table in tables
        for mark, span in table.entries
        if mark is not table.run[-1] or mark.look.role == "heading"
    }
    choices = [
        _choices(table, outline, holders.get(table.preamble.start, ""), sharing[rank] == 1)
        for table, rank in zip(tables, ranks, strict=True)
    ]
    counts = Counter(choice[0].lower() for choice in choices)
    given: Counter[str] = Counter()
    result = []
    for name, *others in choices:
        if counts[name.lower()] > 1 and others:
            name = f"{name} ({others[0]})"
        given[name.lower()] += 1
        result.append(f"{name} ({given[name.lower()]})" if given[name.lower()] > 1 else name)
    return result


def _choices(table: Table, outline: Outline, holder: str, is_alone: bool) -> list[str]:
    """Its name, then what would tell it from another of that name."""
    preamble = table.preamble
    titles = preamble.titles
    is_parted = table.run[0].section != table.run[-1].section and table.dice in ("pair", "d66")
    if is_parted and not preamble.intro and not CALLED_TABLE.search(preamble.title):
        # Sub-headings part its entries, so the nearest title is only the first of those.
        titles = titles[1:] or outline.titles(preamble.start, back=1) or titles
    titles = tuple(title for title in titles if not re.fullmatch(r"\([^)]*\)", title))
    caption = preamble.last_sentence if _is_caption(preamble.last_sentence) else ""
    columns = list(dict.fromkeys(cell for cell in map(_tidy, preamble.header) if cell))
    column = columns[0] if len(columns) == 1 else ""
    ordered = [re.split(r"[.:!]", holder)[0], caption, _mentioned(preamble.last_sentence, titles)]
    if is_alone:
        ordered += [*titles[:1], column, *titles[1:]]
    else:
        ordered += [column, *titles[:1], _occasion(preamble.lead), *titles[1:]]
    return list(dict.fromkeys(filter(None, map(_tidy, ordered)))) or [f"{table.dice} table"]


def _mentioned(sentence: str, titles: tuple[str, ...]) -> str:
    """The name that the text gives it, unless its title says as much."""
    found = _MENTION.search(sentence)
    name = found[1] or found[2] if found else ""
    is_told = titles and (
        CALLED_TABLE.search(titles[0]) or set(words(titles[0])) & set(words(name)) - _NO_NAME
    )
    return "" if is_told else name


def _occasion(lead: str) -> str:
    """The first clause of "In a wreck, roll a d6:"."""
    clauses = re.split(r"[.,:;!]", lead[:400])
    return next((clause for clause in clauses if not speaks_of_rolling(clause)), "")


def _is_caption(text: str) -> bool:
    """A short line above a table that is no sentence."""
    bare = without_dice(text).strip()
    is_short = 0 < len(bare.split()) <= _LONGEST_CAPTION
    is_label = not text.endswith(":") or bare != text or bool(CALLED_TABLE.match(text))
    is_whole = bare[:1].isupper() and not text.endswith((".", ",", "!")) and "," not in bare
    return is_short and is_whole and is_label and not speaks_of_rolling(bare)


def _tidy(title: str) -> str:
    name = _NUMBERING.sub("", without_dice(title[:400]).strip()).strip(" :;,.-–—*(|")
    return "" if _NO_NAME.issuperset(words(name)) else name[:_LONGEST]
