"""Remove or repair the stray marks that OCR makes of icons, borders and dirt."""

import re

from referee.ingest.cleanup.edit_buffer import EditBuffer
from referee.ingest.cleanup.lexicon import COMMON, ELIDED, EVERYDAY, Lexicon
from referee.ingest.cleanup.spelling import Speller

_STRAY = r"""[|_~§°¢©®«»*{}\[\]\\^`'‘"%&#=@-]"""
_DIGIT_FOR = {"0": "o", "1": "li", "6": "ôéo", "8": "éèê"}
_MISREAD_L = ("I", "V", "J")  # before an apostrophe
_LETTERS = r"([^\W\d_]{1,24})"
_ELISION = r"(?i:[cdjlmnst]|qu)['’]"
_ARTICLES = {"fr": "les?|la|des|du|une?|aux?|votre|vos", "en": "the|an?|your|their"}
_WORD = re.compile(r"[^\W\d_]+")


def is_noise(text: str, words: Lexicon) -> bool:
    """Whether a line is mostly things that are neither words nor numbers."""
    sound = sum(len(word) for word in _WORD.findall(text) if _is_wordlike(word, words))
    if sound:
        sound += sum(len(n) for n in re.findall(r"\d+", text))
    marks = len(re.sub(r"[\s.,;:!?()'’\"«»*-]", "", text))
    if len(text) > 40 and len(text) > 20 * (text.count(" ") + 1) and text.count("_") > 2:
        return True  # a line read sideways
    first = text.partition(" ")[0]
    if len(first) > 4 and first.isupper() and first in words:
        return False  # a title, of which only the start could be read
    return sound * 2 <= marks or not sound


def _is_wordlike(word: str, words: Lexicon) -> bool:
    if len(word) <= 2:
        return (len(word) == 2 or word in "aàyl") and words.commonness(word.lower()) >= EVERYDAY
    if len(word) == 3:
        return word in words
    plain = word[1:].islower() or sum(map(str.islower, word)) <= 1
    return plain and bool(re.search(r"[aeiouyà-ü]", word.lower()))


def remove(buffer: EditBuffer, speller: Speller) -> None:
    """Remove stray marks. Digits, and signs beside them, stay: they may be part of the rule."""
    _at_line_ends(buffer, speller)
    _for_letters(buffer, speller)
    _within_words(buffer, speller)
    _between_words(buffer, speller)


def _at_line_ends(buffer: EditBuffer, speller: Speller) -> None:
    """Remove marks at the ends of lines, where icons in the margin are read."""

    def stray(match: re.Match[str]) -> str | None:
        before = match.string[max(0, match.start() - 2) : match.start()]
        after = match.string[match.end() : match.end() + 5]
        if re.search(r"\d", before + after[:2]) and re.search("[-=%°*xdm]", match[0]):
            return None
        if match.start() == 0 and match[0].strip() in "-*":
            return None  # a bullet
        if "&" in match[0] and re.match(r"(?:son|sa|ses|la|une?) |l['’]|[A-Z]", after):
            return None  # a real one, or "à" misread
        return None if re.search("[«»]", match[0]) else ""

    buffer.sub(rf"(?m)^[ ]?(?:(?:{_STRAY}{{1,3}}|[.;]|[b-z](?<!y)) ){{1,3}}(?=\S)", stray, "speck")
    buffer.sub(rf"(?m)(?: (?:{_STRAY}{{1,3}}|[ijlf])){{1,3}}[ ]?$", stray, "speck")
    buffer.sub(r"(?m)(?<=[.!?]) [.;](?=[ ]?$)", "", "speck")  # four. ;
    buffer.sub(r"(?m)(?<=[^\W\d_]{2})[}*~|]{1,2}(?=[ ]?$)", "", "speck")  # four~
    if speller.is_french:
        buffer.sub(r"(?m)^[ ]?I (?=[A-Z][a-z]{1,9} [a-z])", "", "speck")  # I Le four


