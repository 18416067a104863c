"""From a document's blocks to its passages: `shape`, then `cut`."""

from itertools import groupby
from threading import Lock

from referee.ingest import nlp
from referee.ingest.cleanup import Cleaner
from referee.ingest.cleanup.lexicon import lexicon
from referee.ingest.document import Block, Document
from referee.ingest.structure import cards, columns, debris, headings, paragraphs, rows
from referee.ingest.structure.levels import with_levels
from referee.ingest.structure.passages import passages
from referee.ingest.structure.units import units
from referee.library.source import LONGEST_PASSAGE, Passage
from referee.text.words import LANGUAGES

__all__ = ["cut", "prepare", "shape"]

_LOADING = Lock()  # photos are read side by side


def prepare(paragraphs: list[str], language: str) -> None:
    """Load now what cutting these blocks will need."""
    with _LOADING:
        if language in LANGUAGES:
            lexicon(language).spellings("")
        if any(len(text) > LONGEST_PASSAGE for text in paragraphs):
            nlp.pipeline()


def shape(document: Document) -> list[Block]:
    """The real blocks of a plain text. Any other document only gains its headings' levels."""
    if not document.plain:
        return with_levels(document.blocks)
    lines = [line for block in document.blocks for line in block.lines]
    cleaner = Cleaner(lines, document.language)
    blocks: list[Block] = []
    for tabbed, runs in groupby(document.blocks, key=rows.is_tabbed):
        if tabbed:
            blocks += (row for run in runs for row in rows.tabbed_rows(run, cleaner.speller))
        else:
            blocks += _prose(list(runs), cleaner)
    return with_levels(headings.find_titles(rows.keyed_rows(blocks)))


def _prose(runs: list[Block], cleaner: Cleaner) -> list[Block]:
    words = cleaner.speller.lexicon if cleaner.speller else None
    strips = paragraphs.strips_of(runs)
    scattered = paragraphs.is_scattered(strips)
    debris.mark_debris(strips, words, cleaner.damaged)
    if words and cleaner.damaged:
        strips = columns.untangle(strips, words)
    blocks = paragraphs.paragraphs(strips, scattered)
    return cards.as_cards(blocks) if scattered and cards.is_deck(blocks) else blocks


def cut(
    blocks: list[Block], language: str, vocabulary: frozenset[str] = frozenset()
) -> list[Passage]:
    """Clean passages, with every field but `id` and `rules`. `vocabulary` is never corrected."""
    blocks = [block for block in blocks if block.lines]
    cleaner = Cleaner([line for block in blocks for line in block.lines], language, vocabulary)
    return [passage for unit in units(blocks, cleaner) for passage in passages(unit, cleaner)]
