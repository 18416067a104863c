"""Read a web page that a browser saved as one file, with its style sheets and pictures."""

import email
import re
from email.message import Message
from pathlib import Path
from urllib.parse import unquote

from referee.errors import UnreadableFileError
from referee.ingest.document import Document
from referee.ingest.readers import html, limits
from referee.ingest.readers.charset import decode_page
from referee.ingest.readers.html.page import Page, check_pieces


def read(path: Path) -> Document:
    limits.check_size(path.stat().st_size, limits.WEB_ARCHIVE_BYTES, "a web archive")
    data = path.read_bytes().removeprefix(b"\xef\xbb\xbf").lstrip()
    limits.check_count(data.count(b"\n--") + data.count(b"\r--"), limits.MEMBERS, "parts")
    limits.check_count(max(map(data.count, b"\r\n")), limits.WEB_ARCHIVE_LINES, "lines")
    # An editor may have changed its line ends, or padded those of quoted-printable text.
    if b"\n" not in data:
        data = data.replace(b"\r", b"\n")
    if b"quoted-printable" in data:
        data = re.sub(rb"(=|quoted-printable|base64)[ \t]+(?=\r?\n)", rb"\1", data)
    try:
        archive = email.message_from_bytes(data)
        parts = [part for part in archive.walk() if not part.is_multipart()]
    except RecursionError:
        raise limits.too_deep() from None
    pages = [part for part in parts if "html" in part.get_content_subtype()]
    start = archive.get_param("start")
    main = min(pages, key=lambda part: not start or part["Content-ID"] != start, default=None)
    is_cut = [main] == parts[-1:] and any("Boundary" in type(x).__name__ for x in archive.defects)
    if main is None or is_cut:
        raise UnreadableFileError(
            "This web archive holds no page, or is cut short. Save the page again in your browser."
        )
    content = _content(main)
    limits.check_size(len(content), limits.TEXT_BYTES, "a text")
    text = decode_page(content, main.get_content_charset())
    check_pieces(text)
    saved = {unquote(address): _content(part) for part in parts for address in _addresses(part)}
    return html.read_pages([Page(text, _addresses(main)[0], saved.get)])


def _content(part: Message) -> bytes:
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""


def _addresses(part: Message) -> tuple[str, str]:
    location = "".join(str(part.get("Content-Location", "")).split())
    return location, f"cid:{str(part.get('Content-ID', '')).strip('<> ')}"
