"""From images of pages to words in their places."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from referee.ingest.document import Reading
from referee.ingest.sheet import Sheet

if TYPE_CHECKING:
    from PIL.Image import Image


def read_pages(pages: Iterable[tuple[int, Image] | Sheet], reading: Reading) -> Iterator[Sheet]:
    """Read numbered images, a few at a time and in order. A Sheet passes through in its place."""
    from referee.ingest.ocr import pool  # here, so that looking for Tesseract loads no OpenCV

    return pool.read_pages(pages, reading)
