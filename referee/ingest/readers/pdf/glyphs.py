"""List the characters of a PDF page, with their positions and styles."""

import re
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from ctypes import addressof, c_double, c_int, c_uint, create_string_buffer
from dataclasses import dataclass
from functools import lru_cache
from math import atan2, hypot, pi
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from referee.ingest.page import Face, Rectangle

Size = tuple[float, float]

UNMAPPED = "\ufffd"
_SPACE, _LINE_ENDS = ord(" "), (ord("\r"), ord("\n"))
_HYPHENS = (2, 0xAD, 0xFFFE)  # what PDFium may make of one at a line's end
_BOLD = re.compile("bold|black|heavy|demi|-bd|-medi$|cmbx|sfbx", re.IGNORECASE)
_ITALIC = re.compile("(?i:ital|obli|cursiv|kursiv|cmti|sfti)|It(?![a-z])")
_ITALIC_FLAG, _SLANT = 1 << 6, 0.1
_SYMBOLS = re.compile("dingbat|wingding|webding", re.IGNORECASE)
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
    bold: bool
    symbols: bool
    hidden: bool
    turn: int  # of its baseline, in quarter turns clockwise
    face: Face


@dataclass(slots=True)
class Glyph:
    """A character, placed on the page turned so that it stands upright."""

    text: str
    left: float
    right: float
    baseline: float
    style: Style
    after_space: bool


def turned_size(size: Size, turns: int) -> Size:
    return (size[1], size[0]) if turns % 2 else size


def turned(place: Rectangle, size: Size, turns: int) -> Rectangle:
    """Where a rectangle lies once its page is turned clockwise."""
    left, top, right, bottom = place
    for turn in range(turns % 4):
        height = turned_size(size, turn)[1]
        left, top, right, bottom = height - bottom, left, height - top, right
    return left, top, right, bottom


def glyphs_of(page: pdfium.PdfPage) -> Iterator[Glyph]:
    """The characters that lie on the page, in the order of the file."""
    left, bottom, right, top = page.get_bbox()
    size = right - left, top - bottom
    styles: dict[int, Style] = {}
    box, x, y = raw.FS_RECTF(), c_double(), c_double()
    after_space = False
    with closing(page.get_textpage()) as text:
        handle = text.raw
        for index in range(text.count_chars()):
            run = raw.FPDFText_GetTextObject(handle, index)
            if not run:  # a space or a line end of PDFium's own
                after_space |= raw.FPDFText_GetUnicode(handle, index) == _SPACE
                continue
            key = addressof(run.contents)
            style = styles.get(key) or styles.setdefault(key, _style(handle, index))
            character = _character(handle, index, style)
            if character.isspace():
                after_space |= character not in "\r\n"
                continue
            raw.FPDFText_GetLooseCharBox(handle, index, box)
            raw.FPDFText_GetCharOrigin(handle, index, x, y)
            if not (character and left - 1 <= x.value <= right and bottom <= y.value <= top):
                continue
            place = box.left - left, top - box.top, box.right - left, top - box.bottom
            origin = (x.value - left, top - y.value) * 2
            if style.turn:
                place, origin = turned(place, size, -style.turn), turned(origin, size, -style.turn)
            yield Glyph(character, place[0], place[2], origin[1], style, after_space)
            after_space = False


def _character(handle: object, index: int, style: Style) -> str:
    code = raw.FPDFText_GetUnicode(handle, index)
    if code in _HYPHENS and raw.FPDFText_IsHyphen(handle, index):
        return "-"
    if code == _SPACE or (code in _LINE_ENDS and raw.FPDFText_IsGenerated(handle, index)):
        return chr(code)
    if style.symbols and not 0x2000 <= code < 0x3000:
        return "•"
    return UNMAPPED if raw.FPDFText_HasUnicodeMapError(handle, index) else _decoded(code)


@lru_cache(maxsize=4096)
def _decoded(code: int) -> str:
    if code > sys.maxunicode:
        return UNMAPPED
    character = _REPLACEMENTS.get(code, chr(code))
    category = unicodedata.category(character[0])
    if category == "Cf" or 0xDC00 <= code < 0xE000:  # the second half of a surrogate pair
        return ""
    return UNMAPPED if category[0] == "C" and not character.isspace() else character


def _style(handle: object, index: int) -> Style:
    matrix, name = raw.FS_MATRIX(), create_string_buffer(128)
    raw.FPDFText_GetMatrix(handle, index, matrix)
    raw.FPDFText_GetFontInfo(handle, index, name, len(name), flags := c_int())
    font = name.value.decode("latin-1")
    mode = raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(handle, index))
    size = abs(raw.FPDFText_GetFontSize(handle, index)) * hypot(matrix.c, matrix.d)
    if size < 1:  # a bitmap font is scaled within itself
        box = raw.FS_RECTF()
        raw.FPDFText_GetLooseCharBox(handle, index, box)
        size = max(1, box.top - box.bottom)
    return Style(
        size=size,
        bold=bool(_BOLD.search(font)) or mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE,
        symbols=bool(_SYMBOLS.search(font)),
        hidden=mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE,
        turn=round(atan2(-matrix.b, matrix.a) / (pi / 2)) % 4,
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
