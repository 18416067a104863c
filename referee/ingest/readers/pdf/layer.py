"""A page's text layer as words in their places."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_double, c_int, c_void_p, cast, create_string_buffer
from dataclasses import dataclass
from math import atan2, hypot, pi
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw
from msgspec.structs import replace

from referee.ingest.sheet import Placed, Sheet
from referee.library.source import Box, Word

Rectangle = tuple[float, float, float, float]  # left, top, right, bottom

UNMAPPED = "\ufffd"
_BOLD = re.compile("bold|black|heavy|demi|-bd|cmbx|sfbx", re.IGNORECASE)
_SYMBOLS = re.compile("dingbat|wingding|webding", re.IGNORECASE)
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_ASCENT, _DESCENT = 0.75, 0.2  # of the size: the same for all fonts, whose own figures often lie


class Layer(NamedTuple):
    sheet: Sheet
    hidden: bool  # laid invisibly over a picture of the page, as OCR programs do


class _Style(NamedTuple):
    size: float
    bold: bool
    symbols: bool
    hidden: bool
    turn: int  # of its baseline, in quarter turns clockwise


@dataclass(slots=True)
class _Glyph:
    """Its place is on the page turned so that it stands upright."""

    text: str
    left: float
    right: float
    baseline: float
    style: _Style
    after_space: bool


def text_layer(page: pdfium.PdfPage, number: int) -> Layer:
    with closing(page.get_textpage()) as text:
        glyphs = list(_glyphs(text, page.get_bbox()))
    hidden = 2 * sum(glyph.style.hidden for glyph in glyphs) > len(glyphs)
    glyphs = _once([glyph for glyph in glyphs if glyph.style.hidden == hidden])
    turns = Counter(glyph.style.turn for glyph in glyphs)
    upright = max(turns, key=turns.__getitem__, default=0)
    left, bottom, right, top = page.get_bbox()
    size = right - left, top - bottom
    shown = page.get_rotation() // 90
    placed: dict[int, list[Placed]] = {turn: [] for turn in turns}
    for line, run in enumerate(_runs(glyphs)):
        for letters in _words(run):
            style = max((glyph.style for glyph in letters), key=lambda style: style.size)
            baseline = next(glyph.baseline for glyph in letters if glyph.style is style)
            place = (
                letters[0].left,
                baseline - _ASCENT * style.size,
                max(glyph.right for glyph in letters),
                baseline + _DESCENT * style.size,
            )
            box = _box(place, _turned_size(size, style.turn), style.turn + shown)
            word = Word(_spelling(letters), number, box, 100)
            bold = letters[len(letters) // 2].style.bold
            placed[style.turn].append(Placed(word, *place, style.size, bold, line, line))
    width, height = _turned_size(size, upright)
    words = placed.pop(upright, [])
    # Text that runs another way is laid out upright, below the page.
    for index, others in enumerate(placed.values(), 1):
        down = index * 2 * max(size)
        words += [replace(p, top=p.top + down, bottom=p.bottom + down) for p in others]
    return Layer(Sheet(number, width, height, words), hidden)


def _glyphs(text: pdfium.PdfTextPage, page: Rectangle) -> Iterator[_Glyph]:
    """The characters that lie on the page, in the order of the file."""
    page_left, page_bottom, page_right, page_top = page
    size = page_right - page_left, page_top - page_bottom
    styles: dict[int | None, _Style] = {}
    handle, box, x, y = text.raw, raw.FS_RECTF(), c_double(), c_double()
    after_space = False
    for index in range(text.count_chars()):
        character = _character(handle, index)
        if character.isspace():
            after_space = True
            continue
        key = cast(raw.FPDFText_GetTextObject(handle, index), c_void_p).value
        style = styles.get(key) or styles.setdefault(key, _style(handle, index))
        raw.FPDFText_GetLooseCharBox(handle, index, box)
        raw.FPDFText_GetCharOrigin(handle, index, x, y)
        across, up = (box.left + box.right) / 2, (box.top + box.bottom) / 2
        if not (character and page_left <= across <= page_right and page_bottom <= up <= page_top):
            continue
        place = (
            box.left - page_left,
            page_top - box.top,
            box.right - page_left,
            page_top - box.bottom,
        )
        origin = (x.value - page_left, page_top - y.value) * 2
        if style.turn:
            place, origin = _turned(place, size, -style.turn), _turned(origin, size, -style.turn)
        if style.symbols or "\ue000" <= character <= "\uf8ff":
            character = "•"
        yield _Glyph(character, place[0], place[2], origin[1], style, after_space)
        after_space = False


def _character(handle: object, index: int) -> str:
    code = raw.FPDFText_GetUnicode(handle, index)
    if code in (2, 0xAD, 0xFFFE) and raw.FPDFText_IsHyphen(handle, index):
        return "-"
    if code in (9, 10, 13, 32):
        return " "
    if raw.FPDFText_HasUnicodeMapError(handle, index) or code > 0x10FFFF:
        return UNMAPPED
    category = unicodedata.category(chr(code))
    if category in ("Cc", "Cf"):
        return ""
    return UNMAPPED if category in ("Cs", "Cn") else _LIGATURES.get(code, chr(code))


def _style(handle: object, index: int) -> _Style:
    matrix, name = raw.FS_MATRIX(), create_string_buffer(128)
    raw.FPDFText_GetMatrix(handle, index, matrix)
    raw.FPDFText_GetFontInfo(handle, index, name, len(name), c_int())
    font = name.value.decode("latin-1")
    mode = raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(handle, index))
    return _Style(
        size=max(0.1, abs(raw.FPDFText_GetFontSize(handle, index)) * hypot(matrix.c, matrix.d)),
        bold=bool(_BOLD.search(font)) or mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE,
        symbols=bool(_SYMBOLS.search(font)),
        hidden=mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE,
        turn=round(atan2(-matrix.b, matrix.a) / (pi / 2)) % 4,
    )


def _once(glyphs: list[_Glyph]) -> list[_Glyph]:
    return glyphs


def _runs(glyphs: list[_Glyph]) -> Iterator[list[_Glyph]]:
    """Glyphs that follow each other along one baseline."""
    run: list[_Glyph] = []
    for glyph in glyphs:
        if run:
            last = run[-1]
            size = max(last.style.size, glyph.style.size)
            if (
                glyph.style.turn != last.style.turn
                or abs(glyph.baseline - last.baseline) > 0.5 * size
                or glyph.left < last.left - 0.5 * size
            ):
                yield run
                run = []
        run.append(glyph)
    if run:
        yield run


def _words(run: list[_Glyph]) -> list[list[_Glyph]]:
    words = [[run[0]]]
    for glyph in run[1:]:
        if glyph.after_space or glyph.left - words[-1][-1].right > 0.3 * glyph.style.size:
            words.append([])
        words[-1].append(glyph)
    return words


def _spelling(letters: list[_Glyph]) -> str:
    return unicodedata.normalize("NFC", "".join(glyph.text for glyph in letters))


def _turned_size(size: tuple[float, float], turns: int) -> tuple[float, float]:
    return (size[1], size[0]) if turns % 2 else size


def _turned(place: Rectangle, size: tuple[float, float], turns: int) -> Rectangle:
    """Where a rectangle lies once its page is turned clockwise."""
    left, top, right, bottom = place
    for turn in range(turns % 4):
        height = _turned_size(size, turn)[1]
        left, top, right, bottom = height - bottom, left, height - top, right
    return left, top, right, bottom


def _box(place: Rectangle, size: tuple[float, float], turns: int) -> Box:
    sides = zip(_turned(place, size, turns), _turned_size(size, turns) * 2, strict=True)
    left, top, right, bottom = (min(10_000, max(0, round(10_000 * a / b))) for a, b in sides)
    return left, top, right, bottom
