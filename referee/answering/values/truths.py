"""The yes or no that a question asks for."""

import operator
from collections.abc import Callable, Iterator

from referee.answering.values.question import Question
from referee.rules.results import ResultWords
from referee.text.language import ALL_STOP_WORDS
from referee.text.tokens import Token
from referee.text.utterance import ARTICLES
from referee.understanding.asked import Asked, Clause, main_part, says

_CAN = ("can", "peux", "peut")
_ANY = ("any", "anything", "anyone", "anybody", "quelque chose", "quelqu un")
_AFFECTS = ("me fait", "lui fait", "me touche", "le touche", "concerne", "quand meme")
_ALL = ("all", "everyone", "everything", "tout", "tous", "toutes")
# With one of these, "do I pay...?" asks more than whether the amount is above zero.
_QUALIFIERS = """more less same double twice half only back too again change max full most least
    value negative plus moins meme autant moitie seulement aussi maximum negatif"""
_COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    **dict.fromkeys(
        (
            "more than",
            "over",
            "above",
            "break",
            "beat",
            "exceed",
            "depasse",
            "depassent",
            "plus de",
            "plus que",
        ),
        operator.gt,
    ),
    **dict.fromkeys(("less than", "fewer than", "under", "below", "moins de", "sous"), operator.lt),
    **dict.fromkeys(("at least", "au moins", "reach", "atteins", "atteint"), operator.ge),
    **dict.fromkeys(("at most", "au plus"), operator.le),
}
_HEDGES = (
    "only",
    "just",
    "really",
    "exactly",
    "bien",
    "que",
    "vraiment",
    "seulement",
    "de",
    "£",
    "to",
    "a",
)
_BEING = (
    "is",
    "s",
    "be",
    "it",
    "that",
    "est",
    "c",
    "ce",
    "fait",
    "fais",
    "font",
    "make",
    "are",
    "drop",
    "tombe",
    "comes",
    "=",
    "",
)
_INVERTED = ("t", "il", "elle", "ils", "elles")  # "dépasse-t-il 6 ?"
_GIVEN = "my his her our their for on at if had mon ma mes son sa ses pour sur si"
_HAVING = ("have", "has", "with", "ai", "avec")


def is_yes_no_fragment(question: Question) -> bool:
    """Whether "destroyed?" or "any fine?" asks for a yes or no, where "the fine?" does not."""
    if question.asked.kind != "fragment":
        return False
    words = next(_named(question), None)
    if not words or not words.unit:
        return bool(words or question.named("well", "words", "opposite"))
    first = question.asked.clause[0]
    is_any = question.asked.says(*_ANY, *_AFFECTS) or first.word == "des"
    is_any |= _is_spare(question, first)
    return is_any or question.asked.is_negated or not _is_affirmed(question, words)


def truth(question: Question) -> bool | None:
    holds = _holds(question)
    return None if holds is None else holds != question.asked.is_negated


def settle(claim: Question | None, rival: Question | None) -> bool | None:
    """Whether a claim is right. If it cannot be read, the one made against it may tell."""
    if claim and (is_right := truth(claim)) is not None:
        return is_right
    if not rival or (is_rival_right := truth(rival)) is None:
        return None
    is_denial = claim and claim.asked.words in (["non"], ["no"], ["not"], ["si"], ["otherwise"])
    both_may_err = any(token.form == "digits" for token in rival.asked.clause) and not is_denial
    return None if both_may_err and not is_rival_right else not is_rival_right


def compared(asked: Asked, value: float) -> bool | None:
    """Whether a value fits the one number of a question: "do I reach 60?"."""
    places = [at for at, each in enumerate(asked.clause) if each.form == "digits"]
    if len(places) != 1 or asked.says(*_CAN, "enough", "assez", "afford"):
        return None
    before = asked.words[: places[0]]
    before = before[:-1] if before[-1:] in (["les"], ["the"], ["a"]) else before
    compare = _COMPARISONS.get(" ".join(before[-2:])) or _COMPARISONS.get("".join(before[-1:]))
    return (compare or operator.eq)(value, asked.clause[places[0]].value or 0) != asked.is_negated


