"""Turn the bytes of a text file into clean text. chardet tells the encoding."""

import re
import unicodedata
from contextlib import suppress

from referee.errors import UnreadableFileError

# With fewer candidates, short French and English texts are misread less often. Latin-1 is read as
# cp1252; without it, chardet takes English with a few French words for cp850.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1252", "iso8859-1", "mac_roman", "cp850", "cp1250", "cp1251"),
)
_SAMPLE = 65_536  # characters
_BINARY = re.compile("[\x00-\x06\x0e-\x1a\x1c-\x1f\ufffd]")
_UTF8_MARKS = re.compile(rb"\xc3[\xa0\xa8\xa9]|\xe2\x80[\x93-\x9d]")  # à, è, é, dashes and quotes
_ESCAPE = re.compile(
    r"(?:\x1b\[|\x9b)[0-?]{0,64}[ -/]?[@-~]|\x1b\][^\x07\x1b\n]{0,2000}\x07?|\x1b\\"
)
_SPACE = re.compile("[\x0b\x0c\x85\xa0\u2000-\u200a\u2028\u2029\u202f]")
_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
)
_SOFT_HYPHEN = re.compile("\xad(?!\n)")
_MARK_PILE = re.compile("([\u0300-\u036f]{8})[\u0300-\u036f]+")  # NFC sorts these in square time


def decode(data: bytes, declared: str | None = None) -> str:
    """The text of a file in any usual encoding. Binary data and mixed encodings are refused.

    The encoding that a web page `declared` is used unless the page was since saved as Unicode.
    """
    if declared and not _is_unicode(data):
        with suppress(LookupError):
            return _unless_binary(data.decode(declared))
    import chardet  # with its models, it takes over 0.1 s to load

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, prefer_superset=True
    )
    encoding = found["encoding"] or "utf-8"
    text = _unless_binary(data.decode(encoding, "replace"))
    if not encoding.lower().startswith("utf") and len(_UTF8_MARKS.findall(data)) > 2:
        raise UnreadableFileError(
            "This text mixes UTF-8 with another encoding. Open it as UTF-8 and save it again."
        )
    return text


def _is_unicode(data: bytes) -> bool:
    return b"\x00" in data[:4] or "\ufffd" not in data.decode(errors="replace")


def decode_utf8_first(data: bytes) -> str:
    """As `decode`, for files that are read while answering: UTF-8 does not load chardet."""
    try:
        return _unless_binary(data.decode())
    except UnicodeDecodeError:
        return decode(data)


def _unless_binary(text: str) -> str:
    sample = text[:_SAMPLE].rstrip("\x00\x1a")
    if len(_BINARY.findall(sample)) > len(sample) / 20:
        raise UnreadableFileError("This is binary data, not text. Save it as UTF-8 text.")
    return printable(text)


def printable(text: str) -> str:
    """The text in NFC, with plain spaces and line ends, and no terminal escape or control code."""
    text = _ESCAPE.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
    text = _SOFT_HYPHEN.sub("", _UNSEEN.sub("", _SPACE.sub(" ", text))).replace("\xad", "-")
    return unicodedata.normalize("NFC", _MARK_PILE.sub(r"\1", text))


def typed_text(typed: str) -> str:
    """As `printable`, less the lone surrogates that a command line or JSON may hold."""
    return printable(typed.encode(errors="replace").decode())
