"""Read scans and photos: JPEG, PNG, WebP, BMP, GIF, HEIC, and TIFF of one page or many."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import pi_heif
from PIL import ExifTags, Image, ImageOps

from referee.errors import UnreadableFileError
from referee.ingest import layout
from referee.ingest.document import Document
from referee.ingest.ocr.pool import read_pages
from referee.ingest.options import ReadOptions
from referee.ingest.page import Page
from referee.ingest.readers import limits

MAX_PIXELS = 210_000_000  # a page: the largest phone photos have 200 million, A3 at 600 dpi 70

_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "GIF", "TIFF", "HEIF", "AVIF")
_ENOUGH = 4000  # pixels along the short side: a JPEG of twice that is decoded smaller
_NO_PAGE = 0b101  # the flags of a TIFF's frame that is a preview or a mask
_DAMAGED = "The image is damaged or cut short. Copy, download or scan it again."
_TOO_LARGE = (
    f"The image is too large: the limit is {MAX_PIXELS // 10**6} megapixels a page. "
    "Scan it at 300 dpi, or reduce it."
)

pi_heif.register_heif_opener()
# Pillow refuses at twice its limit, which would leave out the largest photos.
Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS and max(Image.MAX_IMAGE_PIXELS, MAX_PIXELS // 2)


def read(path: Path, options: ReadOptions) -> Document:
    with path.open("rb") as file:
        image, frames = open_pages(file)
        return layout.lay_out(read_pages(decoded(image, frames), options), len(frames), options)


def open_pages(file: BinaryIO) -> tuple[Image.Image, list[int]]:
    """Open an image without decoding it, and list the frames that are its pages."""
    with _decoding():
        image = Image.open(file, formats=_FORMATS)
    _check_size(image)
    return image, page_frames(image)


def page_frames(image: Image.Image) -> list[int]:
    """List the frames that are pages. Only a TIFF has several: a photo's others are previews."""
    if image.format != "TIFF":
        return [image.tell()]
    frames: list[int] = []
    for frame in range(limits.PAGES + 1):
        try:
            with _decoding():
                try:
                    image.seek(frame)
                except EOFError:
                    return frames or [0]
                is_page = not image.getexif().get(ExifTags.Base.NewSubfileType, 0) & _NO_PAGE
        except UnreadableFileError:
            return [*frames, frame]  # to be reported in its place
        if is_page:
            frames.append(frame)
    raise limits.too_many_pages()


def decoded(
    image: Image.Image, frames: list[int], first: int = 1
) -> Iterator[tuple[int, Image.Image] | Page]:
    """Yield the pages, numbered from `first`. If all are damaged, the last raises its error."""
    lost = 0
    for number, frame in enumerate(frames, first):
        try:
            yield number, _page(image, frame)
        except UnreadableFileError as error:
            lost += 1
            if lost == len(frames):
                raise
            yield Page(number, 1, 1, [], problem=str(error), failed=True)
    image.close()  # which frees its pixels, while OCR works on a grey copy


def _page(image: Image.Image, frame: int) -> Image.Image:
    """Decode a frame, turned as a viewer would show it."""
    with _decoding():
        image.seek(frame)
        _check_size(image)
        image.draft("L", (_ENOUGH, _ENOUGH))
        image.load()
    page = image.copy() if image.format == "TIFF" else image  # its next frame takes its place
    # If only its EXIF is damaged, the text shows which way is up.
    with suppress(UnreadableFileError), _decoding():
        ImageOps.exif_transpose(page, in_place=True)
    return page


def _check_size(image: Image.Image) -> None:
    if image.width * image.height > MAX_PIXELS:
        raise UnreadableFileError(_TOO_LARGE)


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        yield
    except (UnreadableFileError, MemoryError):
        raise
    except Image.DecompressionBombError as error:
        raise UnreadableFileError(_TOO_LARGE) from error
    except Exception as error:  # each decoder has errors of its own, of a dozen types
        raise UnreadableFileError(_DAMAGED) from error
