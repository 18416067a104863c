"""Find the passage that a checker's file quotes, even in another scan, but not a similar one."""

import re
from itertools import groupby

from referee.library import anchoring
from referee.library.changes import Correction
from referee.library.index import Index
from referee.library.indexing import Entry
from referee.rules.recipes.format import Cite
from referee.rules.recipes.quotations import is_quoted, signed_numbers
from referee.text.icons import without_icons
from referee.text.words import words

SHORTEST_QUOTE = 3  # words


class Unresolved(LookupError):
    """A citation leads to no passage. The message says why, and gives the remedy."""


def citable(index: Index) -> list[Entry]:
    """The passages of the user's files that a checker may cite."""
    return [each for each in index.entries() if each.file and each.passage.answers]


def resolve(cite: Cite, index: Index) -> list[Entry]:
    """The passages that a citation leads to: by its id, or else by its quotation."""
    if stated := index.stating(cite.passage):  # a rule of our digest
        return stated
    known = index.with_id(cite.passage)
    is_whole = known and (
        words(cite.quote) == words(known.passage.text) or known.passage.id != cite.passage
    )
    if len(words(cite.quote)) < SHORTEST_QUOTE and not is_whole:
        raise Unresolved(f"Quote {SHORTEST_QUOTE} words or more of the passage, with its numbers.")
    heirs = index.heirs(cite.passage)
    for heir in heirs:
        if heir.passage.answers and is_quoted(cite.quote, heir.passage.text):
            return [heir]
    if found := _quoted_across(cite.quote, heirs):
        return found
    entries = citable(index)
    exact = [each for each in entries if is_quoted(cite.quote, each.passage.text)]
    if len({each.file for each in exact}) < len(exact):
        ids = ", ".join(each.passage.id for each in exact[:5])
        raise Unresolved(f"Several passages say this: {ids}. Give one of them as `passage`.")
    if found := exact[:1] or _nearly_quoted(cite, entries):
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


def _quoted_across(quote: str, heirs: list[Entry]) -> list[Entry]:
    """The passages that a cited one has become, if they have the quotation between them.

    Since it was quoted, a row may have gained its headers, and an icon its mark or its name.
    """
    passages = [each.passage for each in heirs]
    labels = [text for each in passages for text in (*each.columns, *(e.new for e in each.edits))]
    added = {word for word in words(" ".join(labels)) if not word.isdigit()}

    def bare(text: str) -> str:
        return " ".join(word for word in words(without_icons(text)) if word not in added)

    as_worded = " ".join(each.text for each in passages)
    as_cells = " ".join(" ".join(each.cells) or each.text for each in passages)
    for text in (as_worded, as_cells) if bare(quote) else ():
        if signed_numbers(quote) <= signed_numbers(text) and (
            is_quoted(bare(quote), bare(text))
            or (len(heirs) > 1 and _says_the_same(bare(text), bare(quote)))
        ):
            return [each for each in heirs if each.passage.answers]
    return []


def _nearly_quoted(cite: Cite, entries: list[Entry]) -> list[Entry]:
    """The passage that has the quotation but for misread letters, if there is one."""
    place = Correction(id="", action="accept", file="", passage=cite.passage, text=cite.quote)
    for _, group in groupby(entries, lambda each: each.file):
        source = list(group)
        at = anchoring.passage_for(place, [each.passage for each in source])
        if at is not None and _says_the_same(source[at].passage.text, cite.quote):
            return [source[at]]
    return []


def _says_the_same(text: str, quote: str) -> bool:
    """Whether they differ by misread letters alone, and agree on every number."""
    has_numbers = _digits(quote) in _digits(text) and signed_numbers(quote) <= signed_numbers(text)
    return has_numbers and anchoring.differs_only_by_misreadings(quote, text)


def _digits(text: str) -> str:
    return "".join(f" {number} " for number in re.findall(r"\b\d+\b", text))
