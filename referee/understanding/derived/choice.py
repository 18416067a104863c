"""Choose among the readings of a question. Unless one clearly accounts for it, there is none."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from referee.library.index import Index
from referee.rules.derived.checker import Derivation
from referee.rules.derived.relations import AnyRelation, Limit, Scale, TieBreak
from referee.text.nouns import POINTS
from referee.text.utterance import Utterance
from referee.text.words import words
from referee.understanding.derived.amounts import amount_readings
from referee.understanding.derived.evidence import NEARBY, Evidence, Weigher
from referee.understanding.derived.limits import limit_readings
from referee.understanding.derived.objections import Objections
from referee.understanding.derived.question import Question, Told, question_of
from referee.understanding.derived.reading import Reading
from referee.understanding.derived.ties import tie_readings
from referee.understanding.derived.units import Units
from referee.understanding.derived.wording import Wording

_MARGIN = 0.4  # by which the best reading must beat one with another result
_OF_OTHER_PARTS = 0.25  # what a word counts for, in a part of a sum, if it is not by its number
Value = Callable[[Reading], int | bool | None]


def choose(
    line: Utterance,
    derived: Derivation,
    index: Index,
    value: Value,
    is_in_force: Callable[[str], bool],
) -> list[Reading]:
    """The reading to rule on, or those whose results add up. `value` works one out.

    A reading has no value only if its number is outside its table.
    """
    question = question_of(line, line.language or derived.rules[0].relation.source.language)
    if not question:
        return []
    objections, weighed = weighed_readings(question, derived, index, is_in_force)
    whole = [each for each in weighed if not objections.unplaced([each.reading])]
    best = _best(whole, value)
    if best and not isinstance(agreed := value(best[0].reading), bool):  # a rule may be restated
        best += [each for each in whole if each not in best and value(each.reading) == agreed]
    best.sort(key=lambda each: each.reading.relation.source.language != question.language)
    for each in best:
        if not any([*objections.to_rule(each), *objections.to_words(each, value(each.reading))]):
            return [each.reading]
    return _summed(weighed, objections, value) or _outside_table(whole, objections, value)


def weighed_readings(
    question: Question, derived: Derivation, index: Index, is_in_force: Callable[[str], bool]
) -> tuple[Objections, list[Evidence]]:
    """Each way in which the question may be a case of a rule, with how well its words fit."""
    weigher = Weigher(Wording(index, question), index)
    objections = Objections(weigher, derived, is_in_force)
    found = (each for rule in derived.rules for each in _readings(rule.relation, weigher.wording))
    return objections, [weigher.weigh(each) for each in found if objections.applies(each)]


def _readings(relation: AnyRelation, wording: Wording) -> Iterator[Reading]:
    units = Units(wording, relation.source.language)
    if isinstance(relation, Limit):
        return limit_readings(relation, units)
    if isinstance(relation, TieBreak):
        return tie_readings(relation, units)
    return amount_readings(relation, units)


def _best(weighed: Sequence[Evidence], value: Value) -> list[Evidence]:
    """The best and those that come close to it, if they all have one result."""
    top = max((each.score for each in weighed), default=0)
    close = [each for each in weighed if each.score > top - _MARGIN]
    close.sort(key=lambda each: (-each.score, value(each.reading) is None))
    close[1:] = [
        each
        for each in close[1:]
        if (own := value(each.reading)) is not None
        if own == value(close[0].reading) or not _outdoes(close[0], each)
    ]
    results = {value(each.reading) for each in close}
    return close if len(results) == 1 and None not in results else []


def _outside_table(whole: list[Evidence], objections: Objections, value: Value) -> list[Reading]:
    """The best reading, if it only fails for want of a row: "a route of 7", where 6 is the last."""
    for best in sorted(whole, key=lambda each: -each.score)[:1]:
        scale = best.reading.relation
        is_table = isinstance(scale, Scale) and len(scale.rows) > 2 and scale.key.role != "players"
        is_missing = is_table and best.reading.step == "amount" and value(best.reading) is None
        if is_missing and not any([*objections.to_rule(best), *objections.to_words(best, None)]):
            return [best.reading]
    return []


def _outdoes(best: Evidence, rival: Evidence) -> bool:
    """Whether its own words have all of the question that the rival's have, and more."""
    own, other = ({at for at, f in enumerate(e.found) if f > NEARBY} for e in (best, rival))
    return own > other and best.reading.used == rival.reading.used


def _summed(weighed: Sequence[Evidence], objections: Objections, value: Value) -> list[Reading]:
    """A reading for each number, where the question lists things that score."""
    weigher, question = objections.weigher, objections.question
    parts = list(filter(_may_be_part, weighed))
    chosen: list[Evidence] = []
    for told in question.told:
        own = [_as_part(each, told, weigher) for each in parts if told in each.reading.used]
        if not own or any(told in each.reading.used for each in chosen):
            continue
        if not (best := _best(own, value)) or any(objections.to_rule(best[0])):
            return []
        if not weigher.scope(best[0], told.nouns):  # its own words must name the rule
            return []
        chosen.append(best[0])
    readings = [each.reading for each in chosen]
    names = {each.relation.name for each in readings}
    units = {_kind(each.relation.units[-1].words) for each in readings}
    if len(names) < max(2, len(readings)) or len(units) > 1:
        return []
    found = [max(each) for each in zip(*(each.found for each in chosen), strict=True)]
    # A thing that scores may be named with no number, as in "and the longest road".
    held = {at for each in objections.unplaced(readings) for at in each.nouns}
    stray = (w for w in weigher.absent(found, NEARBY) if not w.places & held)
    if any(each.is_in_book or each.places & question.nouns for each in stray):
        return []
    match objections.unplaced(readings):
        case []:
            return readings
        case [score] if question.asks("total") and {_kind(question.said(score.nouns))} == units:
            return [replace(readings[0], step="added", other=score.value), *readings[1:]]
    return []


def _may_be_part(evidence: Evidence) -> bool:
    reading = evidence.reading
    is_counted = bool(reading.used) and reading.used[0].role == "count" and reading.tie == "beside"
    return is_counted and reading.step in ("amount", "scored")


def _kind(unit: str) -> str:
    said = words(unit)
    return "points" if not POINTS.isdisjoint(said) else "".join(said[:1]).rstrip("s")


def _as_part(evidence: Evidence, told: Told, weigher: Weigher) -> Evidence:
    """Weigh a part of a sum mostly by the words of its own number."""
    found = zip(weigher.words, evidence.found, strict=True)
    others = sum(w.matches.importance * each for w, each in found if not w.places & {*told.nouns})
    return replace(evidence, score=evidence.score - (1 - _OF_OTHER_PARTS) * others)
