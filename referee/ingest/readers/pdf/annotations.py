"""Read what a PDF page's annotations show: form fields, typed notes, white-outs and strikes."""

import re
import textwrap
from collections.abc import Iterator
from ctypes import c_float, c_int, c_uint
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import pypdfium2.raw as raw

from referee.ingest.page import Rectangle
from referee.ingest.readers.pdf.canvas import Canvas
from referee.ingest.readers.pdf.glyphs import Glyph, Style
from referee.ingest.readers.pdf.objects import PATH
from referee.ingest.readers.pdf.rectangles import Point, bounds, turned
from referee.ingest.readers.pdf.strings import wide_string

_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_TICKED = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_CHOSEN = (raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)
_PASSWORD = 1 << 13  # a field's flag
_FONT_SIZE = re.compile(r"(\d+\.?\d*)\s+Tf")
_USUAL_SIZE = 11.0
_LETTER_WIDTH = 0.5  # in ems


@dataclass
class Annotations:
    glyphs: list[Glyph] = field(default_factory=list)
    covers: list[Rectangle] = field(default_factory=list)  # opaque: they hide the page's text
    strokes: list[tuple[Point, Point]] = field(default_factory=list)  # that may strike it out


def annotations_of(canvas: Canvas) -> Annotations:
    found = Annotations()
    for index in range(raw.FPDFPage_GetAnnotCount(canvas.page)):
        annotation = raw.FPDFPage_GetAnnot(canvas.page, index)
        if annotation and not raw.FPDFAnnot_GetFlags(annotation) & _UNSEEN:
            _read(annotation, canvas, found)
        raw.FPDFPage_CloseAnnot(annotation)
    return found


def _read(annotation: Any, canvas: Canvas, found: Annotations) -> None:
    kind, rect = raw.FPDFAnnot_GetSubtype(annotation), raw.FS_RECTF()
    raw.FPDFAnnot_GetRect(annotation, rect)
    box = _box(canvas, [(rect.left, rect.bottom), (rect.right, rect.top)])
    if kind == raw.FPDF_ANNOT_STRIKEOUT:
        for left, top, right, bottom in list(_marked(annotation, canvas)) or [box]:
            found.strokes.append(((left, (top + bottom) / 2), (right, (top + bottom) / 2)))
    elif kind in (raw.FPDF_ANNOT_LINE, raw.FPDF_ANNOT_INK):
        left, top, right, bottom = box
        found.strokes.append(((left, (top + bottom) / 2), (right, (top + bottom) / 2)))
    elif kind in (raw.FPDF_ANNOT_SQUARE, raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_WIDGET):
        if _is_opaque(annotation, kind, box):
            found.covers.append(box)
        if kind != raw.FPDF_ANNOT_SQUARE:
            is_note = kind == raw.FPDF_ANNOT_FREETEXT
            text = _value(annotation, b"Contents") if is_note else _field_text(annotation, canvas)
            size = _FONT_SIZE.search(_value(annotation, b"DA"))
            found.glyphs += _typeset(text, box, float(size[1]) if size else 0, canvas)


def _marked(annotation: Any, canvas: Canvas) -> Iterator[Rectangle]:
    """The pieces of lines that a text markup annotation marks."""
    quad = raw.FS_QUADPOINTSF()
    for index in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
        raw.FPDFAnnot_GetAttachmentPoints(annotation, index, quad)
        corners = [(quad.x1, quad.y1), (quad.x2, quad.y2), (quad.x3, quad.y3), (quad.x4, quad.y4)]
        yield _box(canvas, corners)


def _box(canvas: Canvas, corners: list[Point]) -> Rectangle:
    return canvas.place(*bounds(corners))


