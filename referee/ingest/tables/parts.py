"""Join the parts of a table that a column's end, a page's end or a heading has separated."""

from dataclasses import replace
from itertools import pairwise, zip_longest

from referee.ingest import prose
from referee.ingest.document import (
    Block,
    Cell,
    Document,
    HeaderRow,
    Heading,
    Line,
    Margin,
    Paragraph,
    Row,
    Table,
    row_of,
)
from referee.ingest.grouping import cut_at
from referee.text.dice import DICE
from referee.text.row_keys import cell_key

_WIDE_GAP = 2  # letters
_ALIGNED = 30  # ten-thousandths of the page
_COLUMN_HEIGHT = 4000  # at least, in ten-thousandths of the page


def join_parts(document: Document) -> Document:
    """Merge neighbouring parts. One that stays apart is given the header of the part before."""
    blocks: list[Block] = []
    last: Table | None = None  # with nothing but margins after it
    by_name: dict[str, Table] = {}  # the latest part of each dice table
    for block in document.blocks():
        if last and isinstance(block, Paragraph | Heading):
            block = _rest_of(last, block) or block
        if not isinstance(block, Table):
            blocks.append(block)
            last = last if isinstance(block, Margin) else None
            continue
        name = block.dice_name
        earlier = by_name.get(name or "")
        if last and _continues(last, block, document):
            _extend(last, block.body)
        elif not last and (header := _header_left_behind(blocks, block)):
            blocks.append(last := Table([header, *block.rows]))
        else:
            repeated = earlier.rows if earlier and not block.header else []
            headers = [HeaderRow([], row.cells) for row in repeated if isinstance(row, HeaderRow)]
            blocks.append(last := replace(block, rows=[*headers, *block.rows]))
        if name:
            by_name[name] = last
    return document.with_blocks(blocks)


def _continues(table: Table, part: Table, document: Document) -> bool:
    """Whether a part goes on with the table just above it."""
    above, below = table.rows[-1], next(iter(part.body), None)
    if below and table.dice_name and table.dice_name != part.dice_name:
        return False
    if part.header:
        is_same = [name.lower() for name in table.columns] == [n.lower() for n in part.columns]
        return is_same and bool(document.pages) and not _starts_again(table, part)
    if isinstance(above, HeaderRow) or table.dice_name or not below:
        return True
    if part.dice_name:
        return False
    if document.pages:
        return len(above.cells) == len(below.cells) and not _starts_again(table, part)
    return document.plain  # markup says itself where a table ends


def _starts_again(table: Table, part: Table) -> bool:
    """Whether both are keyed by numbers, and the part's first key is the table's first."""
    firsts = [
        next((cell_key(row.values[0]) for row in each.body if any(row.values[:1])), None)
        for each in (table, part)
    ]
    return bool(firsts[0] and firsts[1] and firsts[0].first == firsts[1].first)


def _extend(table: Table, rows: list[Row]) -> None:
    """Add rows. The first is the end of the last one if a page cut that in two."""
    if not rows:
        return
    above, first = table.rows[-1], rows[0]
    is_cut = (
        not isinstance(above, HeaderRow)
        and _is_overleaf(above.lines, first.lines)
        and not first.entry
        and not any(
            cell_key(a) and cell_key(b) for a, b in zip(above.values, first.values, strict=False)
        )
        and all(any(row.values[:1]) for row in table.body[:-1])
        and (not any(above.values[:1]) or not any(first.values[:1]) or _runs_on(above, first))
    )
    if is_cut:
        pairs = zip_longest(above.cells, first.cells, fillvalue=Cell([]))
        table.rows[-1] = replace(
            row_of([Cell(a.lines + b.lines) for a, b in pairs]), entry=above.entry
        )
    table.rows += rows[is_cut:]


def _runs_on(above: Row, below: Row) -> bool:
    cells = [(a, b) for a, b in zip(above.values, below.values, strict=False) if b]
    return all(prose.is_prose(a) and prose.runs_on(a, b) for a, b in cells)


def _is_overleaf(above: list[Line], below: list[Line]) -> bool:
    """Whether the lines below are on the next page, or at the top of the next column."""
    if not (above and below and above[-1].words and below[0].words):
        return False
    end, start = above[-1].words[-1], below[0].words[0]
    if start.page != end.page:
        return start.page == end.page + 1
    return start.box[1] + _COLUMN_HEIGHT < end.box[1] and start.box[0] > end.box[0]


def _rest_of(table: Table, text: Paragraph | Heading) -> Table | None:
    """The text at the top of a page as a row, if it stands in the columns of the table before."""
    if not table.body or not _is_overleaf(table.rows[-1].lines, text.lines):
        return None
    rows = [_in_columns(line, table) for line in text.lines]
    if all(rows):
        is_repeated = [cell.text for cell in rows[0]] == list(table.columns)
        if is_repeated or (isinstance(text, Paragraph) and _follows(table.rows[-1].cells, rows[0])):
            return Table([row_of(cells, is_repeated and not at) for at, cells in enumerate(rows)])
    last = table.rows[-1].cells[-1]
    if not (last.lines and last.lines[0].words and isinstance(text, Paragraph)):
        return None
    is_in_column = abs(last.lines[0].words[0].box[0] - text.lines[0].words[0].box[0]) < _ALIGNED
    if is_in_column or prose.runs_on(last.text, text.text):
        return Table([row_of([*(Cell([]) for _ in table.rows[-1].cells[1:]), Cell(text.lines)])])
    return None


def _follows(above: list[Cell], below: list[Cell]) -> bool:
    """Whether a row may come after another: it has figures where that has, and a higher key."""
    keys = cell_key(above[0].text), cell_key(below[0].text)
    rises = not (keys[0] and keys[1]) or keys[0].last < keys[1].first
    pairs = zip(above, below, strict=True)
    return rises and all(prose.is_number(a.text) == prose.is_number(b.text) for a, b in pairs)


def _header_left_behind(blocks: list[Block], table: Table) -> Row | None:
    """Take from the blocks a header that stands outside its frame, or on the page before."""
    at = next((i for i in reversed(range(len(blocks))) if not isinstance(blocks[i], Margin)), None)
    if at is None or table.header or not isinstance(text := blocks[at], Paragraph | Heading):
        return None
    if len(text.lines) > 1 or prose.is_closed(text.text):
        return None
    if not (cells := _in_columns(text.lines[0], table)):
        return None
    first = table.rows[0].cells
    is_header = not any(prose.is_number(cell.text) or cell.text[0].isdigit() for cell in cells[1:])
    is_header = is_header and (not cells[0].text[0].isdigit() or bool(DICE.match(cells[0].text)))
    if not (is_header or (len(first) == len(cells) and _follows(cells, first))):
        return None
    del blocks[at]
    return row_of(cells, is_header)


def _in_columns(line: Line, table: Table) -> list[Cell]:
    """Cut a line at its wide gaps, if that gives one cell for each of the table's columns."""
    words = line.words
    letter = sum(word.box[2] - word.box[0] for word in words) / max(1, len(line.text))
    gaps = (b.box[0] - a.box[2] > _WIDE_GAP * letter for a, b in pairwise(words))
    parts = cut_at(words, [at for at, is_wide in enumerate(gaps, 1) if is_wide])
    if len(parts) < 2 or len(parts) != len(table.rows[-1].cells):
        return []
    return [
        Cell([replace(line, text=" ".join(word.text for word in part), words=tuple(part))])
        for part in parts
    ]
