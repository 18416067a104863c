"""Find a page's headings by their type and position, and rank them."""

import re
from statistics import fmean
from typing import NamedTuple

from referee.ingest import prose
from referee.ingest.layout.paragraphs import Lines, Part
from referee.ingest.layout.rows import Grid
from referee.ingest.layout.spans import Span, joined
from referee.text.language import ALL_STOP_WORDS

# The letters of a diagram, or a remark on the line above.
_NO_TITLE = re.compile(r"\w(?: \w){1,2}|\([^()]*\)")


class HeadingStyle(NamedTuple):
    """The type that a heading is printed in."""

    size: float
    capitals: bool
    bold: bool


def heading_style(
    paragraph: Lines, before: Part | None, after: Part | None, body: float, by_ocr: bool
) -> HeadingStyle | None:
    """Return a paragraph's style if it is a heading, else None."""
    over, under = _line(before, -1), _line(after, 0)
    title = joined(paragraph)
    over_table = isinstance(after, Grid) and len(paragraph) == 1
    if len(paragraph) > 3 or not _reads_as_title(title.text, 140 if over_table else 90):
        return None
    numbered = prose.starts_item(title.text) and all(placed.bold for placed in title.words[:2])
    bold = title.bold or (numbered and all(line.text[0] == "(" for line in paragraph[1:]))
    style = HeadingStyle(title.size, prose.is_capitals(title.text), bold)
    larger = title.size / body
    stops = ".;!" if len(title.words) > 6 else ".;"
    sentence = title.text[-1] in stops and not (style.capitals and len(title.words) < 5)
    if larger > (1.4 if by_ocr else 1.25) and not (sentence and len(title.words) > 4):
        return style
    # Less striking type may be a caption's, a warning's or OCR's noise.
    too_long = len(paragraph) > 2 or (len(paragraph) == 2 and len(title.text) > 65 and not numbered)
    unsure = fmean(placed.word.confidence for placed in title.words) < 70
    if under is None or sentence or too_long or unsure or larger < 0.8:
        return None
    drop = (under.top - paragraph[-1].bottom) / body
    if not _stands_over(title, under, drop, body):
        return None
    if style.bold or style.capitals or larger > (1.2 if by_ocr else 1.08):
        return style
    if over_table and not prose.is_closed(title.text):
        return style._replace(bold=title.words[0].bold) if drop < 2 else None
    rise = (title.top - over.bottom) / body if over and over.middle < title.middle else 2
    stands_alone = len(paragraph) == 1 and drop < 2 and rise > max(0.8, drop + 0.2)
    return style if stands_alone and _is_plain_title(title, under) else None


def _stands_over(title: Span, under: Span, drop: float, body: float) -> bool:
    """Whether it stands over the text that is read next, `drop` ems lower, and apart from it."""
    runs_on = drop < 0.6 and prose.is_prose(title.text) and prose.runs_on(title.text, under.text)
    if drop < -0.5 or runs_on or prose.starts_lower(title.text):
        return False
    flush = abs(title.left - under.left) < 1.5 * body and prose.is_prose(under.text)
    near = drop < 4 and title.left < under.right + 8 * body and under.left < title.right + 2 * body
    return flush or near


def _line(part: Part | None, index: int) -> Span | None:
    if isinstance(part, Grid):
        return joined(cell[index] for cell in part.rows[index] if cell)
    return part[index] if part else None


def _reads_as_title(text: str, most_letters: int) -> bool:
    letters = sum(map(str.isalpha, text))
    signs = sum(not (character.isalnum() or character.isspace()) for character in text)
    return (
        max(2, 1.5 * signs) <= letters <= most_letters
        and not prose.is_bulleted(text)
        and not prose.breaks_off(text)
        and text.lower() not in ALL_STOP_WORDS
        and not prose.FIGURE.match(text)
        and not _NO_TITLE.fullmatch(text)
    )


def _is_plain_title(title: Span, under: Span) -> bool:
    """Whether it is a few words that are no sentence, over a full line that starts one."""
    return (
        len(title.words) <= 7
        and not prose.is_closed(title.text)
        and prose.is_prose(under.text)
        and not prose.starts_lower(under.text)
        and title.right - title.left < 0.7 * (under.right - under.left)
    )


def levels(styles: list[HeadingStyle], by_ocr: bool) -> list[int]:
    """Number the styles from 1: larger before smaller, then capitals, then bold."""
    same = 1.2 if by_ocr else 1.08  # sizes measured on a scan are rough
    steps: dict[float, float] = {}
    step = float("inf")
    for size in sorted({style.size for style in styles}, reverse=True):
        step = size if size * same < step else step
        steps[size] = step
    rounded = [style._replace(size=steps[style.size]) for style in styles]
    ranks = {style: rank for rank, style in enumerate(sorted(set(rounded), reverse=True), 1)}
    return [ranks[style] for style in rounded]
