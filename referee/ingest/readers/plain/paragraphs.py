"""Group the lines of a plain text into paragraphs and list items, at any wrapping."""

import re
from dataclasses import dataclass
from itertools import pairwise

from referee.ingest import prose
from referee.ingest.cleanup.typography import unmarked
from referee.ingest.document import Item, Line, Margin, Paragraph, Text
from referee.ingest.titles import is_standard_title, looks_like_title
from referee.text.dice import DICE
from referee.text.language import ALL_STOP_WORDS
from referee.text.row_keys import leading_key

_NEAR = 3  # lines either side show how wide the column is
_LINES_TO_A_GAP = 12  # with more, a text has hardly any blank lines
_UNWRAPPED = 200  # characters: so long a line is a whole paragraph


@dataclass(slots=True)
class PlainLine:
    """A line, with what is known of its surroundings."""

    source: Line
    text: str  # without markup
    gap: bool  # after a blank line
    noise: bool = False
    starts_paragraph: bool = False  # for certain

    @property
    def indent(self) -> int:
        return len(self.source.text) - len(self.source.text.lstrip(" \t"))


def plain_lines(blocks: list[Paragraph]) -> list[PlainLine]:
    return [
        PlainLine(line, unmarked(line.text), gap=at == 0)
        for block in blocks
        for at, line in enumerate(block.lines)
    ]


def has_scattered_blanks(lines: list[PlainLine]) -> bool:
    """Whether blank lines fall inside sentences so often that they mean little, as after OCR."""
    gaps = [(above, below) for above, below in pairwise(lines) if below.gap]
    inside = sum(
        prose.initial(below.text).islower()
        and not prose.starts_typed_item(below.text)
        and not prose.ends_sentence(above.text)
        for above, below in gaps
    )
    return inside >= max(3, 0.15 * len(gaps))


def paragraphs(lines: list[PlainLine], scattered: bool) -> list[Text]:
    """Group the lines. Noise comes as a `Margin`, after the paragraph that it interrupts."""
    kept = [line for line in lines if not line.noise]
    widths = [len(line.text) for line in kept]
    dense = sum(line.gap for line in lines) * _LINES_TO_A_GAP < len(lines)
    blocks: list[Text] = []
    noise: list[Line] = []
    paragraph: _OpenParagraph | None = None
    at, gap = 0, False
    for line in lines:
        gap |= line.gap
        if line.noise:
            noise.append(line.source)
            continue
        width = max(widths[max(0, at - _NEAR) : at + _NEAR])
        at += 1
        below = kept[at] if at < len(kept) else None
        if (
            paragraph
            and not _Boundary(paragraph, line, below, gap, width, scattered, dense).breaks()
        ):
            paragraph.add(line)
        else:
            blocks += _as_margin(noise)
            noise = []
            paragraph = _OpenParagraph(line)
            blocks.append(paragraph.block)
        gap = False
    return blocks + _as_margin(noise)


def _as_margin(noise: list[Line]) -> list[Text]:
    return [Margin(noise)] if noise else []


class _OpenParagraph:
    def __init__(self, first: PlainLine) -> None:
        self.last = first
        self.length = len(first.text)
        self.capitals = prose.is_capitals(first.text)
        is_item = prose.starts_typed_item(first.text)
        self.block = (
            Item([first.source], 1 + (first.indent > 0)) if is_item else Paragraph([first.source])
        )

    def add(self, line: PlainLine) -> None:
        self.last = line
        self.length += len(line.text)
        self.capitals &= line.text.isupper()
        self.block.lines.append(line.source)


