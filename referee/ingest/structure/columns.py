"""Two cards that OCR read across as one. A broken word or a border's specks show the seam."""

import re
from dataclasses import replace
from statistics import median

from referee.ingest import prose
from referee.ingest.cleanup.lexicon import Lexicon
from referee.ingest.structure.paragraphs import Strip

_Untangled = tuple[int, list[Strip]]  # how many lines were taken, and what they became

_REACH = 20  # lines: the height of a card
_TOP = 8  # lines of a card in which a seam is looked for
_TWO_CARDS_WIDE = 40  # characters, at least
_BROKEN = re.compile(r"([^\W\d_]{2,24})-(?!\S)")
_BORDER = re.compile(r"(?<= )\S{0,12}[_|]\S{0,12}(?= )")


def untangle(strips: list[Strip], words: Lexicon) -> list[Strip]:
    result: list[Strip] = []
    at = 0
    while at < len(strips):
        ahead = strips[at : at + _REACH]
        taken = _interrupted(ahead, words) or _side_by_side(ahead, words) or _widened(ahead)
        count, mended = taken or (1, ahead[:1])
        result += mended
        at += count
    return result


def _completes(head: str, text: str, words: Lexicon) -> bool:
    tail = re.match(r"[a-zà-ÿ]{2,24}", text)
    return bool(tail and head + tail[0] in words)


def _interrupted(strips: list[Strip], words: Lexicon) -> _Untangled | None:
    """A card stops in mid-word, a second one is read, and the first resumes beside its end."""
    first = strips[0]
    head = re.search(r"([^\W\d_]{2,24})-\Z", first.text[-26:])
    if not head or len(strips) < 3 or not prose.opening(strips[1].text).isupper():
        return None
    back = next((at for at, s in enumerate(strips) if _completes(head[1], s.text, words)), 0)
    if back < 2:
        return None
    end = back + 1
    while end < len(strips) and not prose.opening(strips[end].text).isupper():
        end += 1
        if prose.ends_sentence(strips[end - 1].text):
            break
    mine, other = [first, strips[back]], [replace(strips[1], apart=True), *strips[2:back]]
    width = median(len(strip.text) for strip in other)
    if len(strips[back].text) > 1.4 * width and not prose.ends_sentence(other[-1].text):
        mine[1], right = _split(strips[back], len(first.text))
        other.append(right)
    return end, [*mine, *strips[back + 1 : end], *other]


def _side_by_side(strips: list[Strip], words: Lexicon) -> _Untangled | None:
    """Long lines in which a broken word goes on at the start of the next line."""
    if len(strips[0].text) < _TWO_CARDS_WIDE or not prose.opening(strips[0].text).isupper():
        return None
    seams: dict[int, int] = {}
    for at in range(min(len(strips) - 1, _TOP)):
        if len(strips[at].text) < _TWO_CARDS_WIDE:
            break
        for broken in _BROKEN.finditer(strips[at].text[:-6]):
            beside = strips[at].text[broken.end() :].lstrip()
            below = strips[at + 1].text
            if _completes(broken[1], below, words) and not _completes(broken[1], beside, words):
                seams[at] = broken.end()
    if not seams or min(seams) > 2:
        return None
    width, last = round(median(seams.values())), max(seams)
    halves = [_split(strips[at], seams.get(at, width)) for at in range(last + 1)]
    end = last + 1
    while end < len(strips) - 1 and not prose.ends_sentence(strips[end].text):
        end += 1
    rights = [right for _, right in halves if right.text]
    rights[0].apart = True
    for following in strips[end + 1 : end + 2]:
        following.apart = True
    return end + 1, [*(left for left, _ in halves), *strips[last + 1 : end + 1], *rights]


def _widened(strips: list[Strip]) -> _Untangled | None:
    """A card goes on in a line of twice its width, which has a border's specks in its middle."""
    places = [at for at, strip in enumerate(strips[:_TOP]) if not strip.debris]
    if len(places) < 3 or places[0] or prose.ends_sentence(strips[0].text):
        return None
    first, wide, *others = (strips[at] for at in places)
    width = len(first.text)
    border = _BORDER.search(wide.line.text, int(0.6 * width), int(1.4 * width))
    if not border or not 30 < width < 0.6 * len(wide.text) or others[0].gap:
        return None
    halves = [_split(wide, border.end() - wide.indent), _split(others[0], sum(border.span()) // 2)]
    lefts, rights = (list(side) for side in zip(*halves, strict=True))
    if not prose.ends_sentence(rights[-1].text) or prose.ends_sentence(lefts[-1].text):
        return None
    lefts[0].apart = True  # of two cards, the one that began first ends first
    return places[2] + 1, [*strips[: places[1]], *rights, *lefts]


def _split(strip: Strip, column: int) -> tuple[Strip, Strip]:
    """At the space nearest to a column, or at a sentence's end close by."""
    text = strip.line.text
    spaces = [found.start() for found in re.finditer(r"(?<=\S) ", text)] or [len(text)]
    stops = {space for space in spaces if re.fullmatch(r"\w[.!?]", text[space - 2 : space])}
    at = min(spaces, key=lambda at: abs(at - strip.indent - column) - 6 * (at in stops))
    left, right = text[:at], text[at:].lstrip()
    return (
        replace(strip, line=replace(strip.line, text=left), text=left.strip()),
        Strip(replace(strip.line, text=right), right.strip(), gap=False),
    )
