"""Tables in plain text: rows of tab-separated cells, and lines that start with a key."""

import re
from dataclasses import replace

from referee.ingest.cleanup.spelling import Speller
from referee.ingest.cleanup.typography import glue, unmarked
from referee.ingest.document import Block, Line
from referee.ingest.structure import signs
from referee.ingest.structure.headings import looks_like_title


def is_tabbed(block: Block) -> bool:
    """A tab that only indents a line, or follows its bullet, makes no table."""
    rows = sum(bool(re.search(r"\S\t", line.text.lstrip()[3:])) for line in block.lines)
    return rows >= max(2, len(block.lines) / 8)


def tabbed_rows(block: Block, speller: Speller | None) -> list[Block]:
    rows: list[Block] = []
    for line in block.lines:
        cells = _cells(line, speller)
        if rows and _continues(rows[-1], line, cells):
            rows[-1].lines.append(line)
            *kept, last = rows[-1].cells
            rows[-1].cells = (*kept, " ".join(filter(None, (last, *cells)))[:2000])
        else:
            rows.append(Block([line], "row", cells=_with_whole_label(rows, cells)))
    first = [cell for cell in rows[0].cells if cell]
    if len(first) == 1 and looks_like_title(first[0]):
        rows[0] = Block(rows[0].lines, "heading")
    elif len(rows) > 2 and all(len(cell) < 30 and not re.search(r"\d|[.:]$", cell) for cell in first):
        rows[0].role = "header_row"
    return rows


def label_of(cells: tuple[str, ...]) -> tuple[int, str | None]:
    """The first column in use, and the label that stands there if it is one."""
    column = next((at for at, cell in enumerate(cells) if cell), 0)
    cell = cells[column] if cells else ""
    name, colon, _ = cell.rpartition(":") if cell.endswith(":") else cell.partition(" :")
    numbered = signs.NUMBERED.match(cell)
    if (numbered or cell.endswith(":")) and 0 < len(name) <= 70 and (colon or any(cells[column + 1 :])):
        return column, name.strip()
    return column, None


def _cells(line: Line, speller: Speller | None) -> tuple[str, ...]:
    """A cell that goes on with a word of the one before joins it, and its place stays empty."""
    cells = [unmarked(cell) for cell in line.text.split("\t")]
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


def _with_whole_label(rows: list[Block], cells: tuple[str, ...]) -> tuple[str, ...]:
    """A label that runs over two rows goes whole to the first."""
    column, label = label_of(cells)
    if not rows or not label or not label[0].islower() or signs.NUMBERED.match(label):
        return cells
    above = rows[-1].cells
    if label_of(above) != (column, above[column] if column < len(above) else ""):
        return cells
    rows[-1].cells = (*above[:column], f"{above[column]} {cells[column]}", *above[column + 1 :])
    return ("",) * (column + 1) + tuple(c if c.strip(",.") else "" for c in cells[column + 1 :])


def _continues(row: Block, line: Line, cells: tuple[str, ...]) -> bool:
    column, label = label_of(cells)
    text = cells[column]
    if signs.NUMBERED.match(text) and (column or label):
        return False
    above = row.lines[-1].text
    closed = signs.ends_sentence(unmarked(above))
    if column == 0 and not label:  # the rest of a row that was wrapped
        wrapped = "\t" not in line.text or signs.opening(text).islower()
        return wrapped and not above.endswith("\t") and (not closed or "\t" not in line.text)
    start, own = label_of(row.cells)
    in_line = column == start + bool(own)
    return in_line and not closed and not label and signs.opening(text).islower()


def keyed_rows(blocks: list[Block]) -> list[Block]:
    """Paragraphs such as "2-3 …" or "40-49 : …" are rows if there are several."""
    keys = {
        at: (text, key)
        for at, block in enumerate(blocks)
        if block.role in ("text", "item") and (key := signs.KEYED.match(text := unmarked(block.text)))
    }
    if len(keys) < 3:
        return blocks
    result = list(blocks)
    for at, (text, key) in keys.items():
        cells = key[1], text[key.end() :].lstrip(" :")
        result[at] = replace(blocks[at], role="row", level=0, cells=cells)
    return result
