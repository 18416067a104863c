"""Find the small images and drawings that stand in a line of a PDF's text."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from referee.ingest.grouping import grouped
from referee.ingest.icon_names import THUMBNAIL, thumbnail_of
from referee.ingest.ocr.geometry import Array
from referee.ingest.page import Rectangle
from referee.ingest.readers.pdf.canvas import BACKDROP, Canvas
from referee.ingest.readers.pdf.glyphs import Glyph
from referee.ingest.readers.pdf.objects import PATH, TEXT, PageObject
from referee.ingest.readers.pdf.outlined import is_lettering
from referee.ingest.readers.pdf.rectangles import (
    area,
    as_array,
    contains,
    cropped,
    grown,
    overlaps,
    touching,
    union,
)
from referee.ingest.readers.pdf.runs import Run
from referee.ingest.readers.pdf.structure import alt_texts
from referee.ingest.readers.pdf.words import words_of

# In ems of the line's type:
_LOWEST, _HIGHEST = 0.45, 2.7  # an icon's height
_NEAR = 1.0  # from the text, or from the next icon
_REACH = 8  # of a row of icons beyond the line's end
_SMALLEST_TYPE, _LARGEST_TYPE = 5, 19  # points: other text is an illustration's, or a title
_LARGEST = 90  # points: no larger object is looked at


class InlinePicture(NamedTuple):
    run: Run
    box: Rectangle
    thumbnail: Array
    alt_text: str
    label: Sequence[Glyph]  # what is printed on it, as a number on a coin


def inline_pictures(runs: list[Run], canvas: Canvas) -> list[InlinePicture]:
    parts = [o for o in canvas.objects if o.kind != TEXT and max(o.width, o.height) < _LARGEST]
    lines = [r for r in runs if _is_running_text(r)]
    if not (parts and lines):
        return []
    boxes = as_array(part.box for part in parts)
    text = as_array(_text_box(run) for run in runs if not run[0].style.turn)
    found: list[tuple[Run, list[PageObject], Sequence[Glyph]]] = []
    taken: set[PageObject] = set()
    for run in sorted(lines, key=len, reverse=True):
        level = [parts[at] for at in _level_with(run, boxes) if parts[at] not in taken]
        for group, label in _in_line(run, level, text) if level else ():
            if _stands_alone(group, run, canvas):
                found.append((run, group, label))
                taken.update(group)
    alts = alt_texts(canvas.page) if found else {}
    pictures = []
    for run, group, label in found:
        box = union(part.box for part in group)
        if (thumbnail := _thumbnail(group, box, canvas, bool(label))) is not None:
            pictures.append(InlinePicture(run, box, thumbnail, _alt_text(group, alts), label))
    return pictures


def _is_running_text(run: Run) -> bool:
    style = run[0].style
    is_level = not style.turn and style.slant < 1
    return (
        is_level
        and _SMALLEST_TYPE <= style.size <= _LARGEST_TYPE
        and any(g.text.isalnum() for g in run)
    )


def _text_box(glyphs: Sequence[Glyph]) -> Rectangle:
    """The box of their small letters."""
    first = glyphs[len(glyphs) // 2]
    return glyphs[0].left, first.baseline - 0.5 * first.style.size, glyphs[-1].right, first.baseline


def _level_with(run: Run, boxes: Array) -> list[int]:
    """The objects that lie wholly within the line's band, and not far from its ends."""
    left, _, right, baseline = _text_box(run)
    size = run[len(run) // 2].style.size
    within = (boxes[:, 1] > baseline - 2.2 * size) & (boxes[:, 3] < baseline + 1.2 * size)
    within &= (boxes[:, 0] > left - _REACH * size) & (boxes[:, 2] < right + _REACH * size)
    within &= (boxes[:, 1] < baseline + 0.3 * size) & (boxes[:, 3] > baseline - 1.1 * size)
    found: list[int] = np.flatnonzero(within).tolist()
    return found


def _in_line(
    run: Run, level: list[PageObject], text: Array
) -> Iterator[tuple[list[PageObject], Sequence[Glyph]]]:
    """Yield the objects of each icon that touches the run's text, or an icon that does."""
    size, baseline = run[len(run) // 2].style.size, run[len(run) // 2].baseline
    words = [word for word in words_of(run) if not all(glyph.gone for glyph in word)]
    if not words:
        return
    places = as_array(map(_text_box, words))
    # An underline or a highlight would tie an icon to its neighbours.
    level = [part for part in level if part.width < 3.5 * size or part.height > 0.3 * part.width]
    groups = grouped(
        sorted(level, key=lambda part: part.box[0]),
        lambda group, part: part.box[0] < max(other.box[2] for other in group) - 0.02 * size,
    )
    letters = {id(g) for row in _rows(groups, size) if is_lettering(row) for g in row}
    free = []
    for group in groups:
        left, top, right, bottom = box = union(part.box for part in group)
        is_level = top < baseline - 0.4 * size and bottom > baseline - 0.25 * size
        is_sized = (
            _LOWEST < (bottom - top) / size < _HIGHEST and 0.3 * size < right - left < 4 * size
        )
        if id(group) in letters or _is_correction(group, box, run) or not (is_level and is_sized):
            continue
        core = grown(box, -0.22 * min(right - left, bottom - top))
        under = [words[at] for at in touching(places, core)]
        if not under and len(touching(text, core)) <= (run[0].left < left < run[-1].right):
            free.append((box, group))
        elif len(under) == 1 and _is_token(group, box, under[0]) and len(words) > 3:
            yield group, [glyph for glyph in under[0] if glyph.text.isalnum()]
    reached = places
    while near := [x for x in free if overlaps(reached, x[0])[0].max() > -_NEAR * size]:
        yield from ((group, ()) for _, group in near)
        free = [x for x in free if x not in near]
        reached = as_array(box for box, _ in near)


def _rows(groups: list[list[PageObject]], size: float) -> list[list[list[PageObject]]]:
    return grouped(groups, lambda row, g: g[0].box[0] - row[-1][-1].box[2] < 0.7 * size)


def _is_correction(group: list[PageObject], box: Rectangle, run: Run) -> bool:
    """Whether it is the box that covers some of the run's text, or the cross that strikes it."""
    return _is_plain(group) and any(
        g.gone and box[0] < (g.left + g.right) / 2 < box[2] for g in run
    )


def _is_plain(group: list[PageObject]) -> bool:
    return all(part.kind == PATH and part.segment_count() <= 5 for part in group)


def _is_token(group: list[PageObject], box: Rectangle, word: Sequence[Glyph]) -> bool:
    """Whether it is a coin or a shield with a number on it, and no mere shaded box."""
    digits = [glyph for glyph in word if glyph.text.isalnum()]
    if not 0 < len(digits) <= 2 or not all(glyph.text.isdigit() for glyph in digits):
        return False
    is_wider = box[3] - box[1] > 1.05 * digits[0].style.size
    return is_wider and not _is_plain(group) and contains(grown(box, 1), _text_box(digits))


def _stands_alone(group: list[PageObject], run: Run, canvas: Canvas) -> bool:
    """Whether it is no mere part of a larger drawing. Backgrounds also lie under the text."""
    box = union(part.box for part in group)
    nearest = min(run, key=lambda glyph: abs(glyph.left - box[0]))
    return not any(
        other not in group
        and other.kind != TEXT
        and area(cropped(other.box, box)) > 0.3 * area(box)
        and not area(cropped(other.box, _text_box([nearest])))
        for other in canvas.at(box)
    )


def _thumbnail(
    group: list[PageObject], box: Rectangle, canvas: Canvas, is_under_text: bool
) -> Array | None:
    """What the objects look like; None if they draw nothing, or only a piece of background."""
    scale = 5 * THUMBNAIL / max(box[2] - box[0], box[3] - box[1])
    pixels = canvas.render(group, box, scale, BACKDROP)[:, :, :3]
    rows, columns = np.nonzero(cv2.inRange(pixels, BACKDROP[2::-1], BACKDROP[2::-1]) == 0)
    if not len(rows) or np.ptp(rows) < 2 * THUMBNAIL > np.ptp(columns):
        return None
    drawn = pixels[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    is_even = (
        np.ptp(drawn[2:-2, 2:-2].reshape(-1, 3), axis=0).max() < 60
        if min(drawn.shape[:2]) > 4
        else True
    )
    if is_even and (is_under_text or drawn.min() > 245 or _is_tile(group, box, canvas)):
        return None
    return thumbnail_of(drawn)


def _is_tile(group: list[PageObject], box: Rectangle, canvas: Canvas) -> bool:
    """Whether others of its kind abut it, as in a flattened background or a shaded table."""
    return any(
        other.kind == group[0].kind
        and other not in group
        and not contains(other.box, grown(box, 1))
        for other in canvas.at(grown(box, 0.5))
    )


def _alt_text(group: list[PageObject], by_id: dict[int, str]) -> str:
    texts = (
        drawn.mark_value("ActualText") or drawn.mark_value("Alt") or by_id.get(drawn.content_id())
        for part in group
        for drawn in part.with_forms()
    )
    return " ".join(next((text for text in texts if text), "").split())
