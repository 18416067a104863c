"""Read photos in parallel: each is one page, and so keeps only one core busy."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from referee.ingest import readers
from referee.ingest.gather import InputFile

T = TypeVar("T")


def read_in_order(
    files: Iterable[InputFile], read: Callable[[InputFile], T]
) -> Iterator[tuple[InputFile, Callable[[], T]]]:
    """Yield each file with a function that returns `read(file)`, or raises its error.

    Only photos are read ahead: PDFium is single-threaded, and a PDF may prompt for a password.
    """
    waiting: deque[tuple[InputFile, Callable[[], T]]] = deque()
    cores = os.cpu_count() or 1
    pool = ThreadPoolExecutor(cores)
    try:
        for found in files:
            is_photo = readers.is_photo(found.path)
            waiting.append(
                (found, pool.submit(read, found).result if is_photo else partial(read, found))
            )
            if len(waiting) > cores:
                yield waiting.popleft()
        yield from waiting
    finally:
        pool.shutdown(cancel_futures=True)
