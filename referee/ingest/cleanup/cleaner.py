"""Run the repairs in order. Those for OCR errors run only on lines that came out of OCR."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from copy import copy
from typing import NamedTuple

from referee.ingest.cleanup import damage, doubts, english, french, stray_marks, titles, typography
from referee.ingest.cleanup.edit_buffer import EditBuffer
from referee.ingest.cleanup.lexicon import lexicon
from referee.ingest.cleanup.respell import respell
from referee.ingest.cleanup.spelling import Speller
from referee.ingest.document import Line
from referee.ingest.prose import is_capitals
from referee.library.source import Doubt, Word
from referee.text.icons import PLACEHOLDER
from referee.text.words import LANGUAGES, Language

_SURE = 90  # Tesseract's confidence


class _Origin(NamedTuple):
    """What decides how a line is cleaned."""

    language: str | None  # None: the document's
    by_ocr: bool  # by ours, that is: other text may have come out of someone else's


class _Treatment(NamedTuple):
    speller: Speller | None = None
    damaged: bool = False
    accents_lost: bool = False


class Cleaner:
    """Cleans the passages of one document, using the words of the whole document as evidence.

    It treats a text like most of the document. `of` gives the cleaner for one block.
    """

    def __init__(
        self,
        lines: Sequence[Line],
        language: str | None,
        vocabulary: frozenset[str] = frozenset(),
        is_plain: bool = True,
    ) -> None:
        self._treatments: dict[_Origin, _Treatment] = {}
        for other in {line.language for line in lines} | {None}:
            spoken = [line for line in lines if line.language == other]
            found = _treatments(spoken, other or language, vocabulary, is_plain)
            self._treatments |= {_Origin(other, by_ocr): each for by_ocr, each in found.items()}
        self._spared: list[str] = []
        self._treat_like([line for line in lines if not line.language])

    def of(self, lines: Sequence[Line]) -> "Cleaner":
        """The cleaner for a block: in its language, and with no repair of its sound lines."""
        cleaner = copy(self)
        if lines:
            origin = cleaner._treat_like(lines)
            cleaner._spared = [
                line.text
                for line in lines
                if line.language != origin.language or not self._treatment(_origin(line)).damaged
            ]
        return cleaner

    def _treat_like(self, lines: Sequence[Line]) -> _Origin:
        lengths = Counter({_Origin(None, False): 0})
        for line in lines:
            lengths[_origin(line)] += len(line.text)
        origin = max(lengths, key=lengths.__getitem__)
        self.other_language = origin.language
        self.speller, self.damaged, self.accents_lost = self._treatment(origin)
        return origin

    def _treatment(self, origin: _Origin) -> _Treatment:
        return self._treatments.get(origin, _Treatment(damaged=origin.by_ocr))

    def clean(self, raw: str, *, repair: bool = True) -> EditBuffer:
        """The cleaned text with its edits. Without `repair`, no word is respelt."""
        buffer, speller = EditBuffer(raw), self.speller if repair else None
        typography.strip_markup(buffer)
        typography.fix_characters(buffer, speller)
        if speller:
            spaced = r"(?m)^[ ]?(?:[A-ZÀ-Ý’'] ){3,60}[A-ZÀ-Ý](?=[ ]?$)"
            buffer.sub(spaced, lambda match: titles.join_spaced_letters(match[0], speller), "title")
        if speller and self.damaged:
            with buffer.sparing(self._spans_to_spare(raw)):
                typography.join_cells(buffer, speller)
                buffer.sub(r"\A.{3,60}(?=\n|\Z)", lambda line: _title(line[0], speller), "title")
                stray_marks.remove(buffer, speller)
        typography.join_lines(buffer, speller, self.damaged)
        if speller and self.damaged:
            with buffer.sparing(self._spans_to_spare(raw)):
                self._fix_words(buffer, speller)
        typography.collapse_spaces(buffer)
        return buffer

    def _spans_to_spare(self, raw: str) -> Iterator[range]:
        yield from (range(*icon.span()) for icon in PLACEHOLDER.finditer(raw.replace("\n", " ")))
        for text in filter(None, self._spared):
            whole = rf"(?<!\S){re.escape(text.strip())}(?!\S)"
            yield from (range(*found.span()) for found in re.finditer(whole, raw))

    def _fix_words(self, buffer: EditBuffer, speller: Speller) -> None:
        if speller.is_french:
            french.fix_strokes(buffer, speller)
        else:
            english.fix_strokes(buffer)
        respell(buffer, speller, self.accents_lost)
        if speller.is_french:
            buffer.apply(french.changes_in_context(buffer.text, speller, self.accents_lost))

    def doubts(
        self, buffer: EditBuffer, words: Sequence[tuple[int, Word]], is_row: bool
    ) -> list[Doubt]:
        """The doubtful spans of a cleaned text. `words` come with their raw offsets."""
        speller = self.speller
        unsure = list(doubts.low_confidence(buffer, words, speller))
        odd: list[Doubt] = []
        if speller and self.damaged:
            odd += doubts.misread_digits(buffer.text, speller, self.accents_lost)
            odd += unsure  # before the words, as the first doubt of a span is the one kept
            odd += doubts.cut_short(buffer, speller) if is_row else ()
            odd += doubts.unknown_words(buffer.text, speller)
            with buffer.sparing(self._spans_to_spare(buffer.raw)):
                odd = [doubt for doubt in odd if not buffer.is_spared(doubt.start, doubt.end)]
        return doubts.distinct([*doubts.icons(buffer.text), *odd, *unsure])


def _origin(line: Line) -> _Origin:
    read = sum(word.confidence < 100 for word in line.words)
    return _Origin(line.language, 2 * read > len(line.words))


def _treatments(
    lines: list[Line], language: str | None, vocabulary: frozenset[str], is_plain: bool
) -> dict[bool, _Treatment]:
    """How to treat the lines of one language: those that our OCR read, and the others."""
    known: Language | None = next((each for each in LANGUAGES if each == language), None)
    if not known:
        return {}
    read = [line for line in lines if _origin(line).by_ocr]
    typed = [line for line in lines if not _origin(line).by_ocr]
    texts = [damage.whole_words("\n".join(line.text for line in each)) for each in (read, typed)]
    uses = Counter(damage.WORD.findall(" ".join(texts).lower()))
    # A word of the text layer is as sure as any that OCR has read.
    words = [word for line in lines for word in line.words] if read else []
    sure = " ".join(word.text for word in words if word.confidence >= _SURE)
    speller = Speller(
        lexicon(known), uses, vocabulary, frozenset(damage.WORD.findall(sure.lower()))
    )
    if not read and damage.is_foreign(uses, speller):
        return {}
    ours, theirs = damage.assess(texts[0], speller), damage.assess(texts[1], speller, is_plain)
    is_damaged = theirs.shows_ocr(is_plain)
    return {
        True: _Treatment(speller, True, ours.has_lost_accents),
        False: _Treatment(speller, is_damaged, is_damaged and theirs.has_lost_accents),
    }


def _title(line: str, speller: Speller) -> str | None:
    return titles.repair_title(line, speller) if is_capitals(line) else None
