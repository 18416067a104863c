"""Read a question as a comparison of two players: "41 each, I have 3 coins and she has 2"."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from referee.rules.derived.relations import TieBreak
from referee.text.nouns import POINTS
from referee.text.tokens import Token
from referee.text.utterance import ME, THEM
from referee.text.words import words
from referee.understanding.derived.question import Question, Told
from referee.understanding.derived.reading import Reading, Step
from referee.understanding.derived.units import Units

_OTHERS = ("others", "other", "autre", "autres", "eux", "hers", "his", "theirs", "lui")
_NEAR = 5  # tokens, from a number to the words that say that both have it
_JOINING = ("et", "and", ",", ".", ":", "mais", "but")


def tie_readings(tie: TieBreak, units: Units) -> Iterator[Reading]:
    question, told = units.question, units.numbers
    if len(told) < 2 or not (step := _step(question)):
        return
    (first, second), counted = told[-2:], units.counting(tie.item)
    is_score = not tie.ties_before and not POINTS.isdisjoint(words(tie.item.words))
    is_implied = not (first.nouns or first.is_face) and (is_score or units.is_named(tie.item.words))
    if not (first in counted or is_implied) or (second.nouns and second not in counted):
        return
    is_mine = _is_mine(question, first), _is_mine(question, second)
    if is_mine[0] != is_mine[1] and _ties(question, told[:-2]) == tie.ties_before:
        mine, theirs = (first, second) if is_mine[0] or is_mine[1] is False else (second, first)
        yield Reading(tie, (mine.value, theirs.value), tuple(told), step)


def _step(question: Question) -> Step | None:
    if question.wants_winner:
        return "winner"
    said = question.asked.words
    is_mine = question.asked.says("mine", "ours", "pour moi", "a moi", "a nous", "it my")
    is_mine |= said in (["me"], ["moi"], ["c", "est", "moi"]) or (
        said[0] == "my" and len(said) == 2
    )
    if not question.wants_yes_or_no or not (is_mine or question.asks("win")):
        return None
    clause = question.asked.clause
    return "wins" if is_mine or _says_me(clause) else "loses" if _says_another(clause) else None


def _ties(question: Question, told: list[Told]) -> int | None:
    """How many ties these numbers state: "41 each", "41 and 41". None if they state more."""
    ties = 0
    for _, group in groupby(told, lambda each: each.value):
        first, *same = group
        around = question.cues[max(0, first.at - _NEAR) : first.at + len(first.nouns) + _NEAR]
        if not same and not any(each & {"tie", "each"} for each in around):
            return None
        ties += 1
    return ties or int(question.says("tie"))


def _is_mine(question: Question, told: Told) -> bool | None:
    """By the words between the "and"s or commas around it: "and Dad 13", "13 for me"."""
    tokens = question.line.tokens
    cuts = [at for at, each in enumerate(tokens) if each.word in _JOINING]
    start = max((at + 1 for at in cuts if at < told.at), default=0)
    end = min((at for at in (*cuts, *question.clause) if at > told.at), default=len(tokens))
    others = [each.at for each in question.told if not each.is_article]
    before = tokens[max([start, *(at + 1 for at in others if at < told.at)]) : told.at]
    after = tokens[told.at : min([end, *(at for at in others if at > told.at)])]
    is_after = any(each.word in ("for", "pour", "chez") for each in after)
    for part in (after, before) if is_after else (before,):
        if _says_me(part) != _says_another(part):
            return _says_me(part)
    return False if len(before) == 1 and before[0].word.isalpha() else None


def _says_me(tokens: Sequence[Token]) -> bool:
    return any(
        ME in each.marks or each.word in ("moi", "me", "m", "mine", "mien", "mienne")
        for each in tokens
    )


def _says_another(tokens: Sequence[Token]) -> bool:
    return any(each.is_name or THEM in each.marks or each.word in _OTHERS for each in tokens)
