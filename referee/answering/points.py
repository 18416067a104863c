"""Settle a question on the rules themselves with a yes, a no or a number: "can I save actions?"."""

from functools import partial

from referee.answering.answer import Answer
from referee.answering.rulebook import Rulebook
from referee.answering.values.disputes import who_is_right
from referee.rules.points import SUMMARY, points_in
from referee.text.utterance import Utterance
from referee.text.words import Language
from referee.understanding import Tagged, claims, tag
from referee.understanding.asked import Asked, asked
from referee.understanding.points import Match, Matcher

Value = bool | int
_MAY = (
    "can",
    "may",
    "could",
    "allowed",
    "able",
    "possible",
    "peux",
    "peut",
    "puis",
    "droit",
    "peuvent",
)
_PRICES = ("cost", "costs", "price", "coute", "prix", "cout")


def settled(
    rulebook: Rulebook, line: Utterance, language: Language, is_strict: bool = False
) -> Answer | None:
    """The answer by one of the digest's points. If it `is_strict`, no word may be left over."""
    if SUMMARY not in rulebook.game.checkers:
        return None
    tagged = tag(line, rulebook.game)
    if not (question := asked(tagged)):
        return None
    value: Value | None = None
    lead, settle = "", partial(_settle, rulebook, tagged, is_strict=is_strict)
    if claims.is_who_is_right(question):
        found = {who: settle(each) for who, each in claims.made_in(tagged, question)}
        truths = {who: bool(each[1]) if each else None for who, each in found.items()}
        lead = who_is_right(tagged, truths, language)
        best = next(filter(None, found.values()), None) if lead else None
    elif claims.is_about_a_claim(question):
        claim = claims.claim_in(tagged, question)
        own, rival = (settle(each) if each else None for each in (claim.own, claim.rival))
        may_both_err = rival and rival[0].point.number and not rival[1] and not claim.is_denial
        best = own or (None if may_both_err else rival)
        value = (bool(best[1]) == (best is own)) != claim.is_denied if best else None
    else:
        best = settle(question)
        value = best[1] if best else None
    if not best:
        return None
    answer = rulebook.rule(
        SUMMARY, {"rule": best[0].point.rule}, language, marks=_marks(rulebook, best[0])
    )
    assert answer.ruling
    if isinstance(value, bool) and question.says(*_MAY) and not question.is_negated:
        answer.ruling.result["allowed"] = value
    answer.value, answer.ruling.verdict = value, lead + answer.ruling.verdict
    return answer


def _marks(rulebook: Rulebook, match: Match) -> str:
    """The point's words in both languages, which find its sentence in the text."""
    digest = rulebook.game.digest
    said = digest.words.things | points_in(digest.folder)[0]
    return " ".join(said.get(name, name) for group in match.point.groups for name in group.names)


def _settle(
    rulebook: Rulebook, line: Tagged, question: Asked, is_strict: bool
) -> tuple[Match, Value] | None:
    """The point that accounts for most of the question, if no other as good answers otherwise."""
    if question.kind not in ("yes_no", "how_many") and not (
        question.kind == "what" and question.says(*_PRICES)
    ):
        return None
    matcher = Matcher(line, question, rulebook.game.digest, claims.around(line, question))
    found = [(match, _value(rulebook, match, question)) for match in matcher.matches()]
    found = [
        each for each in found if each[1] is not None and not (is_strict and each[0].left_over)
    ]
    merits = [match.weight - 2 * match.left_over for match, _ in found]
    best = [each for each, merit in zip(found, merits, strict=True) if merit == max(merits)]
    match, value = best[0] if len({repr(value) for _, value in best}) == 1 else (None, None)
    return (match, value) if match and value is not None else None


def _value(rulebook: Rulebook, match: Match, question: Asked) -> Value | None:
    point = match.point
    if point.number and question.kind != "yes_no":
        is_rest = question.says("more", "left", "still", "encore", "reste", "de plus", "autres")
        is_rest |= question.says("have we", "have i", "so far", "deja", "a t on")
        is_most = "limit" in match.names or question.says(*_MAY) or point.kind != "<="
        is_plain = match.number is None and not is_rest and (is_most or not question.about)
        return _number(rulebook, match) if is_plain else None
    if question.kind != "yes_no":
        return None
    truth = _fits(rulebook, match, question) if point.number else _truth(match, question)
    return None if truth is None else truth != match.is_turned


def _truth(match: Match, question: Asked) -> bool | None:
    kind, names = match.point.kind, match.names
    if kind in ("yes", "no"):
        return kind == "yes"
    if names & {"without", "free"}:
        return None if "must" in names and "free" not in names else kind == "needless"
    if question.says(*_MAY) and "must" not in names:
        return None  # "can I do it with one?" may depend on more
    is_asked = "must" in names or "pay" in match.point.groups[-1].names or "pay" in names
    return kind == "needs" if is_asked else None


def _number(rulebook: Rulebook, match: Match) -> int | None:
    name = match.point.number
    return int(name) if name.isdigit() else rulebook.number(name)


def _fits(rulebook: Rulebook, match: Match, question: Asked) -> bool | None:
    """Whether the number that is put forward is the rule's, or within its bound."""
    kind, said, number = match.point.kind, match.number, _number(rulebook, match)
    names, is_may = match.names, question.says(*_MAY)
    if kind == "<=":
        if "must" in names:
            return None
        if "limit" in names or ("only" in names and said):
            return number is not None and said in (None, number)
        if said is None and "several" in names:
            is_open = question.says("as many", "as often", "autant", "any number")
            return number is None if is_open else number is None or (False if number == 1 else None)
        if said is None or (not is_may and (number is None or said < number)):
            return None
        return number is None or said <= number
    if said is None or number is None or "more" in names:
        return None
    if kind == ">=" and "must" not in names and not question.says("minimum"):
        return said >= number
    return None if is_may or "limit" in names else said == number