def _for_letters(buffer: EditBuffer, speller: Speller) -> None:
    """Replace a sign or a digit inside a word by the letter that it looks like."""

    def stroke(match: re.Match[str]) -> str | None:
        readings = (f"{match[1]}{letter}{match[2]}" for letter in "il")
        found = (w if speller.knows(w) else speller.repair(w, typos=False) for w in readings)
        return next(filter(None, found), None)

    def digit(match: re.Match[str]) -> str | None:
        readings = (f"{match[1]}{letter}{match[3]}" for letter in _DIGIT_FOR[match[2]])
        return next((word for word in readings if speller.weight(word.lower()) >= COMMON), None)

    buffer.sub(r"(?<=[^\W\d_])(['’])['’‘](?=[^\W\d_])", r"\1", "speck")  # l''orge
    buffer.sub(r"¢(?=[a-zé]{2})|(?<=[a-zé]{2})¢", "c", "confusion")
    buffer.sub(r"(?<![\w\[])([^\W\d_]{2,24})[\[\]!|]([a-zé]{2,24})", stroke, "confusion")  # mou]in
    if "[" not in buffer.text:
        buffer.sub(r"(?<!\w)([a-z]{3,24})\]()(?!\w)", stroke, "confusion")  # cana]
    # A digit with letters on both sides is no number, unless it is a die's: "d6s".
    buffer.sub(rf"(?<!\w)(?![dDx]\d){_LETTERS}([0168])([a-zé]{{1,24}})(?!\w)", digit, "confusion")


def _within_words(buffer: EditBuffer, speller: Speller) -> None:
    """Turn a dot or a quote between letters into an apostrophe, a space or nothing."""

    def fixed(match: re.Match[str]) -> str | None:
        left, mark, right = match.groups()
        is_quote = mark != "."
        if is_quote and (not speller.is_french or left.lower() in ELIDED or left in _MISREAD_L):
            return f"{left}'{right}" if mark == "‘" else None
        if speller.knows(match[0]) or right in ("com", "fr", "org", "net") or not right.islower():
            return None
        are_words = len(left) > 1 and speller.knows(left) and speller.knows(right)
        may_join = is_quote and not (are_words and len(right) > 1)
        if may_join and (speller.knows(left + right) or speller.repair(left + right)):
            return left + right
        return f"{left} {right}" if are_words and (is_quote or len(right) > 3) else None

    if "]" not in buffer.text:
        buffer.sub(r"\[(?=[A-Z][a-z])", "", "speck")
    buffer.sub(rf"(?<![\w/@.])(?!{_ELISION}){_LETTERS}([‘’'.]){_LETTERS}(?![\w/@])", fixed, "speck")
    buffer.sub(r"(?<=[a-zé]{2})‘(?=\s)", "", "speck")


def _between_words(buffer: EditBuffer, speller: Speller) -> None:
    def after_article(match: re.Match[str]) -> str | None:
        compound = speller.knows(f"{match[1]}-{match[2]}")
        return f"{match[1]} {match[2]}" if speller.knows(match[2]) and not compound else None

    def unopened(match: re.Match[str]) -> str | None:
        before = match.string[max(0, match.start() - 200) : match.start()]
        return None if re.search(r"(?<!\w)['‘’]\w", before) else ""

    article = _ARTICLES[speller.lexicon.language]
    parted = rf"(?<=\s)({article})(?:[.:;] |[.:;-])([a-zà-ÿ]{{3,24}})(?![\w-])"  # le. four
    buffer.sub(parted, after_article, "speck")
    buffer.sub(r"(?<=\s)‘(?=\w)(?!(?s:.){0,200}?['’](?!\w))", "", "speck")  # a quote never closed
    if speller.is_french:
        buffer.sub(r"(?<=[a-zé]{3})(?<!qu)['’](?=\s)", unopened, "speck")
        buffer.sub(r"(?<=\d)['’](?=(?:ou|et|à)\s)", " ", "speck")  # 3'ou 4
