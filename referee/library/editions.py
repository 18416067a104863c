"""Compare a newly read file with the source of the same name that it would replace."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from referee.library.source import Source
from referee.text.terms import content_words

_SAME_BOOK = 0.25  # of the shorter text's pairs of words, that the other has too
_FEWEST_WORDS = 12
_SURE, _FEWEST_SURE = 80, 30  # a confidence, and such words on a page that truly has text


def is_same_book(one: Iterable[str], other: Iterable[str]) -> bool:
    """Whether these texts are two editions or scans of one book, or a part and the whole."""
    shorter, longer = sorted((_words(one), _words(other)), key=len)
    if len(longer) < _FEWEST_WORDS:  # one changed word breaks most of its pairs
        return 2 * len({*shorter} & {*longer}) >= len({*shorter})
    pairs = set(pairwise(shorter))
    return len(pairs.intersection(pairwise(longer))) > _SAME_BOOK * len(pairs)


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
