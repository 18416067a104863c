"""The repairs in their order, as far as a document's damage calls for them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from referee.ingest.cleanup import doubts, english, french, specks, titles, typography
from referee.ingest.cleanup.draft import Draft
from referee.ingest.cleanup.lexicon import lexicon
from referee.ingest.cleanup.respell import respell
from referee.ingest.cleanup.spelling import Speller
from referee.ingest.document import Line
from referee.ingest.prose import is_capitals
from referee.library.source import Doubt, Word
from referee.text.words import LANGUAGES, fold

_WORD = re.compile(r"[^\W\d_]+")
# What OCR makes of "l'", "I" and "a", and no typist does.
_TELLTALES = {
    "fr": re.compile(r"\bI['’][aeioué]"),
    "en": re.compile(r"[a-z?.] [àÀ|] (?!la )[a-z]"),
}
_SURE = 90  # Tesseract's confidence
# Shares of a document's words. Typing mistakes stay below these, and OCR does not.
_DAMAGED, _ACCENTS_LOST = 0.005, 0.008
_TELLING = 20  # different words, below which the language cannot be doubted
_SAMPLE = 3000  # different words are enough to tell


def _is_foreign(uses: Counter[str], speller: Speller) -> bool:
    """Text in a third language is not misspelt French or English."""
    long = [word for word in islice(uses, _SAMPLE) if len(word) > 3]
    return len(long) >= _TELLING and sum(map(speller.knows, long)) < len(long) / 2


class Cleaner:
    """Cleans the texts of one document, knowing the whole of it."""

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
        misread += len(_TELLTALES[speller.lexicon.language].findall(text))
        misread += typography.cut_words(text, speller)
        self.damaged |= misread >= max(2, _DAMAGED * total)
        self.accents_lost = speller.is_french and accents >= max(2, _ACCENTS_LOST * total)

    def clean(self, raw: str, *, repair: bool = True) -> Draft:
        draft, speller = Draft(raw), self.speller if repair else None
        typography.strip_markup(draft)
        typography.mend_characters(draft, speller)
        if speller:
            spaced = r"(?m)^[ ]?(?:[A-ZÀ-Ý’'] ){3,60}[A-ZÀ-Ý](?=[ ]?$)"
            draft.sub(spaced, lambda match: titles.unspace(match[0], speller), "title")
        if speller and self.damaged:
            typography.join_cells(draft, speller)
            draft.sub(r"\A.{3,60}(?=\n|\Z)", lambda match: _title(match[0], speller), "title")
            specks.sweep(draft, speller)
        typography.join_lines(draft, speller, self.damaged)
        if speller and self.damaged:
            self._mend_words(draft, speller)
        typography.close_up(draft)
        return draft

    def _mend_words(self, draft: Draft, speller: Speller) -> None:
        if speller.is_french:
            french.mend_strokes(draft, speller)
        else:
            english.mend_strokes(draft)
        respell(draft, speller, self.accents_lost)
        if speller.is_french:
            french.mend_in_context(draft, speller, self.accents_lost)

    def doubts(self, draft: Draft, words: Sequence[tuple[int, Word]], is_row: bool) -> list[Doubt]:
        """`words` come with their raw offsets."""
        speller = self.speller
        found = list(doubts.of_confidence(draft, words, speller))
        if speller and self.damaged:
            found = [*doubts.of_digits(draft.text, speller, self.accents_lost), *found]
            found += doubts.of_cut_ends(draft, speller) if is_row else ()
            found += doubts.of_words(draft.text, speller)
        return doubts.distinct(found)


def _title(line: str, speller: Speller) -> str | None:
    return titles.read_title(line, speller) if is_capitals(line) else None
