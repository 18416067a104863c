"""Read photos in parallel: each is one page, and so keeps only one core busy."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from referee.ingest import readers
from referee.ingest.gather import InputFile
from referee.ingest.threads import run_ahead

T = TypeVar("T")


def read_in_order(
    files: Sequence[InputFile], read: Callable[[InputFile], T]
) -> Iterator[tuple[InputFile, Callable[[], T]]]:
    """Yield each file with a function that returns `read(file)`, or raises its error.

    Only photos are read ahead: PDFium is single-threaded, and a PDF may prompt for a password.
    """
    jobs = ((partial(read, found), readers.is_photo(found.path)) for found in files)
    return zip(files, run_ahead(jobs), strict=True)
