"""Divide a line of a PDF's text layer into words, and spell them."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import compress, count, groupby, pairwise

from referee.ingest.cleanup.lexicon import lexicon
from referee.ingest.grouping import cut_at
from referee.ingest.readers.pdf.glyphs import UNMAPPED, Glyph
from referee.text.words import Language

_LEADERS, _SHORTEST_LEADER = "._·…", 5  # signs in a row that only lead the eye along
_ACCENTS = {"´": "\u0301", "`": "\u0300", "ˆ": "\u0302", "¨": "\u0308", "¸": "\u0327"}
_LOOSE_ACCENT = re.compile("([´`ˆ¨])([aeiouıAEIOU])|(¸)([cC])")
# With a weight, so that a common ligature wins a tie: "fight" and not "tight".
_LIGATURES = dict.fromkeys(("fi", "fl", "ff", "ffi", "ffl"), 10) | dict.fromkeys(
    ("Th", "ti", "tt", "ft"), 9
)
_WITH_LIGATURE = re.compile(rf"[^\W\d]*{UNMAPPED}[^\W\d]+|[^\W\d]+{UNMAPPED}")


def _without_leaders(run: list[Glyph]) -> list[Glyph]:
    if sum(glyph.text in _LEADERS for glyph in run) < _SHORTEST_LEADER:
        return run
    kept = []
    for text, group in groupby(run, lambda glyph: glyph.text):
        same = list(group)
        if text not in _LEADERS or len(same) < _SHORTEST_LEADER:
            kept += same
    return kept


def words_of(line: list[Glyph]) -> list[Sequence[Glyph]]:
    run = _without_leaders(line)
    gaps = [(b.left - a.right) / b.style.size for a, b in pairwise(run)]
    breaks = [glyph.after_space or gap > 0.3 for glyph, gap in zip(run[1:], gaps, strict=True)]
    if _is_letter_spaced(run, gaps, breaks):
        usual = sorted(gaps)[len(gaps) // 2]
        breaks = [gap > usual + 0.2 for gap in gaps]
    breaks = [_parts(*pair, broken) for pair, broken in zip(pairwise(run), breaks, strict=True)]
    return cut_at(run, compress(count(1), breaks)) if run else []


def _parts(last: Glyph, glyph: Glyph, is_spaced: bool) -> bool:
    """Whether a word ends between them. An icon is a word, to which only punctuation sticks."""
    if last.icon:
        return glyph.after_space or glyph.text not in ".,;:)!?"
    return last.text not in "(’'" if glyph.icon else is_spaced


def _is_letter_spaced(run: list[Glyph], gaps: list[float], breaks: list[bool]) -> bool:
    """Whether it is like T I T L E, and not like `1 1 1 1` or a table's wide `A B C D`."""
    return (
        sum(breaks) >= 0.7 * len(breaks)
        and sum(glyph.text.isalpha() for glyph in run) >= max(4, 0.7 * len(run))
        and sorted(gaps)[len(gaps) // 2] < 0.8
    )


def word_text(letters: Sequence[Glyph]) -> str:
    text = letters[0].text + "".join(
        f"^{glyph.text}" if _is_raised_digit(last, glyph) else glyph.text
        for last, glyph in pairwise(letters)
    )
    if not text.strip(UNMAPPED):
        return "•"
    return unicodedata.normalize("NFC", _LOOSE_ACCENT.sub(_accented, text))


def _is_raised_digit(last: Glyph, glyph: Glyph) -> bool:
    """Whether it is a footnote's mark or a power, and so no part of what is before it."""
    size = last.style.size
    is_raised = glyph.style.size < 0.85 * size and last.baseline - glyph.baseline > 0.2 * size
    return is_raised and (last.text.isalnum() or last.text in ".,;!?)") and glyph.text.isdigit()


def _accented(match: re.Match[str]) -> str:
    """Compose an accent with the letter after it, which is how TeX draws them."""
    accent, letter = match[0][0], match[0][1]
    return letter.replace("ı", "i") + _ACCENTS[accent]


def restore_ligatures(words: list[Sequence[Glyph]], language: Language) -> None:
    """Name each glyph that stands for no character, if one ligature makes words of its uses."""
    votes: defaultdict[tuple[str, int], Counter[str]] = defaultdict(Counter)
    uses: defaultdict[tuple[str, int], list[Glyph]] = defaultdict(list)
    for letters in words:
        unknown = [g for g in letters if g.text == UNMAPPED and not g.style.symbols]
        for glyph in unknown:
            uses[glyph.style.face.font, glyph.code].append(glyph)
        if len(unknown) == 1 and (word := _WITH_LIGATURE.search(word_text(letters))):
            known = lexicon(language)
            fitting = {x: n for x, n in _LIGATURES.items() if word[0].replace(UNMAPPED, x) in known}
            votes[unknown[0].style.face.font, unknown[0].code].update(fitting)
    for key, counted in votes.items():
        (best, most), (_, second) = [*counted.most_common(2), ("", 0), ("", 0)][:2]
        if most > second and most >= 4.5 * len(uses[key]):
            for glyph in uses[key]:
                glyph.text = best
