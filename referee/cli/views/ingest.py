"""Display an ingest's progress bar and its closing report."""

from rich.console import Group, RenderableType
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

from referee.api.upkeep.reports import IngestReport, SourceReport
from referee.cli import terminal
from referee.cli.views import derived
from referee.cli.views.house import unfit
from referee.cli.views.parts import Hanging, counted, plain, spaced

_ROLES = {"errata": "kept as errata", "faq": "kept as a FAQ"}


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
    files = (
        [
            plain(f"{each.source.file} → {each.game}", "bold") + plain(f" ({each.change})"),
            *source(each.source),
        ]
        for each in done.ingested
    )
    computed = (derived.summary(game, each) for game, each in done.derived.items())
    lost = (unfit(game, each) for game, each in done.unfit.items())
    warnings = [f"{game}: {said}" for game, each in done.warnings.items() for said in each]
    stale = {each.game: None for each in done.ingested if each.source.outdated}
    warnings += (
        f"An earlier release read it. To redo it: referee ingest --again {g}" for g in stale
    )
    warned = (Hanging("! ", plain(each), style="yellow") for each in warnings)
    return Group(*spaced([*files, *computed, *lost, warned]))


def source(read: SourceReport) -> list[RenderableType]:
    figures = [
        *([counted(read.pages, "page")] if read.pages else []),
        counted(read.passages, "passage"),
        *([_ROLES[read.role]] if read.role in _ROLES else []),
        *([f"{counted(read.linked, 'rule')} linked"] if read.linked else []),
        f"{counted(read.edits, 'correction')} made",
        f"{counted(read.doubts, 'doubt')} left",
    ]
    lines: list[RenderableType] = [Hanging("  ", plain(", ".join(figures)))]
    if read.tables:
        lines.append(Hanging("  ", plain(f"Dice tables: {'; '.join(read.tables)}"), "    "))
    return lines + [Hanging("  ! ", plain(warning), style="yellow") for warning in read.warnings]
