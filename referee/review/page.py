"""Build a self-contained HTML page that shows each passage beside its crop of the original."""

import re
import shlex
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from referee.library.anchoring import changed_runs
from referee.library.source import BY_HAND, NAMED, Passage, Source
from referee.review.crops import Original
from referee.review.doubts import REASONS, TELLING, unnamed_icons

_TEMPLATE = Path(__file__).with_suffix(".html")
_TOKEN = re.compile(r"\w+")


@dataclass(frozen=True)
class _Row:
    passage: Passage
    pieces: list[tuple[str, str, str]]  # text, how it is marked, and why
    crops: list[str]


@dataclass(frozen=True)
class _Icon:
    placeholder: str
    count: int
    first: Passage
    crop: str  # empty if its file has no pages


def page(
    game: str,
    name: str,
    originals: list[tuple[Source, Path]],
    unfit: list[str],
    password: str | None,
) -> str:
    files = []
    for source, path in originals:
        original = Original(path, password)
        rows = [_row(passage, original) for passage in source.passages]
        icons = list(_icons(source, original))
        files.append({"source": source, "rows": rows, "icons": icons, "is_lost": original.failure})
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    passages = [passage for source, _ in originals for passage in source.passages]
    environment.filters["quoted"] = shlex.quote
    return environment.from_string(_TEMPLATE.read_text("utf-8")).render(
        game=game, name=name, files=files, passages=passages, unfit=unfit, reasons=REASONS
    )


def _icons(source: Source, original: Original) -> Iterator[_Icon]:
    for icon, count in unnamed_icons(source).items():
        having = (passage for passage in source.passages if icon in passage.text)
        first = min(having, key=lambda passage: len(passage.text) < TELLING)
        yield _Icon(icon, count, first, b64encode(original.icon(first, icon) or b"").decode())


def _row(passage: Passage, original: Original) -> _Row:
    crops = original.crops(passage.words, {doubt.text for doubt in passage.doubts})
    marks = [("", "")] * len(passage.text)
    for start, end, mark in _marks(passage):
        marks[start:end] = [mark] * len(marks[start:end])
    pieces = [
        ("".join(char for char, _ in run), mark, why)
        for (mark, why), run in groupby(zip(passage.text, marks, strict=True), lambda pair: pair[1])
    ]
    return _Row(passage, pieces, [b64encode(crop).decode() for crop in crops])


def _marks(passage: Passage) -> Iterator[tuple[int, int, tuple[str, str]]]:
    """The spans to highlight: words that differ from the raw text, then the doubts."""
    read, now = _TOKEN.findall(passage.raw), list(_TOKEN.finditer(passage.text))
    typed = (edit.new for edit in passage.edits if edit.reason in (BY_HAND, NAMED))
    yours = set(_TOKEN.findall(" ".join(typed)))
    for removed, added in changed_runs(read, [word[0] for word in now]):
        for word in now[added]:
            why = f"Read as: {' '.join(read[removed]) or 'nothing'}"
            yield *word.span(), ("yours" if word[0] in yours else "edit", why)
    for doubt in passage.doubts:
        why = f"Perhaps: {', '.join(doubt.candidates)}" if doubt.candidates else "In doubt"
        yield doubt.start, doubt.end, ("doubt", why)
