"""Read what stands above a run of keys: its header, its introduction and its titles."""

import re
from dataclasses import dataclass
from itertools import takewhile

from referee.ingest import prose
from referee.ingest.document import HeaderRow, Heading, Item, Paragraph, Row
from referee.ingest.tables.dice.lines import BlockLine, Title
from referee.ingest.tables.dice.runs import KeyedLine
from referee.text.dice import DICE, dice_named
from referee.text.icons import without_icons
from referee.text.row_keys import cell_key, leading_key
from referee.text.words import words

_ROLL_WORDS = """dice roll rolls rolled rolling throw jet jets lancer lancez lance lancent jetez
    jette jeter tirage tirez tirer tire random randomly aleatoire aleatoires aleatoirement hasard"""
_ROLL = frozenset(_ROLL_WORDS.split())
CALLED_TABLE = re.compile(r"\b(?:table|tableau|chart|oracle)[sx]?\b", re.IGNORECASE)
_MISREAD_ONE = re.compile(r"(?<=\bD)[Il](?=\d)")
_RUN_IN_TITLE = re.compile(r"([A-ZÀ-Ý][\w'’-]{2,}(?: [A-ZÀ-Ý][\w'’-]+){0,2}) ?[.:]\s+[A-ZÀ-Ý]")
_BULLETED_TITLE = re.compile(r"[•▪●◦] ((?:[^\W\d][\w'’-]* ){0,3}[^\W\d][\w'’-]*)\s*")
_ANNOUNCEMENT = re.compile(r"(?:[A-ZÀ-Ý]|d\d)[^.:]{2,80}?(?:\.\.\.)? \[(\w{2,5})\]")
_BELOW = re.compile(r"\b(?:table|tableau|chart)\b.{0,30} (?:below|ci-dessous)\b", re.IGNORECASE)
_ANNOUNCED_WITHIN = 4  # lines
_INTRO_LINES = 14
_LONGEST_HEADER = 6  # words
_SENTENCE_END = re.compile(r"(?<=[.!?]) +(?=[A-ZÀ-Ý])")


@dataclass(frozen=True, slots=True)
class Context:
    start: int  # the index of the header's line, or else of the first key's
    header: tuple[str, ...]  # its cells; the first is above the keys
    intro: str  # from the title to the header
    last_paragraph: str  # of the introduction
    titles: tuple[str, ...]  # the nearest, then those above it
    label: str = ""  # of the part of a grid that it was made from
    lead: str = ""  # the run-in title of the paragraph above

    @property
    def title(self) -> str:
        return self.titles[0] if self.titles else ""

    @property
    def about(self) -> str:
        """The sentence that says when to roll, or else the last one."""
        sentences = _SENTENCE_END.split(self.last_paragraph)
        return next(filter(speaks_of_rolling, reversed(sentences)), sentences[-1])

    @property
    def last_sentence(self) -> str:
        return _SENTENCE_END.split(self.last_paragraph)[-1]


def context_of(lines: list[BlockLine], keyed: KeyedLine) -> Context:
    """Read the context of a run whose first key is this one."""
    first, table = keyed.at, lines[keyed.at].table
    start, header = _header(lines, first)
    if table and keyed.header:
        start = first - sum(
            len(row.lines) for row in takewhile(lambda r: r is not lines[first].block, table.rows)
        )
        header = (_MISREAD_ONE.sub("1", keyed.header[0]), *keyed.header[1:])
    top = start
    while top > max(0, start - _INTRO_LINES):
        if lines[top - 1].is_title or isinstance(lines[top - 1].block, Heading | Row):
            break
        top -= 1
    last = next((at for at in range(start - 1, top, -1) if _starts_paragraph(lines, at)), top)
    intro, paragraph = (" ".join(x.text[-500:] for x in lines[at:start]) for at in (top, last))
    # Up to the first key, not the header: a title such as "2d6 Encounters" is the header too.
    title = title_above(lines, first)
    earlier = title_above(lines, title.at)
    titles = title.path
    if earlier.path and title.at - earlier.at <= 2 and DICE.match(titles[0]):
        titles = tuple(dict.fromkeys((titles[0], *earlier.path)))
    if announced := _announcement(lines, start, title.at):
        titles = tuple(dict.fromkeys((announced, *titles)))
    elif not intro and start and _BELOW.search(above := lines[start - 1].block.text[-200:]):
        paragraph = above  # the last row of another table, which says to roll on this one
    return Context(
        start, header, intro, paragraph, titles, table.name if table else "", _lead(lines, start)
    )


