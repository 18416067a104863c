"""A photo is one page and takes one core, so those of a folder are read side by side."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from referee.ingest import readers
from referee.ingest.gather import Found

T = TypeVar("T")


def readings(
    files: Iterable[Found], read: Callable[[Found], T]
) -> Iterator[tuple[Found, Callable[[], T]]]:
    """Each file in order, with a call that gives what `read` makes of it, or raises its error.

    Other files are read only at that call: PDFium has one thread, and may need a password.
    """
    waiting: deque[tuple[Found, Callable[[], T]]] = deque()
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
