"""Read HTML as a browser would show it, without running or downloading anything."""

from collections.abc import Sequence

from referee.ingest.document import Document
from referee.ingest.readers import limits
from referee.ingest.readers.elements import to_document
from referee.ingest.readers.elements.tree import Element
from referee.ingest.readers.html.converter import Site
from referee.ingest.readers.html.page import Page, check_pieces

_MUCH_HIDDEN = 500  # characters


def read(text: str) -> Document:
    check_pieces(text)
    return parse(text)


def parse(html: str) -> Document:
    """Read HTML whose size is already checked."""
    return read_pages([Page(html)], has_lines=True)


def read_pages(pages: Sequence[Page], has_lines: bool = False) -> Document:
    """Read pages as the chapters of one document. `has_lines`: a user can look the lines up."""
    site = Site(pages)
    document = to_document(_body(pages, site, has_lines))
    if site.hidden_size > max(_MUCH_HIDDEN, sum(len(x.text) for x in document.lines()) / 3):
        document.warnings.append(
            "Much of this page is hidden until a script shows it, and was not read. If rules are "
            "missing, unfold them in your browser and save the page again."
        )
    if any(styles.is_cut for styles in site.styles.values()):
        document.warnings.append(
            "Its style sheets are past the limit and were applied in part, so text that they hide "
            "may have been read. Check the export, or print the page to a PDF and ingest that."
        )
    return document


def to_element(pages: Sequence[Page]) -> Element:
    """Read pages that are a part of another file."""
    return _body(pages, Site(pages), has_lines=False)


def _body(pages: Sequence[Page], site: Site, has_lines: bool) -> Element:
    try:
        body = Element("body", [site.element(page) for page in pages])
    except RecursionError:
        raise limits.too_deep() from None
    for run in () if has_lines else body.runs():
        run.line = None
    return body
