"""The parts of a follow-up or a correction that change nothing: its opening, and its question."""

from itertools import pairwise

from referee.text.language import ALL_STOP_WORDS
from referee.text.utterance import Utterance
from referee.understanding import cues
from referee.understanding.asked import Asked, asked

# The cues that only say how a line bears on the last one.
ASIDES: tuple[str, ...] = (
    "correction",
    "suppose",
    "restating",
    "also",
    "more",
    "fewer",
    "next",
    "previous",
)
ASIDES += ("swapped", "now", "almost", "gone")


def opening_length(line: Utterance) -> int:
    """How many tokens only say that the line is a correction: "no wait, sorry"."""
    at = 0
    while at < len(line.tokens):
        length = cues.opens(line.tokens[at:], "correction")
        is_denial = (
            line.token(at).word == "no" and length == 1 and line.token(at + 1).word.isalpha()
        )
        if (
            is_denial
            and line.token(at + 1).word not in ALL_STOP_WORDS
            and not cues.opens(line.tokens[at + 1 :], "correction")
        ):
            break  # "no shield"
        if not (length or (at and not line.token(at).word.isalnum())):
            break
        at += length or 1
    return at


def own_question(line: Utterance) -> Asked | None:
    """The question that a follow-up asks besides its change: "and with 5, do I win?"."""
    question = asked(line)
    if not question or question.kind == "fragment" or cues.opens(question.clause, "vary"):
        return None
    if any(one.is_name and each.word in ("who", "qui") for one, each in pairwise(line.tokens)):
        return None  # "and for Ann who has 3?"
    before = [each for each in line.tokens if each.start < question.clause[0].start]
    is_supposed = (
        question.kind == "yes_no" and cues.has(before[-3:], "vary") and before[-1].word != ","
    )
    return None if is_supposed else question