def _holds(question: Question) -> bool | None:
    """Whether what the clause says is so, leaving its negation aside."""
    if _asks_if_needed(question) or _asks_for_several_more(question):
        return None
    words = next(_named(question), None)
    if words and not words.unit:
        value = question.value_of(words)
        after = question.asked.clause[question.named(words, "words", "opposite")[0].places.stop :]
        if value is None or (after and _is_spare(question, after[0]) and words.result != "allowed"):
            return None
        is_too_dear = words.result == "allowed" and _can_pay(question) is False
        return (bool(value) and not is_too_dear) == _is_affirmed(question, words)
    if question.named("afford", "words", "opposite"):
        if (can_pay := _can_pay(question)) is None:
            return _is_well(question)
        return can_pay == bool(question.named("afford", "words"))
    if claims := list(_claimed(question)):
        return None if None in claims else all(claims)
    return _is_any(question, words) if words else _is_well(question)


def _asks_if_needed(question: Question) -> bool:
    """ "Do I need the shield to survive?" is not settled by a ruling on having it."""
    has_thing = any(each is True for each in question.ruling.inputs.values())
    return has_thing and question.asked.says("need the", "need my", "besoin du", "besoin de la")


def _asks_for_several_more(question: Question) -> bool:
    """A ruling on one more does not tell whether "two more" fit."""
    line = question.line
    return any(
        each.value > 1 and line.tokens[each.at] in question.asked.clause
        for each in question.surplus
        if says(line.tokens[each.at + 1 : each.at + 3], "more", "de plus", "autres")
    )


def _named(question: Question) -> Iterator[ResultWords]:
    """The results that the clause names. Of two amounts, that whose unit it names comes first."""
    answers = question.results.answers
    counted = [each for each in answers if question.named(each, "unit")]
    length = len(main_part(question.asked.clause))
    for each in answers:
        is_counted = any(found.places.start < length for found in question.named(each, "unit"))
        if each.unit and counted and not is_counted and any(_in_main(question, c) for c in counted):
            continue
        if is_counted or question.named(each, "words", "opposite"):
            yield each


def _in_main(question: Question, words: ResultWords) -> bool:
    length = len(main_part(question.asked.clause))
    return any(found.places.start < length for found in question.named(words, "unit"))


def _is_affirmed(question: Question, words: ResultWords | str) -> bool:
    """The first word decides: "does it survive the hit?", "do I avoid the fine?"."""
    found = question.named(words, "words", "opposite")
    if (
        found
        and found[0].role == "words"
        and question.asked.clause[found[0].places[0]].word in _CAN
    ):
        found = found[1:] or found  # "can I keep it?"
        return found[0].role == "words"
    return not found or found[0].role == "words"


def _is_any(question: Question, words: ResultWords) -> bool | None:
    """Whether an amount is above zero, or with its opposite, whether it is zero."""
    clause, is_affirmed = main_part(question.asked.clause), _is_affirmed(question, words)
    text = [token.word for token in clause]
    said = [word for at, word in enumerate(text) if text[at - 1 : at + 1] != ["quand", "meme"]]
    if any(each.form == "ordinal" for each in clause):
        return None  # "would a fifth add anything?"
    if {*said} & {*_QUALIFIERS.split()} or says(clause, *(_ALL if is_affirmed else _ANY)):
        return None
    has_number = any(  # "do my 4 credits pay for it?"
        clause[found.places.start - 1].form in ("digits", "word")
        and clause[found.places.start - 1].word not in ARTICLES
        for found in question.named(words, "unit")
        if 0 < found.places.start < len(clause)
    )
    if is_affirmed and (says(clause, *_CAN) or has_number):
        return None
    is_counted = _in_main(question, words)
    same = [each for each in _named(question) if each.unit and each.words == words.words]
    values = [question.value_of(each) for each in ([words] if is_counted else same)]
    return None if None in values else any(values) == is_affirmed


