"""Detect a file's format from its content."""

import re
from typing import Literal

from referee.errors import UnreadableFileError

_IMAGE = re.compile(
    rb"\xff\xd8\xff|\x89PNG\r\n|GIF8[79]a|II[*+]\x00|MM\x00[*+]|RIFF....WEBP|BM....\x00{4}"
    rb"|....ftyp(?:hei[cxms]|hev[cx]|m[is]f1|avif)",
    re.DOTALL,
)
_PDF = re.compile(rb"(?:\A|[\r\n\x00\xbf])\s{0,8}%PDF-\d")  # viewers allow junk before it
_EXPORT = "Save it as a PDF or a .docx file."
_UNPACK = "Unpack it and ingest the files inside."
_NOT_READ = {
    b"\xd0\xcf\x11\xe0": ("an old or password-protected Office file", _EXPORT),
    b"{\\rtf": ("an RTF file", _EXPORT),
    b"%!PS": ("a PostScript file", "Convert it to a PDF."),
    b"AT&TFORM": ("a DjVu file", "Convert it to a PDF."),
    b"\x1f\x8b": ("a gzip archive", _UNPACK),
    b"7z\xbc\xaf": ("a 7-Zip archive", _UNPACK),
    b"Rar!\x1a": ("a RAR archive", _UNPACK),
}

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


def of_bytes(head: bytes) -> Literal["pdf", "image", "zip", "text"]:
    """Tell a file's family from its first bytes, or refuse a format that has no reader."""
    if _IMAGE.match(head):
        return "image"
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return "zip"
    for signature, (kind, remedy) in _NOT_READ.items():
        if head.startswith(signature):
            raise UnreadableFileError(f"This is {kind}, which referee does not read. {remedy}")
    return "pdf" if _PDF.search(head) else "text"


def of_text(text: str, suffix: str) -> Literal["html", "markdown", "rst", "plain"]:
    """Tell a text's markup. Its suffix counts only where its content could be either."""
    sample = text[:_SAMPLE]
    markdown, rst = len(_MARKDOWN.findall(sample)), len(_RST.findall(sample))
    opens_with_tag = sample.lstrip().startswith("<")
    if _HTML_START.match(sample) or (
        opens_with_tag and not markdown and suffix not in _NAMED and _HTML_END_TAG.search(sample)
    ):
        return "html"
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
