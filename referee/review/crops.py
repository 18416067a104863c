"""Crop the part of a scan or a PDF page that a passage was read from."""

import warnings
from collections.abc import Collection, Sequence
from contextlib import closing
from io import BytesIO
from itertools import groupby, pairwise
from pathlib import Path
from statistics import median

import pypdfium2 as pdfium
from PIL import Image, ImageDraw, ImageOps

from referee.ingest.grouping import grouped
from referee.ingest.readers import formats
from referee.ingest.readers.image import page_frames
from referee.library.anchoring import occurrences
from referee.library.source import Box, Word

_WHOLE = 10_000  # a page's side, in the units of a box
_PAGE_PIXELS = 2200  # along its longer side
_WIDEST = 900
_LEGIBLE = 18  # pixels: smaller type is enlarged
_DOUBT = (214, 69, 0)


class Original:
    """An ingested file. Pages are rendered on demand, and only the last one is kept."""

    def __init__(self, path: Path, password: str | None) -> None:
        self.path, self.password = path, password
        self.failed = False
        self._last: tuple[int, Image.Image | None] = (0, None)

    def crops(self, words: Sequence[Word], doubtful: Collection[str]) -> list[bytes]:
        """JPEGs: one for each page and column that the words run through."""
        return [
            _crop(page, run, doubtful)
            for number, on_page in groupby(words, lambda word: word.page)
            if (page := self._page(number))
            for run in _split_by_column(list(on_page))
        ]

    def _page(self, number: int) -> Image.Image | None:
        if self._last[0] != number:
            try:
                with warnings.catch_warnings(action="ignore"):
                    self._last = number, self._draw(number).convert("RGB")
            except Exception:  # each decoder has errors of its own
                self._last, self.failed = (number, None), True
        return self._last[1]

    def _draw(self, number: int) -> Image.Image:
        with self.path.open("rb") as file:
            is_pdf = formats.of_bytes(file.read(1024)) == "pdf"
        if is_pdf:
            with closing(pdfium.PdfDocument(self.path, self.password)) as pdf:
                page = pdf[number - 1]
                drawn: Image.Image = page.render(scale=_PAGE_PIXELS / max(page.get_size())).to_pil()
                return drawn.copy()
        with Image.open(self.path) as image:
            image.seek(page_frames(image)[number - 1])
            image.draft("RGB", (_PAGE_PIXELS, _PAGE_PIXELS))
            upright = ImageOps.exif_transpose(image)
        if upright.mode.startswith("I"):  # 16 bits, which would be clipped to white
            upright = upright.convert("I").point(lambda level: level * (1 / 256))
        elif upright.has_transparency_data:
            paper = Image.new("RGBA", upright.size, "white")
            upright = Image.alpha_composite(paper, upright.convert("RGBA"))
        return upright


def _split_by_column(words: list[Word]) -> list[list[Word]]:
    """Split the words where the text jumps to another column."""
    reach = 4 * _type_size(words)

    def is_near(run: list[Word], word: Word) -> bool:
        around, (left, top, _, bottom) = _bounding_box(run), word.box
        return max(top - around[3], around[1] - bottom, (left - around[2]) / 6) <= reach

    return grouped(words, is_near)


def _type_size(words: list[Word]) -> float:
    return median(min(r - left, b - top) for left, top, r, b in (word.box for word in words))


def _bounding_box(words: list[Word]) -> Box:
    lefts, tops, rights, bottoms = zip(*(word.box for word in words), strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _crop(page: Image.Image, words: list[Word], doubtful: Collection[str]) -> bytes:
    def pixels(box: Box, margin: int) -> Box:
        left, top, right, bottom = (
            n * side // _WHOLE for n, side in zip(box, page.size * 2, strict=True)
        )
        return left - margin, top - margin, right + margin, bottom + margin

    margin = max(page.size) // 200 + 1
    left, top, right, bottom = pixels(_bounding_box(words), margin)
    left, top = min(max(0, left), page.width - 1), min(max(0, top), page.height - 1)
    right, bottom = max(left + 1, min(right, page.width)), max(top + 1, min(bottom, page.height))
    crop = page.crop((left, top, right, bottom))
    for word in words:
        if any(occurrences(text, word.text) for text in doubtful if text):
            a, b, c, d = pixels(word.box, margin // 3)
            box = (a - left, b - top, c - left, d - top)
            ImageDraw.Draw(crop).rectangle(box, outline=_DOUBT, width=margin // 5 + 1)
    crop = crop.rotate(_upright_angle(words), expand=True)
    zoom = _LEGIBLE / max(1, _type_size(words) * min(page.size) / _WHOLE)
    if zoom > 1.3:
        crop = ImageOps.scale(crop, min(zoom, 4))
    crop.thumbnail((_WIDEST, 2 * _WIDEST))
    saved = BytesIO()
    crop.save(saved, "JPEG", quality=60)
    return saved.getvalue()


def _upright_angle(words: list[Word]) -> int:
    """The rotation that makes the text upright, from the direction in which its words follow."""
    steps = [
        (b[0] + b[2] - a[0] - a[2], b[1] + b[3] - a[1] - a[3])
        for a, b in pairwise(word.box for word in words)
    ]
    if len(steps) < 3:
        return 0
    across, down = map(median, zip(*steps, strict=True))
    if abs(across) >= abs(down):
        return 0 if across >= 0 else 180
    is_tall = median((w.box[3] - w.box[1]) / max(1, w.box[2] - w.box[0]) for w in words) > 1
    return (90 if down > 0 else 270) if is_tall else 0
