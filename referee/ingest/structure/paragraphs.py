"""Lines of plain text into paragraphs, whatever their wrapping and OCR's blank lines."""

import re
from dataclasses import dataclass
from itertools import groupby, pairwise

from referee.ingest.cleanup.lexicon import Lexicon
from referee.ingest.cleanup.specks import is_debris
from referee.ingest.cleanup.titles import is_capitals
from referee.ingest.cleanup.typography import unmarked
from referee.ingest.document import Block, Line
from referee.ingest.structure import signs
from referee.ingest.structure.headings import is_stock, looks_like_title

_NEAR, _ECHO_REACH = 3, 60  # lines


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
        signs.opening(below.text).islower()
        and not signs.starts_item(below.text)
        and not signs.ends_sentence(above.text)
        for above, below in gaps
    )
    return inside >= max(3, 0.15 * len(gaps))


def mark_debris(strips: list[Strip], words: Lexicon | None, damaged: bool) -> None:
    for at, strip in enumerate(strips):
        text = strip.text
        inside = at > 0 and not strip.gap and not strips[at - 1].debris
        if inside and not signs.ends_sentence(strips[at - 1].text):
            # The end of a wrapped sentence may be a lone number or sign.
            if re.fullmatch(r"[\d\W]{0,30}[\d.!?:][\W]{0,3}", text):
                continue
        if damaged and words:
            strip.debris = is_debris(text, words) and not is_capitals(text[:70])
            strip.debris |= len(text) < 9 and is_debris(text, words)
        else:
            strip.debris = bool(re.fullmatch(r"[b-xz]|[\W_]{0,80}", text))
    _mark_echoes(strips)


def _mark_echoes(strips: list[Strip]) -> None:
    """Text copied from a PDF may repeat a paragraph in clipped bits, hidden behind a picture."""

    def echo(at: int) -> str | None:
        text = strips[at].text
        if len(text) > 60:
            return None
        near = "\n".join(strip.text[:200] for strip in strips[max(0, at - _ECHO_REACH) : at])
        found = near.find(text)
        if found < 0:
            return "clipped" if len(text) <= 3 else None
        around = near[found - 1 : found] + near[found + len(text) :][:1]
        return "clipped" if re.search(r"\w", around) else "whole"

    echoes = [echo(at) for at in range(len(strips))]
    for is_echo, group in groupby(range(len(strips)), key=lambda at: echoes[at] is not None):
        run = list(group)
        if is_echo and len(run) >= 5 and 2 * sum(echoes[at] == "clipped" for at in run) > len(run):
            for at in run:
                strips[at].debris = True


def paragraphs(strips: list[Strip], scattered: bool) -> list[Block]:
    """Debris comes as "margin" blocks, after the paragraph that it interrupts."""
    prose = [strip for strip in strips if not strip.debris]
    widths = [len(strip.text) for strip in prose]
    dense = sum(strip.gap for strip in strips) * 12 < len(strips)  # few blank lines to go by
    blocks: list[Block] = []
    debris: list[Line] = []
    current: _Paragraph | None = None
    at = -1
    gap = False
    for strip in strips:
        gap |= strip.gap
        if strip.debris:
            debris.append(strip.line)
            continue
        at += 1
        width = max(widths[max(0, at - _NEAR) : at + _NEAR])
        below = prose[at + 1] if at + 1 < len(prose) else None
        if current and not _breaks(current, strip, below, gap, width, scattered, dense):
            current.add(strip)
        else:
            blocks += [Block(debris, "margin")] if debris else []
            debris = []
            current = _Paragraph(strip)
            blocks.append(current.block)
        gap = False
    return blocks + ([Block(debris, "margin")] if debris else [])


class _Paragraph:
    def __init__(self, first: Strip) -> None:
        self.last = first
        self.length = len(first.text)
        self.block = Block([first.line])
        if signs.starts_item(first.text):
            self.block.role, self.block.level = "item", 1 + (first.indent > 0)

    def add(self, strip: Strip) -> None:
        self.last = strip
        self.length += len(strip.text)
        self.block.lines.append(strip.line)


def _breaks(
    paragraph: _Paragraph,
    strip: Strip,
    below: Strip | None,
    gap: bool,
    width: int,
    scattered: bool,
    dense: bool,
) -> bool:
    """Whether `strip` starts a new paragraph."""
    above, text = paragraph.last.text, strip.text
    if strip.apart:
        return True
    closed = signs.ends_sentence(above)
    lower = signs.opening(text).islower()
    # A line that had room for the next word was ended on purpose.
    short = len(above) + len(text.partition(" ")[0]) < 0.8 * width
    alone = len(paragraph.block.lines) == 1
    listing = paragraph.block.role == "item"

    if signs.starts_item(text) or signs.KEYED.match(text):
        speck = scattered and lower and not closed and not above.endswith((":", ";"))
        if not speck and (gap or closed or short or listing or above.endswith(":")):
            return True
    if alone and is_capitals(above) and looks_like_title(above):
        if gap or (not is_capitals(text) and (short or scattered or not lower)):
            return True
    elif is_capitals(text) and looks_like_title(text) and not is_capitals(above):
        wrapped = below and not below.gap and signs.opening(below.text).islower()
        if gap or closed or short or (dense and not wrapped):
            return True
    if lower and not closed:
        return gap and above.endswith(":") and not scattered
    if signs.dangles(above):
        return gap and above.endswith("-")
    if gap:
        if not scattered:
            return True
        if lower:  # a stop set apart from its word is a colon misread
            return not above.endswith(" .")
        return closed or (signs.opening(text).isupper() and not above.endswith(":"))
    if strip.indent > paragraph.last.indent and not listing:
        return closed or (not lower and not above.endswith(":"))
    if scattered or lower:
        return False
    if alone and looks_like_title(above) and not listing and (short or is_stock(above)):
        return True
    if not closed and not short:
        return False
    if _is_title_line(strip, below, width) or signs.EXAMPLE.match(text):
        return closed or dense
    if not closed or above.endswith("?") or (listing and not dense):
        return False
    if signs.LABELLED.match(text) or _asks(strip, below):
        return True
    return len(above) > 200 or (short and paragraph.length > 100)


def _is_title_line(strip: Strip, below: Strip | None, width: int) -> bool:
    if not below or not looks_like_title(strip.text) or signs.opening(below.text).islower():
        return False
    return len(strip.text) + len(below.text.partition(" ")[0]) < 0.8 * max(width, len(below.text))


def _asks(strip: Strip, below: Strip | None) -> bool:
    """Whether a question starts here, as in a list of questions and answers."""
    text = strip.text if strip.text.endswith("?") or not below else f"{strip.text} {below.text}"
    return text.endswith("?") and "." not in text
