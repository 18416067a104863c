"""Choose among the readings of a question. Unless one clearly accounts for it, there is none."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from referee.library.index import Index
from referee.rules.derived.checker import Derivation
from referee.rules.derived.relations import AnyRelation, Limit, TieBreak
from referee.search.query import language_of_query
from referee.text.nouns import POINTS
from referee.text.utterance import Utterance
from referee.text.words import words
from referee.understanding.derived.amounts import amount_readings
from referee.understanding.derived.evidence import Evidence, Scales
from referee.understanding.derived.limits import limit_readings
from referee.understanding.derived.objections import MOST_FOREIGN, Objections
from referee.understanding.derived.question import Told, question_of
from referee.understanding.derived.reading import Reading
from referee.understanding.derived.ties import tie_readings
from referee.understanding.derived.units import Units
from referee.understanding.derived.wording import Word, Wording

MARGIN = 0.4  # by which the best reading must beat one with another result
Value = Callable[[Reading], int | bool | None]


def choose(
    line: Utterance,
    derived: Derivation,
    index: Index,
    value: Value,
    is_in_force: Callable[[str], bool],
) -> list[Reading]:
    """The reading to rule on, or those whose results add up. `value` works one out."""
    question = question_of(line, language_of_query(line)) if derived.rules else None
    if not question or not (question.wants_amount or question.wants_yes_or_no):
        return []
    scales = Scales(Wording(index, question), index)
    objections = Objections(scales, derived, is_in_force)
    found = (each for one in derived.rules for each in _readings(one.relation, scales.wording))
    weighed = [scales.weigh(each) for each in found if objections.applies(each)]
    whole = [each for each in weighed if not objections.unplaced([each.reading])]
    if not whole:
        return _summed(weighed, objections, value)
    best = _best(whole, value)
    sound = (
        each
        for each in best
        if not any([*objections.to_rule(each), *objections.to_words(each, value(each.reading))])
    )
    return [each.reading for each in sound][:1]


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
    close = [each for each in weighed if each.score > top - MARGIN]
    close.sort(key=lambda each: (-each.score, value(each.reading) is None))
    close = close[:1] + [each for each in close[1:] if value(each.reading) is not None]
    results = {value(each.reading) for each in close}
    return close if len(results) == 1 and None not in results else []


def _summed(weighed: Sequence[Evidence], objections: Objections, value: Value) -> list[Reading]:
    """A reading for each number, where the question lists things that score."""
    scales, question = objections.scales, objections.question
    parts = [
        each
        for each in weighed
        if each.reading.step in ("amount", "scored") and each.reading.tie == "beside"
        if each.reading.used and each.reading.used[0].role == "count"
    ]
    chosen: list[Evidence] = []
    for told in question.told:
        if any(told in each.reading.used for each in chosen):
            continue
        own = [_as_part(each, told, scales) for each in parts if told in each.reading.used]
        best = next(iter(_best(own, value)), None)
        foreign = scales.foreign(best.found) if best else []
        if best and not any(objections.to_rule(best)) and not _qualify(foreign, told):
            chosen.append(best)
        elif own:
            return []
    readings = [each.reading for each in chosen]
    names = {each.relation.name for each in readings}
    units = {_kind(each.relation.units[-1].words) for each in readings}
    left = objections.unplaced(readings)
    if (
        readings
        and len(left) == 1
        and question.asks("total")
        and _kind(question.said(left[0].nouns)) in units
    ):
        readings[0] = replace(readings[0], step="added", other=left.pop().value)
    if len(names) < max(2, len(readings)) or len(units) > 1 or left:
        return []
    found = [max(each) for each in zip(*(each.found for each in chosen), strict=True)]
    return readings if scales.foreign_share(found) <= MOST_FOREIGN else []


def _qualify(foreign: Sequence[Word], told: Told) -> bool:
    return any(not each.places.isdisjoint(told.nouns) for each in foreign)


def _kind(unit: str) -> str:
    said = words(unit)
    return "points" if not POINTS.isdisjoint(said) else "".join(said[:1]).rstrip("s")


def _as_part(evidence: Evidence, told: Told, scales: Scales) -> Evidence:
    """Weigh a part of a sum mostly by the words of its own number."""
    found = zip(scales.words, evidence.found, strict=True)
    others = sum(
        w.matches.importance * each for w, each in found if w.places.isdisjoint(told.nouns)
    )
    return replace(evidence, score=evidence.score - 0.75 * others)
