"""Run slow jobs in threads, one for each core, and give their results in order."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from threading import RLock
from typing import TypeVar

T = TypeVar("T")

# Held for every call to PDFium, which crashes on two at once, even for different files.
PDFIUM = RLock()


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def run_ahead(jobs: Iterable[tuple[Callable[[], T], bool]]) -> Iterator[Callable[[], T]]:
    """Yield a function for each job, which returns its result or raises its error.

    A job given with True starts early, in a thread. Any other runs when its function is called.
    """
    waiting: deque[Callable[[], T]] = deque()
    pool = ThreadPoolExecutor(count := cores())
    try:
        for job, in_thread in jobs:
            waiting.append(_started(pool, job) if in_thread else job)
            if len(waiting) > 2 * count:  # enough that one slow job leaves no core idle
                yield waiting.popleft()
        yield from waiting
    finally:
        pool.shutdown(cancel_futures=True)


def _started(pool: ThreadPoolExecutor, job: Callable[[], T]) -> Callable[[], T]:
    try:
        return pool.submit(job).result
    except RuntimeError:  # there is no memory for another thread
        return job
