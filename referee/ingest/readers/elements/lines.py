"""Join runs into lines, so that a raised or lowered digit changes no number."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from referee.ingest.document import Line
from referee.ingest.readers.elements.tree import Run
from referee.text.encoding import printable

_SIGNED = re.compile(r"[-−+]?\d")
_FULL_WIDTH = str.maketrans("０１２３４５６７８９", "0123456789")
_STRUCK = re.compile(".[\u0335\u0336]+")  # with a combining stroke, where there is no markup for it
_SLASHES = ("/", "⁄")


def lines_of(runs: Iterable[Run]) -> list[Line]:
    pieces: list[tuple[list[str], int | None]] = []  # of each line, with its number
    is_open = False
    for run in _set_apart([run for run in runs if run.text]):
        for offset, piece in enumerate(run.text.split("\n")):
            is_open = is_open and offset == 0
            if not is_open and piece.strip():
                pieces.append(([], run.line and run.line + offset))
                is_open = True
            if is_open:
                pieces[-1][0].append(piece)
    lines = (Line(_plain("".join(line)), at) for line, at in pieces)
    return [line for line in lines if line.text]


def _plain(text: str) -> str:
    return " ".join(printable(_STRUCK.sub("", text)).translate(_FULL_WIDTH).split())


def _set_apart(runs: list[Run]) -> Iterator[Run]:
    """Write 2¹ as 2^1, 10₂ as 10_2 and 1¹/₂ as 1 1/2."""
    groups = [list(group) for _, group in groupby(runs, lambda run: (run.raised, run.lowered))]
    texts = [" ", *("".join(run.text for run in group) for group in groups), " "]
    for group, before, text, after in zip(groups, texts, texts[1:], texts[2:], strict=False):
        first = group[0]
        if (first.raised or first.lowered) and _SIGNED.match(text):
            if first.raised and after.startswith(_SLASHES):
                yield replace(first, text=" " if before[-1].isdigit() else "")
            elif first.raised and before[-1].isalnum():
                yield replace(first, text="^")
            elif before[-1].isdigit():
                yield replace(first, text="_")
        yield from group
        if (first.raised or first.lowered) and text[-1].isdigit() and after[0].isdigit():
            yield Run(" ")
