"""What the start and the end of a line say of its place. Each takes text without markup."""

import re

from referee.text.language import SMALL_WORDS
from referee.text.words import words

BULLET = re.compile(
    r"(?:[-–—©] |-(?=[A-ZÀ-Ý][a-z])|\+ (?=[A-ZÀ-Ý])|[*•●▪■◦‣·➢►\uf0a7\uf0b7] ?)(?=\S)"
)
NUMBERED = re.compile(r"(?:\d{1,2} ?[)/\\](?= )|\d{1,2}\.(?= ?[^\W\d])|[a-h]\)(?= ))\s?")
# "3-4 …" or "40-49 : …": the key of a table's row.
KEYED = re.compile(
    r"(?:[-*•] )?(\d-\d(?= \W?[A-ZÀ-Ý])|[<>≤≥]? ?\d{1,3}(?:[-–]\d{1,3}|\+)?(?= ?: \D))"
)
LABELLED = re.compile(r"[A-ZÀ-Ý][^.:!?]{1,40}:(?!\S)")
EXAMPLE = re.compile(
    r"\W{0,3}(?:(?:une?|an|another|autre|par|for) )?(?:ex[ae]mples?\b(?!,)|ex ?[.:])", re.I
)
# These announce one paragraph, and are no title of what comes after it.
CALLOUT = re.compile(
    r"(?:important|attention|remarque|note|nb|rappel|conseil|astuce|exception|tip|reminder|warning"
    r"|(?:par |for )?ex[ae]mple)(?: \d{1,2})?\W{0,3}",
    re.I,
)

_ARTICLES = """le la les un une des du de au aux et ou à en par pour sur dans avec que qui votre vos
    the a an of and or to with for your"""
_DANGLING = frozenset(_ARTICLES.split())
SMALL = SMALL_WORDS["fr"] | SMALL_WORDS["en"]


def ends_sentence(text: str) -> bool:
    return text[-12:].rstrip(" )]\"'’”“»;|").endswith((".", "!", "?", "…"))


def dangles(text: str) -> bool:
    """Whether it stops where no sentence and no title can."""
    return text[-20:].rpartition(" ")[2] in _DANGLING or bool(re.search(r"(?:,|\w-)\Z", text[-2:]))


def opening(text: str) -> str:
    """The first letter or digit, past any quote or speck."""
    start = re.sub(r"I(?=['’][aeiouhéè])", "l", text[:12])  # as OCR misreads it
    return next(filter(str.isalnum, start), "")


def starts_item(text: str) -> bool:
    return bool(BULLET.match(text) or NUMBERED.match(text))


def bare(title: str) -> str:
    """A title's folded words, without its number."""
    found = words(NUMBERED.sub("", title[:120], count=1))
    letter_spaced = all(len(word) == 1 for word in found)
    return ("" if letter_spaced else " ").join(found)
