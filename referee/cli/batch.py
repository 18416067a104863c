"""`ask --batch`: one JSON request a line, one answer a line."""

import codecs
import sys
from collections.abc import Iterator
from functools import partial
from typing import Any

import msgspec

from referee.answering.answer import Answer
from referee.api.referee import Referee
from referee.cli import house_keys, streams, terminal
from referee.errors import RefereeError, UnreadableFileError, UsageError
from referee.library import named_file
from referee.text.encoding import decode_utf8_first
from referee.text.words import Language

_LARGEST_FILE = 50_000_000
_LONGEST_LINE = 1_000_000  # bytes
_TOO_LONG = f"The line is over {_LONGEST_LINE:,} bytes. Send one request a line."
_SHAPE = 'A line is {"q": "...", "game": "..."} or {"checker": "...", "inputs": {...}}.'


class _Request(msgspec.Struct):
    q: str | None = None
    game: str | None = None
    checker: str | None = None
    inputs: dict[str, Any] | None = None
    lang: Language | None = None


def run(referee: Referee, file: str, game: str | None, lang: Language | None) -> None:
    lines = _stdin_lines() if file == "-" else named_file.read(file, _LARGEST_FILE).split("\n")
    for line in lines:
        if line is not None and not line.strip():
            continue
        try:
            answer = _answer(referee, _request(line), game, lang)
        except (msgspec.DecodeError, RecursionError) as error:
            answer = Answer(status="invalid", game=None, message=f"{error}. {_SHAPE}")
        except RefereeError as error:
            answer = Answer(status="invalid", game=None, message=str(error))
        house_keys.warn(referee.home, answer.game)
        terminal.print_json(answer.to_dict())


def _stdin_lines() -> Iterator[str | None]:
    with streams.reading():
        yield from _piped_lines()


def _piped_lines() -> Iterator[str | None]:
    """Read line by line, so that a program can wait for each answer. None is a line too long."""
    if not sys.stdin:
        return
    pipe = sys.stdin.buffer
    read_line = partial(pipe.readline, _LONGEST_LINE + 1)
    for place, line in enumerate(iter(read_line, b"")):
        is_wide = b"\0" in line or line.startswith(codecs.BOM_UTF16_LE)
        if place == 0 and is_wide:  # UTF-16, whose lines cannot be told byte by byte
            line += pipe.read(_LARGEST_FILE)
            if len(line) > _LARGEST_FILE:
                raise UnreadableFileError(
                    f"The input is not UTF-8, and is over {_LARGEST_FILE:,} bytes. Use UTF-8."
                )
        elif len(line.removesuffix(b"\n")) > _LONGEST_LINE:
            yield None
            while line and not line.endswith(b"\n"):
                line = read_line()
            continue
        try:
            yield from decode_utf8_first(line).split("\n")
        except RefereeError:
            yield repr(line)  # not JSON, so it is answered as a bad line


def _request(line: str | None) -> _Request:
    """Decode a request. Unknown keys are ignored, so "Game" is read as "game" and not lost."""
    if line is None or len(line) > _LONGEST_LINE:
        raise UsageError(_TOO_LONG)
    keys = msgspec.json.decode(line, type=dict[str, Any])
    return msgspec.convert({key.lower(): each for key, each in keys.items()} | keys, _Request)


def _answer(referee: Referee, request: _Request, game: str | None, lang: Language | None) -> Answer:
    lang = request.lang or lang
    if request.checker is not None and request.q is None:
        return referee.rule(request.checker, request.inputs, lang=lang or "en")
    if request.q is not None and request.checker is None:
        return referee.ask(request.q, request.game or game, lang=lang)
    return Answer(status="invalid", game=None, message=_SHAPE)
