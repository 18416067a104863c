"""OCR: from images of pages to words with their boxes.

`pool` reads a file's pages in parallel, through `cache`. For one page, `page` runs `deskew` and
`cards`, then `recognition` (`background`, `line_filter`, `two_passes`, `noise`), then `word_boxes`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from referee.ingest.options import ReadOptions
from referee.ingest.page import Page

if TYPE_CHECKING:
    from PIL.Image import Image


def read_pages(pages: Iterable[tuple[int, Image] | Page], options: ReadOptions) -> Iterator[Page]:
    """Read numbered images, a few at a time and in order. A Sheet passes through in its place."""
    from referee.ingest.ocr import pool  # here, so that looking for Tesseract loads no OpenCV

    return pool.read_pages(pages, options)
