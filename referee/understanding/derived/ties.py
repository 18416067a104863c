"""Read a question as a comparison of two players: "41 each, I have 3 coins and she has 2"."""

from collections.abc import Iterator

from referee.rules.derived.relations import TieBreak
from referee.text.nouns import POINTS
from referee.text.utterance import ME, THEM
from referee.text.words import words
from referee.understanding.derived.question import Question, Told
from referee.understanding.derived.reading import Reading
from referee.understanding.derived.units import Units

_OTHERS = ("others", "other", "autre", "autres", "eux")
_JOINING = ("et", "and", ",", "mais", "but")


def tie_readings(tie: TieBreak, units: Units) -> Iterator[Reading]:
    question, told = units.question, units.numbers
    says_me = any(ME in question.line.tokens[at].marks for at in question.clause)
    if not (question.wants_yes_or_no and question.asks("win") and says_me) or len(told) < 2:
        return
    pair, scores = told[-2:], told[:-2]
    counted = units.counting(tie.item)
    is_score = tie.is_first and not POINTS.isdisjoint(words(tie.item.words))
    is_counted = pair[0] in counted or (
        not pair[0].nouns and (is_score or units.is_named(tie.item.words))
    )
    if not is_counted or (pair[1].nouns and pair[1] not in counted):
        return
    is_tied = len({each.value for each in scores}) <= 1 and (
        question.says("tie") or len(scores) == 2
    )
    is_mine = [_is_mine(question, each) for each in pair]
    if is_mine[0] != is_mine[1] and (not scores and not is_tied if tie.is_first else is_tied):
        mine, theirs = pair if is_mine[0] else pair[::-1]
        yield Reading(tie, (mine.value, theirs.value), tuple(told), "wins")


def _is_mine(question: Question, told: Told) -> bool:
    """By the words since the last "and" or comma: "and Dad 13" names somebody else."""
    tokens = question.line.tokens[: told.at]
    starts = (at + 1 for at, each in enumerate(tokens) if each.word in (*_JOINING, "."))
    part = tokens[max(starts, default=0) :]
    is_another = any(each.is_name or THEM in each.marks or each.word in _OTHERS for each in part)
    if any(ME in each.marks for each in part):
        return True
    return False if is_another or len(part) == 1 else told.owner == ME
