"""Run the stages of ingest: file → `Document` → complete tables → passages → `Source`."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from referee.ingest import readers
from referee.ingest.document import Document, Heading, Margin, texts_of
from referee.ingest.options import ReadOptions
from referee.ingest.passages import passages_of, preload
from referee.ingest.passages.link import link
from referee.ingest.readers.limits import within_memory
from referee.ingest.tables import complete_tables
from referee.library.source import READING, Passage, Source
from referee.rules.digest import Digest
from referee.text.words import spans, words

_FEWEST_LINKS = 3
_SHARE_LINKED = 0.35  # of a file's passages or of a digest's rules, for it to be that game's


@within_memory()
def read(path: Path, options: ReadOptions) -> Document:
    """Read a file into its tree. This does not depend on the game that it belongs to."""
    return complete_tables(readers.read(path, replace(options, preload=_preload)))


def _preload(language: str | None) -> None:
    preload(language)
    import_module("referee.ingest.derive")


def recognise(documents: Iterable[Document], digests: Mapping[str, Digest]) -> str | None:
    """Return the game whose rules these are, if it is one that we have a digest of."""
    passages = [
        Passage(kind="rule", text=block.text, raw="")
        for document in documents
        for block in texts_of(document.blocks())
        if not isinstance(block, Heading | Margin)
    ]

    def evidence(game: str) -> float:
        stated = [rules for rules in link(passages, digests[game]) if rules]
        printed = sum(bool(rule.cues) for rule in digests[game].rules.values())
        if len(stated) < min(_FEWEST_LINKS, max(1, len(passages))):
            return 0
        # A long book holds many cues by chance, so it must state more of the digest.
        return max(len(stated) / len(passages), len(stated) / printed - 0.3)

    scores = {game: evidence(game) for game in digests}
    return max(
        (g for g in scores if scores[g] >= _SHARE_LINKED), key=scores.__getitem__, default=None
    )


@within_memory()
def to_source(document: Document, file: str, sha256: str, digest: Digest) -> Source:
    """Cut a document into the passages to store, each with its id and its digest's rules."""
    passages = passages_of(document, _vocabulary(digest))
    seen: Counter[str] = Counter()
    for passage, rules in zip(passages, link(passages, digest), strict=True):
        # From the raw words, so that an id outlives moved lines and a better clean-up.
        content = " ".join(words(passage.raw)) or passage.raw
        seen[content] += 1
        passage.id = hashlib.sha256(f"{file}\n{content}\n{seen[content]}".encode()).hexdigest()[:10]
        passage.rules = rules
        known = [digest.rules[rule] for rule in rules]
        passage.scope = passage.scope or next((rule.scope for rule in known if rule.scope), None)
    return Source(
        file=file,
        sha256=sha256,
        language=document.language or "en",
        pages=document.pages,
        reading=READING,
        warnings=tuple(document.warnings),
        failed_pages=tuple(document.failed_pages),
        passages=passages,
    )


def _vocabulary(digest: Digest) -> frozenset[str]:
    """The digest's words, which the clean-up must not correct."""
    texts = (
        text for rule in digest.rules.values() for text in (*rule.cues, rule.title.fr, *rule.names)
    )
    return frozenset(word[0].lower() for text in texts for word in spans(text))
