"""Show the checkers that were read from a rulebook, each in a sentence beside its rule."""

import textwrap
from collections.abc import Iterator

from rich.console import Group, RenderableType

from referee.answering.derived.choices import DerivedCheckerReport
from referee.cli.views.citation import header
from referee.cli.views.parts import Hanging, counted, plain, spaced

_LONGEST_QUOTE = 400  # characters
_MOST_NAMED = 6  # at the end of an ingest
_STATES = {
    "unconfirmed": ("not yet confirmed", "yellow"),
    "confirmed": ("confirmed", "green"),
    "rejected": ("no rulings: {reason}", "red"),
    "dropped": ("dropped", "dim"),
    "replaced": ("replaced by a checker of yours", "dim"),
}


def checker(report: DerivedCheckerReport) -> list[RenderableType]:
    state, style = _STATES[report.state]
    name = plain(report.id.partition(".")[2], "cyan")
    lines = [
        Hanging("", name + plain(f" ({state.format(reason=report.reason)})", style)),
        Hanging("  ", plain(report.says, "bold")),
    ]
    if report.assumes:
        lines.append(Hanging("  ", plain(f"Assuming: {'; '.join(report.assumes)}")))
    if report.examples:
        lines.append(Hanging("  ", plain("It agrees with the book's own example.")))
    lines += [Hanging("  ", header(each, "en")) for each in report.citations[:1]]
    quote = textwrap.shorten(report.quote, _LONGEST_QUOTE, placeholder="…")
    return [*lines, Hanging("  │ ", plain(quote), "  │ ")]


def listing(game: str, reports: list[DerivedCheckerReport]) -> Group:
    title = plain(f"Read from the rulebook: {counted(len(reports), 'checker')}", "bold")
    advice = f"To keep or stop one: referee checker confirm|drop {game} NAME"
    return Group(*spaced([[title], *map(checker, reports), [plain(advice)]]))


def summary(game: str, reports: list[DerivedCheckerReport]) -> Iterator[RenderableType]:
    """What a game can compute, for the end of an ingest."""
    ruling = [each for each in reports if each.state in ("unconfirmed", "confirmed")]
    if not ruling:
        return
    yield plain(f"{game} can now compute {counted(len(ruling), 'rule')}:", "bold")
    # Those with the most numbers are tables and sums, the ones that players will want most.
    said = dict.fromkeys(each.says for each in sorted(ruling, key=lambda each: -len(each.numbers)))
    for each in list(said)[:_MOST_NAMED]:
        yield Hanging("  ", plain(textwrap.shorten(each, 96, placeholder="…")), "    ")
    yield Hanging("  ", plain(f"To check them against the book: referee checker list {game}"))
