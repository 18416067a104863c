"""Read a number in a condition: "whoever reaches 10 points wins", "if fewer than 3 are left"."""

import re

from referee.ingest.derive.chunks import SIGNS
from referee.ingest.derive.sentences import NUMBERS, Sentence
from referee.ingest.derive.units import unit_key
from referee.rules.derived.relations import Sign
from referee.text.nouns import SERIES
from referee.text.outcomes import outcomes
from referee.text.words import fold, word_set, words

_REACHING = word_set("reach reaches reached atteint atteindre atteignent atteignez")
_LEFT = word_set("left remain remains remaining reste restent restant restants")
_FROM_THEN_ON = word_set("after once until soon apres fois jusqu aussitot")
_OTHERWISE = word_set("all tous toutes instead lieu")  # "all 4 corners", "instead of 4"
_END_HEADING = re.compile(r"\b(end|ending|fin)\b")
_LONGEST_ITEM = 12  # chunks, of what completes a lead-in such as "The game ends if:"


def condition_of(sentence: Sentence, at: int) -> range | None:
    """The chunks of the clause that says when the rule applies, if this number is in it."""
    tags, end, lead = sentence.tags, sentence.clause_end(at), sentence.lead_in
    if opening := [n for n in range(_clause_start(sentence, at), at) if tags[n] in ("IF", "WHO")]:
        verbs = (n for n in range(at + 1, end) if tags[n] in ("GIVES", "MUST", "MAY", "LOSES"))
        return range(opening[-1], next(verbs, end))
    if lead and (lead.has("IF") or lead.says("cas") or outcomes(lead.text) - {"end"}):
        return range(at, at + 1)
    is_by_means = not {"by", "en"}.isdisjoint(words(sentence.words(0, at)))
    is_way_to_win = is_by_means and "win" in outcomes(sentence.text)
    return range(at, at + 1) if is_way_to_win or _is_length(sentence, at) else None


def threshold_sign(sentence: Sentence, at: int, condition: range) -> Sign | None:
    """How a count compares with the number where the condition holds. None if it is unclear."""
    chunk, said = sentence.chunks[at], {*words(sentence.words(condition.start, condition.stop))}
    values = [each.value for each in chunk.figures]
    if _is_denied(sentence, at, condition) or sentence.has("TIE"):
        return None
    if chunk.bound in SIGNS:
        return SIGNS[chunk.bound]
    is_falling = bool(chunk.bound or said & _LEFT or values[0] == 0)
    if values[1:]:  # "0, 1 or 2 left"
        is_run = chunk.is_range or values == list(range(values[0], values[-1] + 1))
        return "<=" if is_run and is_falling and values[0] <= 1 else None
    if said & _REACHING or decided(sentence, at):
        return "<=" if is_falling else ">=" if values[0] > 1 else None
    is_alone = sum(sentence.tags[each] in NUMBERS for each in condition) == 1
    is_plain = sentence.tags[condition.start] == "IF" and not sentence.is_definite(at)
    if not (is_plain and is_alone and values[0] > 2) or chunk.tag == "RANK":
        return None
    if not _OTHERWISE.isdisjoint(words(sentence.words(at - 1, at))):
        return None
    return ">=" if said & _FROM_THEN_ON else "=="


def decided(sentence: Sentence, at: int) -> tuple[str, ...]:
    """Some of "win", "lose" and "end", if the game turns on this number."""
    found, lead = outcomes(sentence.text), sentence.lead_in
    is_item = len(sentence.tags) <= _LONGEST_ITEM and not sentence.has("MAY", "MUST", "NOT")
    if lead and is_item and not found:
        found = outcomes(lead.text)
    is_reached = sentence.chunks[at].bound or sentence.says(*_REACHING)
    is_event = is_reached and sentence.tags[0] == "IF" and not sentence.has("GIVES", "MAY")
    is_under_end = _END_HEADING.search(fold(sentence.passage.heading or ""))
    if (is_event and is_under_end) or _is_length(sentence, at):
        found.add("end")
    is_ranked = found and sentence.has("MOST", "FEWEST")  # it ends, and the best player wins
    return ("end",) if is_ranked else tuple(sorted(found))


def outcome(sentence: Sentence, condition: range) -> str:
    """The sentence but for the condition, with a lead-in that the sentence completes."""
    lead = sentence.lead_in.text if sentence.lead_in else ""
    before, after = sentence.words(0, condition.start), sentence.words(condition.stop)
    found = " … ".join(part.strip(" ,.:()") for part in (lead, before, after) if words(part))
    # With no comma, the outcome runs on from the number: "whoever gets 10 points wins".
    return found if len(words(found)) > 3 else sentence.text


def _is_length(sentence: Sentence, at: int) -> bool:
    """As in "the game lasts 6 rounds"."""
    is_rounds = sentence.tags[at - 1 : at + 1] == ["LASTS", "NUM"]
    is_of_game = not {"game", "partie"}.isdisjoint(words(sentence.words(0, at)))
    return is_rounds and is_of_game and unit_key(sentence.chunks[at].words) in SERIES


def _is_denied(sentence: Sentence, at: int, condition: range) -> bool:
    """As in "if nobody has 3", and "even if you have 3"."""
    start = condition.start if len(condition) > 1 else sentence.clause_start(at)
    is_negated = "NOT" in sentence.tags[start:at] and sentence.chunks[at].bound != "ONLY"
    said = words(sentence.words(condition.start - 1, at))
    return is_negated or said[:1] in (["even"], ["meme"]) or "neither" in said or "ni" in said


def _clause_start(sentence: Sentence, at: int) -> int:
    """Where a number's clause starts, past an aside: "if, at the end of a turn, 2 are left"."""
    start, tags = sentence.clause_start(at), sentence.tags
    if (opening := max((n for n in range(start) if tags[n] == "IF"), default=None)) is None:
        return start
    breaks = [n for n in range(opening, start) if tags[n] in ("COMMA", "COLON")]
    if len(breaks) == 1 and tags[opening + 1] == "IN":  # "si à la fin du tour, il reste 2"
        return opening
    is_cut = breaks and breaks[0] - opening <= 2 and tags[opening + 1] != "SMALL"
    return opening if is_cut and len(breaks) == (1 if tags[breaks[0]] == "COLON" else 2) else start
