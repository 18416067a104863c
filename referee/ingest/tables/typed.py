"""Recover the tables of a plain text: cells separated by tabs, and lines that start with a key."""

import re
from dataclasses import replace

from referee.ingest import prose
from referee.ingest.cleanup.cleaner import Cleaner
from referee.ingest.cleanup.spelling import Speller
from referee.ingest.cleanup.typography import glue, unmarked
from referee.ingest.document import (
    Block,
    Document,
    HeaderRow,
    Heading,
    Item,
    Line,
    Margin,
    Paragraph,
    Row,
    split_line,
    tabulate,
)
from referee.ingest.grouping import grouped
from referee.ingest.heading_levels import with_levels
from referee.ingest.tables import misplaced_borders
from referee.ingest.titles import looks_like_title

_FEWEST_KEYED = 3  # paragraphs in a document
_LONGEST_LABEL = 70  # characters
_END_OF_LABEL = re.compile(r"(\t{0,50})([a-zà-ÿ][^\t]{0,60}:)\t(?:[,.]\t)?(?=\S)")


def recover_typed_tables(document: Document) -> Document:
    blocks: list[Block] = []
    cleaner = None
    for block in document.blocks():
        if isinstance(block, Paragraph) and prose.is_tabbed(block.text):
            cleaner = cleaner or Cleaner(document.lines(), document.language)
            blocks += _tabbed_table(block.lines, cleaner.speller)
        else:
            blocks.append(block)
    keyed = list(map(_keyed_row, blocks))
    if sum(map(bool, keyed)) >= _FEWEST_KEYED:
        blocks = tabulate(row or block for row, block in zip(keyed, blocks, strict=True))
    return document.with_blocks(with_levels(blocks))  # again: a table may start with a heading


def _keyed_row(block: Block) -> Row | None:
    """Make a row of a paragraph such as "2-3 Storm" or "40-49: silver"."""
    if isinstance(block, Paragraph | Item) and (key := prose.typed_row_key(unmarked(block.text))):
        return Row(block.lines, split_line(block.lines[0], (key.written, key.rest)))
    return None


def _tabbed_table(lines: list[Line], speller: Speller | None) -> list[Block]:
    """Return its heading if it has one, the table, then any scraps that OCR left beside it."""
    lines, scraps = _with_whole_labels(lines, speller), list[Line]()
    if speller and misplaced_borders.cut_words_in_two(lines, speller):
        lines, scraps = misplaced_borders.repair(lines)
    rows: list[Row] = []
    for wrapped in _unwrapped(lines):
        values = _cells(" ".join(line.text for line in wrapped), speller)
        row = Row(wrapped, split_line(wrapped[0], values))
        if rows and _continues(rows[-1], values):
            rows[-1].lines += wrapped
            rows[-1].cells[-1].lines += (line for cell in row.cells for line in cell.lines)
        else:
            rows.append(row)
    first = list(filter(None, rows[0].values))
    top: Block = rows[0]
    if len(first) == 1 and looks_like_title(first[0]):
        top = Heading(rows[0].lines)
    elif len(rows) > 2 and all(len(c) < 30 and not re.search(r"\d|[.:]$", c) for c in first):
        top = HeaderRow(rows[0].lines, rows[0].cells)
    return tabulate([top, *rows[1:], *(Margin([scrap]) for scrap in scraps)])


def label_of(cells: tuple[str, ...]) -> tuple[int, str | None]:
    """Return a row's first column in use, and the label there if it is one."""
    column = next((at for at, cell in enumerate(cells) if cell), 0)
    cell = cells[column] if cells else ""
    name, colon, _ = cell.rpartition(":") if cell.endswith(":") else cell.partition(" :")
    numbered = prose.NUMBERED.match(cell)
    is_label = (numbered or cell.endswith(":")) and (colon or any(cells[column + 1 :]))
    return column, name.strip() if is_label and 0 < len(name) <= _LONGEST_LABEL else None


def _cells(text: str, speller: Speller | None) -> tuple[str, ...]:
    """Split a row at its tabs. A cell that ends a word of the one before is merged into it."""
    cells = [unmarked(cell) for cell in text.split("\t")]
    home = 0
    for at in range(1, len(cells)):
        left = re.search(r"[^\W\d_]{1,24}\Z", cells[home][-25:])
        right = re.match(r"[^\W\d_]{1,24}", cells[at])
        if speller and left and right and (word := glue(left[0], right[0], speller)):
            cells[home] = cells[home][: -len(left[0])] + word + cells[at][right.end() :]
            cells[at] = ""
        else:
            home = at
    while len(cells) > 1 and not cells[-1]:
        cells.pop()
    return tuple(cells)


def _with_whole_labels(lines: list[Line], speller: Speller | None) -> list[Line]:
    """Move the second half of a label that runs over two rows up to the first."""
    result = list(lines)
    for at, line in enumerate(lines[1:], 1):
        if not (rest := _END_OF_LABEL.match(line.text)) or prose.NUMBERED.match(rest[2]):
            continue
        above, column = _cells(result[at - 1].text, speller), len(rest[1])
        if column < len(above) and label_of(above) == (column, above[column]):
            cells = result[at - 1].text.split("\t")
            last = next(c for c in range(column, len(above) - 1) if above[c + 1])
            cells[last] += f" {rest[2]}"
            result[at - 1] = replace(result[at - 1], text="\t".join(cells))
            result[at] = replace(line, text="\t" * (column + 1) + line.text[rest.end() :])
    return result


def _continues(row: Row, cells: tuple[str, ...]) -> bool:
    """Whether a row only goes on with a sentence of the cell above it."""
    column, label = label_of(cells)
    start, own = label_of(row.values)
    if column == 0 or column != start + bool(own) or label or prose.NUMBERED.match(cells[column]):
        return False
    closed = prose.ends_sentence(unmarked(row.lines[-1].text))
    return not closed and prose.initial(cells[column]).islower()


def _unwrapped(lines: list[Line]) -> list[list[Line]]:
    """Group the lines by row, in a table that an editor may have wrapped."""
    width = max(len(line.text) for line in lines)
    wrapped = sum("\t" not in line.text for line in lines) * 10 > len(lines)

    def goes_on(row: list[Line], line: Line) -> bool:
        above = row[-1].text
        full = len(above) + len(re.split(r"\s", line.text[:80])[0]) >= width - 1
        opens = line.text.startswith("\t") or prose.NUMBERED.match(line.text)
        closed = above.endswith("\t") or prose.ends_sentence(above)
        return not opens and ("\t" not in line.text or (wrapped and full and not closed))

    return grouped(lines, goes_on)
