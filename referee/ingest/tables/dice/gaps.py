"""Say which rolls a dice table lacks, and which it lists twice."""

from collections.abc import Iterator
from itertools import groupby

from referee.ingest.document import Line
from referee.library.source import DiceEntry

_WIDEST = 1000  # rolls


def gap_warnings(entries: list[DiceEntry], line: Line) -> Iterator[str]:
    name, dice = entries[0].table, entries[0].dice
    # Rows that a second roll tells apart count as one.
    entries = list({(e.low, e.high) if e.then else at: e for at, e in enumerate(entries)}.values())
    ends = [end for entry in entries for end in (entry.low, entry.high) if end is not None]
    faces = DiceEntry.faces(dice, from_zero=any(entry.low == 0 for entry in entries))
    faces = faces or list(range(min(ends), max(ends) + 1)[:_WIDEST])
    counts = {face: sum(entry.covers(face) for entry in entries) for face in faces}
    where = (
        f" on page {line.page}" if line.page else f" at line {line.number}" if line.number else ""
    )
    for fault, rolls in (
        ("no entry", [face for face in faces if counts[face] == 0]),
        ("several entries", [face for face in faces if counts[face] > 1]),
    ):
        if rolls:
            yield (
                f'The table "{name}"{where} has {fault} for {_as_ranges(rolls, faces, dice)}. '
                "Such a roll gets no ruling: check the table against the original."
            )


def _as_ranges(rolls: list[int], faces: list[int], dice: str) -> str:
    ranges = []
    for is_listed, group in groupby(faces, set(rolls).__contains__):
        written = ["-".join(str(face)) if dice == "pair" else str(face) for face in group]
        if is_listed:
            ranges.append(" to ".join(dict.fromkeys((written[0], written[-1]))))
    return ", ".join(ranges)
