"""Read a file's pages in parallel: one Tesseract a core, and few pages in memory at once."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

import cv2
from PIL.Image import Image

from referee.ingest.ocr import cache, tesseract
from referee.ingest.ocr.geometry import Array
from referee.ingest.ocr.greyscale import to_grey
from referee.ingest.ocr.page import read_page
from referee.ingest.ocr.recognition import LanguageHint
from referee.ingest.options import ReadOptions
from referee.ingest.page import Page
from referee.ingest.threads import run_ahead


def read_pages(pages: Iterable[tuple[int, Image] | Page], options: ReadOptions) -> Iterator[Page]:
    """Run OCR on numbered images and yield the pages in order. A `Page` passes through as is."""
    cv2.setNumThreads(0)  # the pages already take every core
    given = tesseract.CODES.get(options.language or "", options.language)
    language = LanguageHint(given, given is not None)
    installation: tesseract.Installation | None = None

    def read(number: int, pixels: Array, version: str) -> Page:
        nonlocal language
        file = options.cache and cache.path_for(options.cache, pixels, given, version)
        if not (result := file and cache.load(file, number)):
            try:
                result = read_page(number, pixels, language)
            except tesseract.TesseractFailure as failure:
                problem = (
                    f"{failure}. Ingest the file again, which reads only the pages that are "
                    "missing; if this one still fails, scan it anew or reinstall Tesseract."
                )
                return Page(number, pixels.shape[1], pixels.shape[0], [], True, problem=problem)
            if file:
                cache.store(file, result)
        if result.language:  # the likeliest for the next pages
            language = language._replace(code=result.language)
        return result

    def job(page: tuple[int, Image] | Page) -> tuple[Callable[[], Page], bool]:
        nonlocal installation
        if isinstance(page, Page):
            return lambda: page, False
        installation = installation or tesseract.require(given)
        return partial(read, page[0], to_grey(page[1]), installation.version), True

    for result in run_ahead(map(job, pages)):
        yield result()
