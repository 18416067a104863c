"""Render a list of checkers, or one checker with its inputs."""

from rich.console import Group
from rich.table import Table

from referee.answering.checker_reports import CheckerReport
from referee.cli.views.parts import plain
from referee.text.phrase import Phrase
from referee.text.words import Language

_DEFAULT = Phrase("; by default {default}", " ; par défaut {default}")
_OPTIONAL = Phrase("; optional", " ; facultatif")


def listing(checkers: list[CheckerReport]) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    for checker in checkers:
        table.add_row(plain(checker.id, "cyan"), plain(checker.title))
    return table


def inputs(checker: CheckerReport, language: Language) -> Group:
    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    for input in checker.inputs:
        takes, default = input.takes, input.default
        if default not in (None, (), []):
            default = str(default).lower() if isinstance(default, bool) else default
            takes += _DEFAULT.say(language, default=default)
        elif not input.required:
            takes += _OPTIONAL[language]
        described = plain(f"{input.label}\n") + plain(takes, "dim")
        table.add_row(plain(f"  {input.name}", "cyan"), described)
    usage = [f"{each.name}=…" for each in checker.inputs if each.required]
    command = plain(" ".join(["referee rule", checker.id, *usage]), "dim")
    return Group(plain(checker.title, "bold"), command, "", table)
