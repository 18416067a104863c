"""Find the few passages where a correction may belong, without comparing it with them all."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

from referee.library.changes import Correction
from referee.library.source import Passage, Source
from referee.text.words import words

_WORD = re.compile(r"[^\W_]+")
_MOST = 12  # passages that read like it, in one source
_MOST_IN_ALL = 40
_FEWEST_TERMS, _ENOUGH = 8, 300  # of its rarest; and uses of them, past which no more are taken

Places = dict[int, list[int]]  # by the number of a source, those of some of its passages


class Candidates:
    """An index of the sources' passages by id and by words. It follows the corrections made."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self._sources = sources
        # A passage's key is the order in which it was first seen, which outlasts a move.
        self._keys: dict[int, int] = {}  # by `id()`
        self._held: list[tuple[int, Passage]] = []  # by key, with the number of its source
        self._places: list[dict[int, int]] = [{} for _ in sources]  # in each source, by key
        self._by_id: dict[str, set[int]] = defaultdict(set)
        self._by_term: dict[object, set[int]] = defaultdict(set)
        self._unread: set[int] = set()  # their words are indexed when first needed
        self._by_word: dict[str, set[int]] = defaultdict(set)  # with the words of their labels
        self._wordings: dict[int, str] = {}  # as `_by_word` last saw them
        self._unworded: set[int] = set()
        for number in range(len(sources)):
            self.recut(number)

    def recut(self, number: int) -> None:
        """Take in a source whose passages may have been split, merged or labelled anew."""
        self._places[number] = {}
        for at, passage in enumerate(self._sources[number].passages):
            if (key := self._keys.setdefault(id(passage), len(self._held))) == len(self._held):
                self._held.append((number, passage))
                self.reworded(passage)
            self._places[number][key] = at
            self._unworded.add(key)
            for each in (passage.id, *passage.former_ids):
                self._by_id[each].add(key)

    def reworded(self, passage: Passage) -> None:
        self._unread.add(key := self._keys[id(passage)])
        self._unworded.add(key)

    def holding(self, text: str) -> Places:
        """The passages that have the rarest word of this text, if only in a label."""
        while self._unworded:
            key = self._unworded.pop()
            if (wording := _wording(self._held[key][1])) != self._wordings.get(key):
                self._wordings[key] = wording
                for word in _WORD.findall(wording.casefold()):
                    self._by_word[word].add(key)
        uses = [self._by_word[word] for word in _WORD.findall(text.casefold())]
        rarest = min(uses, key=len, default=None)
        return self._placed(range(len(self._held)) if rarest is None else rarest)

    def with_id(self, wanted: str) -> Places:
        """The passages that have, or had, this id."""
        return self._placed(self._by_id.get(wanted, ()))

    def like(self, correction: Correction) -> Places:
        """The passages that share the most of the rare words of the correction's own."""
        while self._unread:
            key = self._unread.pop()
            for term in _terms(self._held[key][1].text):
                self._by_term[term].add(key)
        uses = filter(None, map(self._by_term.get, _terms(correction.text)))
        shared, counted = Counter[int](), 0
        for taken, keys in enumerate(sorted(uses, key=len)):
            if (counted := counted + len(keys)) > _ENOUGH and taken >= _FEWEST_TERMS:
                break
            shared.update(keys)
        best = (self._place(key) for key, _ in shared.most_common(_MOST_IN_ALL))
        found = _by_source(filter(None, best))
        return {number: places[:_MOST] for number, places in found.items()}

    def _placed(self, keys: Iterable[int]) -> Places:
        return _by_source(sorted(filter(None, map(self._place, keys))))

    def _place(self, key: int) -> tuple[int, int] | None:
        """A passage's source and its place there. None if it has been merged away."""
        number, _ = self._held[key]
        at = self._places[number].get(key)
        return None if at is None else (number, at)


def _by_source(places: Iterable[tuple[int, int]]) -> Places:
    found: Places = {}
    for number, at in places:
        found.setdefault(number, []).append(at)
    return found


def _wording(passage: Passage) -> str:
    labels = (passage.heading or "", passage.entry.table if passage.entry else "")
    return " ".join((passage.text, *labels, *passage.section, *passage.columns, *passage.cells))


def _terms(text: str) -> list[object]:
    said = words(text)
    return list(dict.fromkeys([text, *said, *pairwise(said)]))
