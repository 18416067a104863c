"""Run slow jobs in threads, one for each core, and give their results in order."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from threading import RLock
from typing import Any, TypeVar

T = TypeVar("T")

# Held for every call to PDFium, which crashes on two at once, even for different files.
PDFIUM = RLock()
_UNFINISHED: set[Future[Any]] = set()  # of all pools, since a photo's pages have their own


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def cores_to_use() -> int:
    """For one job: every core once no other job waits for one, since they will soon be idle."""
    return cores() if all(job.running() for job in _UNFINISHED.copy()) else 1


def run_ahead(
    jobs: Iterable[tuple[Callable[[], T], bool]], meanwhile: Callable[[], None] = lambda: None
) -> Iterator[Callable[[], T]]:
    """Yield a function for each job, which returns its result or raises its error.

    A job given with True starts early, in a thread. Any other runs when its function is called.
    `meanwhile` is called before each of the last few, when no job is left to hand out.
    """
    waiting: deque[Callable[[], T]] = deque()
    pool = ThreadPoolExecutor(count := cores())
    try:
        for job, in_thread in jobs:
            waiting.append(_started(pool, job) if in_thread else job)
            if len(waiting) > 2 * count:  # enough that one slow job leaves no core idle
                yield waiting.popleft()
        for result in waiting:
            meanwhile()
            yield result
    finally:
        pool.shutdown(cancel_futures=True)


def _started(pool: ThreadPoolExecutor, job: Callable[[], T]) -> Callable[[], T]:
    try:
        future = pool.submit(job)
    except RuntimeError:  # there is no memory for another thread
        return job
    _UNFINISHED.add(future)
    future.add_done_callback(_UNFINISHED.discard)
    return future.result
