"""Scans and photos: JPEG, PNG, WebP, BMP, GIF, HEIC, and TIFF of one page or many."""

from pathlib import Path

from PIL import Image, ImageOps, ImageSequence

from referee.errors import UnreadableFileError
from referee.ingest import layout
from referee.ingest.document import Document, Reading
from referee.ingest.ocr import read_pages


def read(path: Path, reading: Reading) -> Document:
    try:
        with Image.open(path) as image:
            frames = enumerate(ImageSequence.Iterator(image), 1)
            pages = ((number, ImageOps.exif_transpose(frame)) for number, frame in frames)
            count = getattr(image, "n_frames", 1)
            return layout.document(read_pages(pages, reading), count, reading)
    except OSError as error:
        raise UnreadableFileError(f"{path.name} is a damaged image. Copy it again.") from error
