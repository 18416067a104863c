"""List what a PDF page paints, in order: text runs, paths, images and shadings, with their boxes.

Places are in points from the top left of the crop box, before the page's own rotation.
"""

from collections.abc import Iterator
from ctypes import (
    addressof,
    c_float,
    c_int,
    c_uint,
)
from dataclasses import dataclass
from functools import partial
from math import atan2, degrees, hypot, prod
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from referee.ingest.page import Rectangle
from referee.ingest.readers.pdf.rectangles import Point, bounds
from referee.ingest.readers.pdf.strings import short_name, text_string

Matrix = tuple[float, float, float, float, float, float]
Colour = tuple[int, int, int, int]  # red, green, blue, alpha

TEXT, PATH, IMAGE = raw.FPDF_PAGEOBJ_TEXT, raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE


class Outline(NamedTuple):
    """One subpath."""

    points: list[Point]
    curved: bool


@dataclass(slots=True, eq=False)
class PageObject:
    handle: Any
    kind: int
    order: int  # a later object is painted over an earlier one
    box: Rectangle
    to_page: Matrix  # from the space of the form that holds it
    form: "PageObject | None"  # the form XObject that holds it

    @property
    def address(self) -> int:
        return addressof(self.handle.contents)

    @property
    def width(self) -> float:
        return self.box[2] - self.box[0]

    @property
    def height(self) -> float:
        return self.box[3] - self.box[1]

    def with_forms(self) -> Iterator["PageObject"]:
        """Yield the object, then the forms around it from the inside out."""
        yield self
        if self.form:
            yield from self.form.with_forms()

    def fill(self) -> Colour:
        return _colour(raw.FPDFPageObj_GetFillColor, self.handle)

    def stroke(self) -> Colour:
        return _colour(raw.FPDFPageObj_GetStrokeColor, self.handle)

    def opacity(self) -> float:
        return prod(drawn.fill()[3] / 255 for drawn in self.with_forms())

    def is_blended(self) -> bool:
        """Whether a form around it is a transparency group, which is slow to draw."""
        forms = self.form.with_forms() if self.form else ()
        return any(raw.FPDFPageObj_HasTransparency(form.handle) for form in forms)

    def is_hollow(self) -> bool:
        """Whether a text run is stroked and not filled."""
        mode = raw.FPDFTextObj_GetTextRenderMode(self.handle)
        return bool(mode == raw.FPDF_TEXTRENDERMODE_STROKE)

    def stroke_width(self) -> float:
        width = c_float()
        raw.FPDFPageObj_GetStrokeWidth(self.handle, width)
        return width.value * hypot(*_product(_matrix(self.handle), self.to_page)[:2])

    def tilt(self) -> float:
        """How many degrees it is turned from the nearest of the four upright positions."""
        a, b, *_ = _product(_matrix(self.handle), self.to_page)
        return abs((degrees(atan2(b, a)) + 45) % 90 - 45)

    def marks(self) -> list[str]:
        """The tags of the marked content that it is in."""
        return [short_name(partial(raw.FPDFPageObjMark_GetName, mark)) for mark in self._marks()]

    def mark_value(self, key: str) -> str:
        """A text property of the marked content that it is in, such as "Alt"."""
        for mark in self._marks():
            if raw.FPDFPageObjMark_GetParamValueType(mark, key.encode()) == raw.FPDF_OBJECT_STRING:
                return text_string(
                    partial(raw.FPDFPageObjMark_GetParamBlobValue, mark, key.encode())
                )
        return ""

    def content_id(self) -> int:
        """The identifier by which a tagged PDF's structure refers to it, or -1."""
        return int(raw.FPDFPageObj_GetMarkedContentID(self.handle))

    def _marks(self) -> list[Any]:
        count = raw.FPDFPageObj_CountMarks(self.handle)
        return [raw.FPDFPageObj_GetMark(self.handle, index) for index in range(count)]

    def paint(self) -> tuple[bool, bool]:
        """Whether a path is filled, and whether it is stroked."""
        filled, stroked = c_int(), c_int()
        raw.FPDFPath_GetDrawMode(self.handle, filled, stroked)
        return bool(filled.value), bool(stroked.value)

    def segment_count(self) -> int:
        return int(raw.FPDFPath_CountSegments(self.handle))

    def starts_curved(self) -> bool:
        """Whether there is a curve among a path's first segments."""
        first = range(min(12, self.segment_count()))
        segments = (raw.FPDFPath_GetPathSegment(self.handle, index) for index in first)
        return raw.FPDF_SEGMENT_BEZIERTO in map(raw.FPDFPathSegment_GetType, segments)

    def outlines(self) -> list[Outline]:
        """The subpaths of a path."""
        segments = (
            raw.FPDFPath_GetPathSegment(self.handle, index) for index in range(self.segment_count())
        )
        return _outlines(segments, _product(_matrix(self.handle), self.to_page))

    def clips(self) -> Iterator[list[Outline]]:
        """Yield each path that clips the object or a form around it."""
        for clipped in self.with_forms():
            clip = raw.FPDFPageObj_GetClipPath(clipped.handle)
            for path in range(raw.FPDFClipPath_CountPaths(clip)):
                count = raw.FPDFClipPath_CountPathSegments(clip, path)
                segments = (raw.FPDFClipPath_GetPathSegment(clip, path, i) for i in range(count))
                yield _outlines(segments, clipped.to_page)


