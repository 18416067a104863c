"""Open a ZIP file, as Word, Excel, OpenDocument and EPUB files all are, within the limits."""

import lzma
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote

from lxml import etree
from lxml.etree import _Element as Xml

from referee.errors import UnreadableFileError
from referee.ingest.readers import limits

# ISO's Strict edition of Office Open XML differs from the usual one by its namespaces.
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_USUAL = rb"http://schemas.openxmlformats.org/\1/2006/"
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError)
_ENCRYPTED = 0x1


class Package:
    """The files in a ZIP. They are read into memory, and never unpacked onto the disk."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        listed = (each for each in archive.infolist() if not each.is_dir())
        self._members = {_normal(each.filename.replace("\\", "/")): each for each in listed}
        self._any_case = {name.lower(): each for name, each in self._members.items()}
        self.names = list(self._members)

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._any_case

    def size(self, names: Iterable[str]) -> int:
        """What these files unpack to. No more than that is ever read from them."""
        return sum(self._member(name).file_size for name in names if name in self)

    def check_sizes(self, kind: str, markup: Iterable[str]) -> None:
        """Refuse a document that unpacks to too much, in all or in its `markup` files."""
        limits.check_size(self.size(self.names), limits.UNPACKED_BYTES, f"an unpacked {kind}")
        limits.check_size(self.size(markup), limits.MARKUP_BYTES, f"the text of an unpacked {kind}")

    def read(self, name: str, most: int | None = None) -> bytes:
        member = self._member(name)
        if member.flag_bits & _ENCRYPTED:
            raise UnreadableFileError(
                "It is locked with a password. Unpack it, and ingest the files inside."
            )
        try:
            with self._archive.open(member) as file:
                return file.read(member.file_size if most is None else most)
        except NotImplementedError:
            raise UnreadableFileError(
                "It is compressed in a way that referee does not read. "
                "Unpack it, and ingest the files inside."
            ) from None
        except _DAMAGE:
            raise damaged() from None

    def get(self, name: str) -> bytes | None:
        return self.read(name) if name in self else None

    def markup(self, name: str) -> bytes:
        return _STRICT.sub(_USUAL, self.read(name))

    def xml(self, name: str) -> Xml:
        return parse_xml(self.markup(name))

    def _member(self, name: str) -> zipfile.ZipInfo:
        if name not in self:
            raise damaged()
        return self._members.get(name) or self._any_case[name.lower()]


@contextmanager
def open_package(path: Path) -> Iterator[Package]:
    limits.check_size(path.stat().st_size, limits.SCAN_BYTES, "a ZIP file")
    try:
        archive = zipfile.ZipFile(path)
    except (*_DAMAGE, NotImplementedError):
        raise damaged() from None
    with archive:
        limits.check_count(len(archive.infolist()), limits.MEMBERS, "files in it")
        yield Package(archive)


def damaged() -> UnreadableFileError:
    return UnreadableFileError(
        "This document or archive is damaged or cut short. Download or save it again."
    )


def parse_xml(markup: bytes) -> Xml:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        return etree.fromstring(markup, parser)
    except etree.XMLSyntaxError as error:
        raise (limits.too_deep() if "depth" in str(error) else damaged()) from None


def resolve(link: str, base: str) -> str:
    """The name in the package of what a link in the file `base` points to."""
    return _normal(posixpath.join(posixpath.dirname(base), unquote(link.partition("#")[0])))


def _normal(name: str) -> str:
    return posixpath.normpath(f"/{name}").lstrip("/")


def children(node: Xml) -> Iterator[Xml]:
    return node.iterchildren("{*}*")


def local_name(node: Xml) -> str:
    return str(node.tag).rpartition("}")[2]
