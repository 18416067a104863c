"""A cache of OCR results, keyed by the page's pixels. Its failures are ignored."""

import hashlib
from contextlib import suppress
from pathlib import Path

import msgspec
import numpy as np
from msgspec.structs import replace

from referee.ingest.ocr.geometry import Array
from referee.ingest.page import Page, PlacedWord
from referee.library import files

VERSION = 5  # raise it with any change to how a page is prepared or read


def path_for(folder: Path, grey: Array, language: str | None, tesseract: str) -> Path:
    digest = hashlib.sha256(repr((VERSION, tesseract, language, grey.shape)).encode())
    digest.update(np.ascontiguousarray(grey).data)
    return folder / f"{digest.hexdigest()}.json"


def load(file: Path, number: int) -> Page | None:
    """The cached page, renumbered as `number`; None if it is missing or damaged."""
    try:
        page = msgspec.json.decode(file.read_bytes(), type=Page)
    except (OSError, ValueError, msgspec.DecodeError):
        return None

    def renumbered(words: list[PlacedWord]) -> list[PlacedWord]:
        return [replace(placed, word=replace(placed.word, page=number)) for placed in words]

    cards = [renumbered(card) for card in page.cards]
    return replace(page, number=number, words=renumbered(page.words), cards=cards)


def store(file: Path, page: Page) -> None:
    with suppress(OSError):
        files.write(file, msgspec.json.encode(page))
