"""Find tables on a page, ruled or not: runs of lines whose words keep to the same columns."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import chain, pairwise
from statistics import fmean

from referee.ingest import prose
from referee.ingest.grouping import cut_at, grouped
from referee.ingest.layout.rows import Grid, GridRow, has_header, rows_of, text_of, with_cut_row
from referee.ingest.layout.spans import Span, body_size, joined, lines_of
from referee.text.dice import DICE

Extent = tuple[float, float]  # left and right

_MAX_COLUMNS = 40
_WIDEST_PITCH = 4.5  # ems from one row to the next
_RETRIED = 12  # lines: a longer run that is no table is not tried again from each of them


def tables_in(spans: list[Span]) -> Iterator[tuple[Grid, list[Span]]]:
    """The tables that take up whole lines of a region, each with the spans that it is made of."""
    lines = _with_centred_keys(lines_of(spans))
    start = free = 0
    while start < len(lines):
        line, below = lines[start], lines[start + 1 : start + 3]
        if not 2 <= len(line) <= _MAX_COLUMNS or _spans_columns_below(line, below):
            start += 1
            continue
        first, end, columns = _grow(lines, start, free)
        run = [span for line in lines[first:end] for span in line]
        rows = rows_of(_refine_columns(_by_column(run, columns)))
        if not _is_table(rows):
            start = end if end - start > _RETRIED else start + 1
            continue
        header = has_header(rows)
        settled = first == free or (header and all(span.bold for span in lines[first]))
        if not settled and (labels := _header(lines[first - 1], rows)):
            header, rows, run = True, [labels, *rows], lines[first - 1] + run
        yield Grid(with_cut_row(rows) if header else rows, header), run
        start = free = end


def _with_centred_keys(lines: list[list[Span]]) -> list[list[Span]]:
    """Put a key that stands between two lines of its text on the upper one."""

    def is_beside(group: list[list[Span]], line: list[Span]) -> bool:
        key, text = line[0], group[0][0]
        is_near = key.middle - text.middle < 0.85 * text.size and key.right < text.left
        return len(group) == 1 and is_near and prose.is_number(key.text)

    groups = grouped(lines, is_beside)
    return [sorted(chain(*group), key=lambda span: span.left) for group in groups]


def _spans_columns_below(line: list[Span], below: list[list[Span]]) -> bool:
    """Whether a line, as a title does, spans columns that the next lines keep apart."""
    return len(below) > 1 and all(
        len(other) > len(line) and any(sum(map(span.overlaps, other)) > 1 for span in line)
        for other in below
    )


def _grow(lines: list[list[Span]], start: int, free: int) -> tuple[int, int, list[Extent]]:
    """Grow a table from one line, down and then up, for as long as its columns stay apart."""
    size = body_size(lines[start])
    columns = trial = [(span.left, span.right) for span in lines[start]]
    end = start + 1
    for index in range(start + 1, len(lines)):
        line, above = lines[index], lines[index - 1]
        pitch = (line[-1].middle - above[-1].middle) / size
        wider = _widened(trial, line, size)
        if (
            not wider
            or len(wider) > _MAX_COLUMNS
            or pitch > _WIDEST_PITCH
            or (pitch > 2.2 and index > start + 2 and _has_other_columns(wider, trial, line))
            or _is_title(line, above, trial, size)
        ):
            break
        trial = wider
        several = len(_cut(line[0], trial)) > 1 or len(line) > 1
        if several and index > start + 1 and _is_new_header(line, above, pitch):
            break
        if several or (index == end and pitch < 1.5):
            end, columns = index + 1, trial
    if end < len(lines) and end > start + 1 and _is_heading_of(lines[end - 1], lines[end], size):
        end -= 1
    first = start
    is_keyed = prose.is_number(lines[start][0].text)
    while first > free:
        above, line = lines[first - 1], lines[first]
        is_beside_keys = is_keyed and _is_beside_keys(above, line, lines[start][0], columns, size)
        if not (is_beside_keys or _wraps_from(above, line, columns, size)):
            break
        first -= 1
    return first, end, columns


def _has_other_columns(wider: list[Extent], columns: list[Extent], line: list[Span]) -> bool:
    return len(wider) > len(columns) and not prose.is_number(line[0].text)


def _is_beside_keys(
    above: list[Span], line: list[Span], key: Span, columns: list[Extent], size: float
) -> bool:
    """Whether a line is in the first row, whose key is set lower, in the middle of its cell."""
    is_close = line[-1].middle - above[-1].middle < 1.45 * size and above[0].size < 1.15 * size
    is_right = above[0].left > key.right and above[0].left > columns[1][0] - size / 2
    return is_close and is_right and bool(_widened(columns, above, size))


def _is_title(line: list[Span], above: list[Span], columns: list[Extent], size: float) -> bool:
    """Whether a line that keeps to the columns is a title and no part of a row."""
    span = line[0]
    if len(line) == 1 and span.size > 1.25 * size:
        return True
    if all(each.bold and each.size > 1.15 * size for each in line):
        return not prose.is_number(span.text)  # those of two columns may be level
    if len(line) > 1 or len(_cut(span, columns)) > 1:
        return False
    apart = span.middle - above[0].middle > 1.5 * size
    in_first = span.left < columns[0][1]
    return apart and in_first and not prose.is_number(span.text)


def _is_heading_of(line: list[Span], below: list[Span], size: float) -> bool:
    """Whether what looks like a last row, `61  CAPTURED`, is the title of the text under it."""
    title = joined(line)
    return (
        (title.bold or prose.is_capitals(title.text))
        and not below[0].bold
        and below[0].middle - title.middle < 1.6 * size
        and below[0].left < line[0].right < line[-1].left < below[0].right
    )


def _is_new_header(line: list[Span], above: list[Span], pitch: float) -> bool:
    labels = all(span.bold and not prose.is_number(span.text) for span in line)
    return labels and pitch > 1.8 and not all(span.bold for span in above)


def _wraps_from(above: list[Span], line: list[Span], columns: list[Extent], size: float) -> bool:
    """Whether a line is the top of a cell of the first row."""
    span, pitch = above[0], (line[0].middle - above[0].middle) / size
    if len(above) > 1 or pitch > 1.4 or not _widened(columns, above, size):
        return False
    under = [other for other in line if other.overlaps(span)]
    return pitch < 0.9 or (len(under) == 1 and prose.runs_on(span.text, under[0].text))


def _widened(columns: list[Extent], line: list[Span], size: float) -> list[Extent] | None:
    """The columns with this line in them, or None if it runs from one into the next."""
    pieces = [(piece.left, piece.right, 0) for span in line for piece in _cut(span, columns)]
    merged: list[tuple[float, float, int]] = []  # left, right, and how many old columns it holds
    for left, right, old in sorted(pieces + [(*column, 1) for column in columns]):
        if merged and left < merged[-1][1] + 0.15 * size:
            start, end, count = merged.pop()
            left, right, old = start, max(end, right), count + old
        if old > 1:
            return None
        merged.append((left, right, old))
    return [(left, right) for left, right, _ in merged]


def _cut(span: Span, columns: list[Extent]) -> list[Span]:
    """Cut a span where a full cell comes as near to the next as one word to another."""
    gaps = [(a[1], b[0]) for a, b in pairwise(columns) if span.left < a[1] and b[0] < span.right]
    if not gaps:
        return [span]
    wordy = prose.is_prose(span.text)
    # In a table of several columns, a full cell may leave no more than a space.
    is_keyed = len(columns) > 2 and (
        span.left > columns[0][1] or prose.is_number(span.words[0].word.text)
    )
    cuts = []
    for index, (before, word) in enumerate(pairwise(span.words), 1):
        after_key = index <= 3 and prose.is_number(Span(span.words[:index]).text)
        wide = word.left - before.right > 0.5 * span.size
        for start, end in gaps:
            room = (min(end, word.left) - max(start, before.right)) / span.size
            aligned = abs(word.left - end) < 0.15 * span.size
            clues = aligned + after_key + wide + (aligned and is_keyed)
            if (room > 0.4 and (after_key or not wordy)) or (room > 0.15 and clues > 1):
                cuts.append(index)
                break
    return list(map(Span, cut_at(span.words, cuts))) if cuts else [span]


def _by_column(spans: list[Span], columns: list[Extent]) -> list[list[Span]]:
    starts = [left for left, _ in columns]
    found: list[list[Span]] = [[] for _ in columns]
    for span in spans:
        for piece in _cut(span, columns):
            found[max(0, bisect_right(starts, (piece.left + piece.right) / 2) - 1)].append(piece)
    return [column for column in found if column]


def _refine_columns(columns: list[list[Span]]) -> list[list[Span]]:
    """Split the columns that a tight header had joined; join a centred label to its column."""
    refined: list[list[Span]] = []
    for column in (part for whole in columns for part in _split_column(whole)):
        before = refined[-1] if len(refined) > 1 else []
        label, body = sorted((before, column), key=len)
        if len(label) == 1 and label[0].bottom < body[0].top:
            refined[-1] = label + body
        else:
            refined.append(column)
    return refined


def _split_column(column: list[Span]) -> list[list[Span]]:
    count = len(column[0].words)
    if parts := _rolls_apart(column):
        return [part for each in parts for part in _split_column(each)]
    if _has_tight_keys(column):
        return [[Span(span.words[part]) for span in column] for part in (slice(1), slice(1, None))]
    if len(column) < 2 or any(len(span.words) != count for span in column):
        return [column]
    # Figures under a tight header, such as a row of characteristics.
    are_figures = count > 2 and all(w.word.text[0].isdigit() for s in column[1:] for w in s.words)
    are_figures = are_figures and not any(map(str.isdigit, column[0].text))
    cuts = [0]
    for index in range(1, count):
        gaps = [(span.words[index - 1].right, span.words[index].left) for span in column]
        shared = min(end for _, end in gaps) - max(start for start, _ in gaps)
        is_wide = max(end - start for start, end in gaps) > 0.7 * column[0].size
        if (shared > 0 and is_wide) or are_figures:
            cuts.append(index)
    return [[Span(span.words[a:b]) for span in column] for a, b in pairwise([*cuts, count])]


def _rolls_apart(column: list[Span]) -> list[list[Span]]:
    """Split a column beside a die in its header, if the rolls under that keep to their side."""
    words = [word for span in column for word in span.words]
    for before, after in pairwise(column[0].words):
        if len(column) < 3 or not any(DICE.fullmatch(w.word.text) for w in (before, after)):
            continue
        left = [word for word in words if word.left < before.right]
        edge = max(word.right for word in left)
        if any(before.right <= word.left < edge + 0.3 * word.size for word in words):
            continue
        sides = [
            [
                Span(own)
                for span in column
                if (own := [word for word in span.words if (word.left > edge) == is_right])
            ]
            for is_right in (False, True)
        ]
        if any(side[2:] and all(prose.is_number(s.text) for s in side[1:]) for side in sides):
            return sides
    return []


def _has_tight_keys(column: list[Span]) -> bool:
    """Whether each line is a key and its result, with no more than a space between them."""
    if len(column) < 4 or any(len(span.words) < 2 for span in column):
        return False
    top, *keys = (span.words[0].word.text for span in column)
    starts = [span.words[1].left for span in column[1:]]
    is_aligned = max(starts) - min(starts) < 0.2 * column[0].size
    is_counting = keys == [str(n) for n in range(2, len(column) + 1)] and top == "1"
    has_words = all(span.words[1].word.text[0].isupper() for span in column[1:])
    return is_aligned and has_words and (is_counting or bool(DICE.fullmatch(top)))


def _header(line: list[Span], rows: list[GridRow]) -> GridRow | None:
    """The line above a table, if it labels the columns but is too wide or tight to keep to them."""
    if not all(rows[0]) or rows[0][0][0].top - line[0].bottom > 2 * line[0].size:
        return None
    tops = [cell[0] for cell in rows[0]]
    if len(line) < len(tops) and len(line) > 1:
        line = [Span([word]) for span in line for word in span.words]
    labels: GridRow = [[] for _ in tops]
    for span in line:
        nearest = min(tops, key=lambda top: max(top.left - span.right, span.left - top.right))
        labels[tops.index(nearest)].append(span)
    labels = [[joined(label)] if label else [] for label in labels]
    return labels if len(line) > 1 and all(labels[1:]) and has_header([labels, *rows]) else None


def _is_table(rows: list[GridRow]) -> bool:
    """Whether the rows bind the columns together, unlike columns of prose side by side."""
    full = [row for row in rows if sum(map(bool, row)) > 1]
    if len(full) < max(2, 0.7 * len(rows)):
        return False
    columns = [[cell for cell in column if cell] for column in zip(*rows, strict=True)]
    texts = [[text_of(cell) for cell in column] for column in columns]
    figures = [fmean(map(prose.is_number, column)) >= 0.5 for column in texts]
    wordy = [fmean(map(prose.is_prose, column)) > 0.5 for column in texts]
    if len(full) == 2 and not any(figures) and (len(columns) < 3 or any(wordy)):
        return False
    if sum(map(len, columns)) < 0.5 * len(rows) * len(columns):
        return False
    if not any(character.isalnum() for text in texts[0] for character in text):
        return False
    is_list = any(fmean(map(prose.starts_item, column)) > 0.5 for column in texts)
    has_long_keys = fmean(len(text.split()) for text in texts[0]) > 5
    titled = [[prose.is_capitals(cell[0].text) for cell in column] for column in columns]
    have_titles = all(own[0] and 1 < sum(own[1:]) < len(own) / 2 for own in titled)
    if not any(figures) and (is_list or has_long_keys or have_titles):
        return False
    if wordy[0] and fmean(map(len, columns[1:])) < 0.6 * len(rows):
        return False
    if len(columns) > 2 and figures[1] and max(len(text.split()) for text in texts[0]) > 25:
        return False  # a paragraph that stands beside a table
    if not all(_is_aligned(rows, index) for index in range(1, len(columns))):
        return False
    keyed = fmean(map(prose.is_number, texts[0])) > 0.6  # then the next column is bound to it
    return not any(map(_is_prose, columns[2 * keyed :]))


def _is_aligned(rows: list[GridRow], index: int) -> bool:
    """Whether a column's cells line up with the first one's, at the top, middle or bottom."""
    level = []
    for key, cell in ((row[0], row[index]) for row in rows if row[0] and row[index]):
        top, bottom = cell[0].middle - key[0].middle, cell[-1].middle - key[-1].middle
        level.append(min(abs(top), abs(bottom), abs(top + bottom) / 2) < 0.35 * key[0].size)
    return fmean(level or [True]) >= 0.75


def _is_prose(cells: list[list[Span]]) -> bool:
    """Whether sentences run from one would-be cell into the next."""
    lines = [span.text for cell in cells for span in cell]
    if not any(
        prose.is_prose(line) or (". " in line and prose.starts_lower(line)) for line in lines
    ):
        return False
    widest = max(span.right - span.left for cell in cells for span in cell)
    broken = sum(
        prose.runs_on(above[-1].text, below[0].text)
        and above[-1].right - above[-1].left > 0.75 * widest
        and below[0].middle - above[-1].middle < 1.7 * below[0].size
        for above, below in pairwise(cells)
    )
    return broken > 0.25 * (len(cells) - 1)
