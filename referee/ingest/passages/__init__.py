"""Cut a document into the passages that answers cite."""

from threading import Lock

from referee.ingest.cleanup.cleaner import Cleaner
from referee.ingest.cleanup.lexicon import lexicon
from referee.ingest.document import Document
from referee.ingest.passages.asides import mark_asides
from referee.ingest.passages.kinds import mark_kinds
from referee.ingest.passages.merging import merge_rules
from referee.ingest.passages.paragraphs import with_prose
from referee.ingest.passages.splitting import clean_and_split, sentencizer
from referee.ingest.passages.units import units
from referee.library.source import Passage
from referee.text.words import LANGUAGES

_LOADING = Lock()  # photos are read in parallel


def passages_of(document: Document, vocabulary: frozenset[str] = frozenset()) -> list[Passage]:
    """Return clean passages, without `id` and `rules`. `vocabulary` is never corrected."""
    cleaner = Cleaner(document.lines(), document.language, vocabulary, document.plain)
    document = mark_asides(with_prose(document), cleaner)
    mark_kinds(document)
    document = merge_rules(document)
    return [part for unit in units(document, cleaner) for part in clean_and_split(*unit, cleaner)]


def preload(language: str | None) -> None:
    """Load now what a book in this language will need, so that it is done while OCR runs."""
    with _LOADING:
        if language in LANGUAGES:
            lexicon(language).spellings("")
        lexicon("en")  # any book may have English words
        sentencizer()
