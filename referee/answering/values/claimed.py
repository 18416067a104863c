"""Check an amount that is put forward, by asking for it: "do 4 boats give 8 fish?"."""

from collections.abc import Callable

from referee.answering.answer import Answer
from referee.answering.values.disputes import who_is_right
from referee.text.utterance import Utterance
from referee.understanding import claims, cues
from referee.understanding.asked import Asked, asked

Ask = Callable[[Utterance], Answer | None]


def checked(line: Utterance, ask: Ask) -> Answer | None:
    """The ruling on "how many?", with a yes or a no, or with who is right."""
    if not (question := asked(line)):
        return None
    if claims.is_who_is_right(question) or claims.is_about_a_claim(question):
        return _in_a_dispute(line, question, ask)
    is_closed = question.kind in ("yes_no", "fragment")
    answer = _amount(line, ask) if is_closed else None
    if not answer or (is_right := _is_right(question, answer)) is None:
        return None
    answer.value = is_right
    return answer


def _in_a_dispute(line: Utterance, question: Asked, ask: Ask) -> Answer | None:
    answer = next(filter(None, (_amount(each, ask) for each in claims.plain_forms(line))), None)
    if not (answer and answer.ruling):
        return None
    if claims.is_who_is_right(question):
        truths = {who: _is_right(each, answer) for who, each in claims.made_in(line, question)}
        lead, answer.value = who_is_right(line, truths, answer.language), None
        answer.ruling.verdict = lead + answer.ruling.verdict
        return answer if lead else None
    claim = claims.claim_in(line, question)
    if not claim.own or (is_right := _is_right(claim.own, answer)) is None:
        return None
    answer.value = is_right != claim.is_denied
    return answer


def _amount(line: Utterance, ask: Ask) -> Answer | None:
    """The answer, with "how many" in place of a number that the line ends with."""
    at = line.quantities[-1].at if line.quantities[1:] else None
    if at is None or [each.word.isalpha() for each in line.tokens[at + 1 :]] != [True, False]:
        return None
    answer = ask(
        cues.rewritten(line, (), {at: "combien de" if line.language == "fr" else "how many"})
    )
    return answer if answer and answer.ruling and type(answer.value) in (int, float) else None


def _is_right(claim: Asked, answer: Answer) -> bool | None:
    """None unless the claim plainly gives the amount."""
    numbers = [each.value for each in claim.clause if each.form == "digits"]
    is_plain = not (claim.is_negated or cues.has(claim.clause, "compared", "rest"))
    is_plain &= not claim.says("can", "may", "peux", "peut")
    return numbers[-1] == answer.value if numbers and is_plain else None
