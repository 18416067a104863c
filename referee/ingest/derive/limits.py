"""Derive limits: how many are allowed, how many are needed, and how many set something off."""

from collections.abc import Iterator
from itertools import pairwise

from referee.ingest.derive import thresholds
from referee.ingest.derive.chunks import SIGNS
from referee.ingest.derive.sentences import NUMBERS, Sentence, source
from referee.ingest.derive.units import is_money_or_points
from referee.rules.derived.relations import Limit, Sign, Unit
from referee.text.outcomes import outcomes
from referee.text.words import fold, word_set, words

_DENIED: dict[Sign, Sign] = {">": "<=", "<": ">="}  # "may not hold more than 7"
_DETERMINERS = word_set("the your his her their its le la les l son sa ses votre vos leur leurs")
_PURPOSE = ("pour", "afin", "to", "order")


def limits(sentence: Sentence) -> Iterator[Limit]:
    if len(words(sentence.text)) < 3 or sentence.text.endswith(("?", "?!")):
        return
    for at, chunk in enumerate(sentence.rule):
        is_free = chunk.tag in NUMBERS and chunk.figures[-1].at.start not in sentence.used
        if not is_free or chunk.is_more or _is_reward(sentence, at) or _is_any_one(sentence, at):
            continue
        limit = _limit(sentence, at)
        if limit and _is_worth_asking(limit):
            sentence.used.add(limit.bound.at.start)
            yield limit


def _limit(sentence: Sentence, at: int) -> Limit | None:
    chunk, condition = sentence.chunks[at], thresholds.condition_of(sentence, at)
    unit = chunk.unit if chunk.words else _implied_unit(sentence, at)
    if condition:
        sign = thresholds.threshold_sign(sentence, at, condition)
    else:
        sign = _allowed_sign(sentence, at)
    if not unit or not sign:
        return None
    has_least = chunk.is_range and chunk.figures[0].value > 1 and not condition
    return Limit(
        source=source([sentence], _own_words(sentence, at)),
        item=unit,
        bound=chunk.figures[-1],
        sign=sign,
        kind="trigger" if condition else "allowed",
        outcome=thresholds.outcome(sentence, condition or range(at, at + 1)),
        least=chunk.figures[0] if has_least else None,
        decides=thresholds.decided(sentence, at) if condition or sign == ">=" else (),
    )


def _own_words(sentence: Sentence, at: int) -> str:
    """Its clause, if another has a limit on the same things: "big ones hold 3, small ones 2"."""
    chunk, start, end = sentence.chunks[at], sentence.clause_start(at), sentence.clause_end(at)
    others = (*sentence.rule[:start], *sentence.rule[end:])
    has_twin = chunk.bound and any((c.bound, c.words) == (chunk.bound, chunk.words) for c in others)
    return sentence.words(start, end) if has_twin else sentence.text


def _is_worth_asking(limit: Limit) -> bool:
    """Not "at least one", "the first", or a number of players, which only says when."""
    if limit.bound.value < 0:
        return False
    if limit.item.role == "players":
        return bool(limit.decides) and limit.sign == "<="
    is_any = limit.sign == ">=" and not limit.decides
    return limit.bound.value > 1 or not (is_any or limit.item.role == "rank")


def _implied_unit(sentence: Sentence, at: int) -> Unit | None:
    """That of the number before, as in "gets 5 cards and keeps at least 3", or else a noun's."""
    if sentence.tags[at + 1 : at + 4] == ["OF", "SMALL", "NUM"]:  # "3 of its 4 rings"
        sentence.used.add(sentence.chunks[at + 3].figures[0].at.start)
        return sentence.chunks[at + 3].unit
    if not sentence.chunks[at].bound or _is_target(sentence, at):
        return None
    named = [each for each in sentence.chunks[:at] if each.tag == "NUM"]
    clause = sentence.chunks[sentence.clause_start(at) : at]
    nouns = [each for each in clause if each.tag == "NP"]
    if not named and len(nouns) == 1 and "MUST" in sentence.tags[:at]:  # that one is a verb
        named = [c for c in (sentence.before.rule if sentence.before else ()) if c.tag == "NUM"]
    elif not named:
        # With no parser, only its article tells a noun from a verb.
        owned = [b for a, b in pairwise(clause) if b in nouns and fold(a.words) in _DETERMINERS]
        named = [each for each in nouns if is_money_or_points(each.words)] or owned
    return named[-1].unit if named else None


