"""Read a question as a case of a limit: is it reached, is it allowed, how far is it?"""

from collections.abc import Iterator

from referee.rules.derived.relations import Limit, Unit
from referee.text.nouns import POINTS
from referee.text.tokens import tokenise
from referee.text.words import word_set, words
from referee.understanding.derived.question import Question, Told
from referee.understanding.derived.reading import Reading, Step, Tie
from referee.understanding.derived.units import Units
from referee.understanding.derived.wording import SYNONYM

_SHEDDING = word_set("discard discards defausser defausse defaussez return returns")
_NO_OUTCOME = {"idle", "needed", "may", "must", "taking", "another"}  # cues
_FORCING = word_set("must required doit doivent devez")
_AGAINST = ("to", "a", "-", "contre", "vs")
_OUTCOMES = ("win", "lose", "end")


def limit_readings(limit: Limit, units: Units) -> Iterator[Reading]:
    question = units.question
    if limit.least and limit.item.role == "players":
        if question.players and question.wants_yes_or_no and question.asks("may"):
            yield Reading(limit, (question.players.value,), (question.players,), "holds")
        return
    if scores := _scores(limit, units):
        yield Reading(limit, (max(each.value for each in scores),), scores, "holds")
    for told, tie in _counts(limit, units):
        count, used = _with_more(told, limit, question)
        step = _amount_step(limit, count, units) if question.wants_amount else None
        step = _yes_or_no_step(limit, count, units) if question.wants_yes_or_no else step
        if step:
            yield Reading(limit, (count,), used, step, tie=tie)


def asked_outcomes(question: Question) -> set[str]:
    return {each for each in _OUTCOMES if question.asks(each)}


def _scores(limit: Limit, units: Units) -> tuple[Told, ...]:
    """Both sides' in "it's 20 to 17, is the game over?": the higher one decides."""
    question, told = units.question, tuple(units.numbers)
    is_goal = limit.decides and limit.band.high is None and POINTS & {*words(limit.item.words)}
    is_asked = question.wants_yes_or_no and asked_outcomes(question) == {"end"}
    if not (is_goal and is_asked and len(told) == 2 and told[0].at + 2 == told[1].at):
        return ()
    is_score = question.said(told[1].nouns) in ("", *POINTS)
    return told if is_score and question.line.token(told[0].at + 1).word in _AGAINST else ()


def _counts(limit: Limit, units: Units) -> Iterator[tuple[Told, Tie]]:
    """The eighth district makes eight districts, so ranks and counts stand for each other."""
    if limit.item.role == "players":
        yield from units.placed(limit.item)
        return
    for told in units.counting(Unit(limit.item.words, "rank")):
        if told.nouns:
            yield told, "beside"
    counts = list(units.placed(Unit(limit.item.words)))
    yield from ((told, tie) for told, tie in counts if not told.is_article and not told.is_face)
    if not counts and POINTS & {*words(limit.item.words)} and units.numbers[1:]:
        first = units.numbers[0]  # "I was on 40 and scored 12"
        if not (first.nouns or first.is_face) and _with_more(first, limit, units.question)[1][1:]:
            yield first, "elsewhere"
    # "3 monuments, have I won?": the book has another word, and few ways to win.
    is_decided = asked_outcomes(units.question) and limit.decides
    for told in units.numbers if is_decided and not counts and len(units.numbers) == 1 else ():
        if units.is_unknown(told) and not told.is_face:
            yield told, "kind"


def _with_more(told: Told, limit: Limit, question: Question) -> tuple[int, tuple[Told, ...]]:
    """The count once more are added: "I have 9 and take 3", "I have 5, may I take a sixth?"."""
    later = [each for each in question.told if each.at > told.at and not each.is_article]
    for each in later:
        said, counted = (question.said(one.nouns).removesuffix("s") for one in (each, told))
        is_same = said in ("", "more", "autre", counted)
        is_taken = "taking" in question.cues[each.at - 1] and each.role == "count"
        if is_same and is_taken and not each.is_face:
            return told.value + each.value, (told, each)
        if each.role == "rank" and each.value == told.value + 1 and is_same:
            return each.value, (told, each)
    is_ceiling = limit.kind == "allowed" and limit.band.low is None
    is_one_more = question.asks("another") or (
        question.asks("taking") and told.at not in question.clause and not later
    )
    is_next = is_ceiling and question.wants_yes_or_no and is_one_more
    return told.value + is_next, (told,)


