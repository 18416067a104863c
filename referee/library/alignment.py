"""Align the text that a correction was made on with the passages that now hold its words.

These are known to be the same print, so they may be longer, shorter or worded otherwise. For
another scan, which may be another rule, see `anchoring`.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from typing import NamedTuple

from referee.library.cells import cell_spans
from referee.library.changes import Correction
from referee.library.source import Passage
from referee.text.icons import PLACEHOLDER
from referee.text.words import fold

_TOKEN = re.compile(rf"{PLACEHOLDER.pattern}|\w+|[^\s|•]")  # bars and bullets are ours


class Span(NamedTuple):
    at: int  # the passage's index in its source
    start: int
    end: int


class Alignment:
    def __init__(self, text: str, heirs: Mapping[int, Passage]) -> None:
        self.heirs = heirs
        self.old = list(_TOKEN.finditer(text))
        was = [_key(token[0]) for token in self.old]
        # A row that once read "2 | 9" is now worded with its headers: take what fits best.
        tries = (self._aligned(was, by_cells) for by_cells in (True, False))
        self.new, self.matched = max(tries, key=lambda each: len(each[1]))
        now = [self._key(span) for span in self.new]
        starts = (at for at in range(len(now)) if now[at : at + len(was)] == was)
        if len(list(starts)) > 1:  # either may be the one
            self.matched = {}

    def _aligned(self, was: list[str], by_cells: bool) -> tuple[list[Span], dict[int, int]]:
        new = [
            Span(at, *token.span())
            for at, passage in self.heirs.items()
            for part in (by_cells and _cells(passage)) or [(0, len(passage.text))]
            for token in _TOKEN.finditer(passage.text, *part)
        ]
        matcher = SequenceMatcher(None, was, list(map(self._key, new)), autojunk=False)
        blocks = matcher.get_matching_blocks()
        return new, {a + step: b + step for a, b, size in blocks for step in range(size)}

    def _key(self, span: Span) -> str:
        return _key(self.heirs[span.at].text[span.start : span.end])

    def parts(self) -> Iterator[Span]:
        """The part of each passage that the text covers, the largest first."""
        spans = [self.new[at] for at in self.matched.values()]
        for at, _ in Counter(span.at for span in spans).most_common():
            own = [span for span in spans if span.at == at]
            yield Span(at, own[0].start, own[-1].end)

    def span(self, correction: Correction) -> Span | None:
        """Where its old words stand; or the new ones, or a doubt, in their place."""
        start, end = correction.start, correction.start + len(correction.old)
        own = [n for n, token in enumerate(self.old) if start < token.end() and token.start() < end]
        if not own or not self.matched:
            return None
        first, last = own[0], own[-1]
        before, after = self.matched.get(first - 1), self.matched.get(last + 1)
        if correction.action == "replace" and (mended := self._mended(correction, before, after)):
            return mended
        places = [self.matched.get(n) for n in own]
        if (at := places[0]) is not None and places == list(range(at, at + len(own))):
            was = [_key(token[0]) for token in self.old]
            is_only = [self._key(span) for span in self.new].count(was[first]) == 1
            has_neighbour = before == at - 1 or after == at + len(own)
            return self._joined(at, at + len(own)) if has_neighbour or is_only else None
        if correction.action == "replace" and before is not None and after is not None:
            gap = self._joined(before + 1, after)
            doubts = self.heirs[gap.at].doubts if gap else ()
            if any(gap and gap[1:] == (d.start, d.end) and d.reason != "icon" for d in doubts):
                return gap
        return None

    def _mended(self, correction: Correction, before: int | None, after: int | None) -> Span | None:
        """The new words, if they stand by themselves where the old ones did."""
        new = [_key(token) for token in _TOKEN.findall(correction.new)]
        old = [_key(token) for token in _TOKEN.findall(correction.old)]
        starts = [*([] if before is None else [before + 1]), *([after - len(new)] if after else [])]
        # Words that were dropped show only by both neighbours.
        if len(new) < len(old) and len(starts) == 2 and starts[0] != starts[1]:
            return None
        for at in starts:
            if new and [self._key(span) for span in self.new[at : at + len(new)]] == new:
                is_old = [self._key(span) for span in self.new[at : at + len(old)]] == old
                if len(new) >= len(old) or not is_old:
                    return self._joined(at, at + len(new))
        if not new and after and starts == [after, after]:
            return self.new[after]._replace(end=self.new[after].start)
        return None

    def _joined(self, first: int, stop: int) -> Span | None:
        spans = self.new[first:stop]
        if not spans or spans[0].at != spans[-1].at:
            return None
        return spans[0]._replace(end=spans[-1].end)


def _cells(row: Passage) -> list[tuple[int, int]]:
    return list(filter(None, cell_spans(row.text, row.columns, row.cells)))


def _key(token: str) -> str:
    return "[icon]" if PLACEHOLDER.fullmatch(token) else fold(token)
