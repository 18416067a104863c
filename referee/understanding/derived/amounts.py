"""Read a question as a case of a scale, a rate or a share."""

from collections.abc import Iterator

from msgspec.structs import replace

from referee.rules.derived.relations import Figure, Rate, Scale, Share, Unit
from referee.text.nouns import MONEY, POINTS
from referee.text.utterance import ME
from referee.text.words import words
from referee.understanding.derived.question import Told
from referee.understanding.derived.reading import Reading, Step
from referee.understanding.derived.units import Units

Amount = Scale | Rate | Share


def amount_readings(relation: Amount, units: Units) -> Iterator[Reading]:
    for case in _cases(relation, units):
        gives = relation.gives if relation.gives.words else relation.takes[0]
        held = [t for t in units.counting(gives) if t not in case.used and not t.is_article]
        if units.question.wants_yes_or_no:
            is_price = relation.effect == "cost" and units.question.asks("afford", "may")
            if is_price and len(held) == 1:
                yield _with(case, "affords", held[0])
        elif _is_asked(relation, gives, units, case):
            yield from _with_step(relation, case, held, units)


def _cases(relation: Amount, units: Units) -> Iterator[Reading]:
    """The ways to fill its inputs."""
    if len(relation.takes) > 1:
        found = units.assigned(relation.takes)
        is_named = (
            units.is_named(u.words) for u, t in zip(relation.takes, found, strict=True) if not t
        )
        if any(found) and not any(is_named):
            counts = tuple(each.value if each else None for each in found)
            yield Reading(relation, counts, tuple(filter(None, found)), "amount")
        return
    if not relation.takes:
        if not units.numbers:
            yield Reading(relation, (), (), "amount")
        return
    (unit,) = relation.takes
    if isinstance(relation, Rate) and (relation.counts_those_before or unit.role == "rank"):
        for told in (each for each in units.counting(Unit(unit.words, "rank")) if each.nouns):
            count = told.value - 1 if relation.counts_those_before else 1
            yield Reading(relation, (count,), (told,), "amount")
        return
    for told, tie in units.placed(unit):
        if not told.is_article or units.numbers:
            yield Reading(relation, (told.value,), (told,), "amount", tie=tie)
    if isinstance(relation, Share) and len(units.numbers) == 1:
        told = units.numbers[0]  # "a 14 in the forest"
        if not told.nouns and not units.counting(unit):
            yield Reading(relation, (told.value,), (told,), "amount", tie="elsewhere")
    is_price = (
        isinstance(relation, Rate) and relation.effect == "cost" and not relation.terms[0].size
    )
    is_counted = any(not each.is_article for each in units.counting(unit))
    if is_price and not is_counted and units.is_named(unit.words):
        yield Reading(relation, (1,), (), "amount")  # "can I afford the castle?"


def _with(case: Reading, step: Step, other: Told) -> Reading:
    return replace(case, step=step, used=(*case.used, other), other=other.value)


def _with_step(
    relation: Amount, case: Reading, held: list[Told], units: Units
) -> Iterator[Reading]:
    question = units.question
    is_loss = relation.effect == "loss" or any(each.value < 0 for each in _paid(relation))
    if question.asks("needed"):
        return
    if len(held) == 1 and question.asks("left") and (relation.effect == "cost" or is_loss):
        yield _with(case, "left", held[0])
    elif len(held) == 1 and question.asks("total") and relation.effect != "cost":
        yield _with(case, "added", held[0])
    elif not case.used and relation.takes:
        return
    elif case.used and case.used[0].role == "players":
        yield from _by_players(relation, case, units)
    elif question.asks("left"):
        return
    elif is_loss:
        yield replace(case, step="lost" if question.asks("loss", "cost") else "scored")
    elif not question.asks("loss") or relation.effect == "cost" or isinstance(relation, Share):
        yield case


def _paid(relation: Amount) -> list[Figure]:
    return (
        [each.each for each in relation.terms]
        if isinstance(relation, Rate)
        else [*relation.figures]
    )


def _by_players(relation: Amount, case: Reading, units: Units) -> Iterator[Reading]:
    """A number for each player is not the number for the table."""
    question = units.question
    is_for_one = question.asks("each") or question.asked.about == ME
    if not isinstance(relation, Scale):
        if not question.asks("each", "left"):
            yield case
    elif relation.is_each and question.asks("total") and not question.asks("each"):
        if question.says("deal"):
            yield replace(case, step="for_all", other=case.used[0].value)
    elif any(row.band.low or row.band.high for row in relation.rows) or (
        (is_for_one or question.asks("deal")) and not question.asks("left")
    ):
        yield case


def _is_asked(relation: Amount, gives: Unit, units: Units, case: Reading) -> bool:
    """Whether the question asks for what the rule gives."""
    question = units.question
    is_worth = not (POINTS | MONEY).isdisjoint((*words(gives.words), gives.words))
    if not question.wants_amount:
        return False
    if (
        question.asks("cost")
        and not question.asks("must")
        and relation.effect == "gain"
        and is_worth
    ):
        return False
    if (
        question.unit
        and isinstance(relation, Share)
        and units.fits(question.unit, relation.source.subject)
    ):
        return True
    if question.unit:
        is_whole = not units.wording.lacking(question.unit, relation.source, gives.words)
        return is_whole and (
            units.fits(question.unit, gives.words) or (is_worth and question.is_gain)
        )
    if units.fits(question.clause, gives.words) or isinstance(relation, Share):
        return True
    if relation.effect == "cost":
        return question.asks("cost") or not question.asks("gain")
    return (
        is_worth
        and all(each.role != "players" for each in case.used)
        and not question.asks("shed", "deal")
    )
