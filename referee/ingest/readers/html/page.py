"""A parsed web page, with the style sheets and pictures that were saved beside it."""

import base64
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from urllib.parse import unquote, unquote_to_bytes, urljoin

import turbohtml

from referee.ingest.readers import limits
from referee.ingest.readers.elements.pictures import key_of, natural_height

Fetch = Callable[[str], bytes | None]  # the saved file at an address. It never uses the network

_PIECE = re.compile(r"<(?!/)|\n(?![ \t]{0,80}<)")
# The parser would drop the blank lines before a first text, and lines would be miscounted.
OPENING = "<!doctype html><body>"
_SELF_CLOSED = re.compile(
    r"<(?!(?:area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)\b)"
    r"([\w:-]++)([^<>]*+)(?<=/)>"
)
_CONTROLS = (
    "[role=tab], [aria-expanded][aria-controls]:not([aria-haspopup]), [data-toggle=collapse], "
    "[data-toggle=tab], [data-bs-toggle=collapse], [data-bs-toggle=tab]"
)
_CDATA = re.compile(r"<!\[CDATA\[|\]\]>")


class Page:
    def __init__(self, text: str, address: str = "", fetch: Fetch = lambda _: None) -> None:
        if text.lstrip().startswith("<?xml"):
            text = from_xhtml(text)
        self.source, self.address, self._fetch = OPENING + text, address, fetch
        self.tree = turbohtml.parse(self.source, source_locations=True)
        self._pictures: dict[str, tuple[str, int | None]] = {}
        self._base = address
        if base := self.tree.select_one("base[href]"):
            self._base = self.resolve(base.attr("href") or "")

    @cached_property
    def panels(self) -> set[str]:
        """The ids of the tabs and folded sections that a click opens."""
        links = (
            control.attr(name) or ""
            for control in self.tree.select(_CONTROLS)
            for name in ("aria-controls", "data-bs-target", "data-target", "href")
        )
        return {link.removeprefix("#") for link in links if link}

    def resolve(self, link: str, base: str | None = None) -> str:
        try:
            return urljoin(self._base if base is None else base, link.strip())
        except ValueError:
            return link

    def picture(self, address: str) -> tuple[str, int | None]:
        """A picture's key and, if it was saved with the page, the height of its file."""
        if address not in self._pictures:
            file = self.fetch(address)
            self._pictures[address] = (
                (key_of(file), natural_height(file)) if file else (address, None)
            )
        return self._pictures[address]

    def fetch(self, address: str) -> bytes | None:
        if not address.startswith("data:"):
            return self._fetch(unquote(address.partition("#")[0]))
        kind, _, content = address.partition(",")
        with suppress(ValueError):
            data = unquote_to_bytes(content)
            return base64.b64decode(data) if kind.endswith(";base64") else data
        return None


def check_pieces(text: str) -> None:
    limits.check_pieces(text, _PIECE, "lines and tags")


def from_xhtml(text: str) -> str:
    """Close the tags that XML lets close themselves: in HTML, `<title/>` would hide the page."""
    return _SELF_CLOSED.sub(lambda tag: f"<{tag[1]}{tag[2][:-1]}></{tag[1]}>", _CDATA.sub("", text))
