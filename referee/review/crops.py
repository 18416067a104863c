"""Crop the part of a scan or a PDF page that a passage was read from."""

from collections.abc import Collection, Sequence
from contextlib import closing
from io import BytesIO
from itertools import groupby
from pathlib import Path

import pypdfium2 as pdfium
from PIL import Image, ImageDraw, ImageOps

from referee.ingest.readers import formats
from referee.ingest.readers.image import page_frames
from referee.ingest.readers.zipped_pages import page_file
from referee.ingest.threads import PDFIUM
from referee.library.icons import icon_words
from referee.library.source import Box, Passage, Word
from referee.review import boxes

DOUBT_COLOUR = (214, 69, 0)
_PAGE_PIXELS = 2200  # along its longer side
_WIDEST = 900
_LEGIBLE = 18  # pixels: smaller type is enlarged
_ICON = 96  # pixels


class Original:
    """An ingested file. Pages are rendered on demand, and only the last one is kept."""

    def __init__(self, path: Path, password: str | None) -> None:
        self.path, self.password = path, password
        self.failure: Exception | None = None
        self._last: tuple[int, Image.Image | None] = (0, None)

    def crops(self, words: Sequence[Word], doubtful: Collection[str]) -> list[bytes]:
        """JPEGs: one for each page and column that the words run through."""
        return [
            _crop(page, run, doubtful)
            for number, on_page in groupby(words, lambda word: word.page)
            if (page := self.page(number))
            for run in boxes.split_by_column(list(on_page))
        ]

    def icon(self, passage: Passage, icon: str) -> bytes | None:
        """A PNG of one of a passage's icons, if it was read from a page."""
        word = next((word for own, word in icon_words(passage) if own == icon), None)
        if not word or not (page := self.page(word.page)):
            return None
        crop = page.crop(_on_page(boxes.in_pixels(word.box, page.size, 3), page))
        crop = crop.rotate(boxes.upright_angle(passage.words), expand=True)
        saved = BytesIO()
        ImageOps.contain(crop, (_ICON, _ICON), Image.Resampling.LANCZOS).save(saved, "PNG")
        return saved.getvalue()

    def page(self, number: int) -> Image.Image | None:
        """The page as a viewer shows it, or None if it cannot be drawn."""
        if self._last[0] != number:
            try:
                self._last = number, self._draw(number).convert("RGB")
            except Exception as error:  # each decoder has errors of its own
                self._last, self.failure = (number, None), error
        return self._last[1]

    def _draw(self, number: int) -> Image.Image:
        with self.path.open("rb") as file:
            kind = formats.of_bytes(file.read(1024))
        content: Path | BytesIO = self.path
        if kind == "zip":
            content, number = page_file(self.path, number, self.password)
            kind = formats.of_bytes(content.getvalue()[:1024])
        if kind == "pdf":
            with PDFIUM, closing(pdfium.PdfDocument(content, self.password)) as pdf:
                if pdf.get_formtype() == pdfium.raw.FORMTYPE_ACRO_FORM:
                    pdf.init_forms()  # or what is filled in would not show
                page = pdf[number - 1]
                drawn: Image.Image = page.render(scale=_PAGE_PIXELS / max(page.get_size())).to_pil()
                return drawn.copy()
        with Image.open(content) as image:
            image.seek(page_frames(image)[number - 1])
            image.draft("RGB", (_PAGE_PIXELS, _PAGE_PIXELS))
            upright = ImageOps.exif_transpose(image)
        if upright.mode.startswith("I"):  # 16 bits, which would be clipped to white
            upright = upright.convert("I").point(lambda level: level * (1 / 256))
        elif upright.has_transparency_data:
            paper = Image.new("RGBA", upright.size, "white")
            upright = Image.alpha_composite(paper, upright.convert("RGBA"))
        return upright


def _crop(page: Image.Image, words: list[Word], doubtful: Collection[str]) -> bytes:
    margin = max(page.size) // 200 + 1
    around = _on_page(boxes.in_pixels(boxes.bounding_box(words), page.size, margin), page)
    crop, (left, top, _, _) = page.crop(around), around
    for word in boxes.in_doubt(words, doubtful):
        a, b, c, d = boxes.in_pixels(word.box, page.size, margin // 3)
        box = (a - left, b - top, c - left, d - top)
        ImageDraw.Draw(crop).rectangle(box, outline=DOUBT_COLOUR, width=margin // 5 + 1)
    crop = crop.rotate(boxes.upright_angle(words), expand=True)
    zoom = _LEGIBLE / max(1, boxes.type_size(words) * min(page.size) / boxes.WHOLE)
    if zoom > 1.3:
        crop = ImageOps.scale(crop, min(zoom, 4))
    crop.thumbnail((_WIDEST, 2 * _WIDEST))
    saved = BytesIO()
    crop.save(saved, "JPEG", quality=60)
    return saved.getvalue()


def _on_page(box: Box, page: Image.Image) -> Box:
    left, top = min(max(0, box[0]), page.width - 1), min(max(0, box[1]), page.height - 1)
    return left, top, max(left + 1, min(box[2], page.width)), max(top + 1, min(box[3], page.height))
