"""Display the games, a removal, a restore, a passage in its context, and `doctor`'s checks."""

from rich.console import Group, RenderableType
from rich.table import Table

from referee.api.upkeep.reports import Check, Context, GameReport, Removal, RestoredGame
from referee.cli.views.citation import quote
from referee.cli.views.ingest import source
from referee.cli.views.parts import Hanging, counted, plain, spaced
from referee.text.words import Language


def games(reports: list[GameReport]) -> Group:
    table = Table(box=None, pad_edge=False)
    table.add_column("Game", overflow="fold")
    table.add_column("Sources", overflow="fold")
    for column in ("Checkers", "Linked", "Doubts", "Yours"):
        table.add_column(column, justify="right", no_wrap=True)
    for report in reports:
        files = [each.file for each in report.sources]
        sources = ", ".join(files) if len(files) < 3 else counted(len(files), "file")
        table.add_row(
            plain(report.id, "cyan"),
            plain("damaged", "red") if report.problems else plain(sources or "our digest alone"),
            str(report.checkers or ""),
            f"{report.linked}/{report.rules}" if report.rules else "",
            str(sum(each.doubts for each in report.sources) or ""),
            str(report.numbers + report.notes + report.corrections or ""),
        )
    problems = (line for each in reports for line in _problems(each))
    return Group(*spaced([[table], problems, _advice(reports)]))


def game(report: GameReport) -> Group:
    facts = [f"id: {report.id}"]
    if report.aliases:
        facts.append(f"also called: {', '.join(report.aliases)}")
    if report.checkers:
        facts.append(counted(report.checkers, "checker"))
    if report.rules:
        facts.append(f"{report.linked} of {report.rules} rules found in your files")
    if own := _user_changes(report):
        facts.append(f"yours: {own}")
    top: list[RenderableType] = [plain(report.name, "bold")]
    top += (Hanging("  ", plain(fact)) for fact in facts)
    sources = ([plain(each.file, "cyan"), *source(each)] for each in report.sources)
    return Group(*spaced([top, *sources, _problems(report), _advice([report])]))


def _problems(report: GameReport) -> list[RenderableType]:
    return [
        *(Hanging("! ", plain(problem), style="red") for problem in report.problems),
        *(Hanging("! ", plain(warning), style="yellow") for warning in report.warnings),
    ]


def _advice(reports: list[GameReport]) -> list[RenderableType]:
    advised = [each for each in reports if each.advice]
    if len(advised) < 2:
        return [plain(each.advice) for each in advised]
    return [
        plain(
            f"An earlier release read {', '.join(each.id for each in advised)}. For whole rules, "
            "tables and icons, with all your changes kept: referee ingest --again GAME"
        )
    ]


def _user_changes(report: GameReport | Removal) -> str:
    counts = {"number": report.numbers, "note": report.notes, "correction": report.corrections}
    return ", ".join(counted(count, noun) for noun, count in counts.items() if count)


def removal(lost: Removal, lead: str) -> Group:
    items = [f"{file}, and the library's copy of its original" for file in lost.sources]
    items += [f"what you added: {own}"] if (own := _user_changes(lost)) else []
    items = [*items, *lost.others] or ["the names that you gave it"]
    return Group(
        plain(f"{lead}, from {lost.game}:"), *(Hanging("  - ", plain(item)) for item in items)
    )


def restored(games: list[RestoredGame], remarks: list[str]) -> Group:
    lines: list[RenderableType] = []
    for each in games:
        style = "red" if each.change == "failed" else "yellow"
        lines.append(plain(each.game, "bold") + plain(f" ({each.change})"))
        lines += (Hanging("  ! ", plain(remark), style=style) for remark in each.remarks)
    return Group(*lines or ["The backup holds no game."], *map(plain, remarks))


def context(shown: Context, language: Language) -> Group:
    edits = [
        Hanging("  ", plain(f"{edit.old!r} → {edit.new!r}") + plain(f" ({edit.reason})", "dim"))
        for edit in shown.edits
    ]
    doubts = [
        Hanging("  ? ", plain(f"{doubt.text!r} ({doubt.reason}) {', '.join(doubt.candidates)}"))
        for doubt in shown.passage.doubts
    ]
    return Group(
        *spaced(
            [
                *(quote(each, language, "dim") for each in shown.before),
                quote(shown.passage, language, "bold"),
                *(quote(each, language, "dim") for each in shown.after),
                edits + doubts,
            ]
        )
    )


def checks(found: list[Check]) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    for check in found:
        state = plain("fix", "bold red") if check.exit_code else plain("ok", "green")
        table.add_row(state, plain(check.name), plain(check.finding))
    return table
