"""An ingest's progress and its closing report."""

from rich.console import Group, RenderableType
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

from referee.api.reports import IngestReport, SourceReport
from referee.cli import terminal
from referee.cli.views.parts import Hanging, counted, plain, spaced


def progress_bar() -> Progress:
    console = terminal.console(stderr=True)
    return Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )


def report(done: IngestReport) -> Group:
    return Group(
        *spaced(
            [
                plain(f"{each.source.file} → {each.game}", "bold") + plain(f" ({each.change})"),
                *source(each.source),
            ]
            for each in done.ingested
        )
    )


def source(read: SourceReport) -> list[RenderableType]:
    figures = [
        *([counted(read.pages, "page")] if read.pages else []),
        counted(read.passages, "passage"),
        f"{counted(read.linked, 'rule')} linked",
        f"{counted(read.corrections, 'correction')} made",
        f"{counted(read.doubts, 'doubt')} left",
    ]
    lines: list[RenderableType] = [Hanging("  ", plain(", ".join(figures)))]
    if read.tables:
        lines.append(Hanging("  ", plain(f"Dice tables: {'; '.join(read.tables)}"), "    "))
    return lines + [Hanging("  ! ", plain(warning), style="yellow") for warning in read.warnings]
