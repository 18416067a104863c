"""Name each dice table as a player would."""

import re
from collections import Counter, defaultdict

from rapidfuzz import fuzz

from referee.ingest.document import Heading
from referee.ingest.tables.dice.context import (
    CALLED_TABLE,
    speaks_of_rolling,
    title_above,
    without_dice,
)
from referee.ingest.tables.dice.lines import BlockLine, Title
from referee.ingest.tables.dice.search import FoundTable
from referee.text.dice import DICE, dice_named
from referee.text.icons import without_icons
from referee.text.language import QUESTION_WORDS, STOP_WORDS
from referee.text.words import words

_NO_NAME_WORDS = """result results resultat resultats effect effects effet effets outcome
    description consequence consequences roll dice jet lancer table tableau chart
    rolls d total following appropriate next same"""
_GENERIC = frozenset(_NO_NAME_WORDS.split())
_NO_NAME = _GENERIC.union(*STOP_WORDS.values())
_NUMBERING = re.compile(
    r"^(?:\(?[a-z\d]\)|[\dIVX.]{1,8}[.)]|\d\.[\d.]+|[IVX\d]+ [-/]|\([\d ]+\)) +"
)
_MENTION = re.compile(
    r"\bthe ((?:(?!the |and |on )[\w-]+ ){1,3}(?:table|chart))\b"
    r"|\b(table(?:au)? (?:des? |du |d['’])(?:[\w'’]+ ?){1,3}?)(?=ci-|suivant|pour|et |[.,:(]|$)"
)
_LINK = re.compile(r"(?:of|and|des?|du|et|&) |d['’]", re.IGNORECASE)
_LONGEST = 80
_LONGEST_CAPTION = 6  # words


def table_names(tables: list[FoundTable], lines: list[BlockLine]) -> list[str]:
    """Return one name for each table, all different."""
    titles = [title_above(lines, table.context.start) for table in tables]
    parents = {  # entries that lead to a table of their own
        span.stop: keyed.key.rest
        for table in tables
        for keyed, span in table.entries
        if keyed is not table.run[-1]
        or keyed.style.block is Heading
        or _is_indented(lines, span.stop)
    }
    leads = [parents.get(t.context.start) or parents.get(t.run[0].at, "") for t in tables]
    under: defaultdict[Title, list[FoundTable]] = defaultdict(list)
    for table, title, lead in zip(tables, titles, leads, strict=True):
        under[title] += [] if lead else [table]
    choices = [
        _name_choices(table, lines, [lead, caption], under[title])
        for table, title, lead, caption in zip(
            tables, titles, leads, _captions(tables), strict=True
        )
    ]
    given: Counter[str] = Counter()
    result = []
    for table, own in zip(tables, choices, strict=True):
        namesakes = [
            each
            for other, each in zip(tables, choices, strict=True)
            if each[0].lower() == own[0].lower() and not _is_reprint(table, other, lines)
        ]
        name = _told_apart(own, namesakes)
        given[name.lower()] += 1
        result.append(f"{name} ({given[name.lower()]})" if given[name.lower()] > 1 else name)
    return result


def _is_indented(lines: list[BlockLine], at: int) -> bool:
    """Whether a row starts here that leaves its first cell empty, under the entry above."""
    return at < len(lines) and lines[at].cells[:1] == ("",) and bool(lines[at - 1].cells)


def _captions(tables: list[FoundTable]) -> list[str]:
    """Each table's caption. Those that were made from one grid share its own."""
    found: list[str] = []
    for before, table in zip([None, *tables], tables, strict=False):
        context = table.context
        if before and before.entries[-1][1].stop == context.start and not context.intro:
            found.append(found[-1])
        else:
            above = (context.last_paragraph, context.last_sentence)
            found.append(next(filter(_is_caption, above), ""))
    return found


def _is_reprint(table: FoundTable, other: FoundTable, lines: list[BlockLine]) -> bool:
    """Whether another page has the same figures and nearly the same words, as an aid has."""
    if lines[table.run[0].at].line.page == lines[other.run[0].at].line.page:
        return False
    texts = [" ".join(f"{k.key.written} {k.key.rest}" for k in each.run) for each in (table, other)]
    figures = [re.findall(r"\d+", text) for text in texts]
    return figures[0] == figures[1] and fuzz.ratio(*(text[:1000] for text in texts)) > 95


def _told_apart(own: list[str], namesakes: list[list[str]]) -> str:
    """Add to a name, in brackets, the first choices that its namesakes do not have."""
    name, *others = own
    added = []
    for other in others:
        if len(alike := [each for each in namesakes if other in each]) < len(namesakes):
            added.append(other)
            namesakes = alike
    return f"{name} ({', '.join(added[:2])})" if added else name


