"""Read a ZIP or a CBZ: its pictures and PDFs as the pages of one book."""

import re
from collections.abc import Iterator
from contextlib import closing
from io import BytesIO
from itertools import groupby
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

import pypdfium2 as pdfium
from msgspec import structs
from PIL import Image

from referee.errors import PasswordError, UnreadableFileError
from referee.ingest import layout
from referee.ingest.clutter import PICTURES, is_wanted
from referee.ingest.document import Document, Line, Row, nest, texts_of
from referee.ingest.icon_names import IconNames
from referee.ingest.ocr.pool import read_pages
from referee.ingest.options import ReadOptions
from referee.ingest.page import Page
from referee.ingest.readers import formats, image, limits, pdf
from referee.ingest.readers.package import Package, open_package
from referee.ingest.threads import PDFIUM
from referee.library.files import natural_key

_METADATA = re.compile(r"comicinfo\.xml|.*\.(?:nfo|sfv|md5|url|xmp|aae)", re.I)
_LISTED = 5


def read(package: Package, options: ReadOptions) -> Document:
    pages, others = _sorted_out(package)
    if not pages:
        raise UnreadableFileError(
            "This zip archive holds no page: no picture, PDF or web page. "
            "Unpack it and ingest the files inside."
        )
    parts: list[Document] = []
    icons = IconNames()
    for is_pdf, group in groupby(pages, lambda name: pages[name] == "pdf"):
        names = list(group)
        for run in [[name] for name in names] if is_pdf else [names]:
            before = sum(part.pages or 0 for part in parts)
            parts.append(
                _read_pdf(package, run[0], before, options, icons)
                if is_pdf
                else _read_pictures(package, run, before, options, icons)
            )
    document = Document(
        nest(block for part in parts for block in part.blocks()),
        next(filter(None, (part.language for part in parts)), None),
        sum(part.pages or 0 for part in parts),
        warnings=[warning for part in parts for warning in part.warnings],
        failed_pages=[page for part in parts for page in part.failed_pages],
    )
    if others:
        document.warnings.append(
            f"Not read, as they are no pages: {', '.join(others[:_LISTED])}"
            f"{'…' * (len(others) > _LISTED)}. If they hold rules, unpack and ingest them."
        )
    return document


def page_file(path: Path, number: int, password: str | None) -> tuple[BytesIO, int]:
    """The picture or PDF that holds a page of a ZIP, and that page's number within it."""
    with open_package(path) as package:
        for name, kind in _sorted_out(package)[0].items():
            if kind == "pdf":
                with PDFIUM, closing(pdfium.PdfDocument(package.read(name), password)) as opened:
                    count = len(opened)
            else:
                count = _frame_count(package, name)
            if number <= count:
                return BytesIO(package.read(name)), number
            number -= count
    raise UnreadableFileError("The archive has no such page. Ingest it again.")


def _sorted_out(package: Package) -> tuple[dict[str, str], list[str]]:
    """The files that are pages, in order and each with its kind, and the other files."""
    names = [name for name in package.names if all(map(is_wanted, PurePosixPath(name).parts))]
    names.sort(key=lambda name: [natural_key(part) for part in name.split("/")])
    limits.check_size(package.size(names), limits.SCAN_BYTES, "an unpacked archive")
    pages: dict[str, str] = {}
    others = []
    for name in names:
        path = PurePosixPath(name)
        limits.check_size(package.size([name]), limits.UNPACKED_BYTES, "one file of an archive")
        # By its name too, so that a damaged picture keeps its place and is reported.
        kind = formats.of_page(package.read(name, formats.HEAD))
        if kind or path.suffix.lower() in PICTURES:
            pages[name] = kind or "image"
        elif not _METADATA.fullmatch(path.name):
            others.append(name)
    if len(pages) > limits.PAGES:
        raise limits.too_many_pages()
    return pages, others


def _frame_count(package: Package, name: str) -> int:
    try:
        is_tiff = package.read(name, 2) in (b"II", b"MM")
        return len(image.open_pages(BytesIO(package.read(name)))[1]) if is_tiff else 1
    except UnreadableFileError:
        return 1


def _read_pictures(
    package: Package, names: list[str], before: int, options: ReadOptions, icons: IconNames
) -> Document:
    counts = [_frame_count(package, name) for name in names]
    if before + sum(counts) > limits.PAGES:
        raise limits.too_many_pages()

    def pages() -> Iterator[tuple[int, Image.Image] | Page]:
        first = before + 1
        for name, count in zip(names, counts, strict=True):
            try:
                opened = image.open_pages(BytesIO(package.read(name)))
                yield from image.decoded(*opened, first)
            except UnreadableFileError as error:
                yield Page(first + count - 1, 1, 1, [], problem=f"{name}: {error}", failed=True)
            first += count

    return layout.lay_out(read_pages(pages(), options, icons), sum(counts), options)


def _read_pdf(
    package: Package, name: str, before: int, options: ReadOptions, icons: IconNames
) -> Document:
    try:
        with TemporaryDirectory() as folder:
            (path := Path(folder, "pages.pdf")).write_bytes(package.read(name))
            document = pdf.read(path, options, icons)
    except PasswordError:
        raise
    except UnreadableFileError as error:
        raise UnreadableFileError(f"{name}: {error}") from error
    if before + (document.pages or 0) > limits.PAGES:
        raise limits.too_many_pages()
    for line in _all_lines(document):
        line.page = line.page and line.page + before
        line.words = tuple(structs.replace(word, page=word.page + before) for word in line.words)
    document.failed_pages = [page + before for page in document.failed_pages]
    document.warnings = [
        re.sub(r"^Page (\d+)", lambda page: f"Page {int(page[1]) + before}", warning)
        for warning in document.warnings
    ]
    return document


def _all_lines(document: Document) -> list[Line]:
    """Each line once, whether it is a block's, a cell's or both."""
    texts = list(texts_of(document.blocks()))
    texts += [cell for text in texts if isinstance(text, Row) for cell in text.cells]
    return list({id(line): line for text in texts for line in text.lines}.values())