def _amount_step(limit: Limit, count: int, units: Units) -> Step | None:
    question, band = units.question, limit.band
    if limit.least or (question.unit and not units.fits(question.unit, limit.item.words)):
        return None
    is_ceiling = limit.kind == "allowed" and band.low is None
    if question.asks("shed") and not question.asks("needed"):
        sheds_down = limit.sign == ">" and not _SHEDDING.isdisjoint(words(limit.outcome))
        is_over = not band.holds(count) if is_ceiling else sheds_down and band.holds(count)
        return "gap" if is_over else None
    if is_ceiling:
        return "gap" if question.asks("left", "needed") and band.holds(count) else None
    is_short = band.low is not None and count < band.low
    is_for_it = _asks_outcome(limit, count, units) is not False
    is_forced = limit.kind == "trigger" and not _FORCING.isdisjoint(words(limit.outcome))
    return "gap" if question.asks("needed") and is_short and is_for_it and not is_forced else None


def _yes_or_no_step(limit: Limit, count: int, units: Units) -> Step | None:
    question, is_ceiling = units.question, limit.band.low is None
    is_about_it = _asks_outcome(limit, count, units)
    if limit.kind == "trigger":
        is_need = question.asks("must") and any(t.at in question.clause for t in units.numbers)
        is_exact = not {"exactly", "exactement"}.isdisjoint(words(limit.source.subject))
        is_past = limit.sign == "==" and count > limit.bound.value and not is_exact
        return "holds" if is_about_it and not is_need and not is_past else None
    if limit.least:
        return "holds" if question.asks("may") and not question.asks("too_many") else None
    if question.asks("too_many") or (question.asks("must") and question.asks("shed")):
        return "breaks" if is_ceiling else None
    if question.asks("must"):
        return None
    if question.asks("may"):
        is_plain = is_about_it is None and (is_ceiling or question.asks("afford"))
        is_added = count not in (each.value for each in units.numbers)
        is_just_over = is_ceiling and is_added and count == limit.bound.value + 1
        return "holds" if is_about_it or is_plain or is_just_over else None
    return "holds" if not is_ceiling and limit.sign != "==" and is_about_it else None


def _asks_outcome(limit: Limit, count: int, units: Units) -> bool | None:
    """Whether the question is about what the limit sets off. None if it names nothing."""
    question, source = units.question, limit.source
    asked = asked_outcomes(question)
    if (limit.kind == "trigger" or limit.decides) and asked == {"end"} and question.asks("may"):
        return False  # "may I finish my turn?" is not "is the game over?"
    if asked and limit.decides:
        # A game that has not ended is not won, and whoever ends it has often won it.
        is_unfinished = limit.decides == ("end",) and not limit.band.holds(count)
        is_unfinished &= not question.says("end", "tie", "each")
        return bool(asked & {*limit.decides}) or asked == {"end"} or is_unfinished
    numbers = {each.value for each in tokenise(limit.outcome) if each.form == "digits"}
    if any(t.value in numbers and t.at in question.clause and not t.nouns for t in units.numbers):
        return True  # "do I get the 50?"
    counted = {at for each in question.told for at in each.nouns} | {*question.unit}
    said = [
        each
        for each in units.wording.at(question.clause - counted)
        if not each.is_light
        and not each.is_number
        and not any(question.cues[at] & _NO_OUTCOME for at in each.places)
    ]
    if not said:
        return None
    named = limit.outcome if limit.kind == "trigger" else f"{source.subject} , {source.heading}"
    ways = (False,) if limit.kind == "trigger" else (False, True)  # a ban names what it bans
    return any(w.strength(named, units.language, way) >= SYNONYM for w in said for way in ways)
