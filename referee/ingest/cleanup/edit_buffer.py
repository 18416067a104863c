"""A text being edited, with a log of its edits and each character's offset in the raw text."""

import re
from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from referee.library.source import Edit

Change = tuple[int, int, str, str | None]  # start, end, new text, reason (None: not worth listing)


class EditBuffer:
    def __init__(self, raw: str) -> None:
        self.raw = raw
        self.text = raw
        self.origin = array("q", range(len(raw)))  # never decreases
        self.edits: list[tuple[int, Edit]] = []  # each with its place in the raw text
        self._spared: list[range] = []

    @contextmanager
    def sparing(self, spans: Iterable[range]) -> Iterator[None]:
        """Meanwhile, drop any change to these spans of the raw text."""
        self._spared = list(spans)
        yield
        self._spared = []

    def is_spared(self, start: int, end: int) -> bool:
        return any(at in span for span in self._spared for at in self.origin[start:end])

    def apply(self, changes: Iterable[Change]) -> None:
        """Apply changes, given in order. One that overlaps the one before is dropped."""
        pieces: list[str] = []
        origin = array("q")
        done = 0
        for start, end, new, reason in changes:
            old = self.text[start:end]
            if new == old or start < done or self.is_spared(start, end):
                continue
            pieces += self.text[done:start], new
            origin += self.origin[done:start]
            origin.extend(self.origin[min(start + i, end - 1)] for i in range(len(new)))
            if reason:
                self.edits.append((self.origin[start], Edit(old, new, reason)))
            done = end
        if pieces:
            self.text = "".join(pieces) + self.text[done:]
            self.origin = origin + self.origin[done:]

    def sub(
        self, pattern: str, new: str | Callable[[re.Match[str]], str | None], reason: str | None
    ) -> None:
        """Replace as `re.sub` does. A function may return None to leave a match alone."""
        changes: list[Change] = []
        for match in re.finditer(pattern, self.text):
            text = match.expand(new) if isinstance(new, str) else new(match)
            if text is not None:
                changes.append((*match.span(), text, reason))
        if changes:
            self.apply(changes)

    def place(self, raw_offset: int) -> int:
        """The current offset of the character that was at `raw_offset`."""
        return bisect_left(self.origin, raw_offset)
