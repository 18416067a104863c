"""From words in their places to blocks in reading order."""

from collections import Counter
from collections.abc import Iterable

from referee.ingest import prose
from referee.ingest.document import Block, Document
from referee.ingest.layout.headings import levels
from referee.ingest.layout.margins import mark_running_heads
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
        page = lay_out(sheet)
        laid += page
        words = len(sheet.words) + sum(map(len, sheet.cards))
        if sheet.problem or not words:
            warnings.append(f"Page {sheet.number}: {sheet.problem or _NOTHING}")
        if sheet.language and words:
            languages[sheet.language] += words
            options.preload([each.block.text for each in page], sheet.language)
        options.progress(done, pages)
    mark_running_heads(((x.block, x.on_top) for x in laid if x.on_top is not None), pages)
    headings = [(x.block, x.look) for x in laid if x.look and x.block.role == "heading"]
    ranks = levels([look for _, look in headings], by_ocr=bool(languages))
    for (block, _), level in zip(headings, ranks, strict=True):
        block.level = level
    language = max(languages, key=languages.__getitem__, default=None)
    return Document(_rejoined(laid), pages, language, warnings=warnings)


def _rejoined(laid: list[Laid]) -> list[Block]:
    """Make one block of a paragraph that the end of a column or a page cut in mid-sentence."""
    blocks = []
    unfinished: Laid | None = None
    for current in laid:
        block = current.block
        if unfinished and not current.aside and _continues(unfinished, current):
            unfinished.block.lines += block.lines
            current = unfinished
        else:
            blocks.append(block)
            caption = block.role == "text" and len(block.text.split()) <= prose.LONGEST_CAPTION
            if current.aside or block.role == "margin" or (caption and not _is_unfinished(block)):
                continue
        unfinished = current if _is_unfinished(current.block) else None
    return blocks


def _is_unfinished(block: Block) -> bool:
    last = block.lines[-1].text
    return block.role in ("text", "item") and prose.is_wordy(last) and not prose.stops(last)


def _continues(first: Laid, second: Laid) -> bool:
    end, start = first.block.lines[-1], second.block.lines[0]
    return (
        second.block.role == "text"
        and 0.85 * first.size < second.size < 1.18 * first.size
        and (start.page or 0) - (end.page or 0) <= 1
        and (prose.is_wordy(start.text) or prose.stops(start.text))
        and prose.runs_on(end.text, start.text)
    )
