"""Match patterns of chunks in a sentence, with spaCy's matcher."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from spacy.matcher import Matcher
from spacy.tokens import Doc

from referee.ingest.derive.chunks import VOCAB
from referee.ingest.derive.sentences import Sentence

Match = dict[str, int]  # each named part of a pattern, with the place of its chunk
_PART = re.compile(r"(?:(\w+):)?(!?)([A-Z_|]+)(\?|\{0,(\d+)\})?")


class _Step(NamedTuple):
    name: str
    tags: list[str]
    is_other: bool
    is_optional: bool


class Pattern:
    """Runs of tags, each written as "value:NUM|ONE !STOP{0,3} PER SMALL? item:NP".

    A part may have a name, alternatives, a "!" for any other tag, and a "?" or a "{0,3}".
    """

    def __init__(self, *written: str) -> None:
        self._runs = [(steps, _matcher(steps)) for steps in map(_steps, written)]

    def find(self, sentence: Sentence) -> Iterator[Match]:
        """Each distinct match before any example: by the order of the runs, the shortest first."""
        tags, seen = sentence.tags[: len(sentence.rule)], list[Match]()
        for steps, matcher in self._runs:
            if not _may_match(steps, tags):
                continue
            found: list[Any] = matcher(Doc(VOCAB, tags), with_alignments=True)
            for _, start, _, aligned in sorted(found, key=lambda each: len(each[3])):
                names = (steps[step].name for step in aligned)
                match = {name: at for at, name in enumerate(names, start) if name}
                if match not in seen:
                    seen.append(match)
                    yield match


def _steps(written: str) -> list[_Step]:
    """Counted repeats are written out, since the matcher misnumbers them in its alignments."""
    return [
        _Step(name, tags.split("|"), bool(other), bool(repeat))
        for name, other, tags, repeat, most in _PART.findall(written)
        for _ in range(int(most or 1))
    ]


def _matcher(steps: list[_Step]) -> Matcher:
    matcher = Matcher(VOCAB)
    tokens: list[dict[str, Any]] = [
        {"ORTH": {"NOT_IN" if each.is_other else "IN": each.tags}}
        | ({"OP": "?"} if each.is_optional else {})
        for each in steps
    ]
    matcher.add("run", [tokens])
    return matcher


def _may_match(steps: list[_Step], tags: list[str]) -> bool:
    """Whether the tags that a run needs stand in its order. Few sentences have them."""
    rest = iter(tags)
    needed = (each.tags for each in steps if not (each.is_optional or each.is_other))
    return all(any(tag in wanted for tag in rest) for wanted in needed)
