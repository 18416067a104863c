"""What the referee says of its library and its checkers. These keys are public."""

from typing import Any, Literal

from referee.api.answer import Citation, Result
from referee.library.source import Doubt, Edit, Kind, Scope, Source


class SourceReport(Result, kw_only=True):
    file: str
    language: str
    pages: int | None
    passages: int
    linked: int  # digest rules that it states
    corrections: int
    doubts: int
    tables: list[str]
    warnings: list[str]

    @classmethod
    def of(cls, source: Source) -> "SourceReport":
        passages = source.passages
        return cls(
            file=source.file,
            language=source.language,
            pages=source.pages,
            passages=len(passages),
            linked=len({rule for passage in passages for rule in passage.rules}),
            corrections=sum(len(passage.edits) for passage in passages),
            doubts=sum(len(passage.doubts) for passage in passages),
            tables=list({passage.entry.table: None for passage in passages if passage.entry}),
            warnings=list(source.warnings),
        )


class Ingested(Result, kw_only=True):
    path: str
    game: str
    change: Literal["added", "replaced", "unchanged"]
    source: SourceReport


class Failure(Result):
    path: str
    message: str
    exit_code: int


class IngestReport(Result):
    ingested: list[Ingested]
    failures: list[Failure]


class GameReport(Result, kw_only=True):
    id: str
    name: str
    aliases: list[str]
    built_in: bool
    checkers: int
    rules: int  # of its digest that the printed text states
    linked: int  # of those, the ones found in the user's files
    sources: list[SourceReport]
    problems: list[str]


class InputReport(Result, kw_only=True):
    name: str
    label: str
    takes: str
    required: bool
    default: Any


class CheckerReport(Result, kw_only=True):
    id: str
    title: str
    rule: str
    inputs: list[InputReport]


class ExportedPassage(Result, kw_only=True):
    id: str
    kind: Kind
    heading: str | None
    text: str
    file: str
    page: int | None
    lines: tuple[int, int] | None
    doubts: tuple[Doubt, ...]
    section: tuple[str, ...]
    scope: Scope | None
    rules: list[str]
    raw: str
    edits: tuple[Edit, ...]


class Export(Result):
    game: str
    name: str
    passages: list[ExportedPassage]


class Context(Result, kw_only=True):
    """A passage among its neighbours."""

    game: str
    before: list[Citation]
    passage: Citation
    after: list[Citation]
    raw: str | None
    edits: tuple[Edit, ...]


class Check(Result):
    """One thing that `doctor` looked at."""

    name: str
    finding: str
    exit_code: int = 0
