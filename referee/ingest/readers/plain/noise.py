"""Mark the lines of a plain text that are noise: icons read as letters, and clipped copies."""

import re
from itertools import groupby
from typing import Literal

from referee.ingest import prose
from referee.ingest.cleanup.lexicon import Lexicon
from referee.ingest.cleanup.stray_marks import is_noise
from referee.ingest.readers.plain.paragraphs import PlainLine
from referee.text.language import ALL_STOP_WORDS

_COPY_REACH = 60  # lines


def mark_noise(lines: list[PlainLine], lexicon: Lexicon | None, damaged: bool) -> None:
    for at, line in enumerate(lines):
        text = line.text
        inside = at > 0 and not line.gap and not lines[at - 1].noise
        # The end of a wrapped sentence may be a lone number or sign.
        ending = re.fullmatch(r"[\d\W]{0,30}[\d.!?:]\W{0,3}", text)
        if ending and inside and not prose.ends_sentence(lines[at - 1].text):
            continue
        if damaged and lexicon:
            line.noise = is_noise(text, lexicon) and not prose.is_capitals(text[:70])
            line.noise |= len(text) < 9 and is_noise(text, lexicon)
        else:
            line.noise = bool(re.fullmatch(r"[b-xz]|[\W_]{0,80}", text))
    _mark_clipped_copies(lines)


def _mark_clipped_copies(lines: list[PlainLine]) -> None:
    """Text copied from a PDF may repeat a paragraph in clipped bits, hidden behind a picture."""
    repetitions = [_repetition(lines, at) for at in range(len(lines))]
    for is_repeated, group in groupby(
        range(len(lines)), key=lambda at: repetitions[at] is not None
    ):
        clipped = [at for at in group if repetitions[at] == "clipped"] if is_repeated else []
        if len(clipped) >= 4 and 2 * len(clipped) > clipped[-1] - clipped[0]:
            for line in lines[clipped[0] : clipped[-1] + 1]:
                line.noise = True


def _repetition(lines: list[PlainLine], at: int) -> Literal["clipped", "maybe"] | None:
    """Whether a short line repeats text above it, cut in mid-word ("clipped") or perhaps whole."""
    text = lines[at].text
    if len(text) > 40:
        return None
    near = "\n".join(line.text[:200] for line in lines[max(0, at - _COPY_REACH) : at])
    found = near.find(text)
    if found < 0 and len(text) > 12:
        return None
    around = near[found - 1 : found] + near[found + len(text) :][:1] if found >= 0 else ""
    scrap = len(text) <= 3 and text.isalpha()
    cut = (scrap or any(map(str.isalpha, around))) and text.lower() not in ALL_STOP_WORDS
    return "clipped" if cut else "maybe"
