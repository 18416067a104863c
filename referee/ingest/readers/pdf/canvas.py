"""A PDF page with its objects, of which any selection can be rendered."""

from collections.abc import Iterable
from math import ceil, floor

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from referee.ingest.ocr.geometry import Array
from referee.ingest.page import Rectangle
from referee.ingest.readers.pdf.objects import Colour, PageObject, objects_of
from referee.ingest.readers.pdf.rectangles import area, as_array

WHITE = (255, 255, 255, 255)
# No print has this colour, so all of it shows on it, and its real background need not be decoded.
BACKDROP = (150, 110, 190, 255)


class Canvas:
    """Places are those of `objects`: on the page before its own rotation."""

    def __init__(self, page: pdfium.PdfPage) -> None:
        self.page = page
        left, bottom, right, top = page.get_bbox()
        self.origin = left, top
        self.size = right - left, top - bottom
        self.frame: Rectangle = (0, 0, *self.size)
        self.objects = objects_of(page)
        self._with_area = [drawn for drawn in self.objects if area(drawn.box)]
        self._sides = tuple(as_array(drawn.box for drawn in self._with_area).T.copy())
        self._active = _with_forms(self.objects)

    def at(self, box: Rectangle) -> list[PageObject]:
        """The objects that overlap a box, in painting order."""
        if box[0] >= box[2] or box[1] >= box[3]:
            return []
        left, top, right, bottom = self._sides
        near = (left < box[2]) & (right > box[0]) & (top < box[3]) & (bottom > box[1])
        return [self._with_area[index] for index in near.nonzero()[0].tolist()]

    def place(self, left: float, bottom: float, right: float, top: float) -> Rectangle:
        """Convert a rectangle from the file's coordinates."""
        x, y = self.origin
        return left - x, y - top, right - x, y - bottom

    def show_only(self, objects: Iterable[PageObject]) -> None:
        """Switch off all other objects, for PDFium's rendering and text extraction alike."""
        wanted = _with_forms(objects)  # even an empty form is slow to draw, if it has a mask
        for drawn in wanted ^ self._active:
            raw.FPDFPageObj_SetIsActive(drawn.handle, drawn in wanted)
        self._active = wanted

    def render(
        self, objects: Iterable[PageObject], box: Rectangle, scale: float, paper: Colour = WHITE
    ) -> Array:
        """Render these objects alone, within a box, as rows of blue, green, red and a spare."""
        self.show_only(objects)
        left, top = floor(box[0] * scale), floor(box[1] * scale)
        width, height = max(1, ceil(box[2] * scale) - left), max(1, ceil(box[3] * scale) - top)
        bitmap = pdfium.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGRx)
        bitmap.fill_rect(paper, 0, 0, width, height)
        across, down = (max(1, round(side * scale)) for side in self.size)
        upright = -self.page.get_rotation() // 90 % 4
        raw.FPDF_RenderPageBitmap(bitmap, self.page, -left, -top, across, down, upright, 0)
        pixels: Array = bitmap.to_numpy()
        return pixels


def _with_forms(objects: Iterable[PageObject]) -> set[PageObject]:
    found = set(objects)
    forms = {drawn.form for drawn in found if drawn.form}
    return found | _with_forms(forms) if forms else found
