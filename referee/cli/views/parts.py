"""Text helpers that the views share: literal text, hanging indents, spacing and plurals."""

from collections.abc import Iterable

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.text import Text

from referee.text.encoding import printable


def plain(text: object, style: str = "") -> Text:
    """Text that is shown as it is: neither markup nor an escape code in it has any effect."""
    return Text(printable(str(text)), style)


class Hanging:
    """Text with a hanging indent. `lead` starts its first line, and `each` the later ones."""

    def __init__(self, lead: str, text: Text, each: str | None = None, style: str = "dim") -> None:
        self.lead, self.text, self.style = lead, text, style
        self.each = " " * len(lead) if each is None else each

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        lead = max(len(self.lead), len(self.each))
        lines = self.text.wrap(console, max(20, options.max_width - lead), overflow="fold")
        for place, line in enumerate(lines):
            line.rstrip()
            yield Text.assemble((self.each if place else self.lead, self.style), line)


def spaced(groups: Iterable[Iterable[RenderableType]]) -> list[RenderableType]:
    """The groups that hold anything, with a blank line between them."""
    parts: list[RenderableType] = []
    for group in groups:
        if lines := list(group):
            parts += ["", *lines] if parts else lines
    return parts


def brief(text: str, most: int) -> str:
    """The text, cut at a word if it has over `most` characters."""
    return text if len(text) <= most else f"{text[:most].rsplit(' ', 1)[0]}…"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
