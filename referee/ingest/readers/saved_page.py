"""Read a web page with the files that were saved beside it, in a folder or in a ZIP."""

import base64
import re
from collections.abc import Iterator
from html import escape
from pathlib import Path, PurePosixPath
from urllib.parse import quote, unquote, urlsplit

import turbohtml

from referee.errors import UnreadableFileError
from referee.ingest.clutter import ASSETS_FOLDER, PICTURES, WEB_PAGES, is_wanted
from referee.ingest.document import Document
from referee.ingest.readers import formats, html, limits
from referee.ingest.readers.charset import decode_page
from referee.ingest.readers.elements.pictures import key_of, natural_height
from referee.ingest.readers.html.inline import NATURAL_HEIGHT
from referee.ingest.readers.html.page import OPENING, Page, check_pieces
from referee.ingest.readers.package import Package
from referee.library.files import natural_key

_IMPORT = re.compile(r"""(@import\s+(?:url\(\s*)?["']?)([^"'()\s;]+)""")
_DEEPEST = 3  # imports within each other
_SCAN_HEIGHT = 600  # pixels: a taller picture may be a page of the rules


def read_zipped(package: Package) -> Document | None:
    """Read the web pages in a ZIP. None if it has none, or they only come with a book's pages."""
    files = [path for path in map(PurePosixPath, package.names) if all(map(is_wanted, path.parts))]
    own = [path for path in files if not any(map(ASSETS_FOLDER.fullmatch, path.parent.parts))]
    names = [str(path) for path in own if path.suffix.lower() in WEB_PAGES]
    if not names:
        return None
    package.check_sizes("web page", names)
    names.sort(key=lambda name: (PurePosixPath(name).stem != "index", natural_key(name)))
    texts = [decode_page(package.read(name)) for name in names]
    check_pieces(text := "".join(texts))
    linked = set(re.findall(r"""[^/"'=<>]+""", unquote(text)))
    scans = [path for path in own if path.suffix.lower() in (*PICTURES, ".pdf")]
    if sum(path.name not in linked for path in scans) > len(scans) / 2:
        return None
    pages = [Page(text, quote(name), package.get) for name, text in zip(names, texts, strict=True)]
    return html.read_pages(pages, has_lines=len(pages) == 1)


class SavedPage:
    """A page on the disk. Only files in its own folder, or below it, are ever opened."""

    def __init__(self, path: Path) -> None:
        """Raises `UnreadableFileError` or `OSError` if this is no page that can be read."""
        limits.check_size(path.stat().st_size, limits.TEXT_BYTES, "a text")
        self._text = decode_page(path.read_bytes())
        if formats.of_text(self._text, path.suffix.lower()) != "html":
            raise UnreadableFileError("This is not a web page.")
        check_pieces(self._text)
        self._folder = path.absolute().parent.resolve()
        self._tree = turbohtml.parse(OPENING + self._text, source_locations=True)
        self._style_size = 0

    def icons(self) -> set[Path]:
        """The files of its pictures that are too small to be a scanned page."""
        files = {
            self._file(node.attr("src") or "", self._folder) for node in self._tree.select("img")
        }
        return {f for f in files if f and (natural_height(f.read_bytes()) or 0) < _SCAN_HEIGHT}

    def self_contained(self) -> str | None:
        """Its text with what reading needs of those files, on the same lines. None if nothing."""
        source, pieces, at = OPENING + self._text, [], len(OPENING)
        for place, attributes in sorted(self._changes(), key=lambda change: change[0]):
            pieces += [source[at:place], attributes]
            at = place
        return "".join([*pieces, source[at:]]) if pieces else None

    def _changes(self) -> Iterator[tuple[int, str]]:
        """Attributes to insert after a tag's name. Of two with one name, the first counts."""
        pictures: dict[Path, str] = {}
        sources: dict[str, str] = {}  # the first address of each picture's content
        for node in self._tree.select("link[rel~=stylesheet i], img"):
            link = node.attr("src" if node.tag == "img" else "href") or ""
            if not node.source_location or not (file := self._file(link, self._folder)):
                continue
            if node.tag == "img" and file not in pictures:
                content = file.read_bytes()
                source = escape(sources.setdefault(key_of(content), " ".join(link.split())))
                height = natural_height(content) or ""
                pictures[file] = f' data-src="{source}" {NATURAL_HEIGHT}="{height}"'
            added = pictures[file] if node.tag == "img" else f' href="{self._sheet(file, 0)}"'
            yield node.source_location.start_tag.start_offset + len(f"<{node.tag}"), added

    def _sheet(self, file: Path, depth: int) -> str:
        """A style sheet as a `data:` address, with the sheets that it imports."""

        def imported(rule: re.Match[str]) -> str:
            inner = self._file(rule[2], file.parent) if depth < _DEEPEST else None
            return rule[1] + self._sheet(inner, depth + 1) if inner else rule[0]

        with file.open("rb") as opened:  # up to the limit, of which reading will then warn
            content = opened.read(max(0, limits.STYLE_BYTES - self._style_size))
        self._style_size += len(content)
        text = _IMPORT.sub(imported, content.decode("utf-8-sig", "replace"))
        return f"data:text/css;base64,{base64.b64encode(text.encode()).decode()}"

    def _file(self, link: str, folder: Path) -> Path | None:
        try:
            address = urlsplit(link.strip())
            if address.scheme or address.netloc or not address.path:
                return None
            file = (folder / unquote(address.path).replace("\\", "/")).resolve()
            is_beside = file.is_relative_to(self._folder) and file.is_file()
            return file if is_beside and file.stat().st_size <= limits.MARKUP_BYTES else None
        except (OSError, ValueError):
            return None
