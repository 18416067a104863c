"""Clean a block's text, and split it at sentence ends if it is too long to cite."""

import math
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cache, partial
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import replace

from referee.ingest import prose
from referee.ingest.cleanup.cleaner import Cleaner
from referee.ingest.cleanup.edit_buffer import Change, EditBuffer
from referee.ingest.document import Line, Text
from referee.ingest.passages.paragraphs import Prose
from referee.ingest.passages.ties import leans_on_previous
from referee.library.source import LONGEST_PASSAGE, MOST_LINES, Doubt, Passage, Word

if TYPE_CHECKING:
    from spacy.language import Language

# What ends with a stop and ends no sentence: "Mr.", "e.g.", an initial, an item's number.
_ABBREVIATION = re.compile(
    r"(?:\b(?:Mrs?|Dr|St|Mme|[A-Z]|e\.g|i\.e|cf|pp?|fig|vs|ex)|[.:•] \d\d?)\. \Z"
)
T = TypeVar("T")


def clean_and_split(block: Text, labels: Passage, cleaner: Cleaner) -> Iterator[Passage]:
    cleaner = cleaner.of(block.lines)
    raw, is_text = block.text, labels.kind != "noise"
    starts = [0, *accumulate(len(line.text) + 1 for line in block.lines[:-1])]
    words = list(_word_offsets(block.lines, starts))
    buffer = cleaner.clean(raw, repair=is_text)
    _add_separators(buffer, block, labels, starts)
    if not buffer.text:
        return
    doubts = cleaner.doubts(buffer, words, labels.kind == "table_row") if is_text else []
    edits = sorted(buffer.edits, key=lambda edit: edit[0])

    # The later parts of a titled rule would not say what they are about.
    title = (
        cleaner.clean(block.title).text if isinstance(block, Prose) and len(block.title) > 3 else ""
    )
    cuts = _cuts(buffer, block.lines, starts)
    raw_cuts = [0, *(buffer.origin[cut] for cut in cuts[1:-1]), len(raw)]
    for (start, end), (first, last) in zip(pairwise(cuts), pairwise(raw_cuts), strict=True):
        text = buffer.text[start:end].rstrip()
        lines = block.lines[bisect_right(starts, first) - 1 : bisect_left(starts, last)]
        numbers = [line.number for line in lines if line.number]
        yield replace(
            labels,
            text=text,
            heading=title if start and title else labels.heading,
            language=cleaner.other_language,
            raw=raw[first:last],
            page=next((line.page for line in lines if line.page), None),
            lines=(min(numbers), max(numbers)) if numbers else None,
            entry=None if start else labels.entry,  # a roll leads to one passage
            cells=() if start else labels.cells,
            edits=_between(edits, first, last),
            doubts=_doubts_in(doubts, start, end),
            words=_between(words, first, last),
        )


def _add_separators(buffer: EditBuffer, block: Text, labels: Passage, starts: list[int]) -> None:
    """Drop a first bullet, and put a mark between items, now on one line."""
    marks = [(starts[line], "•") for line in block.item_starts] if isinstance(block, Prose) else []
    bullet = labels.kind not in ("boilerplate", "noise") and prose.BULLET.match(buffer.text)
    changes: list[Change] = [(0, bullet.end(), "", None)] if bullet else []
    for offset, mark in marks:
        at = buffer.place(offset)
        if at < 2 or buffer.text[at - 1] != " " or buffer.text[at - 2] == mark:
            continue
        ahead = buffer.text[at : at + 8] if mark == "•" else ""
        if own := prose.BULLET.match(ahead):  # a dash before a number would read as a minus
            changes.append((at, at + own.end(), "• ", None))
        elif not prose.NUMBERED.match(ahead):
            changes.append((at - 1, at, f" {mark} ", None))
    buffer.apply(changes)


