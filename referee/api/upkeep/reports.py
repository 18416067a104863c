"""The reports that upkeep operations return. Their keys are public."""

from typing import Literal

from msgspec import field

from referee.answering.answer import Citation, Result
from referee.answering.derived.choices import DerivedCheckerReport
from referee.library.actions import State
from referee.library.changes import Action
from referee.library.source import Doubt, Edit, Kind, Role, Scope
from referee.rules.ruling import Standing

IngestChange = Literal["added", "replaced", "unchanged"]


class SourceReport(Result, kw_only=True):
    file: str
    role: Role
    language: str
    pages: int | None
    passages: int
    linked: int  # digest rules that it states
    edits: int  # made by the clean-up
    doubts: int
    tables: list[str]
    warnings: list[str]
    outdated: bool = False  # an earlier release read it, and `ingest --again` would do better
    failed_pages: list[int] = field(default_factory=list)  # that are tried again with the file


class NumberReport(Result, kw_only=True):
    name: str
    value: int | None  # that rulings use; None: it is unreadable, and is asked for
    default: int | None  # without a house rule
    standing: Standing
    rule: str
    title: str  # of that rule
    caveat: str | None


class NoteReport(Result, kw_only=True):
    id: str
    text: str
    about: list[str]  # the passages and rules that it is shown beside


class CorrectionReport(Result, kw_only=True):
    id: str
    action: Action
    old: str
    new: str
    file: str  # that it was made on
    passage: str  # where it stands now or, if it is unfit, where it stood
    text: str  # of the passage, before it
    state: State
    summary: str
    count: int = 1  # of the places that it changes, if it holds throughout a book
    remarks: list[str] = field(default_factory=list)  # on a new correction: its effect on rulings


class DoubtReport(Result, kw_only=True):
    """A doubtful span, a named number that is missing from the text, or both at once."""

    passage: Citation
    doubt: Doubt | None
    number: NumberReport | None
    affects_ruling: bool
    count: int = 1  # of its places: an icon is listed once for its whole file


class Review(Result, kw_only=True):
    game: str
    doubts: list[DoubtReport]  # the most important first
    unfit: list[CorrectionReport]
    derived: list[DerivedCheckerReport] = field(default_factory=list)  # that await the owner's word


class Removal(Result, kw_only=True):
    """What is deleted with a game, or with one of its files."""

    game: str
    sources: list[str]
    numbers: int = 0
    notes: int = 0
    corrections: int = 0
    others: list[str] = field(default_factory=list)  # files of the user's own, such as checkers


class RestoredGame(Result):
    game: str
    change: Literal["added", "merged", "unchanged", "failed"]
    remarks: list[str]


class Ingested(Result, kw_only=True):
    path: str
    game: str
    change: IngestChange
    source: SourceReport


class Failure(Result):
    path: str
    message: str
    exit_code: int


class IngestReport(Result):
    ingested: list[Ingested]
    failures: list[Failure]
    unfit: dict[str, list[CorrectionReport]]  # by game: corrections that have lost their place
    # By game: the same of notes, numbers and own checkers.
    warnings: dict[str, list[str]] = field(default_factory=dict)
    derived: dict[str, list[DerivedCheckerReport]] = field(default_factory=dict)  # by game


class GameReport(Result, kw_only=True):
    id: str
    name: str
    aliases: list[str]
    built_in: bool
    checkers: int
    rules: int  # of its digest that the printed text states
    linked: int  # of those, the ones found in the user's files
    sources: list[SourceReport]
    numbers: int  # that the players have set
    notes: int
    corrections: int
    warnings: list[str]  # the user's changes that no longer apply
    problems: list[str]
    advice: str | None = None  # what `ingest --again` would do for it, if anything


class ExportedPassage(Result, kw_only=True):
    id: str
    kind: Kind
    heading: str | None
    our_title: str | None  # of a card, from the digest
    text: str
    file: str
    page: int | None
    lines: tuple[int, int] | None
    doubts: tuple[Doubt, ...]
    role: Role
    section: tuple[str, ...]
    columns: tuple[str, ...]  # the header of the table that it is a row of
    dice: str | None  # of that table
    scope: Scope | None
    rules: list[str]
    raw: str
    edits: tuple[Edit, ...]
    cells: tuple[str, ...] = ()  # of a row, matching `columns`
    language: str = ""


class Export(Result):
    game: str
    name: str
    passages: list[ExportedPassage]
    numbers: list[NumberReport]  # those that the players have set
    notes: list[NoteReport]


class Context(Result, kw_only=True):
    """A passage among its neighbours."""

    game: str
    before: list[Citation]
    passage: Citation
    after: list[Citation]
    raw: str | None
    edits: tuple[Edit, ...]


class ExcerptLine(Result):
    number: int | None  # in a text file
    text: str
    marked: bool


class MarkedPage(Result, kw_only=True):
    """A picture of the original, with one passage marked."""

    game: str
    passage: Citation
    pages: list[int]  # that it shows; none for a file that has no pages
    excerpt: list[ExcerptLine]  # of such a file
    path: str  # of the picture
    original: str  # the path of the library's copy of the file


class Check(Result):
    """One thing that `doctor` looked at."""

    name: str
    finding: str
    exit_code: int = 0
