"""Reports and errors that several upkeep operations build."""

import unicodedata
from collections.abc import Iterable, Sequence

from referee.answering.rulebook import Rulebook
from referee.api.upkeep.reports import CorrectionReport, SourceReport
from referee.errors import UsageError
from referee.library.correcting import Placement
from referee.library.indexing import Entry
from referee.library.source import READING, Source
from referee.review.doubts import unnamed_icons
from referee.text.spelling import did_you_mean

_MOST_PAGES = 10  # named in a message
_DELETED = "{old} is a decoration"
_SUMMARIES = {
    "replace": "“{old}” → “{new}”",
    "replace_all": "“{old}” → “{new}” throughout",
    "name": "{old} is “{new}”",
    "accept": "“{old}” accepted as it is",
    "split": "split before “{old}”",
    "merge": "merged with the next passage",
    "title": "titled “{new}”",
    "mark": "marked as {new}",
    "link": "linked to {new}",
    "unlink": "unlinked from {new}",
}


def source_report(source: Source) -> SourceReport:
    passages, icons = source.passages, unnamed_icons(source)
    return SourceReport(
        file=source.file,
        role=source.role,
        language=source.language,
        pages=source.pages,
        passages=len(passages),
        linked=len({rule for passage in passages for rule in passage.rules}),
        edits=sum(len(passage.edits) for passage in passages),
        doubts=sum(len(passage.doubts) for passage in passages) - icons.total() + len(icons),
        tables=list({passage.entry.table: None for passage in passages if passage.entry}),
        warnings=list(source.warnings),
        outdated=source.reading < READING,
        failed_pages=list(source.failed_pages),
    )


def correction_report(placement: Placement) -> CorrectionReport:
    made = placement.correction
    summary = _DELETED if made.action == "name" and not made.new else _SUMMARIES[made.action]
    return CorrectionReport(
        id=made.id,
        action=made.action,
        old=made.old,
        new=made.new,
        file=made.file,
        passage=placement.passage or made.passage,
        text=made.text,
        state=placement.state,
        summary=summary.format(old=made.old, new=made.new),
        count=placement.count,
    )


def unfit_reports(placements: Iterable[Placement]) -> list[CorrectionReport]:
    """The corrections that no longer have a place in the sources."""
    return [correction_report(each) for each in placements if each.state == "unfit"]


def pages_named(pages: Sequence[int]) -> str:
    listed = ", ".join(map(str, pages[:_MOST_PAGES])) + "…" * (len(pages) > _MOST_PAGES)
    return f"Page {listed}" if len(pages) == 1 else f"Pages {listed}"


def nothing_ingested(game: str) -> UsageError:
    return UsageError(f"Nothing of {game} was ingested: run `referee ingest FILE`.")


def known_source(game: str, typed: str, files: list[str]) -> str:
    if (file := unicodedata.normalize("NFC", typed)) not in files:
        raise UsageError(
            f"{game} has no source “{typed[:100]}”.{did_you_mean(typed, files)} "
            f"`referee games {game}` lists them."
        )
    return file


def find_entry(rulebook: Rulebook, id: str) -> Entry:
    """A passage, by its id or its rule's."""
    rule = id.removeprefix(f"{rulebook.id}.")
    if entry := rulebook.index.with_id(id) or next(iter(rulebook.stating(rule)), None):
        return entry
    raise no_passage(rulebook.id, id, rulebook.game.digest.rules)


def no_passage(game: str, typed: str, known: Iterable[str]) -> UsageError:
    hint = did_you_mean(typed.removeprefix(f"{game}."), known)
    return UsageError(
        f"{game} has no passage “{typed[:100]}”.{hint} Each answer gives its passages' ids."
    )
