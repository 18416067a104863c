"""Find an unruled table of long entries, whose keys stand halfway down their rows."""

from collections.abc import Iterator
from itertools import pairwise

from referee.ingest import prose
from referee.ingest.grouping import grouped
from referee.ingest.layout.rows import Grid, GridRow
from referee.ingest.layout.ruled import TableLine
from referee.ingest.layout.spans import Span, joined, lines_of
from referee.text.dice import DICE
from referee.text.row_keys import cell_key

_FEWEST_ROWS, _MOST_KEYS = 3, 150
_FARTHEST = 8  # ems from a key to its text
_NARROWEST = 15  # ems: a narrower column of text is one of several


def centred_tables(spans: list[Span]) -> tuple[list[Span], list[Span]]:
    """Return the lines of such tables, and the other spans."""
    keys = [span for span in spans if len(span.words) <= 3 and _is_key(span)]
    if not _FEWEST_ROWS <= len(keys) <= _MOST_KEYS:
        return [], spans
    found: list[Span] = []
    taken: set[Span] = set()
    keys.sort(key=lambda key: key.left + key.right)
    for column in grouped(keys, lambda column, key: key.overlaps(column[-1])):
        if len(column) < _FEWEST_ROWS:
            continue
        free = [span for span in spans if span not in taken]
        for rows in _runs(sorted(column, key=lambda key: key.top), free):
            if not _is_table(rows, free):
                continue
            own = [span for row in rows for cell in row for span in cell]
            xs = [min(span.left for span in own), max(span.right for span in own)]
            grid = Grid(rows, bool(DICE.fullmatch(rows[0][0][0].text)))
            for at, line in enumerate(lines_of(own)):
                found.append(TableLine(list(joined(line).words), xs, None if at else grid))
            words = {id(word) for span in own for word in span.words}
            taken.update(span for span in free if id(span.words[0]) in words)
    return found, [span for span in spans if span not in taken]


def _is_key(span: Span) -> bool:
    return bool(DICE.fullmatch(span.text) or (span.text[0].isdigit() and cell_key(span.text)))


def _runs(keys: list[Span], spans: list[Span]) -> Iterator[list[GridRow]]:
    """Yield the runs of paragraphs that each have one key, level with their middle."""
    run: list[GridRow] = []
    for lines in _paragraphs_beside(keys, spans):
        own = [key for key in keys if lines[0].top < key.middle < lines[-1].bottom]
        middle = (lines[0].middle + lines[-1].middle) / 2
        is_row = len(own) == 1 and abs(own[0].middle - middle) < 0.5 * own[0].size
        if run and not (is_row and _follows(run[-1], [own, lines])):
            yield run
            run = []
        if is_row:
            run.append([own, lines])
    if run:
        yield run


def _paragraphs_beside(keys: list[Span], spans: list[Span]) -> list[list[Span]]:
    """The lines of the column of text on the right of the keys, parted where they are padded."""
    edge, em = max(key.right for key in keys), keys[0].size
    beside = [s for s in spans if edge < s.left < edge + _FARTHEST * em and prose.is_prose(s.text)]
    if not beside:
        return []
    left = sorted(span.left for span in beside)[len(beside) // 2] - em / 2
    right = max(span.right for span in beside)
    lines = list(map(joined, lines_of(s for s in spans if left < s.left < right)))
    pitches = [b.middle - a.middle for a, b in pairwise(lines) if b.middle - a.middle > em]
    usual = sorted(pitches)[len(pitches) // 4] if pitches else em
    return grouped(
        lines,
        lambda above, line: line.middle - above[-1].middle < 1.15 * usual * max(1, line.size / em),
    )


def _follows(above: GridRow, row: GridRow) -> bool:
    before, key = cell_key(above[0][0].text), cell_key(row[0][0].text)
    is_near = row[1][0].top - above[1][-1].bottom < 3 * row[0][0].size
    return is_near and key is not None and (before is None or before.last < key.first)


def _is_table(rows: list[GridRow], spans: list[Span]) -> bool:
    """Whether it has long rows, nothing else among its keys, and no third column."""
    if len(rows) < _FEWEST_ROWS or sum(len(text) > 1 for _, text in rows) < len(rows) / 3:
        return False
    keys, lines = [key for (key,), _ in rows], [line for _, text in rows for line in text]
    left, right = min(line.left for line in lines), max(line.right for line in lines)
    level = [s for s in spans if lines[0].top < s.middle < lines[-1].bottom and s not in keys]
    if any(s.left < left - s.size and s.right > keys[0].left for s in level):
        return False
    further = [span for span in level if span.left > right]
    has_more = sum(any(map(key.level_with, further)) for key in keys) > 0.8 * len(keys)
    return right - left > _NARROWEST * keys[0].size and not has_more
