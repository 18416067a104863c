"""Render a ruling's bar charts and grids."""

from rich.console import RenderableType
from rich.text import Text

from referee.cli.views.parts import Hanging, plain
from referee.rules.ruling import Chart, Drawing

_LONGEST_BAR = 30
_STYLES = {"": "", "lost": "bold red", "noted": "bold yellow", "faint": "dim"}


def figure(drawn: Chart | Drawing) -> list[RenderableType]:
    title = Hanging("  ", plain(drawn.title, "italic"))
    return [title, *(_bars(drawn) if isinstance(drawn, Chart) else _grid(drawn))]


def _bars(chart: Chart) -> list[RenderableType]:
    most = max((bar.value for bar in chart.bars), default=0) or 1
    width = max((len(bar.label) for bar in chart.bars), default=0)
    return [
        plain(f"  {bar.label:>{width}} ")
        + Text("█" * round(_LONGEST_BAR * bar.value / most), "green" if bar.marked else "cyan")
        + plain(f" {bar.text}", "bold" if bar.marked else "")
        for bar in chart.bars
    ]


def _grid(drawing: Drawing) -> list[RenderableType]:
    widths: dict[int, int] = {}
    for row in drawing.rows:
        for column, square in enumerate(row):
            widths[column] = max(widths.get(column, 0), len(square.text))
    rows: list[RenderableType] = [
        Text("  ")
        + Text(" ").join(
            plain(square.text.center(widths[column]), _STYLES[square.mark])
            for column, square in enumerate(row)
        )
        for row in drawing.rows
    ]
    return rows + ([Hanging("  ", plain(drawing.legend, "dim"))] if drawing.legend else [])
