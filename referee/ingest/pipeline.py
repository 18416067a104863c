"""The stages, in order: read, shape, find dice tables, clean and cut, link."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from referee.ingest import dice_tables, readers, structure
from referee.ingest.document import Document
from referee.ingest.link import link
from referee.ingest.options import ReadOptions
from referee.library.source import Passage, Source
from referee.rules.digest import Digest
from referee.text.language import language_of
from referee.text.words import spans, words

_FEWEST_LINKS = 3
_SHARE_LINKED = 0.35  # of a file's passages or of a digest's rules, for it to be that game's


def read(path: Path, options: ReadOptions) -> Document:
    document = readers.read(path, replace(options, preload=structure.prepare))
    sample = " ".join(block.text[:2000] for block in document.blocks[:500])
    language = options.language or document.language or language_of(sample) or "en"
    document.language = {"fra": "fr", "eng": "en"}.get(language, language)
    blocks, gaps = dice_tables.find(structure.shape(document))
    return replace(document, blocks=blocks, warnings=document.warnings + gaps)


def recognise(documents: Iterable[Document], digests: Mapping[str, Digest]) -> str | None:
    """The game whose rules these are, if it is one that we have a digest of."""
    passages = [
        Passage(kind="rule", text=block.text, raw="")
        for document in documents
        for block in document.blocks
        if block.role not in ("heading", "margin")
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


def to_source(document: Document, file: str, sha256: str, digest: Digest) -> Source:
    language = document.language or "en"
    passages = structure.cut(document.blocks, language, _vocabulary(digest))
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
        language=language,
        pages=document.pages,
        warnings=tuple(document.warnings),
        passages=passages,
    )


def _vocabulary(digest: Digest) -> frozenset[str]:
    texts = (
        text for rule in digest.rules.values() for text in (*rule.cues, rule.title.fr, *rule.names)
    )
    return frozenset(word[0].lower() for text in texts for word in spans(text))


Draft = Document  # former name
finish = to_source  # former name
