"""Derive limits: how many are allowed, how many are needed, and how many set something off."""

from collections.abc import Iterator
from itertools import pairwise

from referee.ingest.derive.chunks import Chunk
from referee.ingest.derive.sentences import Sentence, source
from referee.ingest.derive.units import is_money_or_points
from referee.rules.derived.relations import Figure, Limit, Sign, Unit
from referee.text.outcomes import outcomes
from referee.text.words import words

_SIGNS: dict[str, Sign] = {
    "AT_LEAST": ">=",
    "OVER": ">",
    "AT_MOST": "<=",
    "UNDER": "<",
    "EXACTLY": "==",
}
_DENIED: dict[Sign, Sign] = {">": "<=", "<": ">="}  # "may not hold more than 7"
_REACHING = frozenset(
    ["reach", "reaches", "reached", "atteint", "atteindre", "atteignent", "atteignez"]
)
_LEFT = frozenset(
    ["left", "remain", "remains", "remaining", "reste", "restent", "restant", "restants"]
)
_KNOWN = frozenset(
    ["the", "les", "des", "aux", "ses", "vos", "these", "those", "ces"]
)  # "the two dice" is no bound
_PURPOSE = frozenset(("pour", "afin", "to", "order"))


def limits(sentence: Sentence) -> Iterator[Limit]:
    if len(words(sentence.text)) < 3 or sentence.text.endswith(("?", "?!")):
        return
    for at, chunk in enumerate(sentence.rule):
        is_counted = chunk.tag in ("NUM", "PLAYERS", "RANK", "BARE") and not chunk.is_more
        if not is_counted or chunk.figures[-1].at.start in sentence.used:
            continue
        unit = chunk.unit if chunk.words else _unit_before(sentence, at)
        if not unit or _is_reward(sentence, at):
            continue
        condition = _condition(sentence, at)
        found = _trigger(sentence, at, condition) if condition else _allowed(sentence, at)
        for sign, figure in found:
            sentence.used.add(figure.at.start)
            yield Limit(
                source=source([sentence]),
                item=unit,
                bound=figure,
                sign=sign,
                kind="trigger" if condition else "allowed",
                outcome=_outcome(sentence, condition or range(at, at + 1)),
            )


def _unit_before(sentence: Sentence, at: int) -> Unit | None:
    """That of the number before, as in "gets 5 cards and keeps at least 3", or else a noun's."""
    if not sentence.chunks[at].bound:
        return None
    earlier = [*(sentence.before.rule if sentence.before else ()), *sentence.chunks[:at]]
    counted = [each for each in sentence.chunks[:at] if each.tag == "NUM"]
    nouns = [each for each in sentence.chunks[sentence.clause_start(at) : at] if each.tag == "NP"]
    is_verb = len(nouns) == 1 and "MUST" in sentence.tags[:at]
    nouns = [each for each in nouns if is_money_or_points(each.words)] or nouns
    named = counted or ([each for each in earlier if each.tag == "NUM"] if is_verb else nouns)
    return named[-1].unit if named else None


def _is_reward(sentence: Sentence, at: int) -> bool:
    """Whether a number is what the rule gives, and not what it asks for."""
    before = sentence.tags[max(0, at - 2) : at]
    clause = sentence.tags[sentence.clause_start(at) : at]
    is_given = bool({"GIVES", "LOSES"} & set(before)) and not sentence.chunks[at].bound
    return is_given and not (
        clause[-3:-1].count("IF") or clause[-2:-1] == ["WHO"] or "IF" in clause[:1]
    )


def _condition(sentence: Sentence, at: int) -> range | None:
    """The chunks of the clause that says when the rule applies, if the number is in it."""
    start, tags = _sentence_part(sentence, at), sentence.tags
    opening = [n for n in range(start, at) if tags[n] in ("IF", "WHO")]
    end = sentence.clause_end(at)
    verbs = (n for n in range(at + 1, end) if tags[n] in ("GIVES", "MUST", "MAY", "LOSES"))
    if opening:
        return range(opening[-1], next(verbs, end))
    lead = sentence.lead if sentence.lead and sentence.lead.text.endswith(":") else None
    is_listed = bool(
        lead and (lead.has("IF") or outcomes(lead.text) - {"end"} or "cas" in words(lead.text))
    )
    is_way_to_win = "win" in outcomes(sentence.text) and {"by", "en"} & {
        *words(sentence.words(0, at))
    }
    return range(at, at + 1) if is_listed or is_way_to_win else None


