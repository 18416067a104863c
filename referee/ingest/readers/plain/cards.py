"""Recognise a text that is a deck of cards, and cut it into cards."""

from itertools import pairwise
from statistics import median

from referee.ingest import prose
from referee.ingest.cleanup.typography import unmarked
from referee.ingest.document import Card, Margin, Text
from referee.library.source import LONGEST_PASSAGE

_FEWEST_BLOCKS, _FEWEST_TITLES = 6, 3
_LONGEST_TITLE, _LONGEST_SCENE = 60, 100  # characters


def is_deck(blocks: list[Text]) -> bool:
    """Whether the blocks are many short texts, each under at most its own title."""
    kept = [block for block in blocks if not isinstance(block, Margin)]
    if len(kept) < _FEWEST_BLOCKS or any(len(block.text) > LONGEST_PASSAGE for block in kept):
        return False
    titles = [at for at, block in enumerate(kept) if _is_title(block)]
    if len(titles) < _FEWEST_TITLES:
        return False
    return median(below - above - 1 for above, below in pairwise(titles)) <= 1


def as_cards(blocks: list[Text]) -> list[Text]:
    result: list[Text] = []
    unfinished: Text | None = None  # a card that has only begun
    for block in blocks:
        if isinstance(block, Margin):
            result.append(block)
            continue
        if unfinished and not _is_title(block):
            unfinished.lines += block.lines
            card = unfinished
        else:
            card = Card(list(block.lines))
            result.append(card)
        unfinished = card if _is_unfinished(card) else None
    return result


def _is_title(block: Text) -> bool:
    text = block.text.strip()
    first = text.partition(" ")[0]
    return len(text) < _LONGEST_TITLE and (prose.is_capitals(text) or prose.is_capitals(first))


def _is_unfinished(card: Text) -> bool:
    """Whether it holds only a title, a stray line, or an exclamation that sets the scene."""
    text = unmarked(card.text)
    scene = text.endswith("!") and len(text) < _LONGEST_SCENE and "." not in text
    return scene or (len(card.lines) == 1 and (_is_title(card) or not prose.ends_sentence(text)))
