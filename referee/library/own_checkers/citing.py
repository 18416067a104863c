"""Find the passage that a checker cites, even in another scan. Never a sister rule."""

import re
from itertools import groupby

from referee.library import anchoring
from referee.library.changes import Correction
from referee.library.index import Index
from referee.library.indexing import Entry
from referee.library.own_checkers.format import Cite
from referee.text.words import words

_SHORTEST_QUOTE = 3  # words


class Unresolved(LookupError):
    """Why a citation leads to no passage, and the remedy."""


def quotes(text: str, quote: str) -> bool:
    has_words = f" {' '.join(words(quote))} " in f" {' '.join(words(text))} "
    return has_words and _signed(quote) <= _signed(text)


def passages(index: Index) -> list[Entry]:
    """All that a checker may rest on, among the user's files."""
    return [each for each in index.entries() if each.file and each.passage.answers]


def resolve(cite: Cite, index: Index) -> list[Entry]:
    if stated := index.stating(cite.passage):  # a rule of our digest
        return stated
    known = index.with_id(cite.passage)
    is_whole = known and words(cite.quote) == words(known.passage.text)
    if len(words(cite.quote)) < _SHORTEST_QUOTE and not is_whole:
        raise Unresolved(f"Quote {_SHORTEST_QUOTE} words or more of the passage, with its numbers.")
    if known and known.passage.answers and quotes(known.passage.text, cite.quote):
        return [known]
    entries = passages(index)
    exact = [each for each in entries if quotes(each.passage.text, cite.quote)]
    if len({each.file for each in exact}) < len(exact):
        ids = ", ".join(each.passage.id for each in exact[:5])
        raise Unresolved(f"Several passages say this: {ids}. Give one of them as `passage`.")
    if found := exact[:1] or _reread(cite, entries):
        return found
    if known:
        raise Unresolved(
            f"That passage reads: “{known.passage.text[:300]}” Check the numbers and formulas "
            "against it, then quote it as it stands."
        )
    raise Unresolved(
        "No passage says this. Ingest its rulebook again or, if the text has changed, check the "
        "numbers and formulas against it and quote it anew: `referee export` prints it."
    )


def _reread(cite: Cite, entries: list[Entry]) -> list[Entry]:
    """The passage that differs from the quotation by misread letters alone."""
    place = Correction(id="", action="accept", file="", passage=cite.passage, text=cite.quote)
    for _, group in groupby(entries, lambda each: each.file):
        source = list(group)
        at = anchoring.passage_for(place, [each.passage for each in source])
        if at is not None and _says_the_same(source[at].passage.text, cite.quote):
            return [source[at]]
    return []


def _says_the_same(text: str, quote: str) -> bool:
    """Stricter than for a correction, since rulings rest on all of the quotation."""
    has_numbers = _digits(quote) in _digits(text) and _signed(quote) <= _signed(text)
    return has_numbers and anchoring.differs_by_slips(quote, text)


def _signed(text: str) -> set[str]:
    """The bonuses and penalties: +1 and -1 are the same word."""
    return set(re.findall(r"(?<!\w)[+-]\d+", re.sub("[−–]", "-", text)))


def _digits(text: str) -> str:
    return "".join(f" {number} " for number in re.findall(r"\b\d+\b", text))
