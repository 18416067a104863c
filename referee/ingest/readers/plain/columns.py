"""Separate two cards that OCR read across as one, using broken words and border marks."""

import re
from dataclasses import replace
from statistics import median

from referee.ingest import prose
from referee.ingest.cleanup.lexicon import Lexicon
from referee.ingest.readers.plain.paragraphs import PlainLine

_Separated = tuple[int, list[PlainLine]]  # how many lines were taken, and what they became

_REACH = 20  # lines: the height of a card
_TOP = 8  # lines of a card in which a split is looked for
_TWO_CARDS_WIDE = 40  # characters, at least
_BROKEN = re.compile(r"([^\W\d_]{2,24})-(?!\S)")
_BORDER = re.compile(r"(?<= )\S{0,12}[_|]\S{0,12}(?= )")


def separate_cards(lines: list[PlainLine], lexicon: Lexicon) -> list[PlainLine]:
    result: list[PlainLine] = []
    at = 0
    while at < len(lines):
        ahead = lines[at : at + _REACH]
        taken = (
            _interrupted_card(ahead, lexicon)
            or _cards_side_by_side(ahead, lexicon)
            or _card_that_widens(ahead)
        )
        count, mended = taken or (1, ahead[:1])
        result += mended
        at += count
    return result


def _completes(head: str, text: str, lexicon: Lexicon) -> bool:
    tail = re.match(r"[a-zà-ÿ]{2,24}", text)
    return bool(tail and head + tail[0] in lexicon)


def _interrupted_card(lines: list[PlainLine], lexicon: Lexicon) -> _Separated | None:
    """Handle a card that stops in mid-word, and resumes after a second card."""
    first = lines[0]
    head = re.search(r"([^\W\d_]{2,24})-\Z", first.text[-26:])
    if not head or len(lines) < 3 or not prose.initial(lines[1].text).isupper():
        return None
    back = next((at for at, s in enumerate(lines) if _completes(head[1], s.text, lexicon)), 0)
    if back < 2:
        return None
    end = back + 1
    while end < len(lines) and not prose.initial(lines[end].text).isupper():
        end += 1
        if prose.ends_sentence(lines[end - 1].text):
            break
    mine, other = [first, lines[back]], [replace(lines[1], starts_paragraph=True), *lines[2:back]]
    width = median(len(line.text) for line in other)
    if len(lines[back].text) > 1.4 * width and not prose.ends_sentence(other[-1].text):
        mine[1], right = _split(lines[back], len(first.text))
        other.append(right)
    return end, [*mine, *lines[back + 1 : end], *other]


def _cards_side_by_side(lines: list[PlainLine], lexicon: Lexicon) -> _Separated | None:
    """Handle long lines in which a broken word goes on at the start of the next line."""
    if len(lines[0].text) < _TWO_CARDS_WIDE or not prose.initial(lines[0].text).isupper():
        return None
    splits: dict[int, int] = {}
    for at in range(min(len(lines) - 1, _TOP)):
        if len(lines[at].text) < _TWO_CARDS_WIDE:
            break
        for broken in _BROKEN.finditer(lines[at].text[:-6]):
            beside = lines[at].text[broken.end() :].lstrip()
            below = lines[at + 1].text
            if _completes(broken[1], below, lexicon) and not _completes(broken[1], beside, lexicon):
                splits[at] = broken.end()
    if not splits or min(splits) > 2:
        return None
    width, last = round(median(splits.values())), max(splits)
    halves = [_split(lines[at], splits.get(at, width)) for at in range(last + 1)]
    end = last + 1
    while end < len(lines) - 1 and not prose.ends_sentence(lines[end].text):
        end += 1
    rights = [right for _, right in halves if right.text]
    rights[0].starts_paragraph = True
    for following in lines[end + 1 : end + 2]:
        following.starts_paragraph = True
    return end + 1, [*(left for left, _ in halves), *lines[last + 1 : end + 1], *rights]


def _card_that_widens(lines: list[PlainLine]) -> _Separated | None:
    """Handle a card that goes on in a line twice as wide, with a border's marks in its middle."""
    places = [at for at, line in enumerate(lines[:_TOP]) if not line.noise]
    if len(places) < 3 or places[0] or prose.ends_sentence(lines[0].text):
        return None
    first, wide, *others = (lines[at] for at in places)
    width = len(first.text)
    border = _BORDER.search(wide.source.text, int(0.6 * width), int(1.4 * width))
    if not border or not 30 < width < 0.6 * len(wide.text) or others[0].gap:
        return None
    halves = [_split(wide, border.end() - wide.indent), _split(others[0], sum(border.span()) // 2)]
    lefts, rights = (list(side) for side in zip(*halves, strict=True))
    if not prose.ends_sentence(rights[-1].text) or prose.ends_sentence(lefts[-1].text):
        return None
    lefts[0].starts_paragraph = True  # of two cards, the one that began first ends first
    return places[2] + 1, [*lines[: places[1]], *rights, *lefts]


def _split(line: PlainLine, column: int) -> tuple[PlainLine, PlainLine]:
    """Split a line at the space nearest to a column, or at a sentence's end close by."""
    text = line.source.text
    spaces = [found.start() for found in re.finditer(r"(?<=\S) ", text)] or [len(text)]
    stops = {space for space in spaces if re.fullmatch(r"\w[.!?]", text[space - 2 : space])}
    at = min(spaces, key=lambda at: abs(at - line.indent - column) - 6 * (at in stops))
    left, right = text[:at], text[at:].lstrip()
    return (
        replace(line, source=replace(line.source, text=left), text=left.strip()),
        PlainLine(replace(line.source, text=right), right.strip(), gap=False),
    )
