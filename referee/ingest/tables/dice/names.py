"""Name each dice table as a player would."""

import re
from collections import Counter

from referee.ingest.document import Heading
from referee.ingest.tables.dice.context import (
    CALLED_TABLE,
    speaks_of_rolling,
    title_above,
    without_dice,
)
from referee.ingest.tables.dice.lines import BlockLine
from referee.ingest.tables.dice.search import FoundTable
from referee.text.language import STOP_WORDS
from referee.text.words import words

_NO_NAME_WORDS = """result results resultat resultats effect effects effet effets outcome
    description consequence consequences roll dice jet lancer table tableau chart
    following appropriate next same"""
_NO_NAME = frozenset(_NO_NAME_WORDS.split()).union(*STOP_WORDS.values())
_NUMBERING = re.compile(r"^(?:\(?[a-z\d]\)|[\dIVX.]{1,8}[.)]|[IVX\d]+ [-/]|\([\d ]+\)) +")
_MENTION = re.compile(
    r"\bthe ((?:(?!the |and |on )[\w-]+ ){1,3}(?:table|chart))\b"
    r"|\b(table(?:au)? (?:des? |du |d['’])(?:[\w'’]+ ?){1,3}?)(?=ci-|suivant|pour|et |[.,:(]|$)"
)
_LONGEST = 80
_LONGEST_CAPTION = 6  # words


def table_names(tables: list[FoundTable], lines: list[BlockLine]) -> list[str]:
    """Return one name for each table, all different."""
    titles = [title_above(lines, table.context.start) for table in tables]
    sharing = Counter(titles)
    parents = {  # entries that lead to a table of their own
        span.stop: keyed.key.rest
        for table in tables
        for keyed, span in table.entries
        if keyed is not table.run[-1] or keyed.style.block is Heading
    }
    choices = [
        _name_choices(table, lines, parents.get(table.context.start, ""), sharing[title] == 1)
        for table, title in zip(tables, titles, strict=True)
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


def _name_choices(
    table: FoundTable, lines: list[BlockLine], parent: str, is_alone: bool
) -> list[str]:
    """Return its best name, then the names that would tell it from a namesake."""
    context = table.context
    titles = context.titles
    has_parts = table.run[0].section != table.run[-1].section and table.dice in ("pair", "d66")
    if has_parts and not context.intro and not CALLED_TABLE.search(context.title):
        # Sub-headings divide its entries, so the nearest title is only the first of those.
        earlier = title_above(lines, title_above(lines, context.start).at)
        titles = titles[1:] or earlier.path or titles
    titles = tuple(title for title in titles if not re.fullmatch(r"\([^)]*\)", title))
    caption = context.last_sentence if _is_caption(context.last_sentence) else ""
    columns = list(dict.fromkeys(cell for cell in map(_clean_name, context.header) if cell))
    column = columns[0] if len(columns) == 1 else ""
    mentioned = _mentioned_name(context.last_sentence, titles)
    ordered = [re.split(r"[.:!]", parent)[0], caption, mentioned]
    if is_alone:
        ordered += [*titles[:1], column, *titles[1:]]
    else:
        ordered += [column, *titles[:1], _condition(context.last_paragraph), *titles[1:]]
    return list(dict.fromkeys(filter(None, map(_clean_name, ordered)))) or [f"{table.dice} table"]


def _mentioned_name(sentence: str, titles: tuple[str, ...]) -> str:
    """The name that a sentence gives the table, unless its title says as much."""
    found = _MENTION.search(sentence)
    name = found[1] or found[2] if found else ""
    is_told = titles and (
        CALLED_TABLE.search(titles[0]) or set(words(titles[0])) & set(words(name)) - _NO_NAME
    )
    return "" if is_told else name


def _condition(last_paragraph: str) -> str:
    """The clause that says when to roll: "In a wreck" for "In a wreck, roll a d6:"."""
    clauses = re.split(r"[.,:;!]", last_paragraph[:400])
    return next((clause for clause in clauses if not speaks_of_rolling(clause)), "")


def _is_caption(text: str) -> bool:
    """Whether a line above a table is short and no sentence."""
    bare = without_dice(text).strip()
    is_short = 0 < len(bare.split()) <= _LONGEST_CAPTION
    is_label = not text.endswith(":") or bare != text or bool(CALLED_TABLE.match(text))
    is_whole = bare[:1].isupper() and not text.endswith((".", ",", "!")) and "," not in bare
    return is_short and is_whole and is_label and not speaks_of_rolling(bare)


def _clean_name(title: str) -> str:
    name = _NUMBERING.sub("", without_dice(title[:400]).strip()).strip(" :;,.-–—*(|")
    return "" if _NO_NAME.issuperset(words(name)) else name[:_LONGEST]
