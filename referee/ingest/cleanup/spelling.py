"""Find the word that OCR misread, when known confusions lead to one clear best candidate."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from referee.ingest.cleanup.confusions import ocr_variants, typo_variants
from referee.ingest.cleanup.lexicon import COMMON, ELIDED, EVERYDAY, RARE, USUAL, Lexicon, lexicon
from referee.text.words import fold

_SHORT, _LONG, _LONGEST = 4, 6, 24  # letters
_REPEATED = 3  # uses that make a word the document's own
_THOROUGH = 5000  # unknown words; past that many, only single confusions are tried
# Costs, in powers of ten of a word's frequency.
_CONFUSION, _TYPO, _SPLIT, _EACH_LETTER, _CLEAR_LEAD = 1.2, 2.6, 1.8, 0.7, 0.5
_ACCENTS_ALONE = -3.0  # they explain a word better than anything else, however rare the result
_HOPELESS = -2.0  # a score above 0 may be a repair, and above this a suggestion


def with_case_of(word: str, model: str) -> str:
    if len(model) > 1 and model.isupper():
        return word.upper()
    return word[0].upper() + word[1:] if model[0].isupper() else word


class Speller:
    """Knows a language's words, the game's own, and those that the document repeats."""

    def __init__(
        self, words: Lexicon, uses: Counter[str], vocabulary: frozenset[str], sure: frozenset[str]
    ) -> None:
        self.lexicon = words
        self.is_french = words.language == "fr"
        self.vocabulary = vocabulary
        self._uses = uses
        self._sure = sure  # read with high confidence: no typo, though maybe a confusion
        self._known: dict[str, bool] = {}
        self._ranked: dict[tuple[str, bool], list[tuple[float, str]]] = {}

    def knows(self, word: str) -> bool:
        if word not in self._known:
            self._known[word] = word in self.lexicon or word.lower() in self.vocabulary
        return self._known[word]

    def accepts(self, word: str) -> bool:
        """Whether there is no cause to doubt a word: it is known, repeated, or borrowed."""
        word = word.lower()
        if self.knows(word) or self._uses[word] >= _REPEATED or word in self._sure:
            return True
        return len(word) > 3 and lexicon("en").counted(word) >= RARE

    def repeats(self, word: str) -> bool:
        return self._uses[word.lower()] >= 2

    def weight(self, word: str) -> float:
        """How likely a word is in this document."""
        common = self.lexicon.commonness(word)
        if word in self.vocabulary:
            common = max(common, COMMON) + 1
        if common and self._uses[word]:
            return max(common, COMMON) + 1 + math.log10(self._uses[word])
        return common

    def repair(self, word: str, *, typos: bool = True) -> str | None:
        """The one likely reading of an unknown word, or None. `typos` allows any wrong letter."""
        lower = word.lower()
        if not 2 < len(word) <= _LONGEST or self.knows(lower):
            return None
        ranked = self._rank(lower, typos and not self.accepts(lower))
        if typos and self._uses[lower] >= _REPEATED and lower not in self._sure:
            # OCR repeats its mistakes, but reads the same word right more often.
            ranked = [
                each for each in self._rank(lower, True) if self._outnumbers(each[1], lower)
            ] or ranked
        ranked = [reading for reading in ranked if reading[0] > 0]
        if not ranked or (len(ranked) > 1 and ranked[0][0] - ranked[1][0] < _CLEAR_LEAD):
            return None
        best = ranked[0][1]
        return (
            with_case_of(best, word)
            if self.weight(best) >= self._weight_needed(word, best)
            else None
        )

    def _weight_needed(self, word: str, reading: str) -> float:
        """How common a replacement must be: the more so, the less cause to doubt the word."""
        other_letters = fold(reading).replace("'", "").replace(" ", "") != fold(word)
        if other_letters and self.accepts(word):
            return EVERYDAY
        if len(word) > _SHORT or "'" in reading:
            return 0
        if word.istitle() and fold(reading) != fold(word):  # as likely a name
            return EVERYDAY
        return 0 if " " in reading else RARE

    def _outnumbers(self, reading: str, word: str) -> bool:
        return min(self._uses[part] for part in reading.split()) >= 2 * self._uses[word]

    def likelier(self, word: str) -> str | None:
        """For an English word that is hardly ever meant, the usual one that looks like it."""
        lower = word.lower()
        if len(word) < 3 or lower in self.vocabulary or lower in self._sure:
            return None
        if self.lexicon.counted(lower) >= RARE:
            return None
        usual = {
            w
            for w in ocr_variants(fold(lower), "en")
            if self.lexicon.counted(w) >= USUAL and self._uses[w]
        }
        return with_case_of(usual.pop(), word) if len(usual) == 1 else None

    def accented(self, word: str) -> str | None:
        """For a valid word, a far commoner one that differs only by its accents, if any."""
        lower = word.lower()
        if len(word) < 4 or lower in self.vocabulary:
            return None
        common = self.lexicon.commonness
        best = max(self.lexicon.spellings(fold(lower)), key=common, default=lower)
        # "lance" and "lancé" differ in grammar, and frequency says nothing of that.
        if best.isascii() or best.rstrip("s")[:-1] == lower.rstrip("s")[:-1]:
            return None
        # An English model never reads î or û; a word with one accent often lacks another.
        lead = 0.2 if set("îû") & set(best) else 1.4 if word.isascii() else 1
        return with_case_of(best, word) if common(best) - common(lower) >= lead else None

    def candidates(self, word: str) -> tuple[str, ...]:
        ranked = self._rank(word.lower(), True) if len(word) <= _LONGEST else []
        return tuple(with_case_of(found, word) for _, found in ranked[:3])

    def _rank(self, word: str, typos: bool) -> list[tuple[float, str]]:
        if (word, typos) not in self._ranked:
            scores: dict[str, float] = {}
            for score, found in self._readings(word, typos):
                if score > scores.get(found, _HOPELESS) and found != word:
                    scores[found] = score
            self._ranked[word, typos] = sorted(((s, w) for w, s in scores.items()), reverse=True)
        return self._ranked[word, typos]

    def _readings(self, word: str, typos: bool) -> Iterator[tuple[float, str]]:
        """Each word that this one may be, with its score: its weight less the edits' cost."""
        bare = fold(word)
        language = self.lexicon.language
        once = set(ocr_variants(bare, language))
        if len(bare) < _SHORT:  # too many words are one letter away
            once = {w for w in once if self.weight(w) >= USUAL and (language == "en" or "qu" in w)}
        near = (found for form in (bare, *once) for found in self.lexicon.spellings(form))
        # A known confusion that gives a usual word leaves no room for a wilder guess.
        wider = len(self._ranked) < _THOROUGH and all(self.weight(w) < USUAL for w in near)
        twice: set[str] = set()
        typo = set(typo_variants(bare)) if wider and typos and len(bare) >= _SHORT else set()
        if wider and len(bare) > _LONG:
            twice = {w for form in once for w in ocr_variants(form, language)}
            typo |= self._own_near(bare) if typos else set()
        same = {bare, fold(word.replace("eé", "é"))}  # an "é" is often read twice
        ease = min(1, max(0, len(bare) - _LONG) / 4)  # few words lie near a long one by chance
        tiers = (
            (same, _ACCENTS_ALONE),
            (once, _CONFUSION),
            (twice, 2 * _CONFUSION),
            (typo, _TYPO - ease),
        )
        for forms, cost in tiers:
            for form in forms:
                for found in self.lexicon.spellings(form):
                    if len(bare) <= _SHORT and cost > 0 and self.weight(found) < 2 * cost:
                        continue
                    # OCR takes one accent for another more readily than it drops one.
                    moved = Levenshtein.distance(_accents(word), _accents(found))
                    distance = Levenshtein.distance(word, found) + moved / (1 + (cost > 0))
                    yield self.weight(found) - cost - _EACH_LETTER * distance, found
        yield from self._splits(word, typos)

    def _own_near(self, bare: str) -> set[str]:
        """The document's own words within two letters; a word's ending is left as it is."""
        near = process.extract(bare, self._own, scorer=Levenshtein.distance, score_cutoff=2)
        return {word for word, _, _ in near if word[-1] == bare[-1]}

    @cached_property
    def _own(self) -> list[str]:
        usual = self._uses.most_common(_THOROUGH)
        return [fold(word) for word, uses in usual if uses > 1 and word in self.lexicon]

    def _splits(self, word: str, typos: bool) -> Iterator[tuple[float, str]]:
        """Scored readings as two words that lost their space or their apostrophe."""
        common = self.lexicon.commonness
        for at in range(1, len(word) - 1):
            left, right = word[:at], word[at:]
            if self.is_french and left in ELIDED and fold(right)[:1] in "aeiouh":
                article = left in "dl" and len(right) > 2
                usual = article or at > 1 or right in ("est", "était", "il", "ils", "un", "ont")
                if usual and common(right) >= COMMON:
                    yield self.weight(right) - _SPLIT + (left != "l"), f"{left}'{right}"
            elif typos and (len(left) > 1 or left in "aà") and len(word) > 4:
                rarer, commoner = sorted((common(left), common(right)))
                shorter = common(min(left, right, key=len))
                if rarer >= COMMON and commoner >= EVERYDAY and shorter >= EVERYDAY:
                    weight = min(self.weight(left), self.weight(right))
                    if left not in ("re", "de", "in", "un", "non", "sur") or weight > EVERYDAY:
                        yield weight - _SPLIT - 1.2 * (left not in "aà"), f"{left} {right}"


def _accents(word: str) -> list[bool]:
    return [letter.isascii() for letter in word]
