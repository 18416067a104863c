"""Display one doubt under review, with its context, its candidates and the possible replies."""

from io import BytesIO

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from referee.api.upkeep.reports import DoubtReport
from referee.cli.views.citation import header
from referee.cli.views.parts import Hanging, plain
from referee.review.doubts import REASONS

_AROUND = 150  # characters on each side
_PICTURE = 24  # pixels along its longer side
_REPLIES = {
    "TEXT": "the right text, or an icon's name (=TEXT if it is one of the words below)",
    "#1, #2…": "one of the candidate words (a number is typed as it is)",
    "a, accept": "it is right as it is",
    "d, delete": "it is debris, or a decoration",
    "s, skip, Enter": "leave it for later",
    "p, page": "see it on the printed page",
    "u, undo": "take back your last change",
    "OLD -> NEW": "correct other words of this passage",
    "split WORDS": "start a new passage at these words",
    "merge": "join the next passage to this one",
    "title TEXT": "give the passage a title",
    "boilerplate": "it is no rule: never answer with it",
    "link RULE": "it states this rule (unlink RULE: it does not)",
    "q, quit": "stop here; each step is already saved",
}


def doubt(item: DoubtReport, place: int, total: int) -> Group:
    span, number, text = item.doubt, item.number, item.passage.text
    what = REASONS[span.reason] if span else "a number that the text has lost"
    title = plain(f"{place} of {total}: {what}", "bold")
    if item.count > 1:
        title += plain(f", in {item.count} places", "not bold")
    if item.affects_ruling:
        title += plain(", which affects a ruling", "yellow")
    quoted = plain(text)
    if span:
        before, after = text[: span.start], text[span.end :]
        shown = span.text[1:-1] if span.reason == "icon" else span.text
        before = before if len(before) < _AROUND else "…" + before[-_AROUND:].partition(" ")[2]
        after = after if len(after) < _AROUND else after[:_AROUND].rpartition(" ")[0] + "…"
        quoted = plain(before) + plain(f"[[{shown}]]", "bold reverse") + plain(after)
    lines: list[RenderableType] = [
        title,
        Hanging("  ", header(item.passage, "en")),
        Hanging("  │ ", quoted, "  │ "),
    ]
    if number:
        remark = f"{number.caveat or ''} The number that you type sets {number.name}."
        lines.append(Hanging("  ! ", plain(remark.strip()), style="yellow"))
    if span and span.candidates:
        labelled = [f"{label} {each}" for label, each in labels(item).items()]
        listed = "   ".join(labelled) or " or ".join(span.candidates)
        lines.append(Hanging("  ", plain(f"Perhaps: {listed}")))
    return Group(*lines)


def picture(png: bytes) -> Group:
    """A small picture in half blocks, each of which shows two pixels."""
    from PIL import Image, ImageOps  # only an icon needs it

    image = ImageOps.contain(Image.open(BytesIO(png)), (_PICTURE, _PICTURE))
    colours = [f"#{pixel}" for pixel in image.tobytes().hex(" ", 3).split()]
    rows = [colours[at : at + image.width] for at in range(0, len(colours), image.width)]
    return Group(
        *(
            Text.assemble("    ", *(("▀", f"{a} on {b}") for a, b in zip(*pair, strict=True)))
            for pair in zip(rows[::2], rows[1::2], strict=False)
        )
    )


def labels(item: DoubtReport) -> dict[str, str]:
    """The candidates by label. Numbers have none, since a label would pass for a value."""
    span = item.doubt
    if not span or item.number or span.reason == "digit" or any(map(str.isdigit, span.candidates)):
        return {}
    return {f"#{n}": each for n, each in enumerate(span.candidates, 1)}


def prompt(item: DoubtReport) -> str:
    if item.number:
        return "The number, or skip, quit, help > "
    if item.doubt and item.doubt.reason == "icon":
        return "Its name, or page, delete, skip, quit, help > "
    return "The right text, or accept, skip, quit, help > "


def replies() -> Table:
    table = Table.grid(padding=(0, 2))
    for typed, meaning in _REPLIES.items():
        table.add_row(plain(f"  {typed}", "cyan"), plain(meaning))
    return table
