"""Bring a count up to date: "I had 22 territories and lost 5" is "I have 17 territories"."""

from itertools import pairwise

from referee.text.utterance import Utterance
from referee.understanding import cues
from referee.understanding.mentions import Mention
from referee.understanding.owners import Owners
from referee.understanding.tagging import Tagged

_PRESENT = {"had": "have", "held": "hold", "avais": "ai", "avait": "a", "tenais": "tiens"}
_PRESENT |= {"was": "am", "were": "are", "etais": "suis", "etait": "est"}
_REACH = 5  # tokens, from a number to the verb that tells of it


def up_to_date(line: Tagged) -> Utterance | None:
    """The line with an old count and its change made into one. None if it has no such pair."""
    owners = Owners(line)
    numbers = [each for each in line.mentions if each.is_typed or _is_lone_one(line, each)]
    for old, new in pairwise(numbers):
        if old.at != new.at and (value := _result(line, old, new)) is not None:
            start = max(owners.stretch_of(new.at).start, _joint(line, old, new))
            end = next(
                (n for n in range(new.at, len(line.tokens)) if _ends(line, n)), len(line.tokens)
            )
            verbs = range(max(0, old.at - _REACH), old.at)
            put = {at: _PRESENT[word] for at in verbs if (word := line.tokens[at].word) in _PRESENT}
            nearly = cues.find(line.tokens[: old.at], "nearly_did")
            dropped = {*range(start, end), *(nearly[-1] if nearly else ())}
            return cues.rewritten(line, dropped, put | {old.at: f"{value:g}"})
    return None


def _is_lone_one(line: Tagged, mention: Mention) -> bool:
    """As in "j'en ai perdu un"."""
    return (
        mention.kind == "article"
        and line.tokens[mention.at].word in ("un", "une")
        and (
            any(each.word == "en" for each in line.tokens[max(0, mention.at - _REACH) : mention.at])
        )
    )


def _result(line: Tagged, old: Mention, new: Mention) -> float | None:
    before = line.tokens[max(0, old.at - _REACH) : old.at]
    between = line.tokens[max(old.at + 1, new.at - _REACH - 1) : new.at]
    after = line.tokens[new.at + 1 : new.at + _REACH]
    counted = [line.token(each.at + 1).things for each in (old, new)]
    if (
        len(old.run) > 1
        or len(new.run) > 1
        or (counted[1] and not counted[0] & counted[1] and not cues.has(after[:2], "died"))
    ):
        return None
    if cues.has(before, "nearly_did") and (
        cues.has(between, "now") or any(t.word in ("but", "mais") for t in between)
    ):
        return new.value
    is_old = cues.has(before, "had")
    if is_old and cues.has(between, "all_but"):
        return new.value
    if is_old and (cues.has(between, "now") or any("now" in each.marks for each in after[:2])):
        return None if cues.has(between, "lost", "gained") else new.value
    is_turned = is_old or any(each.word in ("but", "mais") for each in between)
    if is_turned and (cues.has(between, "lost") or cues.has(after, "died")):
        return old.value - new.value if old.value >= new.value else None
    return old.value + new.value if is_old and cues.has(between, "gained") else None


def _joint(line: Tagged, old: Mention, new: Mention) -> int:
    joints = (
        at
        for at in range(old.at + 1, new.at)
        if line.tokens[at].word in ("and", "et", "then", "puis")
    )
    return max(joints, default=old.at + 1 + bool(line.token(old.at + 1).things))


def _ends(line: Tagged, at: int) -> bool:
    return line.tokens[at].word in (",", ".", ";", "?", "!", "and", "et", "how", "combien")
