"""Undo markup and typography in any text: tags, ligatures, hyphenation, cut cells, spacing."""

import re
import unicodedata
from itertools import islice

from referee.ingest.cleanup.edit_buffer import EditBuffer
from referee.ingest.cleanup.lexicon import EVERYDAY, RARE
from referee.ingest.cleanup.spelling import Speller

_TAG = r"</?(?:u|b|i|em|strong|mark|sup|sub|span|br)\s?/?>"
_SIGNS = {"times": "×", "div": "÷", "geq": "≥", "leq": "≤", "pm": "±", "rightarrow": "→"}
_WHOLE = r"(?<![^\W\d_])([^\W\d_]{1,24})"
_BORDER = rf"{_WHOLE}\t([^\W\d_]{{1,24}})"
# After the sign of "6-sided", "2-4" or "turn—or", unless the number opens its line.
_BROKEN_AT_A_SIGN = r"(?:(?<=\w \d-)|(?<=\w \d\d-)|(?<=[^\W\d_]—))[ ]?\n(?=\w)"
_ENDINGS = frozenset({"able", "less", "like", "ship", "wise", "ward", "age", "ally", "led", "red"})
_SAMPLE = 3000


def strip_markup(buffer: EditBuffer) -> None:
    """Remove inline tags, emphasis and LaTeX signs. No word changes, so no edit is logged."""
    buffer.sub(r"(?<=\w)(?:<sup>(\d)|\^\{(\d{1,6})\})", r"^\1\2", None)  # or 2¹ would be 21
    buffer.sub(rf"\*\*|{_TAG}", "", None)
    buffer.sub(r"(?<![\w*])\*(\w[^*]{0,200}(?<=\S))\*(?![\w*])", r"\1", None)
    buffer.sub(r"\^\{(\w{1,6})\}", r"\1", None)
    buffer.sub(r"\$([^$\\]{0,60}\\[^$]{1,60})\$", _formula, None)


def unmarked(text: str) -> str:
    """A text on one line, without markup."""
    if re.search(r"[*<^$]", text):
        buffer = EditBuffer(text)
        strip_markup(buffer)
        text = buffer.text
    return " ".join(text.split())


def _formula(match: re.Match[str]) -> str:
    return re.sub(r"\\([a-z]+)", lambda sign: _SIGNS.get(sign[1], sign[0]), match[1])


def fix_characters(buffer: EditBuffer, speller: Speller | None) -> None:
    def ligature(match: re.Match[str]) -> str:
        # Text layers put a space after a ligature, which may also really end its word.
        head, tail = unicodedata.normalize("NFKC", match[1]), match[3] or ""
        joined = speller and (speller.knows(head + tail) or not speller.knows(tail))
        return head + ("" if joined else match[2] or "") + tail

    buffer.sub(r"\w[\u0300-\u036f]{1,3}", lambda m: unicodedata.normalize("NFC", m[0]), None)
    buffer.sub(r"[\u00ad¬](?=[ ]{0,2}\n)", "-", None)
    buffer.sub(r"[\x00-\x08\x0e-\x1f\u00ad\u200b\ufeff]", "", None)
    buffer.sub(r"[\ue000-\uf8ff]", " ", None)  # a font's own signs, mostly bullets
    buffer.sub(r"(?<!\w)(\w{0,24}[ﬀ-ﬄ])(?:( )([a-zé]{1,24}))?", ligature, "ligature")
    buffer.sub("[ﬀ-ﬆ]", lambda match: unicodedata.normalize("NFKC", match[0]), "ligature")


def join_lines(buffer: EditBuffer, speller: Speller | None, damaged: bool) -> None:
    """Rejoin the words that a line's end broke, keeping the hyphen of a compound."""

    def joined(match: re.Match[str]) -> str | None:
        head, gap, tail = match.groups()
        if speller and "\n" in gap and _is_plainly_one_word(head, tail, speller):
            return head + tail
        if speller and not damaged and _is_plainly_two_words(head, tail, speller):
            return f"{head}-{tail}" if "\n" in gap else None
        if speller and speller.knows(head + tail) and not speller.knows(f"{head}-{tail}"):
            return head + tail if "\n" in gap or damaged or not speller.knows(head) else None
        if not speller:
            return None if "\n" not in gap else head + ("" if tail.islower() else "-") + tail
        halves = speller.knows(head) and speller.knows(tail)
        if damaged and not halves and speller.repair(head + tail, typos=False):
            return head + tail
        if "\n" not in gap:
            return None
        if speller.knows(head + tail):  # both spellings exist: the commoner one
            whole, compound = (speller.weight(f"{head}{x}{tail}".lower()) for x in ("", "-"))
            return head + ("" if whole > compound else "-") + tail
        return f"{head}-{tail}" if halves or tail[0].isupper() or head.isupper() else head + tail

    junk = r"[.~|]?" if damaged else ""
    buffer.sub(rf"{_WHOLE}-({junk}[ ]{{0,3}}\n[\s-]{{0,9}}| )([^\W\d_]{{1,24}})", joined, "hyphen")
    buffer.sub(_BROKEN_AT_A_SIGN, "", None)


def _is_plainly_one_word(head: str, tail: str, speller: Speller) -> bool:
    """Whether the counted words settle it, which spares loading the larger list."""
    whole, compound = (speller.lexicon.counted(f"{head}{x}{tail}".lower()) for x in ("", "-"))
    has_two_words = len(head) > 2 and speller.lexicon.counted(tail)
    is_likely = whole >= RARE or (whole > 0 and not has_two_words)
    return is_likely and not compound and f"{head}-{tail}".lower() not in speller.vocabulary


def _is_plainly_two_words(head: str, tail: str, speller: Speller) -> bool:
    """Whether two common English words make none that is counted, nor one of the game's."""
    counted, whole = speller.lexicon.counted, f"{head}{tail}".lower()
    if speller.is_french or counted(whole) or whole in speller.vocabulary or tail in _ENDINGS:
        return False
    return all(len(half) > 2 and counted(half.lower()) >= RARE for half in (head, tail))


def glue(left: str, right: str, speller: Speller) -> str | None:
    """The word that a cell's border cut in two, or None. Its middle letter may be read twice."""
    if not right.islower():
        return None
    if _stands_alone(left, speller) and _stands_alone(right, speller):
        return left + right if speller.repeats(left + right) and len(right) <= 2 else None
    forms = left + right, left[:-1] + right, left + right[1:]
    whole = (form for form in forms if len(form) > max(len(left), len(right)))
    return next((form for form in whole if speller.knows(form)), None)


def _stands_alone(word: str, speller: Speller) -> bool:
    return speller.knows(word) if len(word) > 3 else speller.weight(word.lower()) >= EVERYDAY


def cut_words(text: str, speller: Speller) -> int:
    """How many words the borders of cells cut, as in a table that was read from a picture."""
    borders = islice(re.finditer(_BORDER, text), _SAMPLE)
    return sum(bool(glue(cut[1], cut[2], speller)) for cut in borders)


def join_cells(buffer: EditBuffer, speller: Speller) -> None:
    buffer.sub(_BORDER, lambda match: glue(match[1], match[2], speller), "cell border")


def collapse_spaces(buffer: EditBuffer) -> None:
    buffer.sub(r"\A\s+|(?<=\S)\s+\Z", "", None)
    buffer.sub(r"\s{2,}|[^\S ]", " ", None)
