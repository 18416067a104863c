"""Display named numbers, notes and corrections."""

from collections.abc import Iterator

from rich.console import Group, RenderableType, group
from rich.table import Table

from referee.api.referee import Referee
from referee.api.upkeep.reports import CorrectionReport, NoteReport, NumberReport
from referee.cli.views.citation import STANDINGS
from referee.cli.views.parts import Hanging, brief, counted, plain, spaced

_STATES = {
    "applied": ("", ""),
    "not_needed": (" (not needed: the text now reads so)", "dim"),
    "unfit": (" (no longer fits)", "yellow"),
}


def numbers(game: str, listed: list[NumberReport]) -> RenderableType:
    if not listed:
        return plain(f'{game} has no named numbers. Put it in words: referee note {game} "TEXT"')
    table = Table(box=None, pad_edge=False)
    table.add_column("Name", no_wrap=True)
    table.add_column("Value", justify="right", no_wrap=True)
    table.add_column("Rule")
    table.add_column("Standing")
    for each in listed:
        is_plain = each.standing not in ("house_rule", "unknown")
        table.add_row(
            plain(each.name, "cyan"),
            plain("?" if each.value is None else each.value, "" if is_plain else "bold yellow"),
            plain(each.title),
            plain(_standing(each), "dim" if is_plain else "yellow"),
        )
    return Group(table, "", plain(f"To change one: referee set {game} NAME=VALUE", "dim"))


def _standing(number: NumberReport) -> str:
    if number.standing == "house_rule":
        return "filled in" if number.default is None else f"house rule, not {number.default}"
    return "unreadable" if number.value is None else STANDINGS[number.standing].en


def changed(names: list[str], listed: list[NumberReport]) -> Group:
    known = {each.name: each for each in listed}
    lines = []
    for name in names:
        if number := known.get(name):
            value = "?" if number.value is None else number.value
            message = plain(f" ({_standing(number)}) · {number.title}", "not bold")
            lines.append(Hanging("", plain(f"{name} = {value}", "bold") + message, "  "))
        else:
            lines.append(Hanging("", plain(f"{name} was taken back.")))
    return Group(*lines)


@group()  # lazy: the passages are only looked up if it is shown
def notes(referee: Referee, game: str, listed: list[NoteReport]) -> Iterator[RenderableType]:
    def lines(note: NoteReport) -> Iterator[RenderableType]:
        yield Hanging(f"{plain(note.id)}  ", plain(note.text), style="cyan")
        beside = {each.id: each for each in (referee.show(game, id).passage for id in note.about)}
        hints = [f"Shown beside {each.id}: {brief(each.text, 70)}" for each in beside.values()]
        for hint in hints or ["Questions find it. To show it beside a rule too, give --about."]:
            yield Hanging(" " * (len(note.id) + 2), plain(hint, "dim"))

    if not listed:
        yield plain(f'{game} has no notes. To add one: referee note {game} "TEXT"')
    yield from spaced(map(lines, listed))


def correction(made: CorrectionReport) -> list[RenderableType]:
    is_everywhere = made.action in ("replace_all", "name")
    where = counted(made.count, "place") if is_everywhere else made.passage
    message = plain(made.summary) + plain(f" · {where}", "dim") + plain(*_STATES[made.state])
    lines: list[RenderableType] = [Hanging(f"{plain(made.id)}  ", message, style="cyan")]
    if made.state == "unfit":
        was = plain(f"Made in {made.file or 'the book'}, on: {brief(made.text, 110)}", "dim")
        lines.append(Hanging(" " * (len(made.id) + 2), was))
    return lines + [Hanging("  ! ", plain(remark), style="yellow") for remark in made.remarks]


def corrections(game: str, listed: list[CorrectionReport]) -> RenderableType:
    if not listed:
        return plain(f"{game} has no corrections. To go through its doubts: referee review {game}")
    return Group(*(line for each in listed for line in correction(each)))


def unfit(game: str, listed: list[CorrectionReport]) -> list[RenderableType]:
    if not listed:
        return []
    return [
        plain("These corrections no longer fit. They are kept, and change nothing:", "yellow"),
        *(line for each in listed for line in correction(each)),
        plain(f"To drop one: referee correct {game} --remove ID", "dim"),
    ]