def objects_of(page: pdfium.PdfPage) -> list[PageObject]:
    """The page's objects in painting order, with the contents of each form in its place."""
    found: list[PageObject] = []
    left, bottom, right, top = (c_float() for _ in range(4))

    def visit(handle: Any, to_page: Matrix, form: PageObject | None) -> None:
        raw.FPDFPageObj_GetBounds(handle, left, bottom, right, top)
        box = _transformed((left.value, bottom.value, right.value, top.value), to_page)
        drawn = PageObject(handle, raw.FPDFPageObj_GetType(handle), len(found), box, to_page, form)
        if drawn.kind != raw.FPDF_PAGEOBJ_FORM:
            found.append(drawn)
            return
        inner = _product(_matrix(handle), to_page)
        for index in range(raw.FPDFFormObj_CountObjects(handle)):
            visit(raw.FPDFFormObj_GetObject(handle, index), inner, drawn)

    x, _, _, y = page.get_bbox()
    for index in range(raw.FPDFPage_CountObjects(page)):
        visit(raw.FPDFPage_GetObject(page, index), (1, 0, 0, -1, -x, y), None)
    return found


def _transformed(box: Rectangle, matrix: Matrix) -> Rectangle:
    a, b, c, d, e, f = matrix
    x0, y0, x1, y1 = box
    if not (b or c) and a > 0 > d:  # as nearly all are
        return a * x0 + e, d * y1 + f, a * x1 + e, d * y0 + f
    return bounds([(a * x + c * y + e, b * x + d * y + f) for x in (x0, x1) for y in (y0, y1)])


def _matrix(handle: Any) -> Matrix:
    m = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(handle, m)
    return m.a, m.b, m.c, m.d, m.e, m.f


def _product(first: Matrix, then: Matrix) -> Matrix:
    product: Matrix = pdfium.PdfMatrix(*first).multiply(pdfium.PdfMatrix(*then)).get()
    return product


def _colour(getter: Any, handle: Any) -> Colour:
    red, green, blue, alpha = c_uint(), c_uint(), c_uint(), c_uint(255)
    getter(handle, red, green, blue, alpha)
    return red.value, green.value, blue.value, alpha.value


def _outlines(segments: Iterator[Any], matrix: Matrix) -> list[Outline]:
    a, b, c, d, e, f = matrix
    x, y = c_float(), c_float()
    found: list[Outline] = []
    for segment in segments:
        kind = raw.FPDFPathSegment_GetType(segment)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        if kind == raw.FPDF_SEGMENT_MOVETO or not found:
            found.append(Outline([], False))
        elif kind == raw.FPDF_SEGMENT_BEZIERTO and not found[-1].curved:
            found[-1] = Outline(found[-1].points, True)
        found[-1].points.append((a * x.value + c * y.value + e, b * x.value + d * y.value + f))
    return found
