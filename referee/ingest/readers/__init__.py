"""Read a file into a `Document`, with the reader of the format that its content shows."""

import stat
import warnings
from pathlib import Path

from referee.errors import UnreadableFileError
from referee.ingest.document import Document, Margin, texts_of
from referee.ingest.options import ReadOptions
from referee.ingest.readers import formats, limits
from referee.ingest.readers.charset import decode_page
from referee.ingest.readers.language import label_languages

# They warn of what they pass over in a file. `catch_warnings` would not be safe in threads.
warnings.filterwarnings("ignore", module=r"(PIL|openpyxl)\.")


def read(path: Path, options: ReadOptions) -> Document:
    """Read a file of any format. An error leaves out the file's name, which the caller knows."""
    document = _read(path, options)
    blocks = document.blocks()
    # A page without text has a warning of its own.
    if document.pages is None and all(isinstance(block, Margin) for block in blocks):
        raise UnreadableFileError(
            "The file holds no text. If its rules are pictures, save it as a PDF and ingest that."
        )
    document.language = label_languages(texts_of(blocks), options.language, document.language)
    return document


def _read(path: Path, options: ReadOptions) -> Document:
    """A reader is imported only when it is needed: each loads heavy libraries of its own."""
    size, head = _peek(path)
    match formats.of_bytes(head):
        case "pdf":
            from referee.ingest.readers import pdf

            limits.check_size(size, limits.SCAN_BYTES, "a PDF")
            return pdf.read(path, options)
        case "image":
            from referee.ingest.readers import image

            limits.check_size(size, limits.SCAN_BYTES, "an image")
            return image.read(path, options)
        case "zip":
            from referee.ingest.readers import zipped

            return zipped.read(path, options)
        case "mhtml":
            from referee.ingest.readers import mhtml

            return mhtml.read(path)
        case "text":
            limits.check_size(size, limits.TEXT_BYTES, "a text")
            return _read_text(path.read_bytes(), path.suffix.lower(), options)


def is_photo(path: Path) -> bool:
    try:
        return formats.of_bytes(_peek(path)[1]) == "image"
    except UnreadableFileError:
        return False


def _peek(path: Path) -> tuple[int, bytes]:
    """Return a file's size and first bytes. A pipe is refused unopened: it could block."""
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            next(path.iterdir(), None)  # one that may not be opened only seems empty
            raise UnreadableFileError("This folder holds no file to read. Check its path.")
        if not stat.S_ISREG(status.st_mode):
            raise UnreadableFileError("This is not an ordinary file. Save the rules to a file.")
        with path.open("rb") as file:
            head = file.read(formats.HEAD)
    except (FileNotFoundError, NotADirectoryError):
        raise UnreadableFileError("There is no such file. Check its path.") from None
    except PermissionError:
        raise UnreadableFileError("You may not read this file. Check its permissions.") from None
    except OSError as error:
        raise UnreadableFileError(f"{error.strerror}. Check the path and the disk.") from None
    if not head:
        raise UnreadableFileError("The file is empty. Save or download it again.")
    return status.st_size, head


def _read_text(data: bytes, suffix: str, options: ReadOptions) -> Document:
    text = decode_page(data)
    match formats.of_text(text, suffix):
        case "html":
            from referee.ingest.readers import html

            return html.read(text)
        case "markdown":
            from referee.ingest.readers import markdown

            return markdown.read(text)
        case "rst":
            from referee.ingest.readers import rst

            return rst.read(text)
        case "csv":
            from referee.ingest.readers.sheets import delimited

            return delimited.read(text, options.name)
        case "plain":
            from referee.ingest.readers import plain

            return plain.read(text, options.language)
