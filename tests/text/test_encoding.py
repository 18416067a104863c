import random
import subprocess
import sys
import unicodedata

import pytest

from referee.errors import UnreadableFileError
from referee.text.encoding import decode, decode_utf8_first
from tests.conftest import ROOT

TEXT = "Règle n° 1 : l’équipe rejoue déjà.\n\nÀ la fin, « le maître » gagne.\n"
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.mark.parametrize("encoding", [*ENCODINGS, "mac_roman"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_any_encoding_and_line_end(encoding, end):
    assert decode(TEXT.replace("\n", end).encode(encoding)) == TEXT


FRENCH = "Chaque équipe pêche deux harengs près de la côte, où le maître du port décide.\n"
ENGLISH = (ROOT / "tests" / "samples" / "harbour.md").read_text("utf-8")


@pytest.mark.parametrize("read", [decode, decode_utf8_first])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252", "cp850"])
@pytest.mark.parametrize(
    "text",
    [FRENCH, FRENCH * 3000, "Pay £3 at the café.", (ENGLISH + "Pay £3 at the café.\n") * 400],
    ids=["short French", "long French", "short English", "long English"],
)
def test_short_and_long_files(read, encoding, text):
    assert read(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("mac_roman", FRENCH),
        ("mac_roman", ENGLISH + "It’s the “last” turn – don’t pass."),
        ("cp1250", "Każdy gracz bierze pięć żetonów. Łódź na morzu łowi dwa śledzie."),
        ("cp1250", "Každý hráč si vezme tři lodě. Začíná nejmladší hráč."),
        ("cp1251", "Каждый игрок берёт три лодки, один фонарь и семь монет."),
    ],
)
def test_other_code_pages(encoding, text):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("text", ["", "\n", "BMX race: roll a die.", "Roll 2d6 +AGE- or ~{pass~}"])
def test_plain_text_that_looks_like_something_else(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize("name", ["sale", "assault", "toll"])
def test_english_with_a_few_french_words_as_windows_saves_it(name):
    text = (ROOT / "tests" / "samples" / "own-checkers" / f"{name}.checker.toml").read_text("utf-8")
    assert decode(text.encode("cp1252")) == text


def test_mixed_encodings_are_refused_and_not_garbled():
    with pytest.raises(UnreadableFileError, match="mixes UTF-8"):
        decode(TEXT.encode() + FRENCH.encode("cp1252"))


def test_utf8_read_while_answering_loads_no_detector():
    probe = (
        "import sys; from referee.text.encoding import decode_utf8_first;"
        "decode_utf8_first(b'd\\xc3\\xa9'); print('chardet' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", probe], text=True) == "False\n"


def test_decomposed_accents_and_no_break_spaces():
    assert decode(unicodedata.normalize("NFD", TEXT).replace(" ", "\xa0").encode()) == TEXT


def test_windows_quotes_are_not_taken_for_mac_accents():
    text = "It’s the “last” turn – don’t pass—ever."
    assert decode(text.encode("cp1252")) == text


def test_utf8_that_is_cut_inside_a_letter():
    assert decode(TEXT.encode() + b"\xe9").startswith(TEXT)


def test_only_line_ends_end_lines():
    assert decode("a\x0cb\u2028c\x85d\ne".encode()) == "a b c d\ne"


def test_terminal_escapes_are_dropped():
    assert decode("\x1b[31mred\x1b[0m \x1b]0;title\x07\u202ebell\x07".encode()) == "red bell"


@pytest.mark.parametrize("data", [random.Random(1).randbytes(4000), b"\x7fELF\x02\x01\x01" * 9])
def test_binary_is_refused(data):
    with pytest.raises(UnreadableFileError, match="binary"):
        decode(data)
