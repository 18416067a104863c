"""Compare a newly read file with the source of the same name that it would replace."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from rapidfuzz.distance import LCSseq

from referee.library.source import Source
from referee.text.terms import content_words

_SAME_BOOK = 0.25  # of the shorter text's pairs of words, that the other has too
_BY_CHANCE = 8  # pairs, such as "player takes", that any two books may share
_SHORT = 60  # words
_SAME_SHORT = 0.8  # of a short text's words, that the other has in the same order
_SURE, _FEWEST_SURE = 80, 30  # a confidence, and such words on a page that truly has text


def is_same_book(new: Iterable[str], earlier: Iterable[str]) -> bool:
    """Whether these texts are two editions or scans of one book, or a part and the whole."""
    now, then = _words(new), _words(earlier)
    shorter, longer = sorted((now, then), key=len)
    pairs = set(pairwise(shorter))
    if len(pairs.intersection(pairwise(longer))) > _SAME_BOOK * len(pairs) + _BY_CHANCE:
        return True
    if now == then or (then and now[: len(then)] == then):  # none of its words would be lost
        return True
    # A few lines have too few pairs to tell by, and say nothing of a much longer book.
    is_comparable = len(shorter) < _SHORT and len(longer) <= 2 * len(shorter)
    return is_comparable and LCSseq.similarity(shorter, longer) > _SAME_SHORT * len(shorter)


def _words(texts: Iterable[str]) -> list[str]:
    return [word for word in content_words(" ".join(texts), None) if word.isalpha()]


def lost_pages(new: Source, earlier: Source) -> list[int]:
    """The pages for whose sake the earlier source is the better one."""
    if new.sha256 != earlier.sha256:  # its pages may have other numbers
        return list(new.failed_pages) if len(new.failed_pages) > len(earlier.failed_pages) else []
    words = (word for passage in earlier.passages if passage.answers for word in passage.words)
    sure = Counter(word.page for word in words if word.confidence >= _SURE)
    read = {word.page for passage in new.passages for word in passage.words}
    emptied = {page for page, count in sure.items() if count >= _FEWEST_SURE} - read
    return sorted(emptied | set(new.failed_pages) - set(earlier.failed_pages))
