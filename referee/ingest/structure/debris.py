"""Lines of a plain text that are no text: icons read as letters, and clipped copies."""

import re
from itertools import groupby
from typing import Literal

from referee.ingest import prose
from referee.ingest.cleanup.lexicon import Lexicon
from referee.ingest.cleanup.specks import is_debris
from referee.ingest.structure.paragraphs import Strip

_ECHO_REACH = 60  # lines


def mark_debris(strips: list[Strip], words: Lexicon | None, damaged: bool) -> None:
    for at, strip in enumerate(strips):
        text = strip.text
        inside = at > 0 and not strip.gap and not strips[at - 1].debris
        # The end of a wrapped sentence may be a lone number or sign.
        ending = re.fullmatch(r"[\d\W]{0,30}[\d.!?:]\W{0,3}", text)
        if ending and inside and not prose.ends_sentence(strips[at - 1].text):
            continue
        if damaged and words:
            strip.debris = is_debris(text, words) and not prose.is_capitals(text[:70])
            strip.debris |= len(text) < 9 and is_debris(text, words)
        else:
            strip.debris = bool(re.fullmatch(r"[b-xz]|[\W_]{0,80}", text))
    _mark_echoes(strips)


def _mark_echoes(strips: list[Strip]) -> None:
    """Text copied from a PDF may repeat a paragraph in clipped bits, hidden behind a picture."""
    echoes = [_echo(strips, at) for at in range(len(strips))]
    for is_echo, group in groupby(range(len(strips)), key=lambda at: echoes[at] is not None):
        clipped = [at for at in group if echoes[at] == "clipped"] if is_echo else []
        if len(clipped) >= 4 and 2 * len(clipped) > clipped[-1] - clipped[0]:
            for strip in strips[clipped[0] : clipped[-1] + 1]:
                strip.debris = True


def _echo(strips: list[Strip], at: int) -> Literal["clipped", "maybe"] | None:
    text = strips[at].text
    if len(text) > 40:
        return None
    near = "\n".join(strip.text[:200] for strip in strips[max(0, at - _ECHO_REACH) : at])
    found = near.find(text)
    if found < 0 and len(text) > 12:
        return None
    around = near[found - 1 : found] + near[found + len(text) :][:1] if found >= 0 else ""
    scrap = len(text) <= 3 and text.isalpha()
    cut = (scrap or any(map(str.isalpha, around))) and text.lower() not in prose.SMALL
    return "clipped" if cut else "maybe"
