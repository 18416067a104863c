"""One Tesseract a core, with only a few pages in memory at once."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

import cv2
from PIL.Image import Image

from referee.ingest.document import Reading
from referee.ingest.ocr import cache, tesseract
from referee.ingest.ocr.grey import grey
from referee.ingest.ocr.page import read_page
from referee.ingest.ocr.recognition import Language
from referee.ingest.ocr.view import Array
from referee.ingest.sheet import Sheet

_CODES = {pack: code for code, pack in tesseract.PACKS.items()}


def read_pages(pages: Iterable[tuple[int, Image] | Sheet], reading: Reading) -> Iterator[Sheet]:
    cv2.setNumThreads(0)  # the pages already take every core
    given = _CODES.get(reading.language or "", reading.language)
    language = Language(given, given is not None)
    cores = _cores()
    waiting: deque[Future[Sheet] | Sheet] = deque()
    installation = None

    def read(number: int, pixels: Array, version: str) -> Sheet:
        nonlocal language
        file = reading.cache and cache.entry(reading.cache, pixels, given, version)
        if not (sheet := file and cache.load(file, number)):
            try:
                sheet = read_page(number, pixels, language)
            except tesseract.TesseractFailure as failure:
                problem = (
                    f"{failure}. Ingest the file again, which reads only the pages that are "
                    "missing; if this one still fails, scan it anew or reinstall Tesseract."
                )
                return Sheet(number, pixels.shape[1], pixels.shape[0], [], True, problem=problem)
            if file:
                cache.store(file, sheet)
        if sheet.language:  # the likeliest for the next pages
            language = language._replace(code=sheet.language)
        return sheet

    pool = ThreadPoolExecutor(cores)
    try:
        for page in pages:
            if isinstance(page, Sheet):
                waiting.append(page)
            else:
                installation = installation or tesseract.require(given)
                waiting.append(pool.submit(read, page[0], grey(page[1]), installation.version))
            # A few in hand, so that one slow page does not leave the other cores idle.
            while waiting and (len(waiting) > 2 * cores or isinstance(waiting[0], Sheet)):
                yield _done(waiting.popleft())
        while waiting:
            yield _done(waiting.popleft())
    finally:
        pool.shutdown(cancel_futures=True)


def _cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def _done(page: Future[Sheet] | Sheet) -> Sheet:
    return page if isinstance(page, Sheet) else page.result()