@dataclass
class _Boundary:
    """The boundary between a paragraph and the next line, which may or may not end it."""

    paragraph: _OpenParagraph
    line: PlainLine
    below: PlainLine | None
    gap: bool  # a blank line lies here
    width: int
    scattered: bool  # blank lines mean little in this text
    dense: bool  # it has hardly any blank lines

    def __post_init__(self) -> None:
        self.above = self.paragraph.last.text
        self.closed = prose.ends_sentence(self.above)
        self.lower = prose.initial(self.line.text).islower()
        self.short = _had_room(self.above, self.line.text, self.width)
        self.in_list = isinstance(self.paragraph.block, Item)

    def breaks(self) -> bool:
        if self.line.starts_paragraph or self._item_starts() or self._capitals_start_or_end():
            return True
        if self.gap and DICE.match(self.line.text) and self.below and leading_key(self.below.text):
            return True  # the header of a dice table, even in lower case
        colon = self.above.endswith(":")
        if self.lower and not self.closed:
            return self.gap and colon and not self.scattered
        if prose.breaks_off(self.above):
            first = self.line.text[:12].partition(" ")[0]
            anew = self.scattered and first.istitle() and first.lower() in ALL_STOP_WORDS
            return self.gap and (anew or self.above.endswith("-"))
        if self.gap and self.scattered:
            if self.lower:  # a stop set apart from its word is a colon misread
                return not self.above.endswith(" .")
            return self.closed or (prose.initial(self.line.text).isupper() and not colon)
        if self.gap:
            return True
        if self.line.indent > self.paragraph.last.indent and (self.scattered or not self.in_list):
            return self.closed or not (self.lower or colon)
        return not self.scattered and not self.lower and self._breaks_by_wording()

    def _item_starts(self) -> bool:
        if not prose.starts_typed_item(self.line.text) and not prose.typed_row_key(self.line.text):
            return False
        announced = self.above.endswith((":", ";"))
        if self.scattered:  # there a bullet is as likely a speck
            return self.gap and (self.closed or announced or not self.lower)
        if self.gap or self.closed or self.in_list or announced:
            return True
        return self.short and not self._number_ends_sentence()

    def _number_ends_sentence(self) -> bool:
        """Whether the number ends a wrapped sentence: "Red has a crew of", then "3. He pays"."""
        number = re.match(r"(?:[2-9]|\d\d)\. ", self.line.text)
        is_open = prose.is_prose(self.above) and self.above[-1].islower()
        return bool(number) and is_open and not looks_like_title(self.line.text)

    def _capitals_start_or_end(self) -> bool:
        text, below = self.line.text, self.below
        if self.paragraph.capitals:
            if self.paragraph.length > 80 or not looks_like_title(self.above):
                return False
            ends = self.short or self.scattered or not self.lower
            return self.gap or (ends and not text.isupper() and not prose.is_capitals(text))
        if not prose.is_capitals(text) or prose.is_capitals(self.above):
            return False
        if not looks_like_title(text):  # unless it goes on over the next line
            return self.dense and self.closed and bool(below and prose.is_capitals(below.text))
        wrapped = below and not below.gap and prose.initial(below.text).islower()
        return self.gap or self.closed or self.short or (self.dense and not wrapped)

    def _breaks_by_wording(self) -> bool:
        """Whether it ends the paragraph, with no blank line, bullet or indent to go by."""
        above, text = self.above, self.line.text
        alone = len(self.paragraph.block.lines) == 1
        if alone and looks_like_title(above) and (self.short or is_standard_title(above)):
            return True
        if not self.closed and not self.short:
            return False
        if self._title_starts() or prose.EXAMPLE.match(text):
            return self.closed or self.dense
        if not self.closed or above.endswith("?") or (self.in_list and not self.dense):
            return False
        if prose.LABELLED.match(text) or self._question_starts():
            return True
        return len(above) > _UNWRAPPED or (self.short and self.paragraph.length > 100)

    def _title_starts(self) -> bool:
        text, below = self.line.text, self.below
        if not below or not looks_like_title(text) or prose.initial(below.text).islower():
            return False
        return _had_room(text, below.text, max(self.width, len(below.text)))

    def _question_starts(self) -> bool:
        text = self.line.text
        if self.below and not text.endswith("?"):
            text += f" {self.below.text}"
        return text.endswith("?") and "." not in text


def _had_room(line: str, following: str, width: int) -> bool:
    """Whether a line had room for the next word, and so was ended on purpose."""
    return len(line) + len(following.partition(" ")[0]) < 0.8 * width
