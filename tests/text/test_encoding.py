import random
import unicodedata

import pytest

from referee.errors import UnreadableFileError
from referee.text.encoding import decode

TEXT = "Règle n° 1 : l’équipe rejoue déjà.\n\nÀ la fin, « le maître » gagne.\n"
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.mark.parametrize("encoding", [*ENCODINGS, "mac_roman"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_any_encoding_and_line_end(encoding, end):
    assert decode(TEXT.replace("\n", end).encode(encoding)) == TEXT


def test_decomposed_accents_and_no_break_spaces():
    assert decode(unicodedata.normalize("NFD", TEXT).replace(" ", "\xa0").encode()) == TEXT


def test_windows_quotes_are_not_taken_for_mac_accents():
    text = "It’s the “last” turn – don’t pass—ever."
    assert decode(text.encode("cp1252")) == text


def test_a_stray_byte_does_not_spoil_utf8():
    assert decode(TEXT.encode() + b"\xe9").startswith(TEXT)


def test_only_line_ends_end_lines():
    assert decode("a\x0cb\u2028c\x85d\ne".encode()) == "a b c d\ne"


def test_terminal_escapes_are_dropped():
    assert decode("\x1b[31mred\x1b[0m \x1b]0;title\x07\u202ebell\x07".encode()) == "red bell"


@pytest.mark.parametrize("data", [random.Random(1).randbytes(4000), b"\x7fELF\x02\x01\x01" * 9])
def test_binary_is_refused(data):
    with pytest.raises(UnreadableFileError, match="binary"):
        decode(data)
