"""Read a PDF page by page: from its text layer where that is sound, else by OCR."""

from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from math import hypot, inf, isclose, sqrt
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw
from PIL import Image

from referee.errors import PasswordError, UnreadableFileError
from referee.ingest import layout
from referee.ingest.document import Document
from referee.ingest.icon_names import IconNames
from referee.ingest.ocr import pool
from referee.ingest.ocr.patches import PatchedPage
from referee.ingest.options import ReadOptions
from referee.ingest.page import Page
from referee.ingest.readers import limits
from referee.ingest.readers.pdf.artwork import Artwork
from referee.ingest.readers.pdf.canvas import Canvas
from referee.ingest.readers.pdf.layer import is_upright, text_layer
from referee.ingest.readers.pdf.soundness import holds_the_text, is_readable
from referee.ingest.threads import PDFIUM
from referee.text.language import language_of

DPI = 300
_COARSEST = 72  # dpi
MAX_PIXELS = 18_000_000  # A3 at full resolution
# PDFium keeps every font and image that it has parsed until the file is closed.
_PAGES_PER_OPENING = 20
_DAMAGED = "Download or export it again, or ingest photos of its pages."


def read(path: Path, options: ReadOptions, icons: IconNames | None = None) -> Document:
    """`icons` are those already named, if this PDF is one of several in an archive."""
    with _opened(path, options.password) as pdf, PDFIUM:
        count = len(pdf)
    if count > limits.PAGES:
        raise limits.too_many_pages()
    icons = icons or IconNames()
    with closing(_pages(path, options, count, icons)) as pages:  # even if OCR gives up midway
        return layout.lay_out(pool.read_pages(pages, options, icons), count, options)


@contextmanager
def _opened(path: Path, password: str | None) -> Iterator[pdfium.PdfDocument]:
    """The lock is free while the file is open, so that another thread does not wait for OCR."""
    with PDFIUM:
        pdf = _open(path, password)
    try:
        yield pdf
    finally:
        with PDFIUM:
            pdf.close()


def _open(path: Path, password: str | None) -> pdfium.PdfDocument:
    try:
        pdf = pdfium.PdfDocument(path, password)
        if pdf.get_formtype() == raw.FORMTYPE_ACRO_FORM:
            pdf.init_forms()
    except OSError as error:
        raise UnreadableFileError("It cannot be opened. Check its path.") from error
    except pdfium.PdfiumError as error:
        if error.err_code == raw.FPDF_ERR_PASSWORD:
            cause = "that password does not open it" if password else "needs a password"
            raise PasswordError(
                f"It is locked and {cause}. Give its password with --password."
            ) from error
        raise UnreadableFileError(f"This is a damaged or cut-off PDF. {_DAMAGED}") from error
    return pdf


def _pages(
    path: Path, options: ReadOptions, count: int, icons: IconNames
) -> Generator[pool.Job, None, None]:
    for first in range(0, count, _PAGES_PER_OPENING):
        with _opened(path, options.password) as pdf:
            for index in range(first, min(count, first + _PAGES_PER_OPENING)):
                yield _page(pdf, index + 1, options.language, icons)


def _page(pdf: pdfium.PdfDocument, number: int, language: str | None, icons: IconNames) -> pool.Job:
    try:
        with PDFIUM, closing(pdf[number - 1]) as page:
            canvas = Canvas(page)
            layer = text_layer(canvas, number, icons)
            if is_readable(layer, language):
                artwork = Artwork(canvas, layer)
                if holds_the_text(layer, artwork.thumbnail):
                    return _with_patches(layer, artwork, language)
            if _is_blank(page):
                return layer
            canvas.show_only(canvas.objects)
            return number, _render(page)
    except pdfium.PdfiumError:
        return Page(number, 0, 0, [], problem=f"It is damaged in the file. {_DAMAGED}", failed=True)


def _with_patches(layer: Page, artwork: Artwork, language: str | None) -> Page | PatchedPage:
    if not (is_upright(layer) and (patches := artwork.patches())):
        return layer
    language = language or language_of(" ".join(placed.word.text for placed in layer.words))
    return PatchedPage(layer, patches, language or "en")


def _is_blank(page: pdfium.PdfPage) -> bool:
    return not (raw.FPDFPage_CountObjects(page) or raw.FPDFPage_GetAnnotCount(page))


def _render(page: pdfium.PdfPage) -> Image.Image:
    width, height = page.get_size()
    scale = min(DPI / 72, sqrt(MAX_PIXELS / (width * height)), _scale_of_scan(page))
    image: Image.Image = page.render(scale=scale, grayscale=True).to_pil()
    image.info["dpi"] = (72 * scale, 72 * scale)
    return image


def _scale_of_scan(page: pdfium.PdfPage) -> float:
    """Pixels to a point, if the page is one picture: rendering it any finer only costs time."""
    first, *others = list(islice(page.get_objects(max_depth=1), 2)) or [None]
    if others or not isinstance(first, pdfium.PdfImage) or raw.FPDFPage_GetAnnotCount(page):
        return inf
    matrix, (columns, rows) = first.get_matrix(), first.get_px_size()
    across, down = hypot(matrix.a, matrix.b), hypot(matrix.c, matrix.d)
    if not (across and down):
        return inf
    coarse, fine = sorted((columns / across, rows / down))
    # The drawing's size is rounded up, and one pixel too many would blur all of it.
    return max(_COARSEST / 72, coarse * (1 - 1e-6) if isclose(coarse, fine, rel_tol=0.01) else fine)
