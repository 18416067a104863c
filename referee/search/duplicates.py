"""Tell when two passages are duplicates, or near duplicates whose numbers contradict."""

from collections import Counter

from referee.library.indexing import Entry
from referee.text.numbers import CARDINALS
from referee.text.terms import terms
from referee.text.words import words

_SAME_SUBJECT = 0.6  # the share of their stems that two passages have in common


def is_duplicate(one: Entry, other: Entry) -> bool:
    """Whether two printed passages have the same heading and the same words."""
    first, second = ((each.passage.heading, words(each.passage.text)) for each in (one, other))
    return bool(one.file) and first == second


def contradict(one: Entry, other: Entry) -> bool:
    """Whether two files give different numbers for one thing.

    Within a file, such a pair is nearly always two cases of a rule, and no contradiction.
    """
    if not one.file or not other.file or one.file == other.file:
        return False
    mine, theirs = _numbers(one), _numbers(other)
    # One that only leaves a number out contradicts nothing.
    if not (mine - theirs and theirs - mine):
        return False
    first, second = _subject(one), _subject(other)
    return len(first & second) >= max(1, _SAME_SUBJECT * len(first | second))


def _numbers(entry: Entry) -> Counter[str]:
    found = (str(CARDINALS.get(word, word)) for word in words(entry.passage.text))
    return Counter(each for each in found if each.isdigit())


def _subject(entry: Entry) -> set[str]:
    """Its stems, less its numbers."""
    text = " ".join(word for word in words(entry.passage.text) if word not in CARDINALS)
    return {each for each in terms(text, entry.language) if each.isalpha()}
