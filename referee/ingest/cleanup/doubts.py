"""Find the spans that could not be read with confidence. Nothing here changes the text."""

import re
from collections.abc import Iterable, Iterator

from referee.ingest.cleanup.edit_buffer import EditBuffer
from referee.ingest.cleanup.lexicon import ELIDED, EVERYDAY
from referee.ingest.cleanup.spelling import Speller
from referee.library.source import Doubt, Word
from referee.text.icons import PLACEHOLDER
from referee.text.language import STOP_WORDS
from referee.text.words import fold

# Tesseract's confidence. Digits need more, since no lexicon catches a wrong one.
_SURE_DIGIT, _SURE_WORD = 80, 50
_LOOKALIKES = {
    "B": "86", "S": "5", "O": "0", "o": "0", "l": "1", "I": "1", "|": "1", "Z": "2", "G": "6",
    "&": "8", "§": "5",
}  # fmt: skip
_IN_A_SERIES = re.compile(r"\d(?:,| ou| or| et| and| à| to)? \Z")
_COUNTS = re.compile(r"(?:de|ez|ent|perd|gagne|paie|(?:pay|lose|gain|take|draw|roll)s?|of) \Z")
_NO_PLURALS = re.compile("dans|vers|puis|sans|les|des|ses|vous|pas|plus|is|as|has|was")


def icons(text: str) -> Iterator[Doubt]:
    return (Doubt(icon[0], *icon.span(), "icon") for icon in PLACEHOLDER.finditer(text))


def low_confidence(
    buffer: EditBuffer, words: Iterable[tuple[int, Word]], speller: Speller | None
) -> Iterator[Doubt]:
    """Words that Tesseract was unsure of. `words` come with their offsets in the raw text."""
    for offset, word in words:
        if word.confidence >= _SURE_DIGIT:
            continue
        start, end = buffer.place(offset), buffer.place(offset + len(word.text))
        core = re.search(r"\w(?:.*\w)?", buffer.text[start:end])
        if not core:
            continue
        span = start + core.start(), start + core.end()
        if re.search(r"\d", core[0]):
            yield Doubt(core[0], *span, "digit")
        elif word.confidence < _SURE_WORD and not speller:
            yield Doubt(core[0], *span, "word")
        elif word.confidence < _SURE_WORD and core[0] in _LOOKALIKES:
            yield Doubt(core[0], *span, "digit", tuple(_LOOKALIKES[core[0]]))


def misread_digits(text: str, speller: Speller, accents_lost: bool) -> Iterator[Doubt]:
    """Letters that stand where a number should, or inside one."""
    for match in re.finditer(r"(?<!\S)[BSOlIZG§](?=[.,]| ([a-zé]{2,24})\b|\Z)", text):
        before = text[max(0, match.start() - 8) : match.start()]
        noun = match[1] or ""
        plural = noun.endswith(("s", "x")) and not _NO_PLURALS.fullmatch(noun)
        if _IN_A_SERIES.search(before) or (plural and _COUNTS.search(before)):
            yield Doubt(match[0], *match.span(), "digit", tuple(_LOOKALIKES[match[0]]))
    for match in re.finditer(r"(?<!\w)(?:\d{1,4}[BOoIlS]\d{0,4}|[OoIl@&§]\d{1,4})(?!\w)", text):
        reading = "".join(_LOOKALIKES.get(char, char)[0] for char in match[0])
        yield Doubt(match[0], *match.span(), "digit", (reading,) if reading.isdigit() else ())
    for match in re.finditer(r"(?<!\w)[lI](?:er|ère|st|ou\d)(?!\w)", text):
        yield Doubt(match[0], *match.span(), "digit", (f"1{match[0][1:]}",))
    if accents_lost:  # then a 4 that counts nothing may be "à"
        for match in re.finditer(r"(?<=\w )4(?= (\w{1,24}))", text):
            if not match[1].endswith(("s", "x")) and match[1] not in ("ou", "et", "à"):
                yield Doubt("4", *match.span(), "digit", ("4", "à"))


def unknown_words(text: str, speller: Speller) -> Iterator[Doubt]:
    """Words that no lexicon knows, with their likely readings, and runs of unreadable signs."""
    for chunk in re.finditer(r"\S+", text):
        if chunk[0].isalpha() and speller.knows(chunk[0]):
            continue
        if re.search(r"\w[_{}\[\]|\\~^]{1,9}\w|\w[.:]_|[a-z][{}]['’‘]|\ufffd", chunk[0]):
            yield Doubt(chunk[0], *chunk.span(), "unreadable")
        elif not re.search(r"[@\d]|www|://", chunk[0]):
            for word in re.finditer(r"[^\W\d_]{3,}", chunk[0]):
                if _is_odd(word[0], speller):
                    candidates = speller.candidates(word[0])
                    if candidates or not word[0].istitle():  # else most likely a name
                        start = chunk.start() + word.start()
                        yield Doubt(word[0], start, start + len(word[0]), "word", candidates)


def _is_odd(word: str, speller: Speller) -> bool:
    if speller.accepts(word) or word.lower() in ELIDED or re.fullmatch("[IVX]+[AB]?", word):
        return False
    # Many printers leave capitals without their accent.
    return not any(
        all(read == letter or read.isupper() for read, letter in zip(word, known, strict=False))
        for known in speller.lexicon.spellings(fold(word))
    )


def cut_short(buffer: EditBuffer, speller: Speller) -> Iterator[Doubt]:
    """Places where a cell or a card starts or stops in the middle of a word or a sentence."""
    for stray in re.finditer(r"(?<=[a-zé] )\d(?=\t[^\t\n])", buffer.raw):
        at = buffer.place(stray.start())
        if buffer.text[at : at + 1] == stray[0]:  # perhaps the edge of a letter
            yield Doubt(stray[0], at, at + 1, "digit")
    small = STOP_WORDS[speller.lexicon.language]
    for match in re.finditer(r"[^\W\d_]+", buffer.text):
        word = match[0]
        first, last = buffer.origin[match.start()], buffer.origin[match.end() - 1]
        at_border = "\t" in (buffer.raw[first - 1 : first], buffer.raw[last + 1 : last + 2])
        at_end = match.end() == len(buffer.text) and len(buffer.text) > 20
        is_closed = buffer.text.startswith(("'", "’", ")"), match.end())
        if is_closed or not (at_border or at_end):
            continue
        broken = not speller.accepts(word) or (
            len(word) <= 2 and word.islower() and speller.weight(word) < EVERYDAY
        )
        if broken or (at_end and word in small):
            yield Doubt(word, *match.span(), "cut_short")


def distinct(doubts: Iterable[Doubt]) -> list[Doubt]:
    """The doubts in order. Of two that overlap, the earlier one is kept."""
    kept: list[Doubt] = []
    for doubt in sorted(doubts, key=lambda doubt: doubt.start):
        if not kept or doubt.start >= kept[-1].end:
            kept.append(doubt)
    return kept
