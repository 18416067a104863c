"""The options that a reader takes."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class ReadOptions:
    language: str | None = None  # None: detect it
    password: str | None = None
    cache: Path | None = None  # a folder for pages already read by OCR
    progress: Callable[[int, int], None] = lambda done, pages: None
    # Called with a scan's language, if it is known, while OCR is busy with the last pages.
    preload: Callable[[str | None], None] = lambda language: None
    name: str = ""  # the file's name in the library, which may be the only name of its table
