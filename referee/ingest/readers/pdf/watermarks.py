"""Find the watermarks among a PDF page's text: "DRAFT", "PLAYTEST COPY", a buyer's name."""

from collections import Counter, defaultdict
from statistics import median

from referee.ingest.readers.pdf.canvas import Canvas
from referee.ingest.readers.pdf.glyphs import Glyph, Style
from referee.ingest.readers.pdf.objects import TEXT, PageObject
from referee.ingest.readers.pdf.rectangles import grown

_SLANTED = 12  # degrees
_LARGE = 1.8  # times the size of the body text


def without_watermarks(glyphs: list[Glyph], canvas: Canvas) -> list[Glyph]:
    """Leave out the text that is faint or slanted, and lies across the rest or fills the page."""
    if not glyphs:
        return glyphs
    styles = {glyph.style.run: glyph.style for glyph in glyphs}
    body = median(glyph.style.size for glyph in glyphs[::5])
    # A watermark may be drawn word by word, and not all of its words cross the text.
    alike: defaultdict[object, list[PageObject]] = defaultdict(list)
    for run, style in styles.items():
        if run and (style.slant > _SLANTED or (style.size > _LARGE * body and _is_faint(run))):
            alike[round(style.size), round(style.slant / 3), run.fill()].append(run)
    if not alike:
        return glyphs
    letters = Counter(glyph.style.run for glyph in glyphs if glyph.text.isalnum())
    marks = {
        run
        for runs in alike.values()
        if sum(letters[run] for run in runs) >= 3 and _is_watermark(runs, styles, body, canvas)
        for run in runs
    }
    return [glyph for glyph in glyphs if glyph.style.run not in marks]


def _is_faint(run: PageObject) -> bool:
    """Whether it is translucent, hollow or pale. White is the colour of text on a dark ground."""
    red, green, blue, _ = run.fill()
    is_pale = 140 < 0.3 * red + 0.6 * green + 0.1 * blue < 248
    return is_pale or run.opacity() < 0.7 or run.is_hollow()


def _is_watermark(
    runs: list[PageObject], styles: dict[PageObject | None, Style], body: float, canvas: Canvas
) -> bool:
    style = styles[runs[0]]
    crossed = {
        other
        for run in runs
        for other in canvas.at(grown(run.box, -0.2 * min(run.width, run.height)))
        if other.kind == TEXT and other in styles and _is_body(styles[other], style)
    }
    is_slanted, is_faint = style.slant > _SLANTED, _is_faint(runs[0])
    is_large = style.size > _LARGE * body
    if is_slanted and is_faint:
        red, green, blue, _ = runs[0].fill()
        is_grey = max(red, green, blue) - min(red, green, blue) < 20 or runs[0].opacity() < 0.7
        return len(crossed) >= 2 or (is_grey and (is_large or len(runs) >= 4))
    return is_large and len(crossed) >= (3 if is_slanted else 1)


def _is_body(style: Style, watermark: Style) -> bool:
    is_smaller = style.size < 0.6 * watermark.size
    return style.slant <= _SLANTED and (is_smaller or watermark.slant > _SLANTED)
