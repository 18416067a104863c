"""Set aside what is no part of the rules: OCR's noise, printer's marks, adverts and credits."""

import re
from collections import Counter
from collections.abc import Iterator

from referee.ingest import prose
from referee.ingest.cleanup.cleaner import Cleaner
from referee.ingest.cleanup.stray_marks import is_noise
from referee.ingest.cleanup.typography import unmarked
from referee.ingest.document import Block, Card, Document, Margin, Table, Text, texts_of
from referee.ingest.passages import boilerplate
from referee.ingest.passages.paragraphs import Prose

_LEGIBLE = 70  # OCR's confidence, from which a word is no noise


class Noise(Margin):
    """Marks that are no text."""


def mark_asides(document: Document, cleaner: Cleaner) -> Document:
    """Turn such blocks into margins, so that a false heading opens no section."""
    blocks = document.blocks()
    texts = [text for text in texts_of(blocks) if not isinstance(text, Margin)]
    found = {id(texts[at]) for at in boilerplate.find(list(map(_plain, texts)))}

    found |= {id(block) for block in _labels_and_credits(document)}

    def marked(block: Block) -> Block:
        if isinstance(block, Table):
            return block
        if prose.is_slug(_plain(block)) or _is_only_noise(block, cleaner.of(block.lines)):
            return Noise(block.lines)
        return Margin(block.lines) if id(block) in found and not isinstance(block, Card) else block

    return document.with_blocks(map(marked, blocks))


def _labels_and_credits(document: Document) -> Iterator[Prose]:
    """Yield the figures and letters that stand alone, and what is under a title of credits."""
    is_announced = False
    for headings, block in document.walk():
        if not isinstance(block, Prose):
            continue
        is_credit = any(boilerplate.is_credits_title(_plain(each)) for each in headings[-2:])
        is_value = is_announced and (not block.look or (block.look.is_body and block.look.gap < 2))
        if (boilerplate.is_label(block.plain) and not (block.level or is_value)) or (
            is_credit and not boilerplate.is_about_play(block.plain)
        ):
            yield block
        is_announced = block.plain.endswith(":")


def _plain(block: Text) -> str:
    return block.plain if isinstance(block, Prose) else unmarked(block.text)


def _is_only_noise(block: Text, cleaner: Cleaner) -> bool:
    text = _plain(block)
    if not re.search(r"[^\W_]", text):
        return True
    tokens = text.split()
    if len(tokens) > 12 and 2 * max(Counter(filter(str.isalpha, tokens)).values(), default=0) > len(
        tokens
    ):
        return True  # an ornament, read as one word over and over
    words = [word for line in block.lines for word in line.words]
    if not cleaner.speller or (words and min(word.confidence for word in words) >= _LEGIBLE):
        return False
    lexicon = cleaner.speller.lexicon
    if isinstance(block, Margin) and not words:
        return 3 * sum(is_noise(line.text, lexicon) for line in block.lines) >= len(block.lines)
    return cleaner.damaged and not prose.is_capitals(text) and is_noise(text, lexicon)
