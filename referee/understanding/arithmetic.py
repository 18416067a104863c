"""Bring a count up to date: "I had 22 territories and lost 5" is "I have 17 territories"."""

from itertools import pairwise
from typing import NamedTuple

from referee.text.utterance import Utterance
from referee.understanding import cues
from referee.understanding.mentions import Mention
from referee.understanding.owners import Owners
from referee.understanding.tagging import Tagged

_PRESENT = {"had": "have", "held": "hold", "avais": "ai", "avait": "a", "tenais": "tiens"}
_PRESENT |= {"was": "am", "were": "are", "etais": "suis", "etait": "est"}
_ENDS = (",", ".", ";", "?", "!", "and", "et", "how", "combien")
_REACH = 5  # tokens, from a number to the verb that tells of it


class Reckoned(NamedTuple):
    """Two numbers of a line made into one."""

    line: Utterance  # with that one in their place
    value: float
    is_plain: bool  # it is the count whatever is counted, as "one short of 70" is


def up_to_date(line: Tagged) -> Reckoned | None:
    """None if the line has no old count with its change."""
    numbers = [each for each in line.mentions if each.is_typed or _is_one(line, each)]
    for old, new in pairwise(numbers):
        if old.at == new.at or len(old.run) > 1 or len(new.run) > 1:
            continue
        between = line.tokens[old.at + 1 : new.at]
        if cues.has(between, "short_of") and len(between) <= _REACH and old.value < new.value:
            value = new.value - old.value
            return Reckoned(
                cues.rewritten(line, range(old.at, new.at), {new.at: f"{value:g}"}), value, True
            )
        is_rest = cues.has(between[-3:], "all_but")
        if (result := new.value if is_rest else _result(line, old, new)) is not None:
            return Reckoned(_rewritten(line, old, new, result), result, is_rest)
    return None


def _is_one(line: Tagged, mention: Mention) -> bool:
    """Whether an article counts, as in "j'en ai perdu un" and "un joueur est parti"."""
    at = mention.at
    before, after = line.tokens[max(0, at - _REACH) : at], line.tokens[at + 1 : at + _REACH]
    is_counted = any(each.word == "en" for each in before) or cues.has(before[-2:], "lost")
    return mention.kind == "article" and (is_counted or cues.has(after, "died", "short_of"))


def _result(line: Tagged, old: Mention, new: Mention) -> float | None:
    before = line.tokens[max(0, old.at - _REACH) : old.at]
    between = line.tokens[max(old.at + 1, new.at - _REACH - 1) : new.at]
    after = line.tokens[new.at + 1 : new.at + _REACH]
    first, second = (line.token(each.at + 1).things for each in (old, new))
    if second and not first & second and not cues.has(after, "died"):
        return None
    is_turned = any(each.word in ("but", "mais") for each in between)
    is_old, is_now = cues.has(before, "had"), cues.has(between, "now")
    is_less = cues.has(between, "lost") or cues.has(after, "died")
    if cues.has(before, "nearly_did") and (is_now or is_turned) and not is_less:
        return new.value
    if is_old and (is_now or any("now" in each.marks for each in after[:2])):
        return None if cues.has(between, "lost", "gained") else new.value
    if (is_old or is_turned) and is_less:
        return old.value - new.value if old.value >= new.value else None
    return old.value + new.value if is_old and cues.has(between, "gained") else None


def _rewritten(line: Tagged, old: Mention, new: Mention, value: float) -> Utterance:
    """The line with the old count in the present, and without the words that change it."""
    tokens = line.tokens
    joints = (
        n for n in range(old.at + 1, new.at) if tokens[n].word in ("and", "et", "then", "puis")
    )
    start = max(joints, default=old.at + 1 + bool(line.token(old.at + 1).things))
    start = max(start, Owners(line).stretch_of(new.at).start)
    end = next((n for n in range(new.at, len(tokens)) if tokens[n].word in _ENDS), len(tokens))
    verbs = range(max(0, old.at - _REACH), old.at)
    put = {at: _PRESENT[word] for at in verbs if (word := tokens[at].word) in _PRESENT}
    nearly = [at for each in cues.find(tokens[: old.at], "nearly_did")[-1:] for at in each]
    return cues.rewritten(line, {*range(start, end), *nearly}, put | {old.at: f"{value:g}"})
