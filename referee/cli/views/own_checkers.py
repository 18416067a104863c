"""Print the reports of `referee checker`. Paths are not wrapped, so that they can be copied."""

from referee.answering.own_checkers.writing import NewChecker, OwnCheckerReport
from referee.cli import terminal
from referee.cli.views.parts import Hanging, counted, plain
from referee.text.encoding import printable

NONE = "You have no checker in this game. Start one: referee checker new GAME PASSAGE NAME"


def show_new(made: NewChecker) -> None:
    _say("  ", made.quote)
    task = f"It is a copy of {made.copy_of}. Edit" if made.copy_of else "Fill in"
    print(f"\n{task} this file:\n  {printable(made.path)}")
    print(f"Then run:\n  referee checker test {made.id.replace('.', ' ')}")


def show_tested(reports: list[OwnCheckerReport]) -> None:
    for report in reports:
        _say(
            "", f"{report.id}: {_summary(report)}", "bold red" if report.mistakes else "bold green"
        )
        if report.mistakes or report.warnings:
            print(f"  {printable(report.path)}")
        for each in (*report.mistakes, *report.warnings):
            _say("  - ", ": ".join(filter(None, (each.key, each.message))))


def show_listed(reports: list[OwnCheckerReport]) -> None:
    for report in reports:
        title = f" ({report.title})" if report.title else ""
        _say("", f"{report.id}{title}: {_summary(report)}", "red" if report.mistakes else "")
        print(f"  {printable(report.path)}")
    if not reports:
        _say("", NONE)
    elif any(each.mistakes for each in reports):
        _say("", f"To see what to mend: referee checker test {reports[0].id.split('.')[0]}")


def _summary(report: OwnCheckerReport) -> str:
    if report.mistakes:
        return f"no rulings, {counted(len(report.mistakes), 'mistake')} to mend."
    if report.warnings:
        return f"it rules, but is not reached by {counted(len(report.warnings), 'question')}."
    return f"ready, {counted(report.cases, 'case')} passed."


def _say(lead: str, text: str, style: str = "") -> None:
    terminal.show(Hanging(lead, plain(text, style)))