def _between(placed: list[tuple[int, T]], start: int, end: int) -> tuple[T, ...]:
    first, last = (bisect_left(placed, at, key=lambda pair: pair[0]) for at in (start, end))
    return tuple(thing for _, thing in placed[first:last])


def _doubts_in(doubts: list[Doubt], start: int, end: int) -> tuple[Doubt, ...]:
    first = bisect_left(doubts, start, key=lambda doubt: doubt.start)
    last = bisect_right(doubts, end, key=lambda doubt: doubt.end)
    return tuple(replace(d, start=d.start - start, end=d.end - start) for d in doubts[first:last])


def _word_offsets(lines: list[Line], starts: list[int]) -> Iterator[tuple[int, Word]]:
    for line, start in zip(lines, starts, strict=True):
        at = 0
        for word in line.words:
            found = line.text.find(word.text, at, at + len(word.text) + 200)
            yield start + (found if found >= 0 else min(at, len(line.text) - 1)), word
            at = found + len(word.text) if found >= 0 else at


def _cuts(buffer: EditBuffer, lines: list[Line], starts: list[int]) -> list[int]:
    """Return offsets in the clean text, from 0 to its length, that make pieces of like size."""
    text = buffer.text
    cuts = [0]
    while (start := cuts[-1]) < len(text):
        line = bisect_right(starts, buffer.origin[start]) - 1
        beyond = _first_too_far(lines, line)
        limit = start + LONGEST_PASSAGE
        if beyond is not None:
            limit = max(start + 1, min(limit, buffer.place(starts[beyond])))
        if limit >= len(text):
            cuts.append(len(text))
            break
        left = len(text) - start
        ideal = left / math.ceil(left / (limit - start))
        window = text[start : limit + 1]
        cuts.append(start + min(_breaks(window), key=partial(_cost, window, ideal)))
    return cuts


def _cost(window: str, ideal: float, at: int) -> float:
    """How bad a cut is: far from the ideal place, within brackets, or before "However…"."""
    before = window[:at]
    is_inside = before.count("(") > before.count(")") or _ABBREVIATION.search(before[-12:])
    return abs(at - ideal) + LONGEST_PASSAGE * (
        bool(is_inside) + leans_on_previous(window[at:]) / 3
    )


def _first_too_far(lines: list[Line], first: int) -> int | None:
    """The first line that a passage starting at `first` could not include."""
    number = lines[first].number
    for at in range(first + 1, min(len(lines), first + LONGEST_PASSAGE)):
        if number and (lines[at].number or 0) - number >= MOST_LINES:
            return at
    return None


def _breaks(window: str) -> list[int]:
    """Return where sentences start; failing that, a clause; failing that, a word."""
    if any(stop in window for stop in (". ", "! ", "? ")):
        starts = [sentence.start_char for sentence in sentencizer()(window).sents]
        # The sentencizer gives an opening quote or bracket to the sentence before.
        spaced = [
            window.rfind(" ", 0, at) + 1 for at in starts if " " in window[max(0, at - 2) : at]
        ]
        if found := [at for at in spaced if at > len(window) // 5 and not window[at].islower()]:
            return found
    unbroken = window.replace("[icon ", "[icon_")
    for mark in ("; ", ", ", " "):
        at = unbroken.rfind(mark, 0, -1) + len(mark)
        if at > len(window) // 2 or (mark == " " and at > 0):
            return [at]
    return [len(window) - 1]


@cache
def sentencizer() -> "Language":
    """Load spaCy, once it is needed, for any language: its French pipeline loads far more slowly.

    A token ends at an elision, so that `l'attaque` is `l'` and `attaque`.
    """
    import spacy
    from spacy.util import compile_infix_regex

    nlp = spacy.blank("xx")
    infixes = [*(nlp.Defaults.infixes or ()), r"(?<=[^\W\d_]['’])(?=[^\W\d_])"]
    nlp.tokenizer.infix_finditer = compile_infix_regex(infixes).finditer  # type: ignore[union-attr]
    nlp.add_pipe("sentencizer")
    return nlp
