"""Tell from its words whether a text came out of OCR, and whether it has lost its accents."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from referee.ingest.cleanup import typography
from referee.ingest.cleanup.confusions import ocr_variants
from referee.ingest.cleanup.spelling import Speller
from referee.text.icons import without_icons
from referee.text.words import fold

WORD = re.compile(r"[^\W\d_]+")
# What OCR makes of "l'", "I" and "a", and no typist does.
_OCR_SIGNS = {
    "fr": re.compile(r"\bI['’][aeioué]"),
    "en": re.compile(r"[a-z?.] [àÀ|] (?!la )[a-z]"),
}
# Shares of a text's words. Typing mistakes stay below these, and OCR does not.
_MISSPELT, _MISREAD, _ACCENTS_LOST = 0.005, 0.002, 0.008
_FEWEST_MISREAD = 4  # in a typeset text, where a few odd words prove nothing
_FEWEST_WORDS = 20  # different words, below which the language cannot be doubted
_SAMPLE = 3000  # different words are enough to tell


@dataclass(frozen=True)
class Damage:
    """Counts of a text's words."""

    words: int = 0
    misspelt: int = 0  # that could be repaired, whoever is to blame
    misread: int = 0  # of those, the ones that look like the work of OCR and not of a typist
    unaccented: int = 0

    @property
    def has_lost_accents(self) -> bool:
        return self.unaccented >= max(2, _ACCENTS_LOST * self.words)

    def shows_ocr(self, is_plain: bool) -> bool:
        """Plain text is what OCR programs write, so it takes less proof than a typeset file."""
        if self.misspelt < max(2, _MISSPELT * self.words):
            return False
        if is_plain:
            return self.misread > 0 or self.has_lost_accents
        return self.misread >= max(_FEWEST_MISREAD, _MISREAD * self.words)


def whole_words(text: str) -> str:
    """The text as evidence: without icons, nor the halves of broken words."""
    joined = re.sub(r"(?<=\w)[-¬\u00ad][ ]?\n|(?<=[ﬀ-ﬄ]) |\u00ad", "", without_icons(text))
    return unicodedata.normalize("NFKC", joined)


def is_foreign(uses: Counter[str], speller: Speller) -> bool:
    """Whether the text is in a third language, and so must not be respelt as French or English."""
    long = [word for word in islice(uses, _SAMPLE) if len(word) > 3]
    # The counted words mostly settle it, and spare loading the larger list.
    return len(long) >= _FEWEST_WORDS and all(
        sum(map(bool, map(knows, long))) < len(long) / 2
        for knows in (speller.lexicon.counted, speller.knows)
    )


def _may_be_misread(word: str, speller: Speller) -> bool:
    """Whether a known confusion, or another accent, make it a counted word. Most misreadings do."""
    bare = fold(word)
    readings = (bare, *ocr_variants(bare, speller.lexicon.language), *_other_accents(word))
    return any(map(speller.lexicon.counted, readings))


def _other_accents(word: str) -> Iterator[str]:
    for at, letter in enumerate(word):
        if not letter.isascii():
            yield from (word[:at] + other + word[at + 1 :] for other in "eéèêaàâiîoôuùû")


def assess(text: str, speller: Speller, is_plain: bool = True) -> Damage:
    uses = list(islice(Counter(WORD.findall(text)).items(), _SAMPLE))
    words = sum(count for _, count in uses)
    signs = len(_OCR_SIGNS[speller.lexicon.language].findall(text))
    signs += typography.cut_words(text, speller)
    unknown = [(word, count) for word, count in uses if len(word) > 2 and word.islower()]
    # Trying repairs takes longer than reading a sound book, so first see if they could matter.
    for knows in (speller.lexicon.counted, speller.knows):
        unknown = [(word, count) for word, count in unknown if not knows(word)]
        suspects = 0 if is_plain else sum(_may_be_misread(word, speller) for word, _ in unknown)
        at_worst = Damage(words, signs + sum(min(n, 3) for _, n in unknown), signs + 2 * suspects)
        if not (is_plain or at_worst.shows_ocr(is_plain)):
            return Damage(words)
    if len(unknown) > _SAMPLE // 10:
        unknown = unknown[: _SAMPLE // 10]
        words = sum(count for _, count in uses[: uses.index(unknown[-1]) + 1])
    misspelt = misread = unaccented = 0
    for word, count in unknown:
        if new := speller.repair(word):
            misspelt += min(count, 3)
            if fold(new) == fold(word):
                unaccented += count * speller.is_french
                misread += not word.isascii()  # a typist leaves an accent out, and OCR swaps it
            elif new.isalpha() and speller.repair(word, typos=False) == new:
                misread += 1
    return Damage(words, misspelt + signs, misread + signs, unaccented)
