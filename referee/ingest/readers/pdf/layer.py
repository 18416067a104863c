"""Group the characters of a PDF page's text layer into words with their positions."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress, count, groupby, pairwise, product

import pypdfium2 as pdfium

from referee.ingest.grouping import cut_at
from referee.ingest.page import Page, PlacedWord, Rectangle, as_box
from referee.ingest.readers.pdf.glyphs import UNMAPPED, Glyph, Size, glyphs_of, turned, turned_size
from referee.ingest.readers.pdf.objects import objects_of
from referee.ingest.readers.pdf.ruling import lines_and_boxes
from referee.library.source import Box, Word

_ASCENT, _DESCENT = 0.75, 0.2  # of the size: the same for all fonts, whose own figures often lie
_LEADERS, _SHORTEST_LEADER = "._·…", 5  # signs in a row that only lead the eye along
_ACCENTS = {"´": "\u0301", "`": "\u0300", "ˆ": "\u0302", "¨": "\u0308", "¸": "\u0327"}
_LOOSE_ACCENT = re.compile("([´`ˆ¨])([aeiouıAEIOU])|(¸)([cC])")


def text_layer(page: pdfium.PdfPage, number: int) -> Page:
    """Return the visible words. A mostly invisible layer is an OCR program's, and yields none."""
    glyphs = list(glyphs_of(page))
    visible = [glyph for glyph in glyphs if not glyph.style.hidden]
    glyphs = visible if 2 * len(visible) >= len(glyphs) else []
    turns = [turn for turn, _ in Counter(glyph.style.turn for glyph in glyphs).most_common()]
    left, bottom, right, top = page.get_bbox()
    size = right - left, top - bottom
    shown = page.get_rotation() // 90
    words = []
    seen: defaultdict[tuple[str, int, int], list[PlacedWord]] = defaultdict(list)
    for line, run in enumerate(_runs(glyphs)):
        for letters in _words(_without_leaders(run)):
            tallest = max(letters, key=lambda glyph: glyph.style.size)
            style = tallest.style
            left, right = letters[0].left, max(glyph.right for glyph in letters)
            top = tallest.baseline - _ASCENT * style.size
            bottom = tallest.baseline + _DESCENT * style.size
            page_size = turned_size(size, style.turn)
            box = _box((left, top, right, bottom), page_size, style.turn + shown)
            word = Word(_word_text(letters), number, box, 100)
            # Text that runs another way than most is laid out upright, below the page.
            down = 2 * max(size) * turns.index(style.turn)
            middle = letters[len(letters) // 2].style
            bold, face = middle.bold, middle.face
            placed = PlacedWord(
                word, left, top + down, right, bottom + down, style.size, bold, 0, line, face
            )
            if not _is_shadow(placed, seen):
                words.append(placed)
    turn = turns[0] if turns else 0
    lines, fills = (
        [turned(shape.box, size, -turn) for shape in shapes]
        for shapes in lines_and_boxes(objects_of(page))
    )
    return Page(number, *turned_size(size, turn), words, lines=lines, fills=fills)


def _runs(glyphs: list[Glyph]) -> Iterator[list[Glyph]]:
    """Yield the runs of glyphs that follow each other along one baseline."""
    run: list[Glyph] = []
    for glyph in glyphs:
        if run and _is_drop_cap(run, glyph):
            run = [replace(cap, baseline=glyph.baseline, style=glyph.style) for cap in run]
            run[-1].right = glyph.left
        elif run and not _follows(run[-1], glyph):
            yield run
            run = []
        elif run and _is_overstrike(run[-1], glyph):
            continue
        run.append(glyph)
    if run:
        yield run


def _follows(last: Glyph, glyph: Glyph) -> bool:
    if glyph.style.turn != last.style.turn:
        return False
    if glyph.baseline == last.baseline and glyph.left >= last.left:  # as nearly all do
        return True
    small, large = sorted((last.style.size, glyph.style.size))
    is_level = abs(glyph.baseline - last.baseline) <= min(0.5 * large, 0.8 * small)
    return is_level and glyph.left >= last.left - 0.5 * large


def _is_drop_cap(run: list[Glyph], glyph: Glyph) -> bool:
    """Whether the run is a large initial, and the glyph goes on from it beside its top."""
    cap = run[-1]
    return (
        len(run) <= 2
        and cap.text.isupper()
        and glyph.text.isalpha()
        and cap.style.size > 1.8 * glyph.style.size
        and cap.left < glyph.left < cap.right + glyph.style.size
        and 0 <= cap.baseline - glyph.baseline < cap.style.size
    )


def _is_overstrike(last: Glyph, glyph: Glyph) -> bool:
    """Whether a letter is drawn again to look bold. Those of a ligature share one place."""
    return (
        glyph.text == last.text
        and glyph.style is not last.style
        and abs(glyph.left - last.left) < 0.4 * (last.right - last.left)
    )


def _without_leaders(run: list[Glyph]) -> list[Glyph]:
    if sum(glyph.text in _LEADERS for glyph in run) < _SHORTEST_LEADER:
        return run
    kept = []
    for text, group in groupby(run, lambda glyph: glyph.text):
        same = list(group)
        if text not in _LEADERS or len(same) < _SHORTEST_LEADER:
            kept += same
    return kept


def _words(run: list[Glyph]) -> list[Sequence[Glyph]]:
    gaps = [(b.left - a.right) / b.style.size for a, b in pairwise(run)]
    breaks = [glyph.after_space or gap > 0.3 for glyph, gap in zip(run[1:], gaps, strict=True)]
    if _is_letter_spaced(run, gaps, breaks):
        usual = sorted(gaps)[len(gaps) // 2]
        breaks = [gap > usual + 0.2 for gap in gaps]
    return cut_at(run, compress(count(1), breaks)) if run else []


def _is_letter_spaced(run: list[Glyph], gaps: list[float], breaks: list[bool]) -> bool:
    """Whether it is like T I T L E, and not like `1 1 1 1` or a table's wide `A B C D`."""
    return (
        sum(breaks) >= 0.7 * len(breaks)
        and sum(glyph.text.isalpha() for glyph in run) >= max(4, 0.7 * len(run))
        and sorted(gaps)[len(gaps) // 2] < 0.8
    )


def _word_text(letters: Sequence[Glyph]) -> str:
    text = letters[0].text + "".join(
        f"^{glyph.text}" if _is_raised_digit(last, glyph) else glyph.text
        for last, glyph in pairwise(letters)
    )
    if not text.strip(UNMAPPED):
        return "•"  # an icon of the game's own font
    return unicodedata.normalize("NFC", _LOOSE_ACCENT.sub(_accented, text))


def _is_raised_digit(last: Glyph, glyph: Glyph) -> bool:
    """Whether it is a footnote's mark or a power, and so no part of what is before it."""
    size = last.style.size
    is_raised = glyph.style.size < 0.85 * size and last.baseline - glyph.baseline > 0.2 * size
    return is_raised and last.text.isalnum() and glyph.text.isdigit()


def _accented(match: re.Match[str]) -> str:
    """Compose an accent with the letter after it, which is how TeX draws them."""
    accent, letter = match[0][0], match[0][1]
    return letter.replace("ı", "i") + _ACCENTS[accent]


def _is_shadow(
    placed: PlacedWord, seen: defaultdict[tuple[str, int, int], list[PlacedWord]]
) -> bool:
    """Whether the word was already drawn in nearly the same place. If not, add it to `seen`."""
    text, column, row = placed.word.text, int(placed.left // 20), int(placed.top // 20)
    reach = min(0.3 * placed.size, 0.5 * (placed.right - placed.left))
    for across, down in product((-1, 0, 1), repeat=2):
        for other in seen.get((text, column + across, row + down), ()):
            if abs(other.left - placed.left) <= reach and abs(other.top - placed.top) <= reach:
                return True
    seen[text, column, row].append(placed)
    return False


def _box(place: Rectangle, size: Size, turns: int) -> Box:
    sides = zip(turned(place, size, turns), turned_size(size, turns) * 2, strict=True)
    return as_box(10_000 * distance / side for distance, side in sides)
