"""Tables in plain text: rows of tab-separated cells, and lines that start with a key."""

import re
from dataclasses import replace
from itertools import pairwise

from referee.ingest import prose
from referee.ingest.cleanup.spelling import Speller
from referee.ingest.cleanup.typography import glue, unmarked
from referee.ingest.document import Block, Line
from referee.ingest.structure import torn
from referee.ingest.structure.headings import looks_like_title

_LONGEST_LABEL = 70  # characters
_END_OF_LABEL = re.compile(r"(\t{0,50})([a-zà-ÿ][^\t]{0,60}:)\t(?:[,.]\t)?(?=\S)")


def is_tabbed(block: Block) -> bool:
    """A tab that only indents a line, or follows its bullet, makes no table."""
    rows = sum(bool(re.search(r"\S\t", line.text.lstrip()[3:])) for line in block.lines)
    return rows >= max(2, len(block.lines) / 8)


def tabbed_rows(block: Block, speller: Speller | None) -> list[Block]:
    rows: list[Block] = []
    whole, scraps = _with_whole_labels(block.lines, speller), list[Line]()
    if speller and torn.is_torn(whole, speller):
        whole, scraps = torn.mended(whole)
    for lines in _unwrapped(whole):
        cells = _cells(" ".join(line.text for line in lines), speller)
        if rows and _continues(rows[-1], cells):
            rows[-1].lines += lines
        else:
            rows.append(Block(lines, "row", cells=cells))
    first = [cell for cell in rows[0].cells if cell]
    are_labels = all(len(cell) < 30 and not re.search(r"\d|[.:]$", cell) for cell in first)
    if len(first) == 1 and looks_like_title(first[0]):
        rows[0] = Block(rows[0].lines, "heading")
    elif len(rows) > 2 and are_labels:
        rows[0].role = "header_row"
    return rows + [Block([scrap], "margin") for scrap in scraps]


def label_of(cells: tuple[str, ...]) -> tuple[int, str | None]:
    """The first column in use, and the label that stands there if it is one."""
    column = next((at for at, cell in enumerate(cells) if cell), 0)
    cell = cells[column] if cells else ""
    name, colon, _ = cell.rpartition(":") if cell.endswith(":") else cell.partition(" :")
    numbered = prose.NUMBERED.match(cell)
    is_label = (numbered or cell.endswith(":")) and (colon or any(cells[column + 1 :]))
    return column, name.strip() if is_label and 0 < len(name) <= _LONGEST_LABEL else None


def _cells(text: str, speller: Speller | None) -> tuple[str, ...]:
    """A cell that goes on with a word of the one before joins it, and its place stays empty."""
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
    """A label that runs over two rows goes whole to the first."""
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


def _continues(row: Block, cells: tuple[str, ...]) -> bool:
    """Whether a row only goes on with a sentence of the cell above it."""
    column, label = label_of(cells)
    start, own = label_of(row.cells)
    if column == 0 or column != start + bool(own) or label or prose.NUMBERED.match(cells[column]):
        return False
    closed = prose.ends_sentence(unmarked(row.lines[-1].text))
    return not closed and prose.opening(cells[column]).islower()


def _unwrapped(lines: list[Line]) -> list[list[Line]]:
    """The lines of each row, in a table that an editor may have wrapped."""
    width = max(len(line.text) for line in lines)
    wrapped = sum("\t" not in line.text for line in lines) * 10 > len(lines)
    rows = [[lines[0]]]
    for above, line in pairwise(lines):
        full = len(above.text) + len(re.split(r"\s", line.text[:80])[0]) >= width - 1
        opens = line.text.startswith("\t") or prose.NUMBERED.match(line.text)
        closed = above.text.endswith("\t") or prose.ends_sentence(above.text)
        if not opens and ("\t" not in line.text or (wrapped and full and not closed)):
            rows[-1].append(line)
        else:
            rows.append([line])
    return rows


def keyed_rows(blocks: list[Block]) -> list[Block]:
    """Paragraphs such as "2-3 …" or "40-49 : …" are rows if there are several."""
    keys = {
        at: (text, key)
        for at, block in enumerate(blocks)
        if block.role in ("text", "item")
        and (key := prose.typed_row_key(text := unmarked(block.text)))
    }
    if len(keys) < 3:
        return blocks
    result = list(blocks)
    for at, (_, key) in keys.items():
        cells = key.written, key.rest
        result[at] = replace(blocks[at], role="row", level=0, cells=cells)
    return result
