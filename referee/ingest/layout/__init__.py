"""From words in their places to blocks in reading order."""

from collections import Counter
from collections.abc import Iterable, Iterator

from referee.ingest import prose
from referee.ingest.document import (
    Block,
    Document,
    Heading,
    Item,
    Margin,
    Paragraph,
    Text,
    nest,
    texts_of,
)
from referee.ingest.layout.headings import levels
from referee.ingest.layout.margins import running_heads
from referee.ingest.layout.page import Laid, lay_out
from referee.ingest.options import ReadOptions
from referee.ingest.page import Page

_NOTHING = "No text was found. If there is some, scan it again, flat and at 300 dpi."


def document(sheets: Iterable[Page], pages: int, options: ReadOptions) -> Document:
    """Lay out each sheet as it comes, then settle what takes several pages to see."""
    laid: list[Laid] = []
    warnings = []
    languages: Counter[str] = Counter()
    options.progress(0, pages)
    for done, sheet in enumerate(sheets, 1):
        page = list(lay_out(sheet))
        laid += page
        words = len(sheet.words) + sum(map(len, sheet.cards))
        if sheet.problem or not words:
            warnings.append(f"Page {sheet.number}: {sheet.problem or _NOTHING}")
        if sheet.language and words:
            languages[sheet.language] += words
            options.preload([text.text for text in texts_of(x.block for x in page)], sheet.language)
        options.progress(done, pages)
    laid = _with_margins(laid, pages)
    headings = [(x.block, x.look) for x in laid if x.look and isinstance(x.block, Heading)]
    ranks = levels([look for _, look in headings], by_ocr=bool(languages))
    for (heading, _), level in zip(headings, ranks, strict=True):
        heading.level = level
    language = max(languages, key=languages.__getitem__, default=None)
    return Document(nest(_rejoined(laid)), language, pages, warnings=warnings)


def _with_margins(laid: list[Laid], pages: int) -> list[Laid]:
    """Turn the running heads into margins."""
    at_edge = [
        (x.block, x.on_top) for x in laid if isinstance(x.block, Text) and x.on_top is not None
    ]
    margins = {id(block): Margin(block.lines) for block in running_heads(at_edge, pages)}
    return [x._replace(block=margins.get(id(x.block), x.block)) for x in laid]


def _rejoined(laid: list[Laid]) -> Iterator[Block]:
    """Rejoin each paragraph that the end of a column or a page cut in mid-sentence."""
    unfinished: Text | None = None
    size = 0.0  # of its type
    for current in laid:
        block = current.block
        is_alike = not current.aside and 0.85 * size < current.size < 1.18 * size
        if (
            unfinished
            and is_alike
            and isinstance(block, Paragraph)
            and _continues(unfinished, block)
        ):
            unfinished.lines += block.lines
            unfinished = unfinished if _is_unfinished(block) else None
            continue
        yield block
        if current.aside or isinstance(block, Margin):
            continue
        if isinstance(block, Paragraph | Item) and _is_unfinished(block):
            unfinished, size = block, current.size
        elif not isinstance(block, Paragraph) or len(block.text.split()) > prose.LONGEST_CAPTION:
            unfinished = None


def _is_unfinished(block: Text) -> bool:
    return prose.is_wordy(block.lines[-1].text) and not prose.stops(block.lines[-1].text)


def _continues(first: Text, second: Text) -> bool:
    end, start = first.lines[-1], second.lines[0]
    return (
        (start.page or 0) - (end.page or 0) <= 1
        and (prose.is_wordy(start.text) or prose.stops(start.text))
        and prose.runs_on(end.text, start.text)
    )
