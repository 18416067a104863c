"""Read a question as a case of a scale, a rate or a share."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from referee.rules.derived.relations import Band, Rate, Scale, Share, Unit
from referee.text.nouns import MONEY, POINTS, is_colour
from referee.text.outcomes import outcomes
from referee.text.words import word_set, words
from referee.understanding.derived.question import Question, Told
from referee.understanding.derived.reading import Reading, Step
from referee.understanding.derived.units import Units
from referee.understanding.derived.wording import SYNONYM

Amount = Scale | Rate | Share
_VALUE = word_set("worth value vaut valent valeur")
_REMOVING = word_set(
    """remove removed return retire retirez retirer retires retirees enleve enlevez enlever
    ecartez rangez"""
)
_ALLOWING = word_set("can may allowed max maximum limit peux peut pouvez puis droit limite")
_USUAL_PLAYERS = 2
_OPENING = 14  # words
_WORTH = word_set("worth scores vaut valent rapporte rapportent")


def amount_readings(relation: Amount, units: Units) -> Iterator[Reading]:
    question, gives = units.question, relation.units[-1]
    source = relation.source
    is_goal = isinstance(relation, Scale) and "win" in outcomes(
        f"{source.subject} {source.heading}"
    )
    for case in _cases(relation, units):
        held = [t for t in units.holdings(gives) if t not in case.used and not t.is_article]
        if question.wants_yes_or_no and len(held) == 1:
            if relation.effect == "cost" and question.asks("afford", "may"):
                yield _with(case, "affords", held[0])
            elif is_goal and question.asks("win", "end"):
                yield _with(case, "reaches", held[0])
        elif question.wants_amount and question.asks("needed"):
            if (is_goal or relation.effect == "cost") and len(held) == 1:
                yield _with(case, "lacks", held[0])
        elif question.wants_amount and _is_asked(relation, units, case):
            yield from _with_step(relation, _with_alternative(case, units), held, units)


def is_removal(relation: Amount, within: int | None = _OPENING) -> bool:
    """Whether it says, `within` so many words, how many are taken out and not how many are used."""
    source = relation.source
    said = words(f"{source.lead} {source.subject}" if source.lead.endswith(":") else source.subject)
    is_put_back = any(
        each in " ".join(said) for each in ("them back", "return them", "remettez les")
    )
    return is_put_back or not _REMOVING.isdisjoint(said[:within])


def _cases(relation: Amount, units: Units) -> Iterator[Reading]:
    """The ways to fill its inputs."""
    if not relation.takes:
        if not units.numbers:
            yield Reading(relation, (), (), "amount")
    elif len(relation.takes) == 1:
        yield from _cases_of_one(relation, relation.takes[0], units)
    elif any(found := units.assigned(relation.takes)):
        counts = tuple(
            told.value if told else 0 if units.is_denied(unit.words) else None
            for unit, told in zip(relation.takes, found, strict=True)
        )
        unfilled = (u for u, count in zip(relation.takes, counts, strict=True) if count is None)
        if found[0] and not any(units.is_named(each.words) for each in unfilled):
            yield Reading(relation, counts, tuple(filter(None, found)), "amount")


def _cases_of_one(relation: Amount, unit: Unit, units: Units) -> Iterator[Reading]:
    if isinstance(relation, Rate) and (relation.counts_those_before or unit.role == "rank"):
        for told in (each for each in units.counting(Unit(unit.words, "rank")) if each.nouns):
            count = told.value - 1 if relation.counts_those_before else 1
            yield Reading(relation, (count,), (told,), "amount")
        return
    if unit.role == "rank" and unit.words and units.question.asks("another"):
        for told in units.counting(Unit(unit.words)):  # "I have 2, how much for the next?"
            yield Reading(relation, (told.value + 1,), (told,), "amount")
    for told, tie in units.placed(unit):
        # A table's rows vouch for a number that is only loosely tied to it.
        is_row = isinstance(relation, Scale) and (
            tie != "kind" or is_colour(units.question.said(told.nouns))
        )
        if (not told.is_article or units.numbers) and (tie == "beside" or is_row):
            yield Reading(relation, (told.value,), (told,), "amount", tie=tie)
    counted = units.counting(unit)
    if isinstance(relation, Scale) and relation.rows[0].band == Band() and not counted:
        yield Reading(relation, (_USUAL_PLAYERS,), (), "amount")  # it is the same for any number
    if isinstance(relation, Share) and len(units.numbers) == 1 and not counted:
        # "A 14 in the forest", where a roll is divided; or "I hold 12, how many do I lose?"
        is_rolled, is_lost = relation.gives.words, relation.effect == "loss"
        for told in (
            t for t in units.numbers if not t.nouns and (is_rolled or (is_lost and not t.is_face))
        ):
            yield Reading(relation, (told.value,), (told,), "amount", tie="elsewhere")
    is_price = isinstance(relation, Rate) and relation.effect == "cost"
    is_one = all(each.is_article for each in counted) and units.is_named(unit.words)
    if is_price and is_one and len(relation.figures) == 1:
        yield Reading(relation, (1,), (), "amount")  # "can I afford the castle?"


def _with_alternative(case: Reading, units: Units) -> Reading:
    """Add whether the question meets the condition of the rule's other amount, if it says."""
    if not isinstance(rate := case.relation, Rate) or not rate.alternative:
        return case
    condition, item = rate.alternative.condition, rate.takes[0].words
    for word in units.wording.words:
        strengths = [word.strength(condition, units.language, way) for way in (False, True)]
        is_telling = not word.is_light and not units.fits(word.places, f"{item} card carte")
        if is_telling and max(strengths) >= SYNONYM:
            is_met = strengths[word.is_negated] >= SYNONYM
            return replace(case, counts=(*case.counts, is_met))
    return case


