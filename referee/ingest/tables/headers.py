"""Tell a table's caption and header from its body, where its format does not mark them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from referee.ingest import prose
from referee.ingest.document import Block, HeaderRow, Heading, Paragraph, Row, Table
from referee.text.dice import DICE

_NUMBERED_TABLE = re.compile(r"(?:table(?:au)?|chart) [\dA-Z][\w.–-]{0,5}\W*", re.IGNORECASE)
_FIGURE = re.compile(r"\W{0,2}\d")
_LONGEST_HEADER = 8  # words in a cell
_LONGEST_NAME = 90  # characters


def with_header(table: Table) -> Iterator[Block]:
    """Yield the table's caption, if its first row is one, then the table with its header marked."""
    first, *body = table.rows
    if len(body) > 1 and first.lines and (caption := _caption(first, body[0])):
        yield caption
        first, *body = body
    if not body:
        pass
    elif isinstance(first, HeaderRow):
        if _is_like_body(first, body):
            first = Row(first.lines, first.cells)
        elif DICE.fullmatch(body[0].values[0] if body[0].cells else "") and _names(
            body[0], body[1:]
        ):
            body[0] = HeaderRow(body[0].lines, body[0].cells)  # markup allows one header only
    elif _names(first, body):
        first = HeaderRow(first.lines, first.cells)
    yield replace(table, rows=[first, *body])


def _caption(row: Row, below: Row) -> Heading | None:
    """A first row such as "Table 3 | Weather", or one title over all the columns."""
    values = row.values
    is_numbered = values and _NUMBERED_TABLE.fullmatch(values[0]) and len(set(values) - {""}) < 3
    if (is_numbered and not _NUMBERED_TABLE.match(" ".join(below.values))) or is_spanning(row):
        return Heading(row.lines) if len(row.text) <= _LONGEST_NAME else None
    return None


def is_spanning(row: Row) -> bool:
    """Whether a row is one title over all the columns."""
    return len(row.values) > 1 and len(set(row.values)) == 1 and not _FIGURE.match(row.values[0])


def _is_like_body(header: Row, body: list[Row]) -> bool:
    """Whether a header is only the first row, as in Markdown, where a table must have one."""
    keys = [row.values[0] for row in (header, *body) if row.cells]
    is_across = len(header.cells) > 2 and all(map(prose.is_number, header.values))
    return bool(header.lines) and all(map(prose.is_number, keys)) and not is_across


def _names(row: Row, body: list[Row]) -> bool:
    """Whether a row names the columns: words over figures, or capitals over ordinary text."""
    labels = row.values
    if len(body) < 2 or len(labels) < 2 or not all(labels[1:]) or isinstance(body[0], HeaderRow):
        return False
    if any(len(label.split()) > _LONGEST_HEADER or label.endswith(".") for label in labels):
        return False
    if any(_FIGURE.match(DICE.sub("", label)) for label in labels):
        return False
    if any(len(other.cells) > len(labels) for other in body):
        return False
    if all(map(str.isupper, filter(None, labels))) and not any(r.text.isupper() for r in body):
        return True
    columns = zip(*(other.values for other in body), strict=False)
    return any(sum(map(bool, map(_FIGURE.match, cells))) > 0.8 * len(body) for cells in columns)


def is_legend(block: Block) -> bool:
    """Whether it explains a table's letters: "R = red pawn"."""
    return isinstance(block, Paragraph) and bool(re.match(r"\w ?= ?\w", block.text))


def name_from(above: Block | None) -> str:
    """The name that the paragraph above gives a table: a caption, or a sentence with a colon."""
    if not isinstance(above, Paragraph):
        return ""
    text = " ".join(above.text[-400:].split())
    last = re.split(r"(?<=[.!?]) ", text)[-1]
    is_caption = last == text and prose.initial(text).isupper() and not prose.ends_sentence(text)
    return last if len(last) <= _LONGEST_NAME and (is_caption or last.endswith(":")) else ""
