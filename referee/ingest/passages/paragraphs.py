"""Make a `Prose` of each paragraph and item: the block that is given a kind, and then merged."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from referee.ingest import prose
from referee.ingest.cleanup.typography import unmarked
from referee.ingest.document import Block, Document, Heading, Item, Line, Look, Paragraph, Table
from referee.ingest.titles import label_in, looks_like_title
from referee.library.source import Kind, Scope
from referee.text.icons import PLACEHOLDER

LONGEST_HEADING = 240  # characters: a longer one is a paragraph
_CAPTION_SIZE = 0.85  # of the running text's
_LINK = re.compile(r"\W{0,3}(?:et|ou|and|or)\W{0,3}", re.I)
_BOLD_START = re.compile(r"(?:\S{1,3} )?\*\*([^*\n]{2,60})\*\*")
# An entry's code or icon, as in "2C Gain a coin".
_KEY = re.compile(
    rf"(?:\W )?(\d\d?[A-Z]|[A-Z]\d\d?|[A-H][.)]|\d(?= .*\.$)|{PLACEHOLDER.pattern})"
    r" (?=[A-ZÀ-Ý][a-zà-ÿ])"
)
# A label in the course of a paragraph, from which the rest of it is no plain rule.
_INNER_LABEL = re.compile(
    r"(?:^|(?<=[.!?…)*] ))[*_]{0,3}(?:Ex[ae]mples?(?: \w)?|EX[AE]MPLES?|Ex\.?|Variante?|VARIANTE?)"
    r"[*_]{0,3}\s?:"
)


@dataclass(slots=True)
class Prose(Paragraph):
    """A paragraph or an item, with those that were merged into it."""

    plain: str  # its text on one line, without markup
    level: int = 0  # of a list's item; 0 for a paragraph
    title: str = ""  # the name that it opens with, as in "Dynamite: put it in front of you"
    kind: Kind = "rule"
    scope: Scope | None = None  # by its own title, whatever its section
    lead_in: str = ""  # that of the list that it is an item of
    item_starts: list[int] = field(default_factory=list)  # the lines where attached items start

    def attach(self, other: "Prose", as_item: bool = False) -> None:
        if other.level or as_item:
            self.item_starts.append(len(self.lines))
        self.item_starts += (len(self.lines) + at for at in other.item_starts)
        self.lines += other.lines
        self.plain += f" {other.plain}"

    @property
    def is_callout(self) -> bool:
        """Whether it opens with a word such as "Note:" or "Important"."""
        opening = re.split(r" ?[:!,.–—-]", self.plain[:40], maxsplit=1)[0]
        return _is_callout(opening) or _is_callout(self.lines[0].text)


def with_prose(document: Document) -> Document:
    """Also join a lone "Note:" to the paragraph that it announces, and a lone "OR" to its item."""
    result: list[Block] = []
    for block in document.blocks():
        above = result[-1] if result else None
        if isinstance(block, Table):
            result.append(block)
        elif isinstance(above, Prose) and above.level and _LINK.fullmatch(block.text):
            above.attach(_prose(block.lines))
        elif isinstance(block, Heading) and len(block.text) > LONGEST_HEADING:
            result.append(_prose(block.lines))
        elif isinstance(block, Paragraph | Item):
            first, *others = _parts(block)
            if isinstance(above, Heading | Prose) and _is_callout(above.text):
                result[-1] = callout = _prose(above.lines, look=first.look)
                if not first.level and not (first.look and first.look.size < _CAPTION_SIZE):
                    callout.attach(first)
                    result += others
                    continue
            result += [first, *others]
        else:
            result.append(block)
    return document.with_blocks(result)


def _is_callout(text: str) -> bool:
    return bool(prose.CALLOUT.fullmatch(unmarked(text[:80])))


def _prose(lines: list[Line], level: int = 0, look: Look | None = None, lead: str = "") -> Prose:
    plain = unmarked(Paragraph(lines).text)
    return Prose(list(lines), plain, level, _title(lines, plain, lead), look=look)


def _title(lines: list[Line], plain: str, lead: str) -> str:
    """A label before a colon, words that stand out, or a first line that reads as a title."""
    bold = _BOLD_START.match(lines[0].text.lstrip())
    title = label_in(plain) or (bold[1] if bold else lead)
    if not title and (key := _KEY.match(plain)):
        title = key[1]
    if not title and not lines[0].page and len(lines) > 1:
        first, second = (unmarked(line.text) for line in lines[:2])
        is_apart = prose.opens_sentence(second) and 2 * len(first) < len(second)
        title = first if is_apart and looks_like_title(first) and first[-1] != ":" else ""
    return "" if _is_callout(title) else title


def _parts(block: Paragraph | Item) -> Iterator[Prose]:
    """Cut a block where an example or a variant starts within it."""
    level, look = block.level if isinstance(block, Item) else 0, block.look
    lead = block.lead
    lines: list[Line] = []
    for line in block.lines:
        found = _INNER_LABEL.search(line.text) if ":" in line.text else None
        start = line.text[: found.start()].rstrip() if found else ""
        before = " ".join([*(each.text for each in lines), start]).rstrip() if found else ""
        is_in_brackets = before.count("(") > before.count(")")
        if found and prose.is_prose(before) and not is_in_brackets:
            count = len(start.split())
            lines += [replace(line, text=start, words=line.words[:count])] if start else []
            yield _prose(lines, level, look, lead)
            line = replace(line, text=line.text[found.start() :], words=line.words[count:])
            lines, level, look, lead = [], 0, look and replace(look, gap=0), ""
        lines.append(line)
    yield _prose(lines, level, look, lead)
