"""Run the repairs in order. Those for OCR errors run only on a document that shows such errors."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from referee.ingest.cleanup import doubts, english, french, stray_marks, titles, typography
from referee.ingest.cleanup.edit_buffer import EditBuffer
from referee.ingest.cleanup.lexicon import lexicon
from referee.ingest.cleanup.respell import respell
from referee.ingest.cleanup.spelling import Speller
from referee.ingest.document import Line
from referee.ingest.prose import is_capitals
from referee.library.source import Doubt, Word
from referee.text.words import LANGUAGES, fold

_WORD = re.compile(r"[^\W\d_]+")
# What OCR makes of "l'", "I" and "a", and no typist does.
_OCR_SIGNS = {
    "fr": re.compile(r"\bI['’][aeioué]"),
    "en": re.compile(r"[a-z?.] [àÀ|] (?!la )[a-z]"),
}
_SURE = 90  # Tesseract's confidence
# Shares of a document's words. Typing mistakes stay below these, and OCR does not.
_DAMAGED, _ACCENTS_LOST = 0.005, 0.008
_FEWEST_WORDS = 20  # different words, below which the language cannot be doubted
_SAMPLE = 3000  # different words are enough to tell


def _is_foreign(uses: Counter[str], speller: Speller) -> bool:
    """Whether the text is in a third language, and so must not be respelt as French or English."""
    long = [word for word in islice(uses, _SAMPLE) if len(word) > 3]
    return len(long) >= _FEWEST_WORDS and sum(map(speller.knows, long)) < len(long) / 2


class Cleaner:
    """Cleans the passages of one document, using the words of the whole document as evidence."""

    def __init__(
        self, lines: Sequence[Line], language: str | None, vocabulary: frozenset[str] = frozenset()
    ) -> None:
        read = [word for line in lines for word in line.words]
        self.damaged = any(word.confidence < 100 for word in read)
        self.accents_lost = False
        self.speller: Speller | None = None
        if language in LANGUAGES:
            text = "\n".join(line.text for line in lines)
            # The halves of a broken word are no evidence, either of damage or of vocabulary.
            whole = re.sub(r"(?<=\w)[-¬\u00ad][ ]?\n|(?<=[ﬀ-ﬄ]) |\u00ad", "", text)
            whole = unicodedata.normalize("NFKC", whole)
            uses = Counter(_WORD.findall(whole.lower()))
            sure = " ".join(word.text for word in read if _SURE <= word.confidence < 100)
            known = frozenset(_WORD.findall(sure.lower()))
            speller = Speller(lexicon(language), uses, vocabulary, known)
            if self.damaged or not _is_foreign(uses, speller):
                self.speller = speller
                self._assess(whole, speller)

    def _assess(self, text: str, speller: Speller) -> None:
        """Find out whether the text is damaged, and whether it has lost its accents."""
        uses = Counter(_WORD.findall(text))
        misread = accents = 0
        total = unknown = 0
        for word, count in islice(uses.items(), _SAMPLE):
            total += count
            if len(word) < 3 or not word.islower() or speller.knows(word):
                continue
            if new := speller.repair(word):
                misread += min(count, 3)
                accents += count * (fold(new) == fold(word))
            unknown += 1
            if unknown > _SAMPLE // 10:
                break
        misread += len(_OCR_SIGNS[speller.lexicon.language].findall(text))
        misread += typography.cut_words(text, speller)
        self.damaged |= misread >= max(2, _DAMAGED * total)
        self.accents_lost = speller.is_french and accents >= max(2, _ACCENTS_LOST * total)

    def clean(self, raw: str, *, repair: bool = True) -> EditBuffer:
        """The cleaned text with its edits. Without `repair`, no word is respelt."""
        buffer, speller = EditBuffer(raw), self.speller if repair else None
        typography.strip_markup(buffer)
        typography.fix_characters(buffer, speller)
        if speller:
            spaced = r"(?m)^[ ]?(?:[A-ZÀ-Ý’'] ){3,60}[A-ZÀ-Ý](?=[ ]?$)"
            buffer.sub(spaced, lambda match: titles.join_spaced_letters(match[0], speller), "title")
        if speller and self.damaged:
            typography.join_cells(buffer, speller)
            buffer.sub(r"\A.{3,60}(?=\n|\Z)", lambda match: _title(match[0], speller), "title")
            stray_marks.remove(buffer, speller)
        typography.join_lines(buffer, speller, self.damaged)
        if speller and self.damaged:
            self._fix_words(buffer, speller)
        typography.collapse_spaces(buffer)
        return buffer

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
        found = list(doubts.low_confidence(buffer, words, speller))
        if speller and self.damaged:
            found = [*doubts.misread_digits(buffer.text, speller, self.accents_lost), *found]
            found += doubts.cut_short(buffer, speller) if is_row else ()
            found += doubts.unknown_words(buffer.text, speller)
        return doubts.distinct(found)


def _title(line: str, speller: Speller) -> str | None:
    return titles.repair_title(line, speller) if is_capitals(line) else None
