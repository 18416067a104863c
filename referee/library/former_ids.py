"""Pass the ids of a file's passages on to those of a new reading of the same file.

An id hashes a passage's words, so a new cut changes it. Corrections, notes and checkers name
passages by id, and follow them through `Passage.former_ids`.
"""

import hashlib
from collections import Counter, defaultdict
from itertools import pairwise

from referee.library.source import Passage, Source
from referee.text.icons import without_icons
from referee.text.words import words

_Gram = tuple[str, ...]  # two words in a row, or one alone
_LEAST_SHARE = 0.5  # of a passage's words, to be found again
_NEAR = 2  # passages
_FEWEST_NEAR, _FEWEST_FAR = 2, 6  # words, for a further passage to have a part of it


def derived_id(*parts: str) -> str:
    """An id for a passage made from another. Corrections store it, so it must never change."""
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:10]


def inherit(new: Source, old: Source, may_rename: bool = True) -> None:
    """Give each passage of `new` the ids of those in `old` whose words it has.

    Passages that read alike are numbered, so one may now have the id that was another's. It then
    gets a new one. If it may not, because its own is in use, the other's is not passed on.
    """
    finder = _Finder(new.passages)
    heirs: dict[str, set[int]] = defaultdict(set)
    for passage in old.passages:
        found = finder.heirs(passage)
        for id in (passage.id, *passage.former_ids):
            heirs[id].update(found)
    for at, passage in enumerate(new.passages):
        while heirs.get(passage.id) and at not in heirs[passage.id]:
            if may_rename:
                passage.id = derived_id(passage.id)
            else:
                del heirs[passage.id]
    for id, places in heirs.items():
        for passage in (new.passages[at] for at in places):
            if id not in (passage.id, *passage.former_ids):
                passage.former_ids += (id,)


class _Finder:
    """Finds the old passages among the new ones. Take them in order: each uses its words up."""

    def __init__(self, passages: list[Passage]) -> None:
        self.passages = passages
        self.last = 0  # the latest heir: of two alike, the one nearest to it is meant
        self.unclaimed: dict[tuple[int | None, _Gram], Counter[int]] = defaultdict(Counter)
        for at, passage in enumerate(passages):
            # A row's text has its headers among its cells, and once had not.
            grams = _all_grams(passage.raw) | _all_grams(" ".join(passage.cells))
            for page in _pages(passage):
                for gram, count in grams.items():
                    self.unclaimed[page, gram][at] = count

    def heirs(self, old: Passage) -> list[int]:
        said = _words(old.raw)
        # A short passage may have had a word in two halves.
        return self._claim(old, said) or self._claim(old, ["".join(said)])

    def _claim(self, old: Passage, said: list[str]) -> list[int]:
        grams: list[_Gram] = list(pairwise(said)) or [tuple(said)]
        keys = [(start, (page, gram)) for start, gram in enumerate(grams) for page in _pages(old)]
        held: dict[int, set[int]] = defaultdict(set)  # by new passage: the words that it has
        for start, key in keys:
            for at, count in self.unclaimed.get(key, {}).items():
                if count > 0 and _share_lines(old, self.passages[at]):
                    held[at].update(range(start, start + len(key[1])))
        found, covered = self._cover(held, old.kind == "table_row")
        if len(covered) < _LEAST_SHARE * len(said):
            return []
        for _, key in keys:
            if owners := [at for at in found if self.unclaimed[key][at] > 0]:
                self.unclaimed[key][owners[0]] -= 1
        self.last = max(found)
        return found

    def _cover(self, held: dict[int, set[int]], is_row: bool) -> tuple[list[int], set[int]]:
        """The few passages that hold the most words between them, and those words."""
        # Of equals, one that is no row comes first: each row repeats the words of its header.
        found: list[int] = []
        covered: set[int] = set()
        while True:
            around = found or [self.last]
            gains = [
                (gain, is_row or not self.passages[at].cells, -distance, at)
                for at, own in held.items()
                for gain, distance in [(len(own - covered), min(abs(at - n) for n in around))]
                if not found or gain >= (_FEWEST_NEAR if distance <= _NEAR else _FEWEST_FAR)
            ]
            if not gains:
                return found, covered
            found.append(max(gains)[-1])
            covered |= held[found[-1]]


def _words(text: str) -> list[str]:
    return words(without_icons(text)) or [text.strip()]


def _all_grams(text: str) -> Counter[_Gram]:
    said = _words(text)
    whole: list[_Gram] = [("".join(said),)] if said[1:] else []
    return Counter([*((word,) for word in said), *pairwise(said), *whole])


def _pages(passage: Passage) -> set[int | None]:
    return {passage.page, *(word.page for word in passage.words)}


def _share_lines(one: Passage, other: Passage) -> bool:
    if not (one.lines and other.lines):
        return True
    return one.lines[0] <= other.lines[1] and other.lines[0] <= one.lines[1]
