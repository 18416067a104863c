"""List the characters of a PDF page, with their positions and styles."""

import re
import sys
import unicodedata
from contextlib import closing
from ctypes import addressof, c_double, c_int, c_uint, create_string_buffer, pointer
from dataclasses import dataclass
from functools import lru_cache
from math import atan2, degrees, hypot
from typing import NamedTuple

import pypdfium2.raw as raw

from referee.ingest.page import Face, Rectangle
from referee.ingest.readers.pdf.canvas import Canvas
from referee.ingest.readers.pdf.objects import TEXT, PageObject
from referee.ingest.readers.pdf.rectangles import turned
from referee.ingest.readers.pdf.visibility import Visibility

UNMAPPED = "\ufffd"
_SPACE, _LINE_ENDS = ord(" "), (ord("\r"), ord("\n"))
_HYPHENS = (2, 0xAD, 0xFFFE)  # what PDFium may make of one at a line's end
_STRIKES = (0x335, 0x336)  # combining strokes through the character before them
_BOLD = re.compile("bold|black|heavy|demi|-bd|-medi$|cmbx|sfbx", re.IGNORECASE)
_ITALIC = re.compile("(?i:ital|obli|cursiv|kursiv|cmti|sfti)|It(?![a-z])")
_ITALIC_FLAG, _SLANT = 1 << 6, 0.1
_SYMBOLS = re.compile(
    r"dingbat|wingding|webding|icon|awesome|pictos?\b|ornament|embellish|"
    r"(?<![a-z])dice|symbols|cardchar|glyphs",
    re.IGNORECASE,
)
_REPLACEMENTS = {
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},
    # Private codes by convention: Adobe's old-style figures and small capitals, Symbol's signs.
    **{0xF700 + ord(plain): plain for plain in "0123456789abcdefghijklmnopqrstuvwxyzàâçèéêîôùû"},
    **{0xF000 + ord(plain): plain for plain in " 0123456789+-=<>"},
    0xF0A3: "≤",
    0xF0AE: "→",
    0xF0B3: "≥",
    0xF0B4: "×",
}


class Style(NamedTuple):
    size: float
    bold: bool = False
    symbols: bool = False
    invisible: bool = False  # by its render mode, as an OCR program's text is
    turn: int = 0  # of its baseline, in quarter turns clockwise
    slant: float = 0  # how many degrees its baseline is from that
    face: Face = Face()
    run: PageObject | None = None


@dataclass(slots=True, eq=False)
class Glyph:
    """A character, placed on the page turned so that it stands upright."""

    text: str
    left: float
    right: float
    baseline: float
    style: Style
    after_space: bool
    code: int = 0  # tells apart the glyphs of a font that stand for no character
    gone: bool = False  # hidden or struck out: it only keeps its place in its line
    icon: Rectangle | None = None  # the box of the icon that `text` stands for


def glyphs_of(canvas: Canvas, visibility: Visibility) -> list[Glyph]:
    """The characters that lie on the page, in the order of the file."""
    runs = {o.address: o for o in canvas.objects if o.kind == TEXT and o not in visibility.hidden}
    # PDFium drops a character that repeats another in its place, even if that one is hidden.
    canvas.show_only(runs.values())
    (left, top), (width, height) = canvas.origin, canvas.size
    styles: dict[int, Style] = {}
    box, x, y = raw.FS_RECTF(), c_double(), c_double()
    to_box, to_x, to_y = pointer(box), pointer(x), pointer(y)  # else made anew at each call
    after_space = False
    space = 0.0  # where the last one was drawn
    glyphs: list[Glyph] = []
    overdrawn: list[Glyph] = []
    with closing(canvas.page.get_textpage()) as text:
        handle = text.raw
        for index in range(text.count_chars()):
            code = raw.FPDFText_GetUnicode(handle, index)
            run = raw.FPDFText_GetTextObject(handle, index)
            if not run or (key := addressof(run.contents)) not in runs:
                after_space |= code == _SPACE  # a space or a line end of PDFium's own
                continue
            style = styles.get(key) or styles.setdefault(key, _style(handle, index, runs[key]))
            character = _character(handle, index, code, style)
            raw.FPDFText_GetCharOrigin(handle, index, to_x, to_y)
            across, down = x.value - left, top - y.value
            if character.isspace():
                after_space |= character not in "\r\n"
                space = across
                continue
            if glyphs and code in _STRIKES:
                glyphs[-1].gone = True
                continue
            if not (character and -1 <= across <= width and 0 <= down <= height):
                continue
            raw.FPDFText_GetLooseCharBox(handle, index, to_box)
            start, end = box.left - left, box.right - left
            if style.turn:
                place = canvas.place(box.left, box.bottom, box.right, box.top)
                start, _, end, _ = turned(place, canvas.size, -style.turn)
                down = turned((across, down) * 2, canvas.size, -style.turn)[1]
            if after_space and len(glyphs) > 1:
                after_space = not _is_padded(glyphs[-1], glyphs[-2], space, start)
            glyphs.append(Glyph(character, start, end, down, style, after_space, code))
            if inks := visibility.ink.get(runs[key]):
                tight = canvas.place(*text.get_charbox(index))
                glyphs[-1].gone = not inks[0].shows(tight)
                if glyphs[-1].gone and inks[1].shows(tight):
                    overdrawn.append(glyphs[-1])
            after_space = False
    for glyph in overdrawn:  # if no other character is listed there, the ink is a copy's
        glyph.gone = any(not other.gone and _overlap(glyph, other) for other in glyphs)
    return glyphs


