"""What a player would call each table."""

import re
from collections import Counter

from referee.ingest.dice_tables.preamble import Outline, without_dice
from referee.ingest.dice_tables.tables import Table
from referee.text.words import words

_NO_NAME_WORDS = """result results resultat resultats effect effects effet effets outcome description
    consequence consequences roll dice jet de du des le la d table tableau"""
_NO_NAME = frozenset(_NO_NAME_WORDS.split())
_NUMBERING = re.compile(r"^(?:\(?[a-z\d]\)|[\dIVX.]{1,8}[.)]|[IVX\d]+ [-/]|\([\d ]+\)) +")
_TABLE = re.compile(r"\b(?:table|tableau|chart)\b", re.IGNORECASE)
_LONGEST = 80


def names(tables: list[Table], outline: Outline) -> list[str]:
    """One name for each table, all different."""
    sharing = Counter(table.preamble.titles for table in tables)
    holders = {span.stop: mark.key.rest for table in tables for mark, span in table.entries}
    choices = []
    for index, table in enumerate(tables):
        around = tables[max(0, index - 20) : index]
        is_nested = any(other.run[-1].at > table.run[-1].at for other in around)
        holder = holders.get(table.preamble.start, "") if is_nested else ""
        choices.append(_choices(table, outline, holder, sharing[table.preamble.titles] == 1))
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
    if table.run[0].section != table.run[-1].section and not preamble.intro:
        # Sub-headings part its entries, so the nearest title is only the first of those.
        earlier = outline.titles(preamble.start, back=1)
        titles = titles if _TABLE.search(preamble.title) else titles[1:] or earlier or titles
    caption = preamble.last_sentence if _is_caption(preamble.last_sentence) else ""
    columns = [cell for cell in map(_tidy, preamble.header) if cell]
    column = columns[0] if len(columns) == 1 else ""
    ordered = [re.split(r"[.:!]", holder)[0], caption]
    ordered += [*titles[:1], column, *titles[1:]] if is_alone else [column, *titles]
    return list(dict.fromkeys(filter(None, map(_tidy, ordered)))) or [f"{table.dice} table"]


def _is_caption(text: str) -> bool:
    """A short line above a table that is no sentence."""
    bare = without_dice(text).strip()
    is_order = not _NO_NAME.isdisjoint(words(bare)[:1]) and not _TABLE.search(bare)
    return (
        0 < len(bare.split()) <= 6
        and bare[0].isupper()
        and not is_order
        and not re.match(r"(?i)lance|jet|tire|throw", bare)
        and not text.endswith((".", ","))
    )


def _tidy(title: str) -> str:
    name = _NUMBERING.sub("", without_dice(title[:400]).strip()).strip(" :;,.-–—*(|")
    return "" if _NO_NAME.issuperset(words(name)) else name[:_LONGEST]