def _sentence_part(sentence: Sentence, at: int) -> int:
    """Where a number's clause starts, past an aside: "if, at the end of a turn, 2 are left"."""
    start, tags = sentence.clause_start(at), sentence.tags
    opening = max((n for n in range(start) if tags[n] == "IF"), default=None)
    if opening is None:
        return start
    ends = [n for n in range(opening, start) if tags[n] in ("COMMA", "COLON")]
    is_cut = (
        bool(ends)
        and ends[0] - opening <= 2
        and tags[opening + 1] in ("COMMA", "COLON", "ONE", "NP")
    )
    is_set = len(ends) == 1 and tags[opening + 1] == "IN"  # "si à la fin du tour, il reste 2"
    return (
        opening
        if (is_cut and len(ends) == (1 if tags[ends[0]] == "COLON" else 2)) or is_set
        else start
    )


def _outcome(sentence: Sentence, condition: range) -> str:
    """The sentence but for the condition, with a lead-in that the sentence completes."""
    lead = sentence.lead.text if sentence.lead and sentence.lead.text.endswith(":") else ""
    parts = (
        lead,
        sentence.words(0, condition.start),
        sentence.words(condition.stop, len(sentence.rule)),
    )
    found = " … ".join(part.strip(" ,.:") for part in parts if words(part))
    # With no comma, the outcome runs on from the number: "whoever gets 10 points wins".
    return found if len(words(found)) > 3 else sentence.text


def _trigger(sentence: Sentence, at: int, condition: range) -> Iterator[tuple[Sign, Figure]]:
    chunk, tags = sentence.chunks[at], sentence.tags[condition.start : at]
    said = {*words(sentence.words(condition.start, condition.stop))}
    figure, values = chunk.figures[-1], [each.value for each in chunk.figures]
    if ("NOT" in tags and chunk.bound != "ONLY") or "TIE" in sentence.tags:
        return
    if chunk.bound in _SIGNS:
        yield _SIGNS[chunk.bound], figure
    elif len(values) > 1:
        is_run = chunk.is_range or values == list(range(values[0], values[-1] + 1))
        if is_run and (values[0] == 0 or (values[0] == 1 and (said & _LEFT or chunk.bound))):
            yield "<=", figure  # "0, 1 or 2 left"
    elif outcomes(f"{_outcome(sentence, condition)} {sentence.text}") or said & _REACHING:
        is_falling = chunk.bound == "ONLY" or said & _LEFT or figure.value == 0
        if is_falling or figure.value > 1:
            yield "<=" if is_falling else ">=", figure
    elif figure.value > 1 and sentence.chunks[at - 1].words.lower() not in _KNOWN:
        yield "==", figure


def _allowed(sentence: Sentence, at: int) -> Iterator[tuple[Sign, Figure]]:
    chunk, before = sentence.chunks[at], sentence.tags[sentence.clause_start(at) : at]
    first, last = chunk.figures[0], chunk.figures[-1]
    sign, is_denied = _SIGNS.get(chunk.bound), "NOT" in before and chunk.bound != "ONLY"
    if chunk.tag == "RANK" and is_denied and "MAY" in before and last.value > 1:
        yield "<", last  # "may never plant a third"
    if (
        chunk.tag not in ("NUM", "BARE")
        or "AND" in before[before.index("NOT") if is_denied else 99 :]
    ):
        return
    if sign in _DENIED:
        yield (_DENIED[sign] if is_denied else sign), last
    elif is_denied:
        return
    elif sign and len(chunk.figures) == 1:
        yield from [(sign, last)] if len(sentence.rule) > 2 or sign == "<=" else []
    elif "MUST" in before and chunk.bound == "ONLY":
        yield ">=", last  # "needs only 4"
    elif "MAY" in before and (len(chunk.figures) > 1 or "ONLY" in (*before, chunk.bound)):
        if len(chunk.figures) > 1 and first.value > 1:
            yield ">=", first
        yield "<=", last
    elif "EACH_TURN" in sentence.tags[at + 1 : at + 3] and chunk.figure:
        yield "<=", last
    elif chunk.figure and last.value > 1 and _is_needed(sentence, at, chunk):
        yield ">=", last


def _is_needed(sentence: Sentence, at: int, chunk: Chunk) -> bool:
    """As in "you need 4 cards", and "discard 5 cards to find a cure"."""
    if sentence.chunks[at - 1].words.lower() in _KNOWN:
        return False
    chunks = sentence.rule
    has_purpose = any(
        each.words.lower() in _PURPOSE and after.tag in ("NP", "GIVES")
        for each, after in pairwise(chunks)
    )
    is_spent = (
        bool({"MUST", "COSTS"} & set(sentence.tags[:at])) or "NP" in sentence.tags[at - 1 : at]
    )
    return (
        has_purpose
        and is_spent
        and chunk.tag == "NUM"
        and not sentence.has("IF", "MAY", "EACH_PLAYER")
    )
