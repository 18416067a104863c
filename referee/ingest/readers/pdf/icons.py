"""Put a name or a placeholder in a line of text for each icon in it: a glyph or a small picture."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from referee.ingest.icon_names import IconNames, Look
from referee.ingest.readers.pdf.canvas import Canvas
from referee.ingest.readers.pdf.glyphs import UNMAPPED, Glyph
from referee.ingest.readers.pdf.inline_pictures import InlinePicture, inline_pictures
from referee.ingest.readers.pdf.runs import Run, join_neighbours

_LONGEST_ROW = 8  # of symbols: more make an ornament
_LONGEST_NAME = 40  # characters: longer alt text describes an illustration


def with_icons(runs: list[Run], canvas: Canvas, names: IconNames) -> list[Run]:
    """The runs with a glyph for each icon. A symbol or picture that opens an item is a bullet."""
    looks: dict[Glyph, Look] = {}
    for run in runs:
        for glyph in _symbols(run):
            size = glyph.style.size
            glyph.icon = (
                glyph.left,
                glyph.baseline - 0.85 * size,
                glyph.right,
                glyph.baseline + 0.2 * size,
            )
            looks[glyph] = glyph.style.face.font, glyph.code
    for picture in inline_pictures(runs, canvas):
        glyph = _insert(picture)
        if 0 < len(alt := picture.alt_text) <= _LONGEST_NAME:
            glyph.text = alt
        else:
            looks[glyph] = picture.thumbnail
    if not any(glyph.icon for run in runs for glyph in run):
        return runs
    runs = join_neighbours(runs)
    openers = {run[0] for run in runs if run[0] in looks and _may_be_bullet(run, runs)}
    for glyph in (g for run in runs for g in run if g in looks and g not in openers):
        glyph.text = names.name(looks[glyph])
    for glyph in openers:  # a legend's entry, if the same icon is used within lines
        if names.find(looks[glyph]) is None:
            glyph.text, glyph.icon = "•", None
        else:
            glyph.text = names.name(looks[glyph])
    return runs


def _symbols(run: Run) -> Iterator[Glyph]:
    """Yield the glyphs that stand for no character and are no part of a word of their font."""
    at = 0
    for is_unmapped, group in groupby(list(run), lambda glyph: glyph.text == UNMAPPED):
        row = list(group)
        before, after = run[max(0, at - 1)], run[min(len(run) - 1, at + len(row))]
        at += len(row)
        if not is_unmapped or len(row) > _LONGEST_ROW:
            continue
        touching = [g for g, apart in ((before, row[0]), (after, after)) if not apart.after_space]
        font = row[0].style.face.font
        is_letter = any(g.text.isalpha() and g.style.face.font == font for g in touching)
        if row[0].style.symbols or not (is_letter or len({g.code for g in row}) > 3):
            yield from (glyph for glyph in row if not glyph.gone)


def _insert(picture: InlinePicture) -> Glyph:
    run, box = picture.run, picture.box
    middle = (box[0] + box[2]) / 2
    at = next(
        (i for i, g in enumerate(run) if g.left >= middle and g not in picture.label), len(run)
    )
    beside = next(g for g in (*run[:at][::-1], *run) if not g.icon or g is run[-1])
    glyph = replace(beside, text=UNMAPPED, left=box[0], right=box[2], gone=False, icon=box)
    run.insert(at, glyph)
    for following in run[at + 1 : at + 2]:
        following.after_space = following.text not in ".,)"
    return glyph


def _may_be_bullet(run: Run, runs: list[Run]) -> bool:
    """Whether its first glyph opens an item, and does not go on from the line above."""
    first, *rest = run
    if not rest:
        return True
    if rest[0].icon or rest[0].text in ".,;:)=":
        return False
    size = rest[0].style.size
    above = [
        other
        for other in runs
        if 0.5 * size < first.baseline - other[0].baseline < 2 * size
        and abs(other[0].left - first.left) < 0.5 * size
    ]
    return not any(
        len(line) > 20
        and line[0].icon is None
        and (line[-1].text.islower() or line[-1].text.isdigit() or line[-1].text == ",")
        and not rest[0].text.isupper()
        for line in above
    )
