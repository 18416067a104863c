"""Repair titles in display lettering, which OCR reads far worse than running text."""

import re
from itertools import islice, product

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from referee.ingest.cleanup.lexicon import ELIDED, EVERYDAY, RARE
from referee.ingest.cleanup.spelling import Speller
from referee.text.words import fold

# What a capital or a mark may stand for; "" for a stray mark.
_LOOKALIKES = {
    "'": ("i", ""), "‘": ("", "i"), "’": ("i", ""), "!": ("i",), "|": ("i",), "(": ("c",),
    "Q": ("q", "o"), "D": ("d", "o"), "V": ("v", "u"), "C": ("c", "g"), "P": ("p", "d"),
    "W": ("w", "bi"), "v": ("v", "o"), "*": ("",),
}  # fmt: skip
_MOST_READINGS, _MOST_PIECES = 512, 14
_EACH_WORD = 10  # more than any word weighs, so that the fewest words win


def join_spaced_letters(title: str, speller: Speller) -> str | None:
    """The words of a title whose letters are s p a c e d."""
    letters = title.replace(" ", "")
    best: list[tuple[float, list[str]] | None] = [(0, [])]
    for end in range(1, len(letters) + 1):
        options = []
        for start in range(max(0, end - 20), end):
            word = letters[start:end]
            stem = re.sub("['’]s$", "", word.lower())
            weight = max(map(speller.weight, [stem, *speller.lexicon.spellings(fold(stem))]))
            if (before := best[start]) and weight and (len(word) > 1 or word in "AÀI"):
                options.append((before[0] + weight - _EACH_WORD, [*before[1], word]))
        best.append(max(options, default=None))
    return " ".join(best[-1][1]) if best[-1] else None


def repair_title(title: str, speller: Speller) -> str:
    """Repair a title piece by piece: keep it, join it to the next, or swap look-alike letters."""
    pieces = title.split()
    if len(pieces) > _MOST_PIECES:
        return title
    read = []
    at = 0
    while at < len(pieces):
        for end in range(min(len(pieces), at + 4), at, -1):
            group = pieces[at:end]
            if all(_is_valid(piece, speller) for piece in group):
                continue
            if word := _best_reading("".join(group), speller, loosely=len(group) == 1):
                read.append(word.upper())
                at = end
                break
        else:
            read.append(pieces[at])
            at += 1
    return " ".join(read)


def _is_valid(piece: str, speller: Speller) -> bool:
    if re.search(r"\d", piece) or not re.search(r"\w", piece):
        return True
    parts = re.split("['’-]", piece.strip('.,:;!?"«»').removeprefix("(").removesuffix(")").lower())
    if len(parts) == 2 and parts[0] in ELIDED and len(parts[1]) > 1:
        del parts[0]
    return all(_is_word(part, speller) for part in parts) and (len(parts) == 1 or "-" in piece)


def _is_word(word: str, speller: Speller) -> bool:
    if word in speller.vocabulary or re.fullmatch("[ivx]+", word):
        return True
    if len(word) <= 2:
        return speller.lexicon.commonness(word) >= EVERYDAY
    return speller.accepts(word) or bool(speller.lexicon.spellings(fold(word)))


def _best_reading(piece: str, speller: Speller, *, loosely: bool) -> str | None:
    if re.search(r"[\d)]", piece) or len(piece) > 24:
        return None
    options = [
        _LOOKALIKES.get(char) or ((fold(char), "") if char.islower() else (fold(char),))
        for char in piece
    ]
    readings = ["".join(reading) for reading in islice(product(*options), _MOST_READINGS)]
    found = [word for reading in readings for word in speller.lexicon.spellings(reading)]
    best = max(found, key=speller.weight, default="")
    if speller.weight(best) >= (EVERYDAY if len(best) <= 3 else RARE - 1):
        return best
    if not loosely or len(piece) < 7:
        return None
    near = process.extract(
        readings[0], sorted(speller.vocabulary), scorer=Levenshtein.distance, processor=fold,
        score_cutoff=2,
    )  # fmt: skip
    return near[0][0] if len(near) == 1 else None
