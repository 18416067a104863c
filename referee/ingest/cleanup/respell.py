"""Apply the speller to a text, sparing names, addresses and words cut by a cell's border."""

import re

from referee.ingest.cleanup.edit_buffer import EditBuffer
from referee.ingest.cleanup.lexicon import ELIDED, USUAL
from referee.ingest.cleanup.spelling import Speller
from referee.text.words import fold

# Not in an address, and not beside a digit or before an apostrophe.
_WORD = r"(?<![\w@/‘])(?<!\w\.)[^\W\d_]{2,24}(?![\w@'’‘]|\.\w)"


def respell(buffer: EditBuffer, speller: Speller, accents_lost: bool) -> None:
    buffer.sub(_WORD, lambda match: _respelled(match, speller, accents_lost), "spelling")


def _respelled(match: re.Match[str], speller: Speller, accents_lost: bool) -> str | None:
    word = match[0]
    if not word[1:].islower() or word.lower() in ELIDED:
        return None
    if speller.knows(word) and not speller.is_french:
        return speller.likelier(word) if word.islower() else None
    if speller.knows(word):
        return speller.accented(word) if accents_lost else None
    before = match.string[max(0, match.start() - 3) : match.start()]
    sides = before[-1:], match.string[match.end() : match.end() + 1]
    # A capital inside a sentence may open a name.
    name = word[0].isupper() and bool(before.strip()) and not re.search("[.!?:A-Z]", before)
    new = speller.repair(word, typos=not name and "-" not in sides)
    if not new:
        return None
    if fold(new) == fold(word):
        # Many printers leave capitals without their accent.
        return None if word[0].isupper() and word[0].isascii() and new[1:] == word[1:] else new
    if "\t" in sides or (name and speller.weight(new.lower()) < USUAL):
        return None  # a cell's border may have cut the word short
    return new.lower() if name and (word[0], new[0]) == ("I", "L") else new
