"""Rule on a question with derived checkers, and work out the value that it asks for."""

from functools import cache

from referee.answering.answer import Answer, distinct
from referee.answering.rulebook import Rulebook
from referee.rules.derived.relations import Limit
from referee.rules.ruling import Step
from referee.text.phrase import Phrase
from referee.text.utterance import Utterance
from referee.text.words import Language
from referee.understanding.derived.choice import choose
from referee.understanding.derived.reading import Reading

Value = int | bool | None

_YES_OR_NO = Phrase("{value:Yes|No}. {verdict}", "{value:Oui|Non}. {verdict}")
# The verdicts of the question's own steps. The checker's verdict then becomes a step.
_VERDICTS = {
    "for_all": Phrase(
        "{value} in all: {other} × {amount}.", "{value} en tout : {other} × {amount}."
    ),
    "added": Phrase("{value} in all: {other} + {amount}.", "{value} en tout : {other} + {amount}."),
    "left": Phrase("{value} left: {other} − {amount}.", "{value} de reste : {other} − {amount}."),
    "rest": Phrase("{value} left: {amount} − {other}.", "{value} de reste : {amount} − {other}."),
    "lost": Phrase("{value} lost.", "{value} en moins."),
    "affords": Phrase(
        "{value:Yes|No}: it costs {amount}, and you have {other}.",
        "{value:Oui|Non} : il en faut {amount}, et vous en avez {other}.",
    ),
    "reaches": Phrase(
        "{value:Yes|No}: it takes {amount}, and you have {other}.",
        "{value:Oui|Non} : il en faut {amount}, et vous en avez {other}.",
    ),
    "lacks": Phrase("{value} more: {amount} − {other}.", "{value} de plus : {amount} − {other}."),
}
_SUM = Phrase("{value} in all: {parts:+}.", "{value} en tout : {parts:+}.")
_TOO_MANY = Phrase("{value} too many. {verdict}", "{value} de trop. {verdict}")
_MORE = Phrase("{value} more. {verdict}", "{value} de plus. {verdict}")


def ruling_on(rulebook: Rulebook, line: Utterance, language: Language) -> Answer | None:
    """None unless one reading, or one sum of readings, clearly accounts for the question.

    For a number outside a table, the answer has no ruling and its message says so.
    """
    if not (derived := rulebook.derived):
        return None
    answers = []
    for reading, value in readings_of(rulebook, line):
        name = reading.relation.name
        answers.append(rulebook.rule(name, derived.rules[name].inputs(reading.counts), language))
        if answers[-1].ruling:
            _answer_as_asked(answers[-1], reading, value)
    return _summed(answers) if answers[1:] else next(iter(answers), None)


def readings_of(rulebook: Rulebook, line: Utterance) -> list[tuple[Reading, Value]]:
    """The reading to rule on, or those that add up, each with its value."""
    if not (derived := rulebook.derived):
        return []

    @cache
    def result(name: str, counts: tuple[int | None, ...]) -> dict[str, int]:
        return derived.rules[name].result(counts, rulebook.house)

    def value(reading: Reading) -> Value:
        found = result(reading.relation.name, reading.counts)
        return _value(reading, found) if found else None

    chosen = choose(line, derived.derivation, rulebook.index, value, derived.is_in_force)
    return [(each, value(each)) for each in chosen]


def _value(reading: Reading, result: dict[str, int]) -> Value:
    amount, other = result.get("amount", 0), reading.other
    is_loss = getattr(reading.relation, "effect", "gain") == "loss"
    scored = -abs(amount) if is_loss else amount
    values: dict[str, Value] = {
        "amount": amount,
        "lost": abs(amount),
        "scored": scored,
        "for_all": amount * other,
        "added": other + scored,
        # The same number may only have been the price, said again.
        "left": other - abs(amount) if other > abs(amount) else None,
        "rest": amount - other if amount >= other else None,
        "affords": other >= amount,
        "reaches": other >= amount,
        "lacks": amount - other if amount > other else None,
        "breaks": not result.get("holds"),
        "loses": not result.get("wins"),
        "winner": result.get("wins"),
    }
    return values[reading.step] if reading.step in values else result[reading.step]


def _answer_as_asked(answer: Answer, reading: Reading, value: Value) -> None:
    """Give the answer its value, and start its verdict with that."""
    ruling, language = answer.ruling, answer.language
    assert ruling, "a reading with a value has a ruling"
    answer.value, verdict = value, ruling.verdict
    ruling.steps = [each for each in ruling.steps if each.text != verdict]
    is_plain_loss = reading.step == "lost" and ruling.result["amount"] == value
    if phrase := None if is_plain_loss else _VERDICTS.get(reading.step):
        amount = ruling.result["amount"]
        if reading.step == "added" and isinstance(value, int):
            amount = value - reading.other
        ruling.verdict = phrase.say(language, value=value, other=reading.other, amount=amount)
    elif reading.step == "winner":  # "who?" has no value
        answer.value = None
    elif isinstance(value, bool):
        ruling.verdict = _YES_OR_NO.say(language, value=value, verdict=verdict)
    elif isinstance(limit := reading.relation, Limit):
        is_over = (reading.counts[0] or 0) > limit.bound.value
        ruling.verdict = (_TOO_MANY if is_over else _MORE).say(
            language, value=value, verdict=verdict
        )
    rule = f"{answer.game}.derived.{reading.relation.name}"
    ruling.steps.append(Step(verdict if phrase else ruling.verdict, rule))


def _summed(answers: list[Answer]) -> Answer:
    """One answer for several rules. Its checker, inputs and result are the first one's."""
    total = answers[0]
    rulings = [each.ruling for each in answers if each.ruling]
    parts = [each.value or 0 for each in answers]
    total.value = sum(parts)
    total.citations = distinct(each for answer in answers for each in answer.citations)
    rulings[0].verdict = _SUM.say(total.language, value=total.value, parts=parts)
    rulings[0].steps = [step for each in rulings for step in each.steps]
    caveats = {caveat.text: caveat for each in reversed(rulings) for caveat in each.caveats}
    rulings[0].caveats = list(caveats.values())
    return total
