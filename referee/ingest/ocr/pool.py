"""One Tesseract a core, with only a few pages in memory at once."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

from PIL.Image import Image

from referee.ingest.document import Reading
from referee.ingest.ocr import tesseract
from referee.ingest.ocr.page import read_page
from referee.ingest.sheet import Sheet


def read_pages(pages: Iterable[tuple[int, Image] | Sheet], reading: Reading) -> Iterator[Sheet]:
    cores = os.cpu_count() or 1
    waiting: deque[Future[Sheet] | Sheet] = deque()
    installation = None
    with ThreadPoolExecutor(cores) as pool:
        for page in pages:
            if isinstance(page, Sheet):
                waiting.append(page)
            else:
                installation = installation or tesseract.require(reading.language)
                waiting.append(pool.submit(read_page, *page, reading.language))
            if len(waiting) > cores:
                yield _done(waiting.popleft())
        yield from map(_done, waiting)


def _done(page: Future[Sheet] | Sheet) -> Sheet:
    return page if isinstance(page, Sheet) else page.result()
