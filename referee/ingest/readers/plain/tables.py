"""Find the tables of a plain text: cells separated by tabs, and lines that start with a key."""

import re
from dataclasses import replace

from referee.ingest import prose
from referee.ingest.cleanup.spelling import Speller
from referee.ingest.cleanup.typography import cut_words, glue, unmarked
from referee.ingest.document import (
    Block,
    HeaderRow,
    Heading,
    Item,
    Line,
    Margin,
    Paragraph,
    Row,
    Text,
    split_line,
    tabulate,
)
from referee.ingest.grouping import grouped
from referee.ingest.readers.plain import misplaced_borders
from referee.ingest.titles import label_of, looks_like_title

_FEWEST_KEYED = 3  # paragraphs in a document
_FEWEST_CUT = 3  # words cut in two, which show that a table's borders are misplaced
_END_OF_LABEL = re.compile(r"(\t{0,50})([a-zà-ÿ][^\t]{0,60}:)\t(?:[,.]\t)?(?=\S)")


def find_tables(texts: list[Text], speller: Speller | None) -> list[Block]:
    """Turn tabbed paragraphs into tables, and keyed ones into rows if there are several."""
    blocks: list[Block] = []
    for text in texts:
        is_table = isinstance(text, Paragraph) and prose.is_tabbed(text.text)
        blocks += _tabbed_table(text.lines, speller) if is_table else [text]
    keyed = list(map(_keyed_row, blocks))
    if sum(map(bool, keyed)) < _FEWEST_KEYED:
        return blocks
    return tabulate(row or block for row, block in zip(keyed, blocks, strict=True))


def _keyed_row(block: Block) -> Row | None:
    """Make a row of a paragraph such as "2-3 Storm" or "40-49: silver"."""
    if isinstance(block, Paragraph | Item) and (key := prose.typed_row_key(unmarked(block.text))):
        return Row(block.lines, split_line(block.lines[0], (key.written, key.rest)))
    return None


def _tabbed_table(lines: list[Line], speller: Speller | None) -> list[Block]:
    """Return its heading if it has one, the table, then any scraps that OCR left beside it."""
    lines, scraps = _with_whole_labels(lines, speller), list[Line]()
    if speller and cut_words(Paragraph(lines).text, speller) >= _FEWEST_CUT:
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
