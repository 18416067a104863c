"""How much a file may hold: well above any rulebook, well below what would stall a laptop."""

from referee.errors import UnreadableFileError

MB = 1_000_000
SCAN_BYTES = 2000 * MB
TEXT_BYTES = 20 * MB
UNPACKED_BYTES = 300 * MB  # of a Word file, with its pictures
WORD_MARKUP_BYTES = 40 * MB  # the same without them
NESTING = 100  # lists, quotes, tables and sections within each other


def check_size(size: int, limit: int, kind: str) -> None:
    if size > limit:
        raise UnreadableFileError(
            f"Too large: {size / MB:,.1f} MB, and the limit for {kind} is {limit // MB:,} MB. "
            "Split it into several files."
        )


def too_deep() -> UnreadableFileError:
    return UnreadableFileError(
        f"Its markup is nested more than {NESTING} levels deep. Save it as plain text or a PDF."
    )
