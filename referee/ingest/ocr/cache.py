"""Pages already read, kept by their content. A cache that fails only costs time."""

import hashlib
import uuid
from contextlib import suppress
from pathlib import Path

import msgspec
import numpy as np
from msgspec.structs import replace

from referee.ingest.ocr.view import Array
from referee.ingest.sheet import Placed, Sheet

VERSION = 3  # raise it with any change to how a page is prepared or read


def entry(folder: Path, grey: Array, language: str | None, tesseract: str) -> Path:
    digest = hashlib.sha256(repr((VERSION, tesseract, language, grey.shape)).encode())
    digest.update(np.ascontiguousarray(grey).data)
    return folder / f"{digest.hexdigest()}.json"


def load(file: Path, number: int) -> Sheet | None:
    """The page, under the number that it has this time."""
    try:
        sheet = msgspec.json.decode(file.read_bytes(), type=Sheet)
    except (OSError, ValueError, msgspec.DecodeError):
        return None

    def renumbered(words: list[Placed]) -> list[Placed]:
        return [replace(placed, word=replace(placed.word, page=number)) for placed in words]

    cards = [renumbered(card) for card in sheet.cards]
    return replace(sheet, number=number, words=renumbered(sheet.words), cards=cards)


def store(file: Path, sheet: Sheet) -> None:
    draft = file.with_suffix(f".{uuid.uuid4().hex}.tmp")
    with suppress(OSError):
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(msgspec.json.encode(sheet))
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)
