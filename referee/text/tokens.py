"""Split a player's line into tokens: words, numbers and punctuation."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from referee.text.chat import spelt_out
from referee.text.numbers import ORDINALS, number_at
from referee.text.words import fold_word

PLURALS = {"ones": 1, "twos": 2, "threes": 3, "fours": 4, "fives": 5, "sixes": 6, "eights": 8}

_TOKEN = re.compile(
    r"(?:(?<![\w)])(?<!\d )-)?\d+\.\d+|(?<![\w)])(?<!\d )-\d+|[^\W_]+|[.!?;:,()/+=&%£>-]"
)
_PIECES = re.compile(r"d\d+(?=s?$)|\d+|\D+")
_ORDINAL = re.compile(r"(\d+)(e|eme|ieme|er|ere|re|st|nd|rd|th)")
_GLUED = re.compile(r"j[a-z]{4}|[ldmnst][aeiouh][a-z]{3}")
_DIGITS = re.compile(r"-?[0-9]+(\.[0-9]+)?")
_LONGEST_NUMBER = 12  # digits; any longer one is as impossible as this


class Token(Struct):
    word: str  # folded, with text-message spelling spelt out; of a number in words, the first
    start: int = 0  # `text[start:end]` is what was typed; "jai" gives two tokens with one span
    end: int = 0
    is_capital: bool = False
    value: float | None = None
    form: Literal["", "digits", "word", "ordinal", "plural"] = ""  # of a number; "5s" is a plural
    # The rest is filled in by `Utterance`, and `things` only against a game's vocabulary.
    marks: frozenset[str] = frozenset()  # what it stands for in indexes/grammar.toml
    things: frozenset[str] = frozenset()  # and in the game's words
    opens: frozenset[str] = frozenset()  # the things, and the "@marks", whose phrase starts here
    is_name: bool = False
    key: str = ""  # what the reader's model calls it: its stem, or that it is a number or a name
    clause: int = 0
    sentence: int = 0
    owner: str = ""  # whose it is: ME, THEM, a name, or "" if nobody was spoken of


def tokenise(text: str) -> list[Token]:
    """Apostrophes and hyphens split words and are dropped, but for the dash of "3-4"."""
    pieces = list(_pieces(text))
    kept = [
        token
        for place, token in enumerate(pieces)
        if token.word != "-" or _is_between_digits(pieces, place)
    ]
    return list(_with_numbers(kept))


def unglued(word: str) -> str | None:
    """The "afrique" of "lafrique". Only a caller that knows that word can tell that it is one."""
    return word[1:] if _GLUED.match(word) else None


def _pieces(text: str) -> Iterator[Token]:
    shouts = text.isupper()
    for typed in _TOKEN.finditer(text.replace("−", "-").replace("–", "-")):
        word, (start, end) = fold_word(typed[0]), typed.span()
        is_capital = typed[0][0].isupper() and not shouts
        if (plain := spelt_out(word)) != [word] and not (is_capital and len(word) > 3):
            yield from (Token(each, start, end) for each in plain)
        elif ordinal := _ORDINAL.fullmatch(word):
            yield Token(word, start, end, value=int(ordinal[1][:_LONGEST_NUMBER]), form="ordinal")
        elif re.fullmatch(r"[0-9]s", word):
            yield Token(word, start, end, value=int(word[0]), form="plural")
        elif word.isalnum() and not word.isalpha():  # 5pts, 6v3, 2d6
            for piece in _PIECES.finditer(word):
                last = min(end, start + piece.end())
                for each in spelt_out(piece[0]):
                    yield Token(each, min(last, start + piece.start()), last)
        else:
            yield Token(word, start, end, is_capital)


def _is_between_digits(tokens: list[Token], place: int) -> bool:
    around = tokens[max(0, place - 1) : place + 2 : 2]
    return len(around) == 2 and all(token.word.isdigit() for token in around)


def _with_numbers(tokens: list[Token]) -> Iterator[Token]:
    """Give numbers their values. One that is written as several words becomes one token."""
    said = [token.word for token in tokens]
    place = 0
    while place < len(tokens):
        token, after = tokens[place], place + 1
        if _DIGITS.fullmatch(token.word):
            number = float(token.word[:_LONGEST_NUMBER])
            token.value, token.form = int(number) if number.is_integer() else number, "digits"
        elif found := number_at(said, place):
            (token.value, after), token.form = found, "word"
            token.end = tokens[after - 1].end
        elif token.word in ORDINALS:
            token.value, token.form = ORDINALS[token.word], "ordinal"
        elif token.word in PLURALS:
            token.value, token.form = PLURALS[token.word], "plural"
        yield token
        place = after