def announces_a_table(text: str) -> bool:
    """Whether a line is a name or a question, then its dice in brackets: "Who knocks? [1d6]"."""
    found = _ANNOUNCEMENT.fullmatch(text)
    return bool(found and DICE.fullmatch(found[1]) and not leading_key(text))


def _announcement(lines: list[BlockLine], start: int, title: int) -> str:
    """The line that announces the table, though it was not set as a title."""
    for at in range(start - 1, max(-1, start - 1 - _ANNOUNCED_WITHIN), -1):
        if announces_a_table(lines[at].text):
            return lines[at].text if at != title and not lines[at].cells else ""
        if lines[at].cells or (at < start - 1 and lines[at + 1].text.endswith(".")):
            break
    return ""


def _lead(lines: list[BlockLine], start: int) -> str:
    """The "Mutiny" of a paragraph that starts "Mutiny. Each night, roll a d6", or of a bullet."""
    above = lines[start - 1].block if start else None
    if isinstance(above, Paragraph) and above.text.startswith("(") and start > len(above.lines):
        above = lines[start - len(above.lines) - 1].block
    if isinstance(above, Item) and (
        bulleted := _BULLETED_TITLE.fullmatch(without_icons(above.text))
    ):
        return "" if speaks_of_rolling(bulleted[1]) else bulleted[1]
    found = _RUN_IN_TITLE.match(above.text) if isinstance(above, Paragraph) else None
    is_title = found and not prose.CALLOUT.fullmatch(found[1]) and not speaks_of_rolling(found[1])
    return found[1] if found and is_title else ""


def title_above(lines: list[BlockLine], at: int) -> Title:
    return lines[at - 1].title if at > 0 else Title(-1, ())


def _starts_paragraph(lines: list[BlockLine], at: int) -> bool:
    """Whether a paragraph starts here, or prose resumes after another table's entry."""
    is_break = lines[at].is_first or leading_key(lines[at - 1].text) is not None
    return is_break and not lines[at].text[:1].islower()


def _header(lines: list[BlockLine], first: int) -> tuple[int, tuple[str, ...]]:
    """Return the index and cells of the header above a first key, or that key's and no cells."""
    if first == 0:
        return first, ()
    above = lines[first - 1]
    is_same_table = isinstance(above.block, HeaderRow) or lines[first].cells
    has_names = len(above.cells) > 1 and not cell_key(above.cells[0])
    if is_same_table and has_names and above.line is above.block.lines[-1]:
        return first - len(above.block.lines), above.cells
    left, _, right = above.text.replace("\t", " ").partition(" ")
    is_short = 1 < len(above.text.split()) <= _LONGEST_HEADER and not announces_a_table(above.text)
    if is_short and (DICE.fullmatch(left) or _is_column_name(left, right)):
        return first - 1, (left, right.strip(" |:-"))
    return first, ()


def _is_column_name(left: str, right: str) -> bool:
    """Whether the words name two columns, as "Roll Effect" does."""
    return speaks_of_rolling(left) and right.strip(" |")[:1].isupper() and not dice_named(right)


def speaks_of_rolling(text: str) -> bool:
    return bool(DICE.search(text)) or not _ROLL.isdisjoint(words(text)) or text in ("%", "Dé", "dé")


def orders_a_roll(sentence: str) -> bool:
    """Whether it says to roll: "Roll a d6." and "Weather, 1d6:" do, "Take a d6." does not."""
    return not _ROLL.isdisjoint(set(words(sentence)) - {"dice"}) or (
        speaks_of_rolling(sentence) and not sentence.endswith(".")
    )


def without_dice(title: str) -> str:
    """Cut a title where it names its dice: "Weather (roll 1d6), twice" gives "Weather"."""
    dice = DICE.search(title)
    if not dice:
        return title
    bracketed = re.fullmatch(r"(.{3,}) [(\[](\w{2,5})[)\]]", title)
    if bracketed and DICE.fullmatch(bracketed[2]) and _ROLL.isdisjoint(words(bracketed[1])):
        return bracketed[1]  # other dice are part of the name: "d4 weapons (d12)"
    before, after = title[: dice.start()], title[dice.end() :]
    if before.count("(") > before.count(")"):
        before = before.rpartition("(")[0]
    before = before.removesuffix("[").removesuffix(" [")
    return before if any(map(str.isalpha, before)) else after
