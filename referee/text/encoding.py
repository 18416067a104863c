"""Text files as people save them."""

import codecs
import re
import unicodedata

from referee.errors import UnreadableFileError

_MARKS = (  # UTF-32 first: its mark starts like that of UTF-16
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAMPLE = 65_536
_BINARY = re.compile("[\x00-\x06\x0e-\x1a\x1c-\x1f\ufffd]")
_ESCAPE = re.compile(
    r"(?:\x1b\[|\x9b)[0-?]{0,64}[ -/]?[@-~]|\x1b\][^\x07\x1b\n]{0,2000}\x07?|\x1b\\"
)
_SPACE = re.compile("[\x0b\x0c\x85\xa0\u2000-\u200a\u2028\u2029\u202f]")
_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
)
_SOFT_HYPHEN = re.compile("\xad(?!\n)")
_MARK_PILE = re.compile("([\u0300-\u036f]{8})[\u0300-\u036f]+")  # NFC sorts these in square time
_ACCENT_IN_WORD = re.compile("(?<=[a-z])[àçèéê]|[àçèéê](?=[a-z])")


def decode(data: bytes) -> str:
    """The text of a file in any usual encoding, with the lines that an editor shows."""
    text = _characters(data)
    sample = text[:_SAMPLE].rstrip("\x00\x1a")
    if len(_BINARY.findall(sample)) > len(sample) / 20:
        raise UnreadableFileError("This is binary data, not text. Save it as UTF-8 text.")
    return printable(text)


def printable(text: str) -> str:
    """Composed, with plain spaces and line ends, and nothing that a terminal would obey."""
    text = _ESCAPE.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
    text = _SOFT_HYPHEN.sub("", _UNSEEN.sub("", _SPACE.sub(" ", text))).replace("\xad", "-")
    return unicodedata.normalize("NFC", _MARK_PILE.sub(r"\1", text))


def typed_text(typed: str) -> str:
    """Printable, and with no lone surrogate: a command line or JSON may hold one."""
    return printable(typed.encode(errors="replace").decode())


def _characters(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    sample = data[:_SAMPLE]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if abs(even - odd) > len(sample) / 4:  # every other byte of Latin text in UTF-16 is zero
        return data.decode("utf-16-be" if even > odd else "utf-16-le", "replace")
    text = data.decode("utf-8-sig", "replace")
    broken = text.count("\ufffd") - data.count("\ufffd".encode())
    if broken <= (len(text) - len(text.encode("ascii", "ignore"))) / 2:
        return text  # UTF-8, maybe with a stray byte
    # The same bytes are accents in one of these and quotes or capitals in the other.
    encoding = max(
        ("cp1252", "mac_roman"),
        key=lambda name: len(_ACCENT_IN_WORD.findall(sample.decode(name, "replace"))),
    )
    return data.decode(encoding, "replace")
