"""Limit what a file may hold: well above any rulebook, well below what would stall a laptop."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from referee.errors import UnreadableFileError, is_lack_of_memory

MB = 1_000_000
SCAN_BYTES = 2000 * MB
PAGES = 2000
TEXT_BYTES = 10 * MB
UNPACKED_BYTES = 300 * MB  # of a document or a saved web page, with its pictures
MARKUP_BYTES = 15 * MB  # its XML alone
WEB_ARCHIVE_BYTES = 100 * MB
WEB_ARCHIVE_LINES = 2_000_000  # of 76 characters, as browsers write them
STYLE_BYTES = 3 * MB  # a web page's style sheets
MEMBERS = 10_000  # files in a ZIP, or parts of a web archive
PIECES = 100_000  # lines, tags and marks: each takes kilobytes, however few bytes it has
EMPTY_CELLS = 2_000_000  # spreadsheets pad a CSV file with them
NESTING = 100  # lists, quotes, tables and sections within each other

_LINE_START = re.compile(r"^( *+)((?:[-*+] |> ?)*+)\w", re.M)
_SPLIT = "Split it into several files."


@contextmanager
def within_memory() -> Iterator[None]:
    """Report a lack of memory as this file's failure, so that the other files are still read."""
    try:
        yield
    except Exception as error:
        if not is_lack_of_memory(error):
            raise
        raise UnreadableFileError(
            "There is not enough memory to read it. Close other programs, or reduce it: "
            "12 megapixels or 300 dpi are enough for a page."
        ) from error


def check_size(size: int, limit: int, kind: str) -> None:
    if size > limit:
        raise UnreadableFileError(
            f"Too large: {size / MB:,.1f} MB, and the limit for {kind} is {limit // MB:,} MB. "
            + _SPLIT
        )


def check_count(count: int, limit: int, kind: str) -> None:
    if count > limit:
        raise UnreadableFileError(f"Too many {kind}: the limit is {limit:,}. {_SPLIT}")


def too_many_pages() -> UnreadableFileError:
    return UnreadableFileError(f"Too many pages: the limit is {PAGES:,}. {_SPLIT}")


def check_pieces(text: str, piece: re.Pattern[str], kind: str, others: int = 0) -> None:
    """Refuse a text with too many matches of `piece`, before any parser runs."""
    check_count(others + sum(1 for _ in islice(piece.finditer(text), PIECES + 1)), PIECES, kind)


def check_indents(text: str) -> None:
    """Refuse nesting that shows at the start of a line, before a parser has to reach it."""
    indents: list[int] = []
    for start in _LINE_START.finditer(text):
        indent = len(start[1])
        while indents and indents[-1] >= indent:
            indents.pop()
        indents.append(indent)
        if len(indents) + len(start[2].replace(" ", "")) > NESTING:
            raise too_deep()


def too_deep() -> UnreadableFileError:
    return UnreadableFileError(
        f"Its markup is nested more than {NESTING} levels deep. Save it as plain text or a PDF."
    )