def _is_target(sentence: Sentence, at: int) -> bool:
    """As in "on a 5+": it is how a die's face or a card's corner is printed, and seldom a count."""
    end = sentence.chunks[at].figures[-1].at.end
    return sentence.passage.text[end : end + 1] == "+"


def _is_any_one(sentence: Sentence, at: int) -> bool:
    """As in "one of your boats" and "no larger than a nut", which count nothing."""
    chunk = sentence.chunks[at]
    said = words(sentence.passage.text[chunk.figures[0].at.start : chunk.end])
    is_part = said[:2] == ["one", "of"] and "each" not in said and not chunk.bound
    return is_part or (sentence.language == "en" and said[0] in ("a", "an"))


def _is_reward(sentence: Sentence, at: int) -> bool:
    """Whether a number is what the rule gives, and not what it asks for."""
    clause = sentence.tags[sentence.clause_start(at) : at]
    is_given = not {"GIVES", "LOSES"}.isdisjoint(sentence.tags[max(0, at - 2) : at])
    is_condition = "WHO" in clause[-3:] or "IF" in (*clause[:1], *clause[-3:-1])
    return is_given and not sentence.chunks[at].bound and not is_condition


def _allowed_sign(sentence: Sentence, at: int) -> Sign | None:
    """How the counts that are allowed compare with the number. None if it sets no limit."""
    chunk, before = sentence.chunks[at], sentence.tags[sentence.clause_start(at) : at]
    sign, last = SIGNS.get(chunk.bound), chunk.figures[-1].value
    if "NOT" in before and chunk.bound != "ONLY":
        if chunk.tag == "RANK":
            return "<" if "MAY" in before else None  # "may never plant a third"
        is_in_reach = "AND" not in before[before.index("NOT") :]
        return _DENIED.get(sign) if sign and is_in_reach and chunk.tag != "PLAYERS" else None
    if chunk.tag not in ("NUM", "BARE"):
        return None
    if sign in _DENIED or (sign and len(chunk.figures) == 1):
        return sign if _is_binding(sentence, at) else None
    if "MUST" in before and chunk.bound == "ONLY" and "GIVES" not in before:
        return ">="  # "needs only 4"
    is_range = chunk.is_range and "MUST" in before and chunk.figures[0].value > 1
    is_choice = "MAY" in before and (chunk.figures[1:] or "ONLY" in (*before, chunk.bound))
    is_each_turn = "EACH_TURN" in sentence.tags[at + 1 : at + 3] and bool(chunk.figure)
    is_each_turn &= "MAY" in before or not sentence.has("IF")
    if is_range or is_choice or is_each_turn:
        return "<="
    return ">=" if chunk.figure and last > 1 and _is_needed(sentence, at) else None


def _is_binding(sentence: Sentence, at: int) -> bool:
    """Whether a bound is laid down. "More than 2" and "2 or more" mostly just describe."""
    chunk = sentence.chunks[at]
    is_trailing = chunk.start == chunk.figures[0].at.start
    is_loose = chunk.bound in ("OVER", "UNDER") or (chunk.bound == "AT_LEAST" and is_trailing)
    if is_loose:
        return "MUST" in sentence.tags[:at] or bool(outcomes(sentence.text))
    return len(sentence.rule) > 2 or chunk.bound != "AT_LEAST"  # not a row, "at least 80"


def _is_needed(sentence: Sentence, at: int) -> bool:
    """As in "discard 5 cards to find a cure"."""
    if sentence.has("IF", "MAY", "EACH_PLAYER"):
        return False
    if sentence.is_definite(at) and "win" not in outcomes(sentence.text):
        return False
    has_purpose = any(
        each.words.lower() in _PURPOSE and after.tag in ("NP", "GIVES")
        for each, after in pairwise(sentence.rule)
    )
    before = sentence.tags[:at]
    # "Gather 4 logs to build a raft", but not "the captain rolls 2 dice to steer".
    is_order = before == ["NP"] and sentence.tags[at + 1 : at + 2] == ["IN"]
    return has_purpose and ("MUST" in before or "COSTS" in before or is_order)
