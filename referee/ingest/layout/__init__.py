"""From words in their places to blocks in reading order."""

from collections.abc import Iterable
from itertools import groupby

from referee.ingest.document import Block, Document, Line, Reading
from referee.ingest.sheet import Placed, Sheet


def document(sheets: Iterable[Sheet], pages: int, reading: Reading) -> Document:
    """Lay out each sheet as it comes."""
    found = Document([], pages)
    reading.progress(0, pages)
    for done, sheet in enumerate(sheets, 1):
        for _, words in groupby(sheet.words, lambda placed: placed.paragraph):
            found.blocks.append(Block(_lines(words)))
        found.blocks += [Block(_lines(card), "card") for card in sheet.cards if card]
        if sheet.problem or not (sheet.words or sheet.cards):
            found.warnings.append(f"Page {sheet.number}: {sheet.problem or 'no text was found.'}")
        found.language = found.language or sheet.language
        reading.progress(done, pages)
    return found


def _lines(words: Iterable[Placed]) -> list[Line]:
    lines = [tuple(p.word for p in line) for _, line in groupby(words, lambda p: p.line)]
    return [Line(" ".join(w.text for w in line), page=line[0].page, words=line) for line in lines]
