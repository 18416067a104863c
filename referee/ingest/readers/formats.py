"""Detect a file's format from its content."""

import re
from collections.abc import Collection
from typing import Literal

from referee.errors import UnreadableFileError

HEAD = 1024  # bytes that tell a file's family

_IMAGE = re.compile(
    rb"\xff\xd8\xff|\x89PNG\r\n|GIF8[79]a|II[*+]\x00|MM\x00[*+]|RIFF....WEBP|BM....\x00{4}"
    rb"|....ftyp(?:hei[cxms]|hev[cx]|m[is]f1|avif)",
    re.DOTALL,
)
_PDF = re.compile(rb"(?:\A|[\r\n\x00\xbf])\s{0,8}%PDF-\d")  # viewers allow junk before it
_MHTML = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?"
    rb"(?:MIME-Version:|Snapshot-Content-Location:|Content-Type:\s*multipart/related)",
    re.I,
)
_FLAT_OFFICE = re.compile(rb".{0,3}<\?xml[^>]*>\s*<(?:office:document|\?mso-application)\b")
_EXPORT = "Save it as a PDF, a .docx or an .xlsx file."
_UNPACK = "Unpack it and ingest the files inside."
_NOT_READ = {
    b"\xd0\xcf\x11\xe0": ("an old or password-protected Office file", _EXPORT),
    b"{\\rtf": ("an RTF file", _EXPORT),
    b"%!PS": ("a PostScript file", "Convert it to a PDF."),
    b"AT&TFORM": ("a DjVu file", "Convert it to a PDF."),
    b"bplist0": ("a Safari web archive", "Export the page as a PDF."),
    b"\x1f\x8b": ("a gzip archive", _UNPACK),
    b"7z\xbc\xaf": ("a 7-Zip archive", _UNPACK),
    b"Rar!\x1a": ("a RAR archive", _UNPACK),
}

_OPEN_DOCUMENT = re.compile(rb"application/vnd\.oasis\.opendocument\.(?:text|spreadsheet)")
_OTHER_PACKAGE = re.compile(r"\[content_types\]\.xml|mimetype|index/document\.iwa")

_TABLE_SUFFIXES = (".csv", ".tsv", ".tab")
_SAMPLE = 200_000
_HTML_START = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body)\b", re.I)
_HTML_END_TAG = re.compile(r"</(?:p|h[1-6]|li|td|tr|div|table|ul|ol|dd)>", re.I)
_MARKDOWN = re.compile(r"^#{1,6} +\w|^```|^ ?\|? ?:?-{3,}:? ?\||\]\([\w./#]", re.M)
_RST = re.compile(
    r"^ {0,8}\.\. (?:[\w|][\w|: -]{0,40}::|_\w)|^={2,80}(?: +={2,80})+ *$|^\+=+\+", re.M
)
_UNDERLINED = re.compile(r"^\n\w.{0,80}\n([=\-~^*#\"'+])\1{2,} *$", re.M)
_NAMED: dict[str, Literal["markdown", "rst"]] = {
    ".md": "markdown",
    ".markdown": "markdown",
    ".rst": "rst",
    ".rest": "rst",
}


def of_bytes(head: bytes) -> Literal["pdf", "image", "zip", "mhtml", "text"]:
    """Tell a file's family from its first bytes, or refuse a format that has no reader."""
    if _IMAGE.match(head):
        return "image"
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return "zip"
    for signature, (kind, remedy) in _NOT_READ.items():
        if head.startswith(signature):
            raise UnreadableFileError(f"This is {kind}, which referee does not read. {remedy}")
    if _FLAT_OFFICE.match(head):
        raise UnreadableFileError(
            f"This is an office file in flat XML, which referee does not read. {_EXPORT}"
        )
    return "pdf" if _PDF.search(head) else "mhtml" if _is_mhtml(head) else "text"


def _is_mhtml(head: bytes) -> bool:
    return bool(_MHTML.match(re.sub(rb"\r\n?", b"\n", head)))


def of_page(head: bytes) -> Literal["pdf", "image"] | None:
    """Tell whether a file in an archive has pages."""
    return "image" if _IMAGE.match(head) else "pdf" if _PDF.search(head) else None


def of_package(
    names: Collection[str], mimetype: bytes
) -> Literal["word", "excel", "opendocument", "epub", "archive"]:
    """Tell what a ZIP is from the names in it, and from its file "mimetype" if it has one."""
    names = {name.lower() for name in names}
    if "xl/workbook.xml" in names:
        return "excel"
    if any(re.fullmatch(r"word/[^/]*\.xml", name) for name in names):
        return "word"
    if _OPEN_DOCUMENT.match(mimetype):
        return "opendocument"
    if "meta-inf/container.xml" in names:
        return "epub"
    if any(map(_OTHER_PACKAGE.fullmatch, names)):
        raise UnreadableFileError(
            f"This is a kind of office file that referee does not read, such as slides. {_EXPORT}"
        )
    return "archive"


def of_text(text: str, suffix: str) -> Literal["html", "markdown", "rst", "csv", "plain"]:
    """Tell a text's markup. Its suffix counts only where its content could be either."""
    sample = text[:_SAMPLE]
    markdown, rst = len(_MARKDOWN.findall(sample)), len(_RST.findall(sample))
    opens_with_tag = sample.lstrip().startswith("<")
    if _HTML_START.match(sample) or (
        opens_with_tag and not markdown and suffix not in _NAMED and _HTML_END_TAG.search(sample)
    ):
        return "html"
    if suffix in _TABLE_SUFFIXES or (suffix not in _NAMED and _is_grid(sample)):
        return "csv"
    # OCR leaves a stray "#" now and then: markup must be more frequent than that.
    enough = 2 + sample.count("\n") // 200
    if suffix in _NAMED and (min(markdown, rst) or max(markdown, rst) < enough):
        return _NAMED[suffix]
    underlined = len(_UNDERLINED.findall("\n" + sample))
    if rst > markdown and rst + underlined >= enough:
        return "rst"
    if markdown and markdown + underlined >= enough:
        return "markdown"
    return "html" if len(_HTML_END_TAG.findall(sample)) > sample.count("\n") / 4 + 2 else "plain"


def _is_grid(sample: str) -> bool:
    """Whether a text is a header, with no space after its marks, and rows of as many cells."""
    lines = [line for line in re.sub(r'"[^"]*"', "x", sample).split("\n")[:-1] if line.strip()]
    return len(lines) > 2 and any(
        re.fullmatch(rf"(?:\w[^{mark}]{{0,30}}{mark})+\w[^{mark}.]{{0,30}}", lines[0])
        and len({line.count(mark) for line in lines}) == 1
        for mark in "\t;,"
    )
