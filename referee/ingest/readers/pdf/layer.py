"""Group the characters of a PDF page's text layer into words with their positions."""

from collections import Counter
from collections.abc import Iterator, Sequence

from referee.ingest.icon_names import IconNames
from referee.ingest.page import Page, PlacedWord, Rectangle, as_box
from referee.ingest.readers.pdf.annotations import annotations_of
from referee.ingest.readers.pdf.canvas import Canvas
from referee.ingest.readers.pdf.glyphs import UNMAPPED, Glyph, glyphs_of
from referee.ingest.readers.pdf.icons import with_icons
from referee.ingest.readers.pdf.objects import TEXT
from referee.ingest.readers.pdf.rectangles import Size, turned, turned_size
from referee.ingest.readers.pdf.runs import runs_of
from referee.ingest.readers.pdf.shapes import lines_and_boxes
from referee.ingest.readers.pdf.strikes import strike_out
from referee.ingest.readers.pdf.visibility import visibility_of
from referee.ingest.readers.pdf.watermarks import without_watermarks
from referee.ingest.readers.pdf.words import restore_ligatures, word_text, words_of
from referee.library.source import Box, Word
from referee.text.language import language_of

_ASCENT, _DESCENT = 0.75, 0.2  # of the size: the same for all fonts, whose own figures often lie
_MOST_ICONS = 0.2  # of the glyphs: a page with more has a font whose codes are lost
_SMALLEST = 1.5  # points: smaller type is a speck


def text_layer(canvas: Canvas, number: int, icons: IconNames) -> Page:
    """Return the visible words. A mostly invisible layer is an OCR program's, and yields none."""
    notes = annotations_of(canvas)
    glyphs = glyphs_of(canvas, visibility_of(canvas, notes.covers))
    visible = [g for g in glyphs if not g.style.invisible and g.style.size >= _SMALLEST]
    if 2 * len(visible) < len(glyphs) and _has_picture_under(glyphs, canvas):
        visible = []
    glyphs = without_watermarks(visible, canvas) + notes.glyphs
    lines, fills = lines_and_boxes(canvas.objects)
    strike_out(glyphs, canvas, lines, notes.strokes)
    runs = runs_of(glyphs)
    unmapped = sum(glyph.text == UNMAPPED and not glyph.style.symbols for glyph in glyphs)
    if unmapped:
        every = [letters for run in runs for letters in words_of(run)]
        restore_ligatures(every, language_of(" ".join(map(word_text, every))) or "en")
    if unmapped < _MOST_ICONS * len(glyphs):
        runs = with_icons(runs, canvas, icons)
    turns = [turn for turn, _ in Counter(glyph.style.turn for glyph in glyphs).most_common()]
    words = [
        word
        for line, run in enumerate(runs)
        for word in _placed(words_of(run), line, number, canvas, turns)
    ]
    turn = turns[0] if turns else 0
    return Page(
        number,
        *turned_size(canvas.size, turn),
        words,
        lines=[turned(shape.box, canvas.size, -turn) for shape in lines],
        fills=[turned(shape.box, canvas.size, -turn) for shape in fills],
    )


def is_upright(layer: Page) -> bool:
    """Whether the page is laid out the way up that a viewer shows it."""
    main = [placed for placed in layer.words if placed.top < layer.height]
    return all(
        abs(p.word.box[1] / 10_000 - p.top / layer.height) < 0.05
        and abs(p.word.box[0] / 10_000 - p.left / layer.width) < 0.3
        for p in main[:: len(main) // 5 + 1]
    )


def _has_picture_under(glyphs: list[Glyph], canvas: Canvas) -> bool:
    """Whether the invisible text lies on something that may show it."""
    runs = {g.style.run for g in glyphs if g.style.invisible and g.style.run}
    return any(drawn.kind != TEXT for run in runs for drawn in canvas.at(run.box))


def _placed(
    run: list[Sequence[Glyph]], line: int, number: int, canvas: Canvas, turns: list[int]
) -> Iterator[PlacedWord]:
    """Yield a run's words, without the letters that are gone."""
    shown = canvas.page.get_rotation() // 90
    for letters, start, end in _closed_up(run):
        tallest = max(letters, key=lambda glyph: glyph.style.size)
        style = tallest.style
        left, right = letters[0].left, max(glyph.right for glyph in letters)
        top = tallest.baseline - _ASCENT * style.size
        bottom = tallest.baseline + _DESCENT * style.size
        page_size = turned_size(canvas.size, style.turn)
        icon = next((glyph.icon for glyph in letters if glyph.icon), None)
        box = _box(icon or (left, top, right, bottom), page_size, style.turn + shown)
        # Text that runs another way than most is laid out upright, below the page.
        down = 2 * max(canvas.size) * turns.index(style.turn)
        middle = letters[len(letters) // 2].style
        parts = word_text(letters).split()  # an icon's name may have several words
        step = (end - start) / len(parts)
        for at, part in enumerate(parts):
            place = start + at * step, top + down, start + (at + 1) * step, bottom + down
            word = Word(part, number, box, 100)
            yield PlacedWord(word, *place, style.size, middle.bold, 0, line, middle.face)


def _closed_up(run: list[Sequence[Glyph]]) -> list[tuple[list[Glyph], float, float]]:
    """Each word's letters and ends. It takes in the room of gone words, lest that seem a gutter."""
    words: list[tuple[list[Glyph], float, float]] = []
    room: tuple[float, float] | None = None
    for letters in run:
        start, end = letters[0].left, max(glyph.right for glyph in letters)
        near = 0.7 * letters[0].style.size
        if room and start - room[1] < near:
            start = room[0]
        room = None
        if shown := [glyph for glyph in letters if not glyph.gone]:
            words.append((shown, start, end))
        elif words and start - words[-1][2] < near:
            words[-1] = (*words[-1][:2], end)
        else:
            room = start, end
    return words


def _box(place: Rectangle, size: Size, turns: int) -> Box:
    sides = zip(turned(place, size, turns), turned_size(size, turns) * 2, strict=True)
    return as_box(10_000 * distance / side for distance, side in sides)