def _is_opaque(annotation: Any, kind: int, box: Rectangle) -> bool:
    """Whether it has a solid background."""
    opacity = c_float(1)
    raw.FPDFAnnot_GetNumberValue(annotation, b"CA", opacity)
    if opacity.value < 0.95:
        return False
    if not raw.FPDFAnnot_HasKey(annotation, b"AP"):
        key = b"IC" if kind == raw.FPDF_ANNOT_SQUARE else b"C"
        return kind != raw.FPDF_ANNOT_WIDGET and bool(raw.FPDFAnnot_HasKey(annotation, key))
    return any(
        _fills(raw.FPDFAnnot_GetObject(annotation, index), box)
        for index in range(raw.FPDFAnnot_GetObjectCount(annotation))
    )


def _fills(handle: Any, box: Rectangle) -> bool:
    """Whether an object of an annotation's appearance is a solid rectangle of about its size."""
    if raw.FPDFPageObj_GetType(handle) != PATH or raw.FPDFPath_CountSegments(handle) > 5:
        return False
    filled, alpha = c_int(), c_uint()
    left, bottom, right, top = (c_float() for _ in range(4))
    raw.FPDFPath_GetDrawMode(handle, filled, c_int())
    raw.FPDFPageObj_GetFillColor(handle, c_uint(), c_uint(), c_uint(), alpha)
    raw.FPDFPageObj_GetBounds(handle, left, bottom, right, top)
    painted = (right.value - left.value) * (top.value - bottom.value)
    is_solid = filled.value and alpha.value > 240 and not raw.FPDFPageObj_HasTransparency(handle)
    return bool(is_solid) and painted > 0.6 * (box[2] - box[0]) * (box[3] - box[1])


def _field_text(widget: Any, canvas: Canvas) -> str:
    """What a form field displays. A push button is no part of the text."""
    form = canvas.page.formenv
    kind = raw.FPDFAnnot_GetFormFieldType(form, widget) if form else -1
    if kind < 0:  # the document does not list it among its fields
        return _value(widget, b"V") if _value(widget, b"FT") in ("Tx", "Ch") else ""
    if kind in _TICKED:
        return "☒" if raw.FPDFAnnot_IsChecked(form, widget) else "☐"
    if kind in _CHOSEN:
        labels = [
            wide_string(partial(raw.FPDFAnnot_GetOptionLabel, form, widget, option))
            for option in range(raw.FPDFAnnot_GetOptionCount(form, widget))
            if raw.FPDFAnnot_IsOptionSelected(form, widget, option)
        ]
        if labels:
            return ", ".join(labels)
    elif kind != raw.FPDF_FORMFIELD_TEXTFIELD:
        return ""
    if raw.FPDFAnnot_GetFormFieldFlags(form, widget) & _PASSWORD:
        return ""
    return wide_string(partial(raw.FPDFAnnot_GetFormFieldValue, form, widget))


def _value(annotation: Any, key: bytes) -> str:
    return wide_string(partial(raw.FPDFAnnot_GetStringValue, annotation, key))


def _typeset(text: str, box: Rectangle, size: float, canvas: Canvas) -> Iterator[Glyph]:
    """Set the text in its box, about as a viewer does: PDFium does not place its characters."""
    turn = -canvas.page.get_rotation() // 90 % 4
    left, top, right, bottom = turned(box, canvas.size, -turn)
    size = min(size or _USUAL_SIZE, bottom - top)
    if size <= 0 or right <= left:
        return
    is_one_line = bottom - top < 2.2 * size
    room = len(text) if is_one_line else round((right - left) / (_LETTER_WIDTH * size))
    lines = [line for part in text.splitlines() for line in textwrap.wrap(part, max(8, room))]
    style = Style(size, turn=turn)
    step = min(1.2 * size, (bottom - top) / max(1, len(lines)))
    baseline = (top + bottom + 0.6 * size) / 2 if len(lines) == 1 and is_one_line else top + step
    for line in lines:
        # A blank in a sentence is filled, or what is left of it would pass for a gutter.
        fills_blank = is_one_line and right - left < 3 * size + len(line) * size * 2.5
        width = (right - left) / len(line)
        width = width if fills_blank else min(width, _LETTER_WIDTH * size)
        for at, character in enumerate(line):
            if not character.isspace():
                x = left + at * width
                yield Glyph(character, x, x + width, baseline, style, not at or line[at - 1] == " ")
        baseline += step
