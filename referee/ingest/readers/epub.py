"""Read an EPUB: the chapters that its spine lists, in that order, as web pages."""

from urllib.parse import quote

from referee.errors import UnreadableFileError
from referee.ingest.document import Document
from referee.ingest.readers import html, limits
from referee.ingest.readers.charset import decode_page
from referee.ingest.readers.html.page import Page, check_pieces, from_xhtml
from referee.ingest.readers.package import Package, damaged, resolve

_CONTAINER, _ENCRYPTION = "META-INF/container.xml", "META-INF/encryption.xml"
_PAGES = ("application/xhtml+xml", "text/html")


def read(package: Package) -> Document:
    package.check_sizes("EPUB", (_CONTAINER, _ENCRYPTION))
    listed = _spine(package)
    chapters = [name for name in listed if name in package]
    if not chapters:
        raise damaged()
    package.check_sizes("EPUB", chapters)
    if _encrypted(package) & set(chapters):
        raise UnreadableFileError(
            "This EPUB is locked by DRM. Ask its publisher for an unprotected copy or a PDF."
        )
    texts = [decode_page(package.read(name)) for name in chapters]
    check_pieces("".join(texts))
    document = html.read_pages(
        [
            Page(from_xhtml(text), quote(name), package.get)
            for name, text in zip(chapters, texts, strict=True)
        ]
    )
    document.warnings += [
        f"The chapter {name} is missing from the file. Download it again."
        for name in listed
        if name not in package
    ]
    return document


def _spine(package: Package) -> list[str]:
    root_file = package.xml(_CONTAINER).find(".//{*}rootfile")
    name = "" if root_file is None else resolve(root_file.get("full-path", ""), "")
    package.check_sizes("EPUB", [name])
    book = package.xml(name)
    pages = {
        item.get("id"): resolve(item.get("href", ""), name)
        for item in book.iter("{*}item")
        if item.get("media-type", _PAGES[0]) in _PAGES
    }
    order = (pages.get(reference.get("idref")) for reference in book.iter("{*}itemref"))
    chapters = list(dict.fromkeys(filter(None, order)))
    limits.check_count(len(chapters), limits.PAGES, "chapters")
    return chapters


def _encrypted(package: Package) -> set[str]:
    """The files that are scrambled. In a book without DRM these are only fonts."""
    if _ENCRYPTION not in package:
        return set()
    references = package.xml(_ENCRYPTION).iter("{*}CipherReference")
    return {resolve(reference.get("URI", ""), "") for reference in references}