def _name_choices(
    table: FoundTable, lines: list[BlockLine], above: list[str], siblings: list[FoundTable]
) -> list[str]:
    """Return its best name, then the names that would tell it from a namesake.

    `above` are the entry that leads to it and its caption, either of which may be empty.
    """
    parent, caption = above
    context = table.context
    titles = context.titles
    has_parts = table.run[0].section != table.run[-1].section and table.dice in ("pair", "d66")
    if has_parts and not context.intro and not CALLED_TABLE.search(context.title):
        # Sub-headings divide its entries, so the nearest title is only the first of those.
        earlier = title_above(lines, title_above(lines, context.start).at)
        titles = titles[1:] or earlier.path or titles
    titles = tuple(title for title in titles if not re.fullmatch(r"\([^)]*\)", title))
    if len(titles) > 1 and _is_remark(titles[0]):
        titles = (titles[1], titles[0], *titles[2:])
    key_name = _clean_name(" ".join(context.header[:1]))
    columns = [_column_name(name, context.header[0]) for name in context.header[1:]]
    columns = list(dict.fromkeys(filter(None, columns)))
    column = columns[0] if len(columns) == 1 or (columns and context.label) else ""
    mentioned = _mentioned_name(context.last_sentence, titles)
    called = [name for name in columns[:1] if CALLED_TABLE.search(name) and "?" not in name]
    ordered = [re.split(r"[.:!]", parent)[0], _across_header(context.header), caption, mentioned]
    ordered += [] if CALLED_TABLE.search(context.title) else called
    ordered += [] if CALLED_TABLE.search(context.title) and len(siblings) < 2 else [context.lead]
    is_alone = len(siblings) < 2
    if not is_alone and table is not siblings[0] and columns and not (key_name or context.label):
        column = columns[0]  # the title may be the first table's alone
    case = _case(context.last_paragraph)
    if not is_alone and (case or _goes_on_sideways(table, siblings)):
        ordered += [*titles[:1], case, context.label, key_name, *columns[:1], *titles[1:]]
    elif is_alone or context.label or key_name:
        ordered += [*titles[:1], context.label, key_name, column, *titles[1:]]
    else:
        ordered += [column, *titles[:1], _condition(context.last_paragraph), *titles[1:]]
    names = (name if name in columns else _clean_name(name) for name in [*ordered, *columns[:1]])
    nameless = _bare(context.title) or f"{table.dice} table"
    return list(dict.fromkeys(filter(None, names))) or [nameless]


def _case(last_paragraph: str) -> str:
    """The "At night" of "At night:", which says when this table is the one to roll on."""
    is_short = last_paragraph.endswith(":") and len(last_paragraph.split()) <= _LONGEST_CAPTION
    return last_paragraph if is_short and not speaks_of_rolling(last_paragraph) else ""


def _goes_on_sideways(table: FoundTable, siblings: list[FoundTable]) -> bool:
    """Whether the tables under a title are one with too many columns, printed in parts."""
    shapes = {(each.dice, len(each.run), len(each.context.header)) for each in siblings}
    return len(shapes) == 1 and len(table.context.header) > 3 and not table.context.label


def _column_name(name: str, key_name: str) -> str:
    """Beside a "d12", the other die of "d4 weapons" is part of the name."""
    is_own = DICE.fullmatch(key_name) and DICE.match(name) and _clean_name(name)
    is_other = dice_named(name)[:1] != dice_named(key_name)
    return _clean_name(f"{name} ({key_name})" if is_own and is_other else name)


def _is_remark(title: str) -> bool:
    """Whether a line in capitals is a sentence under the title, and no title itself.

    Nor is a header that was set as one: "d6 Effect (for one hour)".
    """
    if DICE.match(title) and not _clean_name(title.partition("(")[0]):
        return True
    is_long = len(without_dice(title).split()) > _LONGEST_CAPTION + 1 or "," in title
    return is_long and title.isupper() and not CALLED_TABLE.search(title)


def _across_header(header: tuple[str, ...]) -> str:
    """The name that is written over both columns, as in "OUT | OF ACTION"."""
    goes_on = len(header) == 2 and _LINK.match(header[1]) and _clean_name(header[0])
    return " ".join(header) if goes_on else ""


def _mentioned_name(sentence: str, titles: tuple[str, ...]) -> str:
    """The name that a sentence gives the table, unless its title says as much."""
    found = _MENTION.search(sentence)
    name = found[1] or found[2] if found else ""
    is_told = titles and (
        CALLED_TABLE.search(titles[0]) or set(words(titles[0])) & set(words(name)) - _NO_NAME
    )
    return "" if is_told or (titles and "following" in name) else name


def _condition(last_paragraph: str) -> str:
    """The clause that says when to roll: "In a wreck" for "In a wreck, roll a d6:"."""
    clauses = re.split(r"[.,:;!]", last_paragraph[:400])
    return next((clause for clause in clauses if not speaks_of_rolling(clause)), "")


def _is_caption(text: str) -> bool:
    """Whether a line above a table is short and no sentence."""
    bare = _NUMBERING.sub("", without_dice(text).strip())
    is_short = 0 < len(bare.split()) <= _LONGEST_CAPTION
    is_label = not text.endswith(":") or bare != text or bool(CALLED_TABLE.match(text))
    is_whole = (
        bare[:1].isupper()
        and not text.endswith((".", ",", "!"))
        and not re.search(r",|\. |©", bare)
    )
    return is_short and is_whole and is_label and not speaks_of_rolling(bare)


def _clean_name(title: str) -> str:
    name = _bare(title)
    is_plain = _NO_NAME.issuperset(said := words(name))
    is_question = 0 < len(said) < 3 and said[0] in QUESTION_WORDS and _GENERIC.isdisjoint(said)
    return "" if is_plain and not is_question else name


def _bare(title: str) -> str:
    """A title without its number and dice. Of a long one, the question that it ends with."""
    name = _NUMBERING.sub("", without_dice(without_icons(title[:600])).strip())
    name = name.strip(" :;,.-–—*(|=#+")
    if len(name) > _LONGEST and name.endswith("?"):
        name = re.split(r"(?<=[.!]) +(?=[A-ZÀ-Ý])", name)[-1]
    is_code = re.fullmatch(r"\w+(?:\.[a-z]\w+)+|\{\{.*", name)  # of a template that was not filled
    return "" if is_code else name[:_LONGEST].rstrip()
