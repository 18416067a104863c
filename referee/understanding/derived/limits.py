"""Read a question as a case of a limit: is it reached, is it allowed, how far is it?"""

from collections.abc import Iterator

from referee.rules.derived.relations import Limit, Unit
from referee.text.outcomes import outcomes
from referee.text.tokens import tokenise
from referee.text.words import words
from referee.understanding.derived.question import Told
from referee.understanding.derived.reading import Reading, Step, Tie
from referee.understanding.derived.units import Units
from referee.understanding.derived.wording import SYNONYM

_RANKED = frozenset(["most", "fewest", "least", "lowest", "highest", "moins", "plus"])
_SHEDDING = frozenset(
    ["discard", "discards", "defausser", "defausse", "defaussez", "return", "returns"]
)


def limit_readings(limit: Limit, units: Units) -> Iterator[Reading]:
    question = units.question
    for told, tie in _counts(limit, units):
        step = _amount_step(limit, told, units) if question.wants_amount else None
        step = _yes_or_no_step(limit, units) if question.wants_yes_or_no else step
        if not step:
            continue
        # "I have 5, may I take a sixth?"
        after = [t for t in question.told if t.role == "rank" and t.value == told.value + 1]
        is_next = question.asks("another") or bool(after)
        is_next = is_next and step == "holds" and limit.kind == "allowed" and limit.band.low is None
        used = (told, *after) if is_next else (told,)
        yield Reading(limit, (told.value + is_next,), used, step, tie=tie)


def _counts(limit: Limit, units: Units) -> Iterator[tuple[Told, Tie]]:
    """The eighth district makes eight districts, so ranks and counts stand for each other."""
    if limit.item.role == "players":
        yield from units.placed(limit.item)
        return
    for told in units.counting(Unit(limit.item.words, "rank")):
        if told.nouns:
            yield told, "beside"
    counts = units.placed(Unit(limit.item.words))
    yield from ((told, tie) for told, tie in counts if not told.is_article)


def _amount_step(limit: Limit, told: Told, units: Units) -> Step | None:
    question, band = units.question, limit.band
    if question.unit and not units.fits(question.unit, limit.item.words):
        return None
    is_ceiling = limit.kind == "allowed" and band.low is None
    if question.asks("shed") and not question.asks("needed"):
        sheds_down = limit.sign == ">" and not _SHEDDING.isdisjoint(words(limit.outcome))
        is_over = is_ceiling and not band.holds(told.value)
        return "gap" if is_over or (sheds_down and band.holds(told.value)) else None
    if is_ceiling:
        return "gap" if question.asks("left", "needed") and band.holds(told.value) else None
    is_short = band.low is not None and told.value < band.low
    is_for_it = _asks_outcome(limit, units) is not False
    return "gap" if question.asks("needed") and is_short and is_for_it else None


def _yes_or_no_step(limit: Limit, units: Units) -> Step | None:
    question, is_ceiling = units.question, limit.band.low is None
    is_over = question.asks("too_many") or (question.asks("must") and question.asks("shed"))
    if limit.kind == "trigger":
        is_need = question.asks("must") and any(t.at in question.clause for t in units.numbers)
        return "holds" if _asks_outcome(limit, units) and not is_need else None
    if is_over:
        return "breaks" if is_ceiling else None
    if question.asks("must"):
        return None
    is_about_it = _asks_outcome(limit, units)
    if question.asks("may"):
        is_plain = is_about_it is None and (is_ceiling or question.asks("afford"))
        return "holds" if is_about_it or is_plain else None
    return "holds" if not is_ceiling and limit.sign != "==" and is_about_it else None


def _asks_outcome(limit: Limit, units: Units) -> bool | None:
    """Whether the question is about what the limit sets off. None if it names nothing."""
    question, source = units.question, limit.source
    if asked := {each for each in ("win", "lose", "end") if question.asks(each)}:
        printed = outcomes(limit.outcome)
        if limit.kind == "trigger" and not printed:
            printed = outcomes(source.heading) & {"end"}
        if not (is_goal := _RANKED.isdisjoint(words(limit.outcome))):
            printed = (
                {"end"} if printed else printed
            )  # it ends the game, which the best player wins
        if printed:
            # Where the one who reaches it wins, the rule may only say that the game ends.
            return (
                bool(asked & printed) or asked == {"end"} or (is_goal and question.asks("needed"))
            )
    counted = {at for each in question.told for at in each.nouns} | {*question.unit}
    said = [
        each
        for each in units.wording.at(question.clause - counted)
        if not each.is_light
        and not any(question.cues[at] & {"idle", "needed", "may", "must"} for at in each.places)
    ]
    numbers = {each.value for each in tokenise(limit.outcome) if each.form == "digits"}
    if any(t.value in numbers and t.at in question.clause and not t.nouns for t in units.numbers):
        return True  # "do I get the 50?"
    if not said:
        return None
    named = limit.outcome if limit.kind == "trigger" else f"{source.subject} , {source.heading}"
    ways = (False,) if limit.kind == "trigger" else (False, True)  # a ban names what it bans
    return any(w.strength(named, units.language, way) >= SYNONYM for w in said for way in ways)