def _overlap(glyph: Glyph, other: Glyph) -> bool:
    if abs(glyph.baseline - other.baseline) > 0.8 * max(glyph.style.size, other.style.size):
        return False
    shared = min(glyph.right, other.right) - max(glyph.left, other.left)
    return other.style.run is not glyph.style.run and shared > 0.3 * (glyph.right - glyph.left)


def _is_padded(last: Glyph, before: Glyph, space: float, start: float) -> bool:
    """Whether a space is drawn within a ligature, to make up its width, and parts no words."""
    is_ligature = len(last.text) > 1 or (before.left, before.right) == (last.left, last.right)
    is_inside = last.left <= space < last.left + 0.7 * (last.right - last.left)
    return is_ligature and is_inside and last.left < start < last.right + 0.12 * last.style.size


def _character(handle: object, index: int, code: int, style: Style) -> str:
    if code in _HYPHENS and raw.FPDFText_IsHyphen(handle, index):
        return "-"
    if code == _SPACE or (code in _LINE_ENDS and raw.FPDFText_IsGenerated(handle, index)):
        return chr(code)
    if style.symbols and not 0x2000 <= code < 0x3000 and code != 0xF020:
        return UNMAPPED
    return UNMAPPED if raw.FPDFText_HasUnicodeMapError(handle, index) else _decoded(code)


@lru_cache(maxsize=4096)
def _decoded(code: int) -> str:
    if code > sys.maxunicode:
        return UNMAPPED
    character = _REPLACEMENTS.get(code, chr(code))
    category = unicodedata.category(character[0])
    if category == "Cf" or 0xDC00 <= code < 0xE000:  # the second half of a surrogate pair
        return ""
    return UNMAPPED if category[0] == "C" and character not in "\t\n\r" else character


def _style(handle: object, index: int, run: PageObject) -> Style:
    matrix, name = raw.FS_MATRIX(), create_string_buffer(128)
    raw.FPDFText_GetMatrix(handle, index, matrix)
    raw.FPDFText_GetFontInfo(handle, index, name, len(name), flags := c_int())
    font = name.value.decode("latin-1")
    mode = raw.FPDFTextObj_GetTextRenderMode(run.handle)
    angle = degrees(atan2(-matrix.b, matrix.a))
    size = abs(raw.FPDFText_GetFontSize(handle, index)) * hypot(matrix.c, matrix.d)
    if size < 1:  # a bitmap font is scaled within itself
        box = raw.FS_RECTF()
        raw.FPDFText_GetLooseCharBox(handle, index, box)
        size = max(0.1, box.top - box.bottom)
    return Style(
        size=size,
        bold=bool(_BOLD.search(font)) or mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE,
        symbols=bool(_SYMBOLS.search(font)),
        invisible=mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE,
        turn=round(angle / 90) % 4,
        slant=abs(angle - 90 * round(angle / 90)),
        run=run,
        face=_face(handle, index, font, flags.value, matrix),
    )


def _face(handle: object, index: int, font: str, flags: int, matrix: raw.FS_MATRIX) -> Face:
    red, green, blue = c_uint(), c_uint(), c_uint()
    raw.FPDFText_GetFillColor(handle, index, red, green, blue, c_uint())
    area = abs(matrix.a * matrix.d - matrix.b * matrix.c)
    is_slanted = abs(matrix.a * matrix.c + matrix.b * matrix.d) > _SLANT * area
    italic = bool(_ITALIC.search(font) or flags & _ITALIC_FLAG or is_slanted)
    # Each embedded subset of a font has a prefix of its own.
    return Face(font.rpartition("+")[2], italic, (red.value, green.value, blue.value))
