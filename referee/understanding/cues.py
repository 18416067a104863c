"""Find the phrases of indexes/cues.toml in a line, and rewrite a line without some of its words."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache

import tomli

from referee.shipped import INDEXES
from referee.text.gazetteer import listed
from referee.text.tokens import Token
from referee.text.utterance import Utterance
from referee.text.words import words


@cache
def _file() -> dict[str, str]:
    return tomli.loads((INDEXES / "cues.toml").read_text("utf-8"))


@cache
def _phrases(cue: str) -> dict[str, list[list[str]]]:
    """By first word, the longest first."""
    found: dict[str, list[list[str]]] = {}
    for phrase in sorted(map(words, listed(_file()[cue])), key=len, reverse=True):
        found.setdefault(phrase[0], []).append(phrase)
    return found


@cache
def one_word(cue: str) -> frozenset[str]:
    """A cue's phrases of a single word."""
    return frozenset(first for first, phrases in _phrases(cue).items() if [first] in phrases)


def find(tokens: Sequence[Token], cue: str) -> list[range]:
    """The places of a cue's phrases, in order."""
    said, phrases = [token.word for token in tokens], _phrases(cue)
    found: list[range] = []
    for at, word in enumerate(said):
        phrase = next((p for p in phrases.get(word, ()) if said[at : at + len(p)] == p), None)
        if phrase and not (found and at < found[-1].stop):
            found.append(range(at, at + len(phrase)))
    return found


def has(tokens: Sequence[Token], *cues: str) -> bool:
    return any(find(tokens, cue) for cue in cues)


def opens(tokens: Sequence[Token], cue: str) -> int:
    """The length of the cue's phrase that these tokens start with, or 0."""
    return next((len(each) for each in find(tokens, cue) if each.start == 0), 0)


def rewritten(
    line: Utterance, dropped: Collection[int], put: Mapping[int, str] | None = None
) -> Utterance:
    """The line without the tokens that are `dropped`, and with other text in place of some."""
    text, end = "", 0
    for at, token in enumerate(line.tokens):
        gap, typed = line.text[end : token.start], line.text[max(end, token.start) : token.end]
        if token.start == line.token(at + 1).start or token.start < end:  # "jai" is two tokens
            gap, typed = " ", token.word
        if at not in dropped:
            is_stray = token.word in ",;:." and text.rstrip()[-1:] in ",;:."
            gap = " " if at - 1 in dropped and token.word not in ",." else gap
            text += "" if is_stray else gap + (put or {}).get(at, typed)
        end = token.end
    return Utterance(text.strip(" ,;:"))