def _with(case: Reading, step: Step, other: Told) -> Reading:
    return replace(case, step=step, used=(*case.used, other), other=other.value)


def _with_step(rule: Amount, case: Reading, held: list[Told], units: Units) -> Iterator[Reading]:
    question = units.question
    paid = [each.each for each in rule.terms] if isinstance(rule, Rate) else rule.figures
    is_loss = rule.effect == "loss" or any(each.value < 0 for each in paid)
    if len(held) == 1 and question.asks("left") and (rule.effect == "cost" or is_loss):
        yield _with(case, "left", held[0])
    elif len(held) == 1 and question.asks("total") and rule.effect != "cost":
        yield _with(case, "added", held[0])
    elif len(held) == 1 and question.asks("left") and question.says("used") and _is_stock(rule):
        yield _with(case, "rest", held[0])
    elif case.used and case.used[0].role == "players":
        yield from _by_players(rule, case, units)
    elif question.asks("left") or (rule.takes and not case.used):
        return
    elif isinstance(rule, Share):
        if question.asks("shed", "loss") == is_loss or not question.asks("earn", "shed", "loss"):
            yield case
    elif is_loss:
        yield replace(case, step="lost" if question.asks("loss", "cost") else "scored")
    elif not question.asks("loss") or rule.effect == "cost":
        yield case


def _is_stock(rule: Amount) -> bool:
    return isinstance(rule, Scale) and rule.key.role == "players"


def _by_players(relation: Amount, case: Reading, units: Units) -> Iterator[Reading]:
    """A number for each player is not the number for the table."""
    question = units.question
    is_for_one = question.asks("each", "start", "hand")
    if not isinstance(relation, Scale):
        if not question.asks("each", "left"):
            yield case
    elif relation.is_each and question.asks("total") and not question.asks("each"):
        if question.says("deal", "start") or relation.rows[0].band != Band():
            yield replace(case, step="for_all", other=case.used[0].value)
    elif relation.rows[0].band != Band():
        if is_for_one or not (relation.is_each and question.says("between")):
            yield case
    elif is_for_one and not question.asks("left"):
        yield case


def _deals_to_each(question: Question) -> bool:
    """As in "how many do I deal each?", where only cards can be meant."""
    return not question.unit and question.asks("deal") and question.asks("each")


def _may(said: Iterable[str]) -> bool:
    return not _ALLOWING.isdisjoint(said)


def _is_asked(relation: Amount, units: Units, case: Reading) -> bool:
    """Whether the question asks for what the rule gives."""
    question, gives = units.question, relation.units[-1].words
    printed = {*words(gives), gives}
    is_worth = bool(printed & (POINTS | MONEY))
    is_valued = not _WORTH.isdisjoint(words(relation.source.subject))
    is_paying = question.asks("cost") and not question.asks("must")
    if is_paying and relation.effect == "gain" and is_worth:
        return False
    if relation.effect == "cost" and question.asks("earn") and not question.asks("cost", "must"):
        return False
    if _VALUE.intersection(question.asked.words) and not (is_worth or is_valued):
        return False
    is_by_players = case.used[:1] == (question.players,)
    if is_by_players and is_removal(relation) and not question.asks("remove", "shed"):
        return False
    is_dealt = getattr(relation, "is_each", False) and not _may(words(relation.source.subject))
    if is_dealt and _may(question.asked.words):
        return False  # how many one may hold is not how many one is dealt
    if question.asks("hand") or (is_by_players and _deals_to_each(question)):
        return getattr(relation, "is_each", False) and bool(printed & {"cards", "cartes"})
    if question.unit:
        said = relation.source.subject if isinstance(relation, Share) else gives
        is_named = units.fits(question.unit, said) or (is_worth and question.is_gain)
        return is_named and not units.wording.lacks(question.unit, relation.source, gives)
    if POINTS.intersection(question.asked.words) and not printed & POINTS:
        return False
    if question.asks("left") and _is_stock(relation):
        return True  # of what the question counts
    if units.fits(question.clause, gives) or isinstance(relation, Share):
        return True
    if relation.effect == "cost":
        return question.asks("cost", "must", "afford") or not question.says("gain", "shed")
    if any(each.role == "players" for each in case.used):
        return isinstance(relation, Scale) and relation.rows[0].band != Band()
    is_worth |= question.asks("gain") and is_valued
    return is_worth and not question.asks("shed", "deal", "start")
