"""Lines of plain text into paragraphs, whatever their wrapping and OCR's blank lines."""

import re
from dataclasses import dataclass
from itertools import pairwise

from referee.ingest import prose
from referee.ingest.cleanup.typography import unmarked
from referee.ingest.document import Block, Line
from referee.ingest.structure.headings import is_stock, looks_like_title

_NEAR = 3  # lines either side show how wide the column is
_LINES_TO_A_GAP = 12  # with more, a text has hardly any blank lines
_UNWRAPPED = 200  # characters: so long a line is a whole paragraph


@dataclass(slots=True)
class Strip:
    """A line, with what is known of its surroundings."""

    line: Line
    text: str  # without markup
    gap: bool  # after a blank line
    debris: bool = False
    apart: bool = False  # known to start a paragraph

    @property
    def indent(self) -> int:
        return len(self.line.text) - len(self.line.text.lstrip(" \t"))


def strips_of(blocks: list[Block]) -> list[Strip]:
    return [
        Strip(line, unmarked(line.text), gap=at == 0)
        for block in blocks
        for at, line in enumerate(block.lines)
    ]


def is_scattered(strips: list[Strip]) -> bool:
    """Whether blank lines fall inside sentences so often that they mean little."""
    gaps = [(above, below) for above, below in pairwise(strips) if below.gap]
    inside = sum(
        prose.opening(below.text).islower()
        and not prose.opens_typed_item(below.text)
        and not prose.ends_sentence(above.text)
        for above, below in gaps
    )
    return inside >= max(3, 0.15 * len(gaps))


def paragraphs(strips: list[Strip], scattered: bool) -> list[Block]:
    """Debris comes as "margin" blocks, after the paragraph that it interrupts."""
    kept = [strip for strip in strips if not strip.debris]
    widths = [len(strip.text) for strip in kept]
    dense = sum(strip.gap for strip in strips) * _LINES_TO_A_GAP < len(strips)
    blocks: list[Block] = []
    debris: list[Line] = []
    paragraph: _Paragraph | None = None
    at, gap = 0, False
    for strip in strips:
        gap |= strip.gap
        if strip.debris:
            debris.append(strip.line)
            continue
        width = max(widths[max(0, at - _NEAR) : at + _NEAR])
        at += 1
        below = kept[at] if at < len(kept) else None
        if paragraph and not _Seam(paragraph, strip, below, gap, width, scattered, dense).breaks():
            paragraph.add(strip)
        else:
            blocks += _aside(debris)
            debris = []
            paragraph = _Paragraph(strip)
            blocks.append(paragraph.block)
        gap = False
    return blocks + _aside(debris)


def _aside(debris: list[Line]) -> list[Block]:
    return [Block(debris, "margin")] if debris else []


class _Paragraph:
    def __init__(self, first: Strip) -> None:
        self.last = first
        self.length = len(first.text)
        self.capitals = prose.is_capitals(first.text)
        self.block = Block([first.line])
        if prose.opens_typed_item(first.text):
            self.block.role, self.block.level = "item", 1 + (first.indent > 0)

    def add(self, strip: Strip) -> None:
        self.last = strip
        self.length += len(strip.text)
        self.capitals &= strip.text.isupper()
        self.block.lines.append(strip.line)


@dataclass(slots=True)
class _Seam:
    """The place between a paragraph and the next line."""

    paragraph: _Paragraph
    strip: Strip
    below: Strip | None
    gap: bool  # a blank line lies here
    width: int
    scattered: bool  # blank lines mean little in this text
    dense: bool  # it has hardly any

    @property
    def above(self) -> str:
        return self.paragraph.last.text

    @property
    def closed(self) -> bool:
        return prose.ends_sentence(self.above)

    @property
    def lower(self) -> bool:
        return prose.opening(self.strip.text).islower()

    @property
    def short(self) -> bool:
        return _had_room(self.above, self.strip.text, self.width)

    @property
    def listing(self) -> bool:
        return self.paragraph.block.role == "item"

    def breaks(self) -> bool:
        if self.strip.apart or self._item_starts() or self._capitals_start_or_end():
            return True
        colon = self.above.endswith(":")
        if self.lower and not self.closed:
            return self.gap and colon and not self.scattered
        if prose.hangs(self.above):
            first = self.strip.text[:12].partition(" ")[0]
            anew = self.scattered and first.istitle() and first.lower() in prose.SMALL
            return self.gap and (anew or self.above.endswith("-"))
        if self.gap and self.scattered:
            if self.lower:  # a stop set apart from its word is a colon misread
                return not self.above.endswith(" .")
            return self.closed or (prose.opening(self.strip.text).isupper() and not colon)
        if self.gap:
            return True
        if self.strip.indent > self.paragraph.last.indent and (self.scattered or not self.listing):
            return self.closed or not (self.lower or colon)
        return not self.scattered and not self.lower and self._breaks_unmarked()

    def _item_starts(self) -> bool:
        if not prose.opens_typed_item(self.strip.text) and not prose.typed_row_key(self.strip.text):
            return False
        announced = self.above.endswith((":", ";"))
        if self.scattered:  # there a bullet is as likely a speck
            return self.gap and (self.closed or announced or not self.lower)
        if self.gap or self.closed or self.listing or announced:
            return True
        return self.short and not self._number_ends_sentence()

    def _number_ends_sentence(self) -> bool:
        """As where a picture wraps "Red has a crew of" before "3. He pays". No list starts so."""
        number = re.match(r"(?:[2-9]|\d\d)\. ", self.strip.text)
        is_open = prose.is_wordy(self.above) and self.above[-1].islower()
        return bool(number) and is_open and not looks_like_title(self.strip.text)

    def _capitals_start_or_end(self) -> bool:
        text, below = self.strip.text, self.below
        if self.paragraph.capitals:
            if self.paragraph.length > 80 or not looks_like_title(self.above):
                return False
            ends = self.short or self.scattered or not self.lower
            return self.gap or (ends and not text.isupper() and not prose.is_capitals(text))
        if not prose.is_capitals(text) or prose.is_capitals(self.above):
            return False
        if not looks_like_title(text):  # unless it goes on over the next line
            return self.dense and self.closed and bool(below and prose.is_capitals(below.text))
        wrapped = below and not below.gap and prose.opening(below.text).islower()
        return self.gap or self.closed or self.short or (self.dense and not wrapped)

    def _breaks_unmarked(self) -> bool:
        """With no blank line, bullet or indent to go by."""
        above, text = self.above, self.strip.text
        alone = len(self.paragraph.block.lines) == 1
        if alone and looks_like_title(above) and (self.short or is_stock(above)):
            return True
        if not self.closed and not self.short:
            return False
        if self._title_starts() or prose.EXAMPLE.match(text):
            return self.closed or self.dense
        if not self.closed or above.endswith("?") or (self.listing and not self.dense):
            return False
        if prose.LABELLED.match(text) or self._question_starts():
            return True
        return len(above) > _UNWRAPPED or (self.short and self.paragraph.length > 100)

    def _title_starts(self) -> bool:
        text, below = self.strip.text, self.below
        if not below or not looks_like_title(text) or prose.opening(below.text).islower():
            return False
        return _had_room(text, below.text, max(self.width, len(below.text)))

    def _question_starts(self) -> bool:
        text = self.strip.text
        if self.below and not text.endswith("?"):
            text += f" {self.below.text}"
        return text.endswith("?") and "." not in text


def _had_room(line: str, following: str, width: int) -> bool:
    """A line that had room for the next word was ended on purpose."""
    return len(line) + len(following.partition(" ")[0]) < 0.8 * width
