"""Give a ruling its `value`: the direct answer to the question as it was worded."""

from functools import partial

from msgspec.structs import replace

from referee.answering.answer import Answer
from referee.answering.rulebook import Rulebook
from referee.answering.values import amounts, limits, truths
from referee.answering.values.question import Question, Value
from referee.text.phrase import Phrase
from referee.text.utterance import Utterance
from referee.understanding import claims, tag
from referee.understanding.asked import asked
from referee.understanding.places import Places

__all__ = ["Value", "with_value"]

_BEYOND = Phrase(
    "I cannot work that out as it is asked. Ask about one rule at a time. This one bears on it:",
    "Je ne sais pas le calculer ainsi. Demandez une règle à la fois. Celle-ci s'y rapporte :",
)


def with_value(
    rulebook: Rulebook, answer: Answer, line: Utterance, places: Places | None = None
) -> Answer:
    """The answer with its value. `places` says where the players stand, if the table knows.

    A ruling on only a part of what is asked is withdrawn, and its passages are given.
    """
    if not answer.ruling or answer.value is not None:
        return answer
    if not rulebook.game.digest.results.get(answer.ruling.checker.partition(".")[2]):
        return answer
    tagged = tag(line, rulebook.game)
    if not (found := asked(tagged)) or found.kind == "other":
        return answer
    pose = partial(Question, rulebook, answer.ruling, tagged, places)
    question = pose(found)
    if claims.is_about_a_claim(found):
        claim = claims.claim_in(tagged, found)
        own, rival = (pose(each) if each else None for each in (claim.own, claim.rival))
        is_right = truths.settle(own, rival)
        question, answer.value = own or question, _turned(is_right, claim.is_denied)
    elif found.kind == "yes_no" or truths.is_yes_no_fragment(question):
        answer.value = truths.truth(question)
    else:
        answer.value = amounts.amount(question)
    if not limits.is_beyond(question, answer.value):
        return answer
    message = _BEYOND[answer.language]
    return replace(answer, status="passages", ruling=None, value=None, message=message)


def _turned(truth: bool | None, is_turned: bool) -> bool | None:
    return None if truth is None else truth != is_turned
