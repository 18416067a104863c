"""The second part of `referee review`: confirm or drop each checker read from the rulebook."""

from rich.console import Group

from referee.answering.derived.choices import DerivedCheckerReport
from referee.api.referee import Referee
from referee.cli import terminal
from referee.cli.views import derived
from referee.cli.views.parts import plain
from referee.errors import UsageError

_PROMPT = "Is that the rule? confirm, drop, skip, quit > "
_REPLIES = {
    "confirm": ("c", "confirm", "y", "yes", "o", "oui"),
    "drop": ("d", "drop", "n", "no", "non"),
    "skip": ("", "s", "skip"),
    "quit": ("q", "quit", "exit"),
}


def go_through(referee: Referee, game: str, waiting: list[DerivedCheckerReport]) -> None:
    """Each choice is saved at once. Raises EOFError on "quit"."""
    for place, report in enumerate(waiting, 1):
        title = plain(f"{place} of {len(waiting)}: a rule read from the book", "bold")
        terminal.show(Group(title, *derived.checker(report)))
        match _reply():
            case "confirm":
                referee.confirm_checkers(game, report.id)
                terminal.show("Confirmed.")
            case "drop":
                referee.drop_checkers(game, report.id)
                terminal.show("Dropped.")
            case "quit":
                raise EOFError
        print()


def _reply() -> str:
    while True:
        typed = terminal.read(_PROMPT).strip().lower()
        if meant := next((name for name, said in _REPLIES.items() if typed in said), None):
            return meant
        told = "Type confirm, drop, skip or quit. To change a rule: referee checker new."
        if not terminal.is_interactive():  # the lines after it would answer for other rules
            raise UsageError(told)
        terminal.complain(told)
