"""The repairs in their order, as far as a document's damage calls for them."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from referee.ingest.cleanup import doubts, french, specks, titles, typography
from referee.ingest.cleanup.draft import Draft
from referee.ingest.cleanup.lexicon import ELIDED, lexicon
from referee.ingest.cleanup.spelling import Speller
from referee.ingest.document import Line
from referee.library.source import Doubt, Word
from referee.text.words import LANGUAGES, fold

_WORD = re.compile(r"[^\W\d_]+")
_SURE = 90  # Tesseract's confidence
# Shares of a document's words. Typing mistakes stay below these, and OCR does not.
_DAMAGED, _ACCENTS_LOST = 0.005, 0.008
_SAMPLE = 3000  # different words are enough to tell


class Cleaner:
    """Cleans the texts of one document, knowing the whole of it."""

    def __init__(
        self, lines: Sequence[Line], language: str, vocabulary: frozenset[str] = frozenset()
    ) -> None:
        read = [word for line in lines for word in line.words]
        self.damaged = any(word.confidence < 100 for word in read)
        self.accents_lost = False
        self.speller: Speller | None = None
        if language in LANGUAGES:
            text = "\n".join(line.text for line in lines)
            # The halves of a broken word are no evidence, either of damage or of vocabulary.
            whole = re.sub(r"(?<=\w)-[ ]?\n|(?<=[ﬀ-ﬄ]) ", "", text)
            uses = Counter(_WORD.findall(whole.lower()))
            sure = " ".join(word.text for word in read if _SURE <= word.confidence < 100)
            known = frozenset(_WORD.findall(sure.lower()))
            self.speller = Speller(lexicon(language), uses, vocabulary, known)
            self._assess(whole, self.speller)

    def _assess(self, text: str, speller: Speller) -> None:
        uses = Counter(_WORD.findall(text))
        misread = accents = 0
        for word, count in islice(uses.items(), _SAMPLE):
            if len(word) > 2 and word.islower() and (new := speller.repair(word, slips=False)):
                misread += min(count, 3) * (not re.search("[ﬀ-ﬄ]", word))
                accents += count * (fold(new) == fold(word))
        total = sum(islice(uses.values(), _SAMPLE))
        is_french = speller.lexicon.language == "fr"
        if is_french:
            misread += len(re.findall(r"\bI['’][aeioué]", text))
        self.damaged |= misread >= max(2, _DAMAGED * total)
        self.accents_lost = is_french and accents >= max(2, _ACCENTS_LOST * total)

    def clean(self, raw: str, *, repair: bool = True) -> Draft:
        draft, speller = Draft(raw), self.speller if repair else None
        typography.strip_markup(draft)
        typography.mend_characters(draft, speller)
        if speller:
            spaced = r"(?m)^[ ]?(?:[A-ZÀ-Ý’'] ){3,60}[A-ZÀ-Ý](?=[ ]?$)"
            draft.sub(spaced, lambda match: titles.unspace(match[0], speller), "title")
            typography.join_cells(draft, speller)
        if speller and self.damaged:
            draft.sub(r"\A.{3,60}(?=\n|\Z)", lambda match: _title(match[0], speller), "title")
            specks.sweep(draft, speller)
        typography.join_lines(draft, speller, self.damaged)
        if speller and self.damaged:
            self._mend_words(draft, speller)
        typography.close_up(draft)
        return draft

    def _mend_words(self, draft: Draft, speller: Speller) -> None:
        def spelled(match: re.Match[str]) -> str | None:
            word, text = match[0], match.string
            before, after = text[max(0, match.start() - 3) : match.start()], text[match.end() : match.end() + 1]
            if word.isupper() or not word[1:].islower() or word.lower() in ELIDED:
                return None
            if after == "'" or after == "’":
                return None
            if speller.knows(word):
                return speller.accented(word) if self.accents_lost else None
            # A capital inside a sentence may open a name, and a cell's border may cut a word.
            name = word[0].isupper() and bool(before.strip()) and not re.search("[.!?:]", before)
            cut = "\t" in (before[-1:], after) or "-" in (before[-1:], after)
            new = speller.repair(word, slips=not name and not cut)
            if not new or (fold(new) != fold(word) and "\t" in (before[-1:], after)):
                return None
            if name and fold(new) != fold(word) and speller.weight(new.lower()) < 4.5:
                return None
            # Many printers leave capitals without their accent.
            return None if word[0].isupper() and new[1:] == word[1:] and fold(new) == fold(word) else new

        is_french = speller.lexicon.language == "fr"
        if is_french:
            french.mend_elisions(draft, speller)
        else:
            draft.sub(r"(?<!\S)\|(?= (?:am|have|can|do|may|get|was|will|play)\b)", "I", "confusion")
        draft.sub(r"(?<![\w@/])(?<!\w\.)[^\W\d_]{2,24}(?![\w@]|\.\w)", spelled, "spelling")
        if is_french:
            french.mend_in_context(draft, speller, self.accents_lost)

    def doubts(self, draft: Draft, words: Sequence[tuple[int, Word]], boxed: bool) -> list[Doubt]:
        """`words` come with their raw offsets. `boxed` text is a row's or a card's."""
        speller = self.speller
        found = list(doubts.of_confidence(draft, words, speller))
        if speller and self.damaged:
            found = [*doubts.of_digits(draft.text, speller, self.accents_lost), *found]
        if speller and boxed and (self.damaged or any(e.reason == "cell border" for _, e in draft.edits)):
            found += doubts.of_cut_ends(draft, speller)
        if speller and self.damaged:
            found += doubts.of_words(draft.text, speller)
        return doubts.distinct(found)


def _title(line: str, speller: Speller) -> str | None:
    return titles.read_title(line, speller) if titles.is_capitals(line) else None