def _is_well(question: Question) -> bool | None:
    """The answer to "am I ok?" or "ça passe ?"."""
    words = next((each for each in question.results.answers if each.good is not None), None)
    if not (words and question.named("well", "words", "opposite")):
        return None
    value = question.value_of(words)
    if value is None or (
        words.unit and words.effect == "spent" and question.named("afford", "words")
    ):
        return None
    is_well = bool(value) == words.good and (
        words.effect == "spent" or _can_pay(question) is not False
    )
    return is_well == _is_affirmed(question, "well")


def _can_pay(question: Question) -> bool | None:
    """Whether the player has what is to be spent. None if the line does not say what they have."""
    pairs = [(question.held(each), question.value_of(each)) for each in question.results.answers]
    enough = [held >= cost for held, cost in pairs if held is not None and cost is not None]
    has_more = len({each.at for each in question.surplus if _is_had(question, each.at)}) > len(
        enough
    )
    return all(enough) if enough and (all(enough) or not has_more) else None


def _is_had(question: Question, at: int) -> bool:
    """As both numbers of "I have 2 coins and 3 gems" are."""
    tokens = question.line.tokens
    said = [each.word for each in tokens[:at] if each.clause >= tokens[at].clause - 1][-5:]
    return not {*said}.isdisjoint(_HAVING) and said[-1] in (*_HAVING, "and", "et")


def _claimed(question: Question) -> Iterator[bool | None]:
    """For each number that the clause puts forward as the outcome, whether it is right."""
    clause = question.asked.clause
    for at, token in enumerate(clause):
        number = 2 if token.word == "both" else token.value
        if number is None or token.form == "ordinal" or token.word in ARTICLES:
            continue
        if question.is_in_phrase(at):
            continue
        before = [each.word for each in clause[:at] if each.word not in _INVERTED]
        compare = _COMPARISONS.get(" ".join(before[-2:])) or _COMPARISONS.get("".join(before[-1:]))
        if words := _counted_by(question, clause, at, bool(compare)):
            value = question.value_of(words)
            if value is not None and before[-1:] in (["reach"], ["atteins"], ["atteint"]):
                value += question.held(words, "gained") or 0
            is_rate = says(clause[at : at + 3], "each", "per", "par", "chacun")
            is_plain = value is not None and not is_rate and _is_affirmed(question, words)
            yield (compare or operator.eq)(value or 0, number) if is_plain else None
        elif _is_spare(question, token):
            yield None


def _is_spare(question: Question, token: Token) -> bool:
    return any(question.line.tokens[each.at] is token for each in question.spare)


def _counted_by(question: Question, clause: Clause, at: int, compares: bool) -> ResultWords | None:
    """The result that the number at this place is put forward as, if it is."""
    amounts = [each for each in question.results.answers if each.unit]
    lead = at
    while lead and clause[lead - 1].word in (*_HEDGES, "me", "lui", "les"):
        lead -= 1
    before = clause[lead - 1].word if lead else ""
    after = clause[at + 1] if at + 1 < len(clause) else Token("")
    units = [
        each
        for each in amounts
        if any(
            found.places.start == at + 1
            or (found.places[0] == at - 1 and clause[at - 1].word == "£")
            for found in question.named(each, "unit")
        )
    ]
    verbs = [each for each in amounts if question.named(each, "words", "opposite")]
    is_new = any(question.line.tokens[each.at] is clause[at] for each in question.surplus)
    is_had = before in _HAVING and is_new  # "so I have 5 actions?"
    if before in (*_GIVEN.split(), *_HAVING) and not (compares or is_had):
        return None
    if units:
        return next((each for each in units if each in verbs), units[0])
    follows_verb = any(
        found.places.stop == lead
        for each in verbs
        for found in question.named(each, "words", "opposite")
    )
    counts_nothing = not after.word or after.word in ALL_STOP_WORDS
    if counts_nothing and (compares or follows_verb or before in _BEING):
        return next(iter(verbs or amounts), None)
    return None
